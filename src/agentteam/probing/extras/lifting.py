"""A tool's call in a task or in CI, taken out to be typed in a plain shell with other options."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from agentteam.commands.catalogue import fits_any
from agentteam.commands.model import Recipe
from agentteam.probing.automation.uses import program_name
from agentteam.probing.ci import CiStep, steps_written_beside
from agentteam.probing.commands.sources.pasting import as_pasted, has_runner_placeholder, quoted
from agentteam.probing.commands.sources.placeholders import filled_in
from agentteam.repo.repo import Repo

if TYPE_CHECKING:
    from agentteam.shell import Command

# What may stand before a tool, which is then the project's own copy and is given nothing more.
# Anything else may be a container, `xargs`, another copy, or a task that has the tool's name.
_PLAIN_START = re.compile(
    r"((uv|poetry|pdm|pipenv|pipx) run |uvx |npx |bunx |(yarn|pnpm|bun|bundle)( exec| run)? "
    r"|php |fvm |dotnet )?(--?\S+ |(?<=--extra )\S+ |(?<=--group )\S+ )*"
    r"(python[\d.]* -m |(\./)?(node_modules/\.bin|vendor/bin|\.?venv/bin)/|@[\w-]+/)?"
)
# These choose another toolchain, project or set of rules than the tool takes by itself.
_OWN_SETTINGS = re.compile(r"\+\w|-c$|--(config|manifest-path|dot-formatter)\b")
# A call for a few chosen rules, such as those for syntax errors, is not about the project's style.
SOME_RULES_ONLY = re.compile(r"--(select|only|rule|rules|sniffs)(=|$)")
_NIGHTLY = re.compile(r"\bnightly(-\d{4}-\d\d-\d\d)?\b")
_CHOOSES_TOOLCHAIN = re.compile(r"rustup (default|override set) \S+")


def with_toolchain(repo: Repo, step: CiStep, command: str) -> str:
    """Return a call of cargo with the nightly toolchain that its job has made the default."""
    # The project's own file outranks the default.
    if not re.match(r"cargo [^+]", command) or repo.find("/rust-toolchain*"):
        return command
    choice = ""
    for other in steps_written_beside(repo, step):
        if other.line > step.line:
            continue
        if "toolchain" in other.uses:
            choice = other.inputs.get("toolchain", other.uses)
        elif chosen := _CHOOSES_TOOLCHAIN.search(other.run):
            choice = chosen[0]
    nightly = _NIGHTLY.search(choice)
    return command.replace("cargo", f"cargo +{nightly[0]}", 1) if nightly else command


def fixing_form(repo: Repo, recipe: Recipe, check: Command, folder: str) -> str:
    """Return the recipe's command for what a check looks at, or nothing if that is unsure."""
    fix = filled_in(repo, recipe.run, folder)
    if not recipe.keeps_arguments:
        added = [word for word in check.words if word not in fix.split()]
        return "" if any(map(_OWN_SETTINGS.match, added)) else fix
    # The same paths and settings, so that it rewrites no more than the check looks at.
    arguments = _arguments(recipe, check)
    if arguments is None or check.piped or not as_pasted(repo, check, folder):
        return ""
    if any(map(SOME_RULES_ONLY.match, arguments)):
        return ""
    variables = [f"{name}={value}" for name, value in check.env.items()]
    return " ".join([*variables, fix, *quoted(repo, arguments, folder)])


def _arguments(recipe: Recipe, check: Command) -> list[str] | None:
    """Return the words after the tool and its subcommand, less those that make it only check.

    None if they would not mean the same in a plain shell.
    """
    programs = {call.split()[0] for call in recipe.calls}
    names = [program_name(word) for word in check.words]
    position = next((place for place, name in enumerate(names) if name in programs), None)
    if position is None:
        return None
    start = " ".join(check.words[: position + 1]).rpartition(names[position])[0]
    if not _PLAIN_START.fullmatch(start):
        return None
    subcommands = set(" ".join(recipe.calls).split()) - programs
    kept: list[str] = []
    for word in check.words[position + 1 :]:
        if word in subcommands or fits_any(word, recipe.without):
            continue
        if getattr(word, "expansions", ()) or has_runner_placeholder(word):
            return None
        kept.append(word)
    return kept
