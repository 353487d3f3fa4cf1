"""Fields of an agent that loads, which Claude Code drops or passes on to fail later."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from agentteam import layout
from agentteam.checks.agents.tools import MEMORY_SCOPES, squeezed
from agentteam.checks.finding import Finding
from agentteam.checks.machine.settings import PERMISSION_MODES
from agentteam.claude_code import frontmatter
from agentteam.claude_code.frontmatter import Frontmatter
from agentteam.claude_code.names import PASSTHROUGH_FIELDS, model_name
from agentteam.errors import AgentteamError, closest, did_you_mean
from agentteam.repo.reading import read_inside
from agentteam.sync.disk import files_under

_KEYS = {
    squeezed(key): key
    for key in ("model", "maxTurns", *PASSTHROUGH_FIELDS)
    if key != "disallowedTools"
}
_CHOICES = {
    "color": ("red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan"),
    "effort": ("low", "medium", "high", "xhigh", "max"),
    "memory": MEMORY_SCOPES,
    "isolation": ("worktree", "remote"),
    "permissionMode": PERMISSION_MODES,
}
# The client resolves these too, although the library does not offer them.
_OTHER_ALIASES = ("best", "opusplan")


def field_findings(root: Path, path: str, header: Frontmatter) -> Iterator[Finding]:
    model = header.get("model")
    if model and isinstance(model, str) and model.lower() not in _OTHER_ALIASES:
        try:
            model_name(model)
        except AgentteamError as error:
            message = f"{error.cause}: Claude Code sends it to the API as it is"
            yield Finding(
                "unknown-model", path, header.line_of("model"), message, error.hint, model
            )
    for key, message, fix in (
        *_ignored_keys(header),
        *_ignored_values(header),
        *_skipped_skills(root, header),
    ):
        yield Finding("ignored-field", path, header.line_of(key), message, fix, key)


def _ignored_keys(header: Frontmatter) -> Iterator[tuple[str, str, str]]:
    """Any other unknown key is left in peace: people keep their own notes in the frontmatter."""
    for key, times in Counter(field.key for field in header.fields).items():
        if (meant := _KEYS.get(squeezed(key), key)) != key:
            yield key, f"Claude Code ignores `{key}`", f"Rename it to `{meant}`."
        elif times > 1:
            yield key, f"`{key}` is given more than once, and only this one counts", "Keep one."


def _ignored_values(header: Frontmatter) -> Iterator[tuple[str, str, str]]:
    for key, choices in _CHOICES.items():
        value = header.get(key)
        if value and value not in choices and not (key == "effort" and isinstance(value, int)):
            yield (
                key,
                f"Claude Code drops `{key}`, as it does not know '{value}'",
                did_you_mean(str(value), choices),
            )
    turns, model = header.get("maxTurns"), header.get("model")
    if turns is not None and not (str(turns).isdecimal() and str(turns).strip("0")):
        yield (
            "maxTurns",
            "Claude Code drops `maxTurns`, so the agent has no limit",
            "Give a whole number above 0.",
        )
    if model and not isinstance(model, str):
        yield (
            "model",
            "Claude Code drops a `model` that is not text",
            "Name one model, such as `sonnet`.",
        )


def _skipped_skills(root: Path, header: Frontmatter) -> Iterator[tuple[str, str, str]]:
    """A name that is like none of the project's may be a personal skill or a plugin's."""
    wanted = frontmatter.tool_names(header.get("skills"))
    files = files_under(root, layout.SKILLS) if wanted else []
    skills = {path.split("/")[-2]: path for path in files if path.endswith("/SKILL.md")}
    for name in wanted:
        if name in skills and _is_for_people_only(root, skills[name]):
            fix = f"Remove it here, or remove `disable-model-invocation` from {skills[name]}."
            yield (
                "skills",
                f"Claude Code does not preload '{name}', which only a person may start",
                fix,
            )
        elif name not in skills and ":" not in name and (meant := closest(name, skills)):
            yield (
                "skills",
                f"this repository has no skill '{name}' to preload",
                f"Did you mean '{meant}'?",
            )


def _is_for_people_only(root: Path, path: str) -> bool:
    try:
        header = frontmatter.as_loaded(read_inside(root, path))
    except AgentteamError:
        return False
    return header is not None and header.get("disable-model-invocation") is True
