"""Telling a hand edit of a generated file from the work of its generator."""

import os
from collections.abc import Mapping
from typing import Any

from agentteam.runtime.guard.effects import Effect, Kind
from agentteam.runtime.guard.places import Place
from agentteam.runtime.policy import GeneratedFiles, Policy

_STREAM_EDITORS = ("sed", "gsed", "perl", "awk")
# These put a file in its place whole, to restore it or as the last step of generating it.
_REPLACING_PROGRAMS = ("cp", "mv", "install", "git", "curl", "wget")


def edited_by_hand(
    policy: Policy, effect: Effect, place: Place, tool_input: Mapping[str, Any]
) -> GeneratedFiles | None:
    """The policy's entry for a file that is certainly generated, if the effect edits it by hand.

    It is certain only while the file's own header says so: a new file beside it is anybody's.
    """
    if effect.kind != Kind.WRITE or place.repo != ".":
        return None
    for entry in policy.generated:
        if _is_covered_by(place.path, entry.pattern):
            if _has_header(place.real) and _is_by_hand(policy, effect, entry, tool_input):
                return entry
            return None
    return None


def _is_covered_by(path: str, pattern: str) -> bool:
    """Whether a file is in a folder, is a path, or fits a pattern. Only `*` is a wildcard."""
    if "*" not in pattern:
        return f"{path}/".startswith(f"{pattern.rstrip('/')}/")
    from agentteam.commands.catalogue import fits

    if pattern.startswith("**/") and pattern.endswith("/"):
        return pattern.removeprefix("**") in f"/{path}"
    if "/" in pattern:
        return fits(path, pattern)
    return fits(path.rpartition("/")[2], pattern)


def _has_header(file: str) -> bool:
    from agentteam.generated_header import HEADER_CHARACTERS, generated_header

    if not os.path.isfile(file):
        return False
    try:
        with open(file, encoding="utf-8-sig", errors="replace") as stream:
            return bool(generated_header(stream.read(HEADER_CHARACTERS)))
    except OSError:
        return False


def _is_by_hand(
    policy: Policy, effect: Effect, entry: GeneratedFiles, tool_input: Mapping[str, Any]
) -> bool:
    """Whether an editing tool writes the file, or a program such as sed or echo does."""
    script = tool_input.get("command")
    if not isinstance(script, str):
        return True
    if entry.command and entry.command in script:
        return False
    from agentteam.shell import parse

    programs = list(effect.words[:1])
    # A redirect belongs to no one program, and `tee` only passes on what another has made.
    if not programs or programs == ["tee"]:
        programs = [command.words[0] for command in parse(script).commands if command.words]
    catalogue = policy.catalogue()
    for program in programs:
        tool = catalogue.tool(catalogue.program_of(program))
        only_handles_text = program in _STREAM_EDITORS or (tool and (tool.plumbing or tool.files))
        if program in _REPLACING_PROGRAMS or not only_handles_text:
            return False
    return True
