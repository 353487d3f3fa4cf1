"""A command of CI or the docs as text that works in a person's shell."""

from __future__ import annotations

import re
import shlex
from collections.abc import Sequence
from typing import TYPE_CHECKING

from agentteam.probing.commands.tracing.trace import STATIC_CHECKS
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.known_tools import catalogue_of
from agentteam.repo.repo import Repo, join, per_repo

if TYPE_CHECKING:
    from agentteam.shell import Command

_NEEDS_NO_QUOTES = re.compile(r"[\w@%+=:,./*-]+")
_LONG_OPTION = re.compile(r"--[\w-]+")
_PATH_CHARACTERS = re.compile(r"[\w.*~/-]+")
_SOURCE_SUFFIXES = (".py", ".js", ".ts", ".sh", ".rb", ".go")
# All from the first name with a `*` on, or Go's `...`.
_WILDCARD_PART = re.compile(r"[^/]*\*.*|\.\.\.$")
# Installed programs and Bazel's labels are paths that no checkout has.
_NEVER_CHECKED_IN = re.compile(r"(\./)?(vendor/bin|node_modules)/|//")
# What only a task runner or CI fills in: `{posargs}`, `{env:HOME}`, `{[base]paths}`, `{{ args }}`,
# `{}`, tox's `[]`, `%f`, and the readers' own mark for a value that they cannot work out.
# `*.{js,ts}` is a pattern.
_LEFT_TO_A_RUNNER = re.compile(
    r"(?<!\$)\{(?:[A-Za-z_]\w*[}:]|\[[\w:.-]+\]|/\})|\{\{|\$\{?UNKNOWN"
    r"|(?<![^\s'])\[\](?![^\s'])|^(?:%\w|\{\})$"
)


def has_runner_placeholder(text: str) -> bool:
    return bool(_LEFT_TO_A_RUNNER.search(text))


def as_pasted(repo: Repo, command: Command, folder: str) -> str:
    """Return the command for a person's shell, or nothing if it would not work there."""
    variables = [f"{name}={value}" for name, value in command.env.items()]
    if command.function or not all(map(_NEEDS_NO_QUOTES.fullmatch, variables)):
        return ""
    words = quoted(repo, portable(repo, command.words, folder), folder)
    return " ".join([*variables, *words]) if words else ""


def quoted(repo: Repo, words: Sequence[str], folder: str) -> list[str]:
    """Return the words as they are typed, or none if one of them cannot be.

    They are quoted afresh, so that nothing in them can run a second command.
    """
    typed = []
    for word in words:
        if _is_variable(word) or not word.isprintable() or _is_absent_path(repo, folder, word):
            return []
        if has_runner_placeholder(word):
            return []
        # A pattern that the shell was to expand stays bare, and one for the tool stays quoted.
        if word == getattr(word, "source", word) and _NEEDS_NO_QUOTES.fullmatch(word):
            typed.append(str(word))
        else:
            typed.append(shlex.quote(word))
    return typed


def portable(repo: Repo, words: Sequence[str], folder: str) -> list[str]:
    """Return the words less CI's own options and `--option $VALUE`, whose default will do."""
    kept: list[str] = []
    for position, word in enumerate(words):
        if word in _ci_options(repo) or (_is_variable(word) and word.startswith("-")):
            continue
        follows_long_option = kept and _LONG_OPTION.fullmatch(kept[-1])
        if not (_is_variable(word) and follows_long_option):
            kept.append(word)
            continue
        rest = words[position + 1 :]
        with_option = tracer(repo).command([*kept, *rest], folder)
        without = tracer(repo).command([*kept[:-1], *rest], folder)
        if with_option.identity == without.identity:
            kept.pop()  # It does the same job without the option.
        elif with_option.doing(*STATIC_CHECKS):
            kept.append(".")  # In `--check <files>`, the variable is no value but the paths.
        else:
            kept.append(word)
    return kept


def _is_variable(word: str) -> bool:
    """Whether the shell would expand a part of it. Only a parsed word knows."""
    return bool(getattr(word, "expansions", ()))


@per_repo
def _ci_options(repo: Repo) -> set[str]:
    options: set[str] = set()
    for tool in catalogue_of(repo).tools_with("ci_options"):
        options.update(tool.ci_options)
    return options


def _is_absent_path(repo: Repo, folder: str, word: str) -> bool:
    """Whether a word is an example such as `path/to/file.py`, or a file that only CI has."""
    if word.startswith("-") or word in _SOURCE_SUFFIXES or not _PATH_CHARACTERS.fullmatch(word):
        return False
    if "/" not in word and not word.endswith(_SOURCE_SUFFIXES):
        return False
    fixed_part = _WILDCARD_PART.sub("", word) or "."
    return not repo.exists(join(folder, fixed_part)) and not _NEVER_CHECKED_IN.match(word)
