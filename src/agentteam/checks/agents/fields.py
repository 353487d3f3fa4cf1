"""Fields of an agent that loads, which Claude Code drops or passes on to fail later."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agentteam import layout
from agentteam.checks.finding import Finding
from agentteam.claude_code import frontmatter
from agentteam.claude_code.frontmatter import Frontmatter, normalized_key
from agentteam.claude_code.names import (
    FIELD_CHOICES,
    MODEL_ALIASES,
    OTHER_MODEL_ALIASES,
    PASSTHROUGH_FIELDS,
    is_known_model,
)
from agentteam.errors import AgentteamError, closest, did_you_mean
from agentteam.repo.reading import read_inside
from agentteam.sync.disk import files_under

# Each key by its normalized spelling. `tools.py` looks after the keys that list tools.
_KEYS = {
    normalized_key(key): key
    for key in ("model", "maxTurns", *PASSTHROUGH_FIELDS)
    if key != "disallowedTools"
}


class _Ignored(NamedTuple):
    key: str
    message: str
    fix: str


def field_findings(root: Path, path: str, header: Frontmatter) -> Iterator[Finding]:
    yield from _unknown_model(path, header)
    ignored = [*_ignored_keys(header), *_ignored_values(header), *_skipped_skills(root, header)]
    for key, message, fix in ignored:
        yield Finding("ignored-field", path, header.line_of(key), message, fix, key)


def _unknown_model(path: str, header: Frontmatter) -> Iterator[Finding]:
    model = header.get("model")
    if not model or not isinstance(model, str) or model.lower() in OTHER_MODEL_ALIASES:
        return
    if not is_known_model(model):
        message = f"unknown model '{model}': Claude Code sends it to the API as it is"
        fix = f"{did_you_mean(model, MODEL_ALIASES)} If a gateway serves it, silence this finding."
        yield Finding("unknown-model", path, header.line_of("model"), message, fix, model)


def _ignored_keys(header: Frontmatter) -> Iterator[_Ignored]:
    """Misspelt and repeated keys. Other unknown keys are fine: people keep their notes in them."""
    for key, times in Counter(field.key for field in header.fields).items():
        meant = _KEYS.get(normalized_key(key), key)
        if meant != key:
            yield _Ignored(key, f"Claude Code ignores `{key}`", f"Rename it to `{meant}`.")
        elif times > 1:
            message = f"`{key}` is given more than once, and only this one counts"
            yield _Ignored(key, message, "Keep one.")


def _ignored_values(header: Frontmatter) -> Iterator[_Ignored]:
    for key, choices in FIELD_CHOICES.items():
        value = header.get(key)
        is_effort_number = key == "effort" and isinstance(value, int)
        if value and value not in choices and not is_effort_number:
            message = f"Claude Code drops `{key}`, as it does not know '{value}'"
            yield _Ignored(key, message, did_you_mean(str(value), choices))
    turns = header.get("maxTurns")
    is_count = str(turns).isdecimal() and str(turns).lstrip("0") != ""
    if turns is not None and not is_count:
        message = "Claude Code drops `maxTurns`, so the agent has no limit"
        yield _Ignored("maxTurns", message, "Give a whole number above 0.")
    model = header.get("model")
    if model and not isinstance(model, str):
        message = "Claude Code drops a `model` that is not text"
        yield _Ignored("model", message, "Name one model, such as `sonnet`.")


def _skipped_skills(root: Path, header: Frontmatter) -> Iterator[_Ignored]:
    """The entries of `skills` that will not be preloaded."""
    wanted = frontmatter.tool_names(header.get("skills"))
    if not wanted:
        return
    skill_files = {}
    for path in files_under(root, layout.SKILLS):
        if path.endswith("/SKILL.md"):
            skill_files[path.split("/")[-2]] = path
    for name in wanted:
        if file := skill_files.get(name):
            if _is_for_people_only(root, file):
                message = f"Claude Code does not preload '{name}', which only a person may start"
                fix = f"Remove it here, or remove `disable-model-invocation` from {file}."
                yield _Ignored("skills", message, fix)
        # A name with a colon is a plugin's, and a slash command of the project is a skill too.
        elif ":" not in name and not _is_slash_command(root, name):
            message = f"this repository has no skill '{name}' to preload"
            fix = "Commit the skill. If it is personal or a plugin's, silence this finding."
            if meant := closest(name, skill_files):
                fix = f"Did you mean '{meant}'?"
            yield _Ignored("skills", message, fix)


def _is_slash_command(root: Path, name: str) -> bool:
    return f"{layout.SLASH_COMMANDS}/{name}.md" in files_under(root, layout.SLASH_COMMANDS)


def _is_for_people_only(root: Path, path: str) -> bool:
    try:
        header = frontmatter.as_loaded(read_inside(root, path))
    except AgentteamError:
        return False
    return header is not None and header.get("disable-model-invocation") is True
