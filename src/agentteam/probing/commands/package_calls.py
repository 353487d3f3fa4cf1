"""Which package scripts a command line runs, in one package or across a workspace."""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase

from agentteam.probing.commands.calls import Call, first_of, list_for, named_in, split_options
from agentteam.probing.projects.components import components
from agentteam.probing.projects.folders import name_of
from agentteam.probing.projects.workspaces import workspace_of
from agentteam.probing.tasks import TaskList
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, join, per_repo

MANAGERS = ("npm", "pnpm", "yarn", "bun")
_CHAINERS = ("npm-run-all", "npm-run-all2", "run-s", "run-p")
_ORCHESTRATORS = ("turbo", "lerna", "nx", "wsrun")
PACKAGE_PROGRAMS = frozenset((*MANAGERS, *_CHAINERS, *_ORCHESTRATORS))

_FOLDER_FLAGS = ("--prefix", "-C", "--dir", "--cwd")
_FILTER_FLAGS = ("--filter", "-F", "--workspace", "--scope", "--projects")
_EVERY_PACKAGE = ("-r", "--recursive", "--workspaces", "-ws", "--ws")
_TARGET_FLAGS = ("-t", "--target", "--targets")
_OTHER_VALUE_FLAGS = (
    "--exclude",
    "--concurrency",
    "-c",
    "--configuration",
    "--base",
    "--workspace-concurrency",
)
_BUILT_IN = frozenset(
    {"install", "i", "ci", "add", "exec", "dlx", "x", "publish", "pack", "audit", "version"}
)


def package_call(repo: Repo, words: Sequence[str], folder: str) -> Call | None:
    """None where `words` runs no script: a built-in command, or a program from node_modules."""
    program = words[0]
    if program == "node" and words[1:2] == ["--run"]:
        return package_call(repo, ["npm", "run", *words[2:]], folder)
    if program not in PACKAGE_PROGRAMS:
        return None
    filter_flags = (*_FILTER_FLAGS, "-w") if program == "npm" else _FILTER_FLAGS
    value_flags = (*_FOLDER_FLAGS, *filter_flags, *_TARGET_FLAGS, *_OTHER_VALUE_FLAGS)
    options, operands, handed_on = split_options(
        words[1:], value_flags if program not in _CHAINERS else ()
    )
    folder = join(folder, first_of(options, _FOLDER_FLAGS) or ".")
    chosen = first_of(options, filter_flags)
    if program in _ORCHESTRATORS:
        return _orchestrated(repo, folder, options, operands, chosen)
    if program in _CHAINERS:
        return _chained(list_for(repo, folder, MANAGERS), operands)
    if operands[:1] == ["workspace"] and operands[1:]:
        chosen, operands = operands[1], operands[2:]
    elif operands[:1] == ["workspaces"] or options.keys() & _EVERY_PACKAGE:
        chosen, operands = (
            chosen or "*",
            [word for word in operands if word not in ("workspaces", "foreach")],
        )
    is_explicit = operands[:1] in (["run"], ["run-script"])
    name = "".join(operands[is_explicit:][:1])
    if not name or not (is_explicit or _runs_without_run(program, name)):
        return None
    if chosen:
        return _across(repo, folder, [name], chosen)
    arguments = (
        handed_on
        if program == "npm"
        else [word for word in words[words.index(name) + 1 :] if word != "--"]
    )
    found = list_for(repo, folder, MANAGERS)
    if found and name in found.tasks:
        return named_in(found, [name], arguments)
    return (
        Call(missing=[f"{program} run {name}"])
        if program == "npm" or name in ("test", "lint", "build")
        else None
    )


def _runs_without_run(manager: str, name: str) -> bool:
    if manager == "npm":
        return name in ("test", "start")
    return name not in _BUILT_IN and not (manager == "bun" and name in ("test", "build"))


def _chained(found: TaskList | None, patterns: Sequence[str]) -> Call | None:
    if found is None:
        return None
    first_words = [pattern.partition(" ")[0] for pattern in patterns if not pattern.isdigit()]
    return named_in(found, [name for pattern in first_words for name in _matching(found, pattern)])


def _matching(found: TaskList, pattern: str) -> list[str]:
    """One `*` stops at a colon, and `**` does not."""
    if "*" not in pattern:
        return [pattern]
    names = (
        name for name in found.tasks if "**" in pattern or name.count(":") == pattern.count(":")
    )
    return [name for name in names if fnmatchcase(name, pattern)]


def _orchestrated(
    repo: Repo, folder: str, options: Mapping[str, str], operands: list[str], chosen: str
) -> Call | None:
    if operands[:1] in (["publish"], ["release"], ["version"], ["watch"]):
        return None
    names = [name for name in operands if name not in ("run", "run-many", "affected")]
    targets = [*first_of(options, _TARGET_FLAGS).replace(",", " ").split(), *names]
    call = _across(repo, folder, targets, chosen or "*")
    # Nx and its plugins make targets that no package.json lists.
    nx = repo.jsonc(join(folder, "nx.json"))
    return (
        call._replace(missing=(), unreadable=targets if dig(nx, "plugins") else call.missing)
        if nx
        else call
    )


def _across(repo: Repo, folder: str, names: Sequence[str], chosen: str) -> Call:
    members = _members(repo, workspace_of(repo, "node", folder) or folder)
    pattern = chosen.strip(".{}/^") or "*"
    picked = [
        found for aliases, found in members if any(fnmatchcase(alias, pattern) for alias in aliases)
    ]
    # A filter that we cannot read may pick any package.
    lists = picked or [found for _, found in members]
    tasks = [found.tasks[name] for name in names for found in lists if name in found.tasks]
    present = {task.name for task in tasks}
    return Call(tasks, missing=() if present else names, fans_out=len(lists) > 1)


@per_repo
def _members(repo: Repo, root: str) -> list[tuple[tuple[str, ...], TaskList]]:
    """The scripts of each package in a workspace, with the names that a filter may know it by."""
    members: list[tuple[tuple[str, ...], TaskList]] = []
    for member in components(repo):
        is_member = member.ecosystem == "node" and member.is_member and member.workspace == root
        if is_member and (found := list_for(repo, member.folder, MANAGERS)):
            name = str(dig(repo.json(member.manifest), "name"))
            members.append(((name, name_of(name), member.folder.removeprefix(f"{root}/")), found))
    return members
