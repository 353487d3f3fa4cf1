"""git. Most subcommands are in probes/tools/git.yaml. Here are those that depend on options."""

import os
import re
from collections.abc import Callable, Sequence

from agentteam.commands import effects as does
from agentteam.commands.catalogue import fits_any
from agentteam.commands.tool_model import Rule, Tool
from agentteam.runtime.guard.effects import ANYTHING, Effect, Kind, doing, is_known, on
from agentteam.runtime.guard.places import joined
from agentteam.runtime.guard.programs.arguments import CautiousArguments, getopt
from agentteam.runtime.guard.programs.command import ShellCommand
from agentteam.runtime.guard.programs.files import file_effects
from agentteam.runtime.guard.programs.meaning import kinds_of, repository_rule
from agentteam.runtime.guard.programs.scratch_git import (
    in_scratch_repository,
    scratch_checkout_effects,
)

# fmt: off
# Other settings may name a program to run.
_PLAIN_SETTINGS = (
    "color.*", "core.quotepath", "core.abbrev", "diff.renames", "diff.renamelimit",
    "diff.algorithm", "diff.context", "diff.noprefix", "log.date", "log.decorate",
    "log.showsignature", "user.name", "user.email", "commit.gpgsign", "tag.gpgsign",
    "safe.directory",
)
_LOG_TAKES_VALUE = ("-S", "-G", "-L", "-n", "--grep", "--author", "--format", "--since", "--until")
_SHOWS_PATCH = ("-p", "-u", "-U", "-L", "--patch", "--unified", "--word-diff")
_SHOWS_NO_CONTENT = (
    "--stat", "--numstat", "--shortstat", "--name-only", "--name-status", "--quiet",
)
# The options with which `git branch` and `git tag` only list.
_LIST_FILTERS = ("--contains", "--no-contains", "--merged", "--no-merged", "--points-at")
_LIST_TAKES_VALUE = (*_LIST_FILTERS, "--sort", "--format")
_LIST_OPTIONS = (
    *_LIST_TAKES_VALUE, "-l", "--list", "-a", "--all", "-r", "--remotes", "-v", "--verbose",
    "--verify", "--show-current", "-i", "--color", "--no-color", "--column", "--no-column", "-n",
    "-0", "-1", "-2", "-3", "-4", "-5", "-6", "-7", "-8", "-9",
)
_PLAIN_CONFIG_OPTIONS = (
    "--global", "--local", "--system", "--bool", "--int", "--type", "--default", "--show-origin",
)
_PLAIN_FETCH_OPTIONS = (
    "--all", "--tags", "-t", "--prune", "-p", "-q", "--quiet", "-v", "--depth", "--deepen",
    "--unshallow", "--dry-run", "--no-tags",
)
# fmt: on
_FORCE = ("-f", "--force")
_DESTROYS_WHEN_FORCED = ("worktree", "submodule", "checkout-index")
# What `git submodule foreach` may be given to throw changes away.
_DISCARDING_TEXT = r"git (reset --hard|clean|checkout|restore)"
# A pull request into a branch that is named for it, anything into a remote's branch, or a URL.
_HARMLESS_TO_FETCH = (
    r"\+?(refs/)?(pull|merge-requests)/(?P<number>\d+)/\w+:(pr\b\S*|\S*(?P=number)\S*)"
    r"|\S+:refs/remotes/\S+|https://\S+"
)
_EXCLUDING_PATHSPECS = (":!", ":^", ":(e")
# `HEAD~1`, `origin/main` or a hash, where `git reset` would otherwise take a path.
_OTHER_COMMIT = r"[~^]\d*$|^origin/|^[\da-f]{7,40}$"
# The arguments of each git command in an alias that is shell text.
_GIT_IN_SHELL_TEXT = r"\bgit +([^;&|\n]+)"


def git_effects(command: ShellCommand) -> list[Effect]:
    start = global_arguments(command.tool, command.arguments)
    settings = start.values(["-c"])
    effects = []
    if start.unknown_options or not all(map(_is_plain_setting, settings)):
        effects += doing(Kind.RUN)
    if not start.all_operands:
        return effects

    folder = ""
    for step in start.values(["-C"]):
        folder = _in_folder(folder, step)
    command = command._replace(cwd=_in_folder(command.cwd, folder))
    name, *words = start.all_operands
    found = _subcommand_effects(command, name, words)
    if found is None:
        found = _alias_effects(command, name, words, settings)
    if not effects and not command.variables.keys() & {"GIT_DIR", "GIT_WORK_TREE"}:
        found = in_scratch_repository(command, name, found)
    for effect in found:
        if effect.subject:
            effect = effect._replace(subject=_in_folder(folder, effect.subject))
        effects.append(effect)
    return effects


