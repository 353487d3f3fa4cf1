"""The commands that a prompt tells its agent to run, as opposed to those that it only names."""

import re

from agentteam.checks.stale.references import Reference, references

# Words that tell the agent to run what comes next, with any other commands listed in between.
_ORDER = re.compile(
    r"(?i)\b((re-?)?run(ning)?|execute|invoke|(start|set up|check|verify|test|build)\b.{0,40}with)"
    r"\b[^.;]{0,60}$"
)
_LEFT_TO_SOMEONE_ELSE = re.compile(r"(?i)\b(user|lead|coder|human|someone|CI|suggest|recommend)")


def ordered_commands(prompt: str) -> list[tuple[str, int]]:
    """Each command that a prompt tells its agent to run, with its line."""
    found = []
    for reference in references(prompt):
        if not reference.is_doubted and _is_an_order(reference):
            found.append((reference.text.strip(), reference.line))
    return found


def _is_an_order(reference: Reference) -> bool:
    if _LEFT_TO_SOMEONE_ELSE.search(reference.words_before):
        return False
    if reference.is_script:
        return reference.is_marked_as_shell or bool(_ORDER.search(reference.words_before))
    return bool(_ORDER.search(reference.words_before)) and _may_be_command(reference.text)


def _may_be_command(text: str) -> bool:
    """Whether a code span is more than a name, such as that of a folder, a flag or a tool."""
    first, *rest = text.split() or [""]
    if not re.match(r"[\w./]", first) or first.endswith("/"):
        return False
    is_script = first.startswith("./") or first.endswith(".sh")
    return bool(rest) or is_script
