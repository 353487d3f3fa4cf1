"""Mage's targets. They are Go functions, read only for the commands that they plainly start."""

import re
import shlex
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from agentteam.probing.facts import Evidence
from agentteam.probing.tasks.model import MAX_TASKS, UNKNOWN, Task, TaskList, task_list
from agentteam.repo.repo import Repo, join

FILES = ("magefile.go", "mage.go", "magefiles")

_BUILD_TAG = re.compile(r"(?m)^//\s*(?:go:build|\+build) .*\bmage\b")
_FUNCTION = re.compile(
    r"func (?:\((?:\w+ )?\*?(?P<receiver>\w+)\) )?(?P<name>\w+)\((?P<parameters>[^)]*)\)"
)
_NAMESPACE = re.compile(r"(\w+) +mg\.Namespace\b")
_ALIASES = re.compile(r"\bAliases *= *map\[string\](?:any|interface\{\}) *\{([^}]*)\}")
_ALIAS = re.compile(r'"([^"]+)": *([\w.]+)')
_COMMENT_LINE = re.compile(r"(?m)^\s*//.*")
_CONTEXT_PARAMETER = re.compile(r"\w* *context\.Context,?")
# The inside of a call or a list, whose items may be calls themselves.
_ITEMS = r'(?:"[^"\n]*"|\([^()]*\)|[^(){}"]){0,400}+'
# `sh.RunV(...)`, `exec.Command(...)`, or a helper of the project's that is named likewise.
_STARTS_A_PROGRAM = re.compile(
    rf"(?:\brun|\bexec|Run|Exec|\bOutput|\bCommand)\w{{0,40}}\(({_ITEMS})\)"
)
_LIST = re.compile(rf"(\w+) :?= (?:append\()?\[\]string\{{({_ITEMS})\}}")
_ITEM = re.compile(r'(?:"[^"\n]*"|\([^()]*\)|[^,"(])+')
_LITERAL = re.compile(r'"([^"\n]*)"')
_PROGRAM = re.compile(r'"[\w./-]+"')
# A function that is called, or handed to `mg.Deps`: `lint`, `Test.Unit` or `Test{}.Unit`.
_REFERENCE = re.compile(r"(?<![\w.])(\w+(?:\.\w+)?)\s*[(),]")
_MAX_FILES = 40
_MAX_HELPERS = 20
_MAX_BODY_CHARACTERS = 20_000


class _Function(NamedTuple):
    evidence: Evidence
    body: str
    target: str
    """Its name on the command line, or nothing if it is no target."""
    takes_arguments: bool


def mage_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    paths = _magefiles(repo, folder)
    text = "\n".join(repo.text(path) for path in paths)
    namespaces = set(_NAMESPACE.findall(text))
    functions: dict[str, _Function] = {}
    for path in paths:
        functions.update(_functions(repo.text(path), path, namespaces))
    tasks: dict[str, Task] = {}
    for key, function in functions.items():
        if function.target and len(tasks) <= MAX_TASKS:
            tasks[key] = _task(folder, function, functions)
    # An alias is a task of its own, since its name often says more than that of its target.
    aliases = []
    for alias, key in _ALIAS.findall("".join(_ALIASES.findall(text))):
        if key in tasks and alias.lower() != tasks[key].name.lower():
            aliases.append(tasks[key]._replace(name=alias, invocation=f"mage {alias}", aliases=()))
    if tasks:
        # Targets may also be imported from other packages.
        is_complete = "mage:import" not in text
        yield task_list("mage", paths[0], [*tasks.values(), *aliases], complete=is_complete)


def _magefiles(repo: Repo, folder: str) -> list[str]:
    paths = []
    for path in repo.under(join(folder, "magefiles")):
        if path.endswith(".go") and not path.endswith("_test.go"):
            paths.append(path)
    for name in FILES:
        single = repo.locate(folder, name)
        if single and _BUILD_TAG.search(repo.text(single)):
            paths.append(single)
    return paths[:_MAX_FILES]


def _functions(text: str, path: str, namespaces: set[str]) -> dict[str, _Function]:
    """A file's functions by the name that Go code calls them, such as `Test.Unit`."""
    functions = {}
    line = 1
    for block in re.split(r"\n(?=func )", text):
        if header := _FUNCTION.match(block):
            names = [name for name in (header["receiver"], header["name"]) if name]
            is_target = header["name"][0].isupper() and header["receiver"] in (None, *namespaces)
            body = block[header.end() :].partition("\n}")[0][:_MAX_BODY_CHARACTERS]
            functions[".".join(names)] = _Function(
                Evidence(path, line),
                _COMMENT_LINE.sub("", body),
                target=":".join(map(_lower_first, names)) if is_target else "",
                takes_arguments=bool(_CONTEXT_PARAMETER.sub("", header["parameters"]).strip()),
            )
        line += block.count("\n") + 1
    return functions


def _lower_first(name: str) -> str:
    """Return `unitTests` for `UnitTests`, and `e2e` for `E2E`. Mage ignores the letter case."""
    return re.sub(r"^(?:[A-Z0-9]+(?![a-z])|[A-Z])", lambda start: start[0].lower(), name)


def _task(folder: str, function: _Function, functions: Mapping[str, _Function]) -> Task:
    needs = []
    # The list grows by the helpers that its members call.
    reached = [function]
    for caller in reached:
        code = _LITERAL.sub("", caller.body).replace("{}", "")
        for name in _REFERENCE.findall(code):
            called = functions.get(name)
            if called is None or called in reached:
                continue
            if called.target:
                needs.append(called.target)
            elif len(reached) <= _MAX_HELPERS:
                reached.append(called)
    lines: list[str] = []
    for caller in reversed(reached):
        lines += _commands(caller.body)
    return Task(
        "mage",
        function.target,
        folder,
        f"mage {function.target}",
        function.evidence,
        "\n".join(lines),
        tuple(dict.fromkeys(needs)),
        aliases=(function.target.lower(),),
        helper=function.takes_arguments,
    )


def _commands(body: str) -> Iterator[str]:
    lists = dict(_LIST.findall(body))
    for arguments in _STARTS_A_PROGRAM.findall(body):
        items: list[str] = []
        for item in _items(arguments):
            if item.endswith("...") and item.removesuffix("...") in lists:
                items += _items(lists[item.removesuffix("...")])
            elif item == "mg.GoCmd()":
                items.append('"go"')
            # A context or an environment may come before the program.
            elif items or _PROGRAM.fullmatch(item):
                items.append(item)
        if items:
            yield " ".join(map(_as_word, items))


def _items(text: str) -> list[str]:
    return [item.strip() for item in _ITEM.findall(text) if item.strip()]


def _as_word(item: str) -> str:
    literal = _LITERAL.fullmatch(item)
    return shlex.quote(literal[1]) if literal else UNKNOWN