def global_arguments(git: Tool, words: Sequence[str]) -> CautiousArguments:
    """git's own options. The operands are the subcommand and all that follows it."""
    return CautiousArguments(words, git.options._replace(combine=True, end_at_operand=True))


def _in_folder(folder: str, path: str) -> str:
    """The path as seen from outside the folder that `-C` names."""
    if not folder or path.startswith("/"):
        return path
    return f"{folder}/{path}"


def _is_plain_setting(setting: str) -> bool:
    name, _, value = setting.lower().partition("=")
    if fits_any(name, ("core.pager", "pager.*")):
        return value in ("cat", "false", "")
    return fits_any(name, _PLAIN_SETTINGS)


def _subcommand_effects(command: ShellCommand, name: str, words: list[str]) -> list[Effect] | None:
    """The effects of one of git's own subcommands, or None if the name is none that we know."""
    if words in (["--help"], ["-h"]):
        return []
    if name in _BY_OPTIONS:
        return _BY_OPTIONS[name](words)
    if (effects := scratch_checkout_effects(command, name, words)) is not None:
        return effects
    if name == "checkout":
        return _checkout(_with_paths_marked(words, command.cwd))
    if name == "mv" and (mv := command.project.catalogue.tool("mv")):
        return file_effects(mv, words, command.cwd)
    if name in ("merge", "rebase", "cherry-pick", "revert", "am") and words == ["--abort"]:
        return doing(Kind.REWRITE)
    if name == "submodule" and "git push" in " ".join(words):
        return doing(Kind.OUTWARD)
    if name == "submodule" and re.search(_DISCARDING_TEXT, " ".join(words)):
        return doing(Kind.REWRITE, Kind.DESTROY)
    return _effects_by_catalogue(command, name, words)


def _effects_by_catalogue(
    command: ShellCommand, name: str, words: list[str]
) -> list[Effect] | None:
    arguments = getopt(words, ["-n", "-m"])
    rule = repository_rule(command.tool, [name, *arguments.operands])
    if rule is None:
        return None
    if does.LOOK in rule.does:
        return _looking(name, words, rule)
    if name in _DESTROYS_WHEN_FORCED and arguments.has(_FORCE) and "add" not in words:
        return doing(Kind.DESTROY, *kinds_of(rule.does))
    if name == "read-tree" and arguments.has(["--reset"]) and arguments.has(["-u"]):
        return doing(Kind.DESTROY, *kinds_of(rule.does))
    if name == "stash" and arguments.has(["-a", "--all"]):
        return on(Kind.REMOVE, ["."])  # It takes the ignored files too.
    return doing(*kinds_of(rule.does))


def _alias_effects(
    command: ShellCommand, name: str, words: list[str], settings: list[str]
) -> list[Effect]:
    """The effects of an alias: those of an unknown program, and of the subcommands in its text."""
    text = ""
    for setting in settings:
        if setting.startswith(f"alias.{name}="):
            text = setting.partition("=")[2]
    text = text or _configured_alias(name, command.cwd)
    steps = re.findall(_GIT_IN_SHELL_TEXT, text) if text.startswith("!") else [text]
    effects = []
    for step in steps:
        if step.strip():
            first, *rest = step.split()
            effects += _subcommand_effects(command, first, rest + words) or []
    return effects + doing(Kind.RUN)


def _configured_alias(name: str, cwd: str) -> str:
    import subprocess

    from agentteam.repo.git import find_program

    git = find_program("git")
    if not git or not is_known(cwd) or not re.fullmatch(r"[\w-]+", name, re.ASCII):
        return ""
    words = [git, "-C", cwd, "config", "--get", f"alias.{name}"]
    try:
        done = subprocess.run(words, capture_output=True, text=True, errors="replace", timeout=5)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.strip()


