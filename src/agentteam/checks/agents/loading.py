"""Why Claude Code would leave an agent file out, or read only part of its frontmatter. It says nothing of either."""

import re
from collections.abc import Iterator

from agentteam.checks.finding import Finding
from agentteam.claude_code import frontmatter
from agentteam.claude_code.frontmatter import Frontmatter
from agentteam.claude_code.hook_shape import SHAPE, fatal_hook_fault
from agentteam.text import listed

MAX_BYTES = 1 << 20
MAX_NAME_LENGTH = 256

_SKIPPED = "so Claude Code skips this agent"
_LATE_FRONTMATTER = re.compile(
    r"^[ \t]*---[ \t]*\n(?:[\w#-].*\n){0,20}?(?:name|description):", re.MULTILINE
)
_DASHES_FIX = r"Reword it, or write the dashes as \u002d\u002d\u002d inside double quotes."


def why_skipped(path: str, text: str) -> Iterator[Finding]:
    """Nothing for a file that loads."""
    header = frontmatter.as_loaded(text)
    if len(text.encode()) > MAX_BYTES:
        yield Finding(
            "unreadable-agent", path, 1, f"the file is over 1 MiB, {_SKIPPED}", "Shorten it."
        )
    elif header is None:
        yield _without_header(path, text)
    elif faults := list(_header_faults(path, header)):
        written = frontmatter.as_written(text)
        if _is_cut(header) and written and not any(_header_faults(path, written)):
            message = f"`---` ends the frontmatter here, {_SKIPPED}"
            yield Finding("frontmatter-cut", path, _closing_line(header), message, _DASHES_FIX)
        else:
            yield from faults


def what_is_cut(path: str, text: str, header: Frontmatter) -> Iterator[Finding]:
    """For a file that loads."""
    written, description = frontmatter.as_written(text), header.field("description")
    if _is_cut(header) and written:
        line = _closing_line(header)
        if lost := [f"`{each.key}`" for each in written.fields if not header.field(each.key)]:
            outcome = ", and the agent gets every tool" if "`tools`" in lost else ""
            message = f"`---` ends the frontmatter here, so Claude Code never sees {listed(lost)}{outcome}"
            yield Finding("frontmatter-cut", path, line, message, _DASHES_FIX)
        elif cut := next(
            (each.key for each in header.fields if each.value != written.get(each.key)), None
        ):
            code = "description-cut" if cut == "description" else "frontmatter-cut"
            yield Finding(
                code,
                path,
                line,
                f"`---` ends the frontmatter here, and cuts `{cut}` short",
                _DASHES_FIX,
            )
    if description and (comment := re.match(r"""[^:]+:\s+[^\s"'|>].*?\s(#.*)""", description.raw)):
        rest = comment[1].strip()
        if rest not in description.value:
            message = f"` #` starts a comment, so the description ends before '{rest[:40]}'"
            yield Finding(
                "description-cut", path, description.line, message, "Put the description in quotes."
            )


def _without_header(path: str, text: str) -> Finding:
    if re.match(r"---[ \t]*\n", text):
        message = f"the frontmatter is never closed, {_SKIPPED}"
        return Finding("broken-frontmatter", path, 1, message, "End it with a line of `---`.")
    if _LATE_FRONTMATTER.search(text):
        message = f"something comes before the frontmatter, {_SKIPPED}"
        return Finding(
            "text-before-frontmatter", path, 1, message, "Make `---` the very first line."
        )
    fix = "Start it with `name` and `description` between two lines of `---`, or move it out of this folder."
    return Finding("no-frontmatter", path, 1, f"the file has no frontmatter, {_SKIPPED}", fix)


def _header_faults(path: str, header: Frontmatter) -> Iterator[Finding]:
    if header.error and header.error.hint:  # A limit of ours, which the client may not share.
        yield Finding(
            "broken-frontmatter", path, header.error.line, header.error.cause, header.error.hint
        )
        return
    if header.error:
        fix = "Put a value that spans lines below `key: |`, indented; put any other in quotes."
        yield Finding(
            "broken-frontmatter", path, header.error.line, f"{header.error.cause}, {_SKIPPED}", fix
        )
        return
    faults = (
        (
            "name",
            _name_fault(header),
            "Give it a `name` of letters, digits and hyphens, such as `code-reviewer`.",
        ),
        (
            "description",
            _text_fault(header, "description"),
            "Say in `description`, in quotes, when to use the agent.",
        ),
        ("hooks", fatal_hook_fault(header.get("hooks")), SHAPE),
    )
    for key, fault, fix in faults:
        if fault:
            yield Finding(f"bad-{key}", path, header.line_of(key), f"{fault}, {_SKIPPED}", fix)


def _name_fault(header: Frontmatter) -> str:
    if fault := _text_fault(header, "name"):
        return fault
    name = header.get("name")
    if ":" in name or name.startswith("-"):
        return "`name` holds a colon" if ":" in name else "`name` starts with a hyphen"
    return (
        f"`name` is longer than {MAX_NAME_LENGTH} characters" if len(name) > MAX_NAME_LENGTH else ""
    )


def _text_fault(header: Frontmatter, key: str) -> str:
    value = header.get(key)
    if value is None or value == "":
        return f"there is no `{key}`"
    if header.is_number(key):
        return f"`{key}` is a number"
    return "" if isinstance(value, str) else f"`{key}` is not text"


def _is_cut(header: Frontmatter) -> bool:
    return not header.head.removesuffix(header.closing).endswith("\n")


def _closing_line(header: Frontmatter) -> int:
    return header.head.removesuffix(header.closing).count("\n") + 1
