"""git in the temporary folder, where a role may try things out."""

import os

from agentteam.runtime.guard.effects import Effect, Kind, doing, on
from agentteam.runtime.guard.places import MADE_BY_MKTEMP, below, is_scratch_path, joined, locate
from agentteam.runtime.guard.programs.arguments import getopt
from agentteam.runtime.guard.programs.command import ShellCommand

_TAKES_VALUE = ("-b", "--branch", "--initial-branch", "--depth", "--filter")
# fmt: off
_PLAIN_OPTIONS = (
    *_TAKES_VALUE, "-q", "--quiet", "--bare", "--single-branch", "--no-checkout", "--no-tags",
    "--sparse", "--detach", "-d", "--local", "--no-local", "--no-hardlinks",
)
# fmt: on
_STAYS_IN_REPOSITORY = (Kind.STAGE, Kind.COMMIT, Kind.SWITCH, Kind.REWRITE, Kind.ALTER)


def scratch_checkout_effects(
    command: ShellCommand, name: str, words: list[str]
) -> list[Effect] | None:
    """The effects of making or removing a scratch repository or worktree. None for any other."""
    arguments = getopt(words, _TAKES_VALUE)
    operands = arguments.all_operands
    kind = Kind.MAKE_FOLDER
    plain_options: tuple[str, ...] = _PLAIN_OPTIONS
    match name, operands:
        case "init", []:
            folder = "."
        case ("init", [folder]) | ("clone", [_, folder]):
            pass
        case "clone", [address]:
            folder = address.rstrip("/").rpartition("/")[2].removesuffix(".git")
        case "worktree", ["add", folder, *_] if not arguments.has(["-b"]):
            pass
        case "worktree", ["remove", folder]:
            kind = Kind.REMOVE
            plain_options = ("-f", "--force")
        case _:
            return None
    if not arguments.has_only(plain_options) or not _is_scratch(command, folder):
        return None
    if name == "worktree":
        command.project.new_worktrees.add(os.path.normpath(joined(command.cwd, folder)))
    return on(kind, [folder])


def in_scratch_repository(command: ShellCommand, name: str, effects: list[Effect]) -> list[Effect]:
    """The effects of a subcommand, less those that stay in a scratch repository if it is in one."""
    if not effects or not _is_scratch(command, "."):
        return effects
    if name == "worktree" and not all(_is_scratch(command, word) for word in command.arguments):
        return effects
    folder = os.path.realpath(command.cwd)
    if _is_in_worktree(folder) or _is_in_one_of(command.cwd, command.project.new_worktrees):
        # A worktree shares its repository's branches, and also its settings.
        if name == "config":
            return effects + doing(Kind.ALTER)
        return effects
    harmless = list(_STAYS_IN_REPOSITORY)
    if name in ("tag", "merge"):
        harmless.append(Kind.OUTWARD)
    # A repository that was there before the call may hold someone's work.
    is_from_mktemp = MADE_BY_MKTEMP in command.cwd
    if is_from_mktemp or _is_in_one_of(command.cwd, command.project.new_folders):
        harmless.append(Kind.DESTROY)
    return [effect for effect in effects if effect.kind not in harmless]


def _is_scratch(command: ShellCommand, folder: str) -> bool:
    project = command.project
    path = joined(command.cwd, folder)
    if not is_scratch_path(path, project.root):
        return False
    return locate(path, project.root, project.policy.related_repos).repo is None


def _is_in_one_of(path: str, folders: set[str]) -> bool:
    return any(below(os.path.normpath(path), folder) for folder in folders)


def _is_in_worktree(folder: str) -> bool:
    """Whether the folder is in a linked worktree, which shares another repository's branches."""
    while not os.path.lexists(os.path.join(folder, ".git")):
        parent = os.path.dirname(folder)
        if parent == folder:
            return False
        folder = parent
    return not os.path.isdir(os.path.join(folder, ".git"))