def _looking(name: str, words: list[str], rule: Rule) -> list[Effect]:
    """What a subcommand that looks may still do: write its output, run a program, show a file."""
    arguments = getopt(words, _LOG_TAKES_VALUE)
    # Read on its own, since `-n` takes no value after `git blame`.
    effects = on(Kind.WRITE, getopt(words, ["--output"]).values(["--output"]))
    if arguments.may_hide_options and not rule.any_arguments:
        effects += doing(Kind.UNCLEAR)
    does_more = arguments.has(["--upload-pack", "--exec", "--lost-found", "--web"])
    if does_more or (name == "ls-remote" and arguments.has(["-u"])):
        effects += doing(Kind.RUN)

    shows_only_names = name == "log" or arguments.has(_SHOWS_NO_CONTENT)
    shows_files = does.SHOW_FILES in rule.does
    if shows_files and (arguments.has(_SHOWS_PATCH) or not shows_only_names):
        for path in _included(arguments.all_operands + arguments.values(["-L"])):
            effects += on(Kind.READ, [path.rpartition(":")[2]])  # As in `HEAD:src/app.py`.
    return effects


def _included(pathspecs: list[str]) -> list[str]:
    return [path for path in pathspecs if not path.startswith(_EXCLUDING_PATHSPECS)]


def _grep(words: list[str]) -> list[Effect]:
    arguments = getopt(words, ["-e", "-f", "-m", "-A", "-B", "-C", "--max-depth"])
    effects = []
    if arguments.has(["-O", "--open-files-in-pager"]) or arguments.may_hide_options:
        effects += doing(Kind.RUN)
    if arguments.has(["-l", "--files-with-matches"]):
        return effects
    paths = _included(arguments.all_operands)
    if not arguments.has(["-e", "-f"]):
        paths = paths[1:]  # The first is the pattern.
    return effects + on(Kind.READ, paths + arguments.values(["-f"]))


def _only_lists(arguments: CautiousArguments) -> bool:
    if not arguments.has_only(_LIST_OPTIONS) or arguments.may_hide_options:
        return False
    # Without one of these, an operand is the name to create.
    return arguments.has(("-l", "--list", *_LIST_FILTERS)) or not arguments.all_operands


def _branch(words: list[str]) -> list[Effect]:
    arguments = getopt(words, _LIST_TAKES_VALUE)
    if _only_lists(arguments):
        return []
    if arguments.has(("-D", "-M", "-C", *_FORCE)):
        return doing(Kind.ALTER, Kind.DESTROY)
    return doing(Kind.ALTER if arguments.options else Kind.STAGE)


def _tag(words: list[str]) -> list[Effect]:
    if _only_lists(getopt(words, _LIST_TAKES_VALUE)) or words[0] in ("-v", "--verify"):
        return []
    return doing(Kind.OUTWARD)


def _commit(words: list[str]) -> list[Effect]:
    arguments = getopt(words, ["-m", "-F", "--message", "--file"])
    return doing(Kind.COMMIT) + on(Kind.READ, arguments.values(["-F", "--file"]))


def _config(words: list[str]) -> list[Effect]:
    arguments = getopt(words, ["-f", "--file", "--type", "--default"])
    operands = arguments.all_operands
    files = arguments.values(["-f", "--file"])
    names_one_key = len(operands) == 1 and operands != ["edit"]
    only_reads = (
        arguments.has(["-l", "--list", "--get", "--get-all", "--get-regexp"])
        or operands[:1] in (["get"], ["list"])
        or (names_one_key and arguments.has_only(_PLAIN_CONFIG_OPTIONS))
    )
    if not only_reads:
        if arguments.has(["--global", "--system"]):
            return on(Kind.WRITE, [os.path.expanduser("~/.gitconfig")])
        return on(Kind.WRITE, files or [".git/config"])
    effects = on(Kind.READ, files)
    if arguments.may_hide_options:
        effects += doing(Kind.UNCLEAR)
    return effects


def _fetch(words: list[str]) -> list[Effect]:
    for word in words:
        # `main:main` moves a local branch.
        if ":" in word and not re.fullmatch(_HARMLESS_TO_FETCH, word):
            return doing(Kind.ALTER)
    is_plain = getopt(words, ["--depth", "--deepen"]).has_only(_PLAIN_FETCH_OPTIONS)
    if not is_plain or any(ANYTHING in word for word in words):
        return doing(Kind.RUN)
    return []


def _with_paths_marked(words: list[str], cwd: str) -> list[str]:
    """The arguments of `git checkout`, with `--` before an only operand that is a file."""
    if len(words) == 1 and is_known(cwd) and os.path.lexists(joined(cwd, words[0])):
        return ["--", *words]
    return words


def _checkout(words: list[str]) -> list[Effect]:
    arguments = getopt(words, ["-b", "-c"])
    if arguments.after_dashes or "." in arguments.operands:
        return on(Kind.WRITE, arguments.after_dashes or ["."]) + doing(Kind.DESTROY)
    if arguments.options and arguments.has_only(["-b", "-c"]) and not arguments.operands:
        return doing(Kind.STAGE)  # A new branch here changes no file.
    keeps_changes = arguments.has_only(["-b", "-c", "-q", "--detach", "--track"])
    kind = Kind.SWITCH if keeps_changes else Kind.REWRITE
    effects = doing(kind) + on(Kind.WRITE, arguments.operands[1:])
    if len(arguments.operands) > 1 or arguments.has(("--discard-changes", *_FORCE)):
        effects += doing(Kind.DESTROY)
    return effects


def _restore(words: list[str]) -> list[Effect]:
    arguments = getopt(words, ["-s", "--source"])
    if arguments.has(["-S", "--staged"]) and not arguments.has(["-W", "--worktree"]):
        return doing(Kind.STAGE)
    effects = on(Kind.WRITE, arguments.all_operands) or doing(Kind.REWRITE)
    return effects + doing(Kind.DESTROY)


def _reset(words: list[str]) -> list[Effect]:
    arguments = getopt(words)
    operands = arguments.all_operands
    effects = []
    if len(operands) == 1 and re.search(_OTHER_COMMIT, operands[0]):
        effects += doing(Kind.COMMIT)
    if arguments.has(["--hard"]):
        effects += doing(Kind.DESTROY)
    if arguments.has(["--hard", "--merge", "--keep"]):
        return effects + on(Kind.WRITE, ["."])
    return effects + doing(Kind.STAGE)


def _rm(words: list[str]) -> list[Effect]:
    arguments = getopt(words)
    if arguments.has(["--cached"]):
        return doing(Kind.STAGE)
    return on(Kind.REMOVE, arguments.all_operands) or doing(Kind.REWRITE)


def _clean(words: list[str]) -> list[Effect]:
    arguments = getopt(words, ["-e", "--exclude"])
    if arguments.has(["-n", "--dry-run"]):
        return []
    return on(Kind.REMOVE, arguments.all_operands or ["."]) + doing(Kind.DESTROY)


def _apply(words: list[str]) -> list[Effect]:
    arguments = getopt(words)
    if arguments.options and arguments.has_only(["--check", "--stat", "--numstat", "--summary"]):
        return []
    return doing(Kind.REWRITE)


def _symbolic_ref(words: list[str]) -> list[Effect]:
    arguments = getopt(words)
    if arguments.has_only(["--short", "-q", "--quiet"]) and len(arguments.all_operands) == 1:
        return []
    return doing(Kind.ALTER)


def _hash_object(words: list[str]) -> list[Effect]:
    return doing(Kind.RUN) if getopt(words).has(["-w"]) else []


def _archive(words: list[str]) -> list[Effect]:
    arguments = getopt(words, ["-o", "--output", "--format", "--prefix"])
    if not arguments.has_only(["-o", "--output", "--format", "--prefix"]):
        return doing(Kind.RUN)
    outputs = arguments.values(["-o", "--output"])
    return on(Kind.READ, arguments.all_operands[1:]) + on(Kind.WRITE, outputs)


_BY_OPTIONS: dict[str, Callable[[list[str]], list[Effect]]] = {
    "apply": _apply,
    "archive": _archive,
    "branch": _branch,
    "clean": _clean,
    "commit": _commit,
    "config": _config,
    "fetch": _fetch,
    "grep": _grep,
    "hash-object": _hash_object,
    "reset": _reset,
    "restore": _restore,
    "rm": _rm,
    "switch": _checkout,
    "symbolic-ref": _symbolic_ref,
    "tag": _tag,
}
