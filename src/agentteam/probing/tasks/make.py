"""Makefiles, read without running make: rules, plain variables and local includes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from agentteam.probing.facts import Evidence
from agentteam.probing.tasks.model import UNKNOWN, Task, TaskList, one_shell_per_line, task_list
from agentteam.repo.repo import Repo, join

FILES = ("GNUmakefile", "Makefile", "makefile")

_ASSIGNMENT = re.compile(r"(?:(?:export|override)\s+)*([\w.-]+)\s*(:{0,3}=|\?=|\+=|!=)\s*(.*)")
# The targets, their prerequisites, and a recipe after a semicolon.
_RULE = re.compile(r"([^:=\t][^:=]*)::?(?!=)([^;]*)(?:;(.*))?")
_INCLUDE = re.compile(r"[-s]?include\s+(.*)")
_CONDITIONAL = re.compile(r"(ifn?eq|ifn?def|else|endif)\b")
_REFERENCE = re.compile(r"\$[({]([^(){}]*)[)}]")
_WILDCARD_PATH = re.compile(r"[\w./-]*\*[\w.-]*")
# A special target such as `.PHONY`, a pattern, or a name that could not be worked out.
_NOT_A_TASK = re.compile(r"\.[A-Z_]+$|.*[%$]")
_CALL_ARGUMENT = re.compile(r"\$\(?(\d)\)?")
_PROGRAM_LOOK_UP = re.compile(r"(?:which|command -v) ([\w.-]+)")
# While a text is expanded these stand in for `$$` and for `UNKNOWN`, which would be expanded again.
_DOLLAR_MARK = "\0"
_UNKNOWN_MARK = "\1"
_BUILT_IN = {"MAKE": "make", "CURDIR": ".", "PWD": ".", "RM": "rm -f"}
_MAX_EXPANSION = 4000
_MAX_NESTING = 8
_MAX_ARGUMENT = 200
_MAX_TARGETS = 100
_MAX_INCLUDES = 50


@dataclass
class _Rule:
    evidence: Evidence
    needs: list[str] = field(default_factory=list)
    recipe: list[str] = field(default_factory=list)


def make_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    for name in FILES:
        path = join(folder, name)
        if repo.is_file(path):
            makefile = _Makefile(repo, folder)
            makefile.read(path)
            tasks = map(makefile.task, makefile.rules)
            default = makefile.default_goal()
            yield task_list("make", path, tasks, complete=makefile.complete, default=default)
            return


class _Makefile:
    def __init__(self, repo: Repo, folder: str) -> None:
        self.repo = repo
        self.folder = folder
        self.rules: dict[str, _Rule] = {}
        self.variables = dict(_BUILT_IN)
        self.complete = True
        self.opened: set[str] = set()

    def read(self, path: str) -> None:
        self.opened.add(path)
        current: list[_Rule] = []
        lines = _logical_lines(self.repo.text(path))
        for number, line in lines:
            if line.startswith("\t") and current:
                for rule in current:
                    rule.recipe.append(line)
                continue
            line = line.partition("#")[0].strip()
            if line.startswith("define "):
                self._define(line.split()[1], lines)
            elif line and not _CONDITIONAL.match(line):
                current = self._statement(line, Evidence(path, number))

    def _define(self, name: str, lines: Iterator[tuple[int, str]]) -> None:
        body = []
        for _, line in lines:
            if line.strip() == "endef":
                break
            body.append(line)
        self.variables[name] = "\n".join(body)

    def _statement(self, line: str, evidence: Evidence) -> list[_Rule]:
        """The rules that the next recipe lines belong to."""
        if assignment := _ASSIGNMENT.fullmatch(line):
            self._assign(*assignment.groups())
        elif include := _INCLUDE.fullmatch(line):
            self._include(self.expand(include[1]))
        elif line.startswith(("$(eval", "$(foreach", "$(call")):
            self.complete = False
        elif (rule := _RULE.fullmatch(line)) and not _ASSIGNMENT.fullmatch(rule[2].strip()):
            return self._rule(rule[1], rule[2], rule[3], evidence)
        return []

    def _assign(self, name: str, operator: str, value: str) -> None:
        if operator == "?=" and name in self.variables:
            return
        if operator == "+=":
            value = f"{self.variables.get(name, '')[:_MAX_EXPANSION]} {value}"
        elif operator == "!=":  # The output of a command, which expands to an unknown value.
            value = f"$(shell {name})"
        elif operator.startswith(":"):
            value = self.expand(value).replace("$", "$$")
        self.variables[name] = value

    def _include(self, names: str) -> None:
        for name in names.split():
            if ".env" in name:  # It may hold secrets, and holds no rules.
                continue
            paths = [join(self.folder, name)]
            if _WILDCARD_PATH.fullmatch(paths[0]):
                paths = self.repo.find(f"/{paths[0]}")
            for path in paths:
                if not self.repo.is_file(path) or len(self.opened) > _MAX_INCLUDES:
                    self.complete = False
                elif path not in self.opened:
                    self.read(path)

    def _rule(
        self, targets: str, needs: str, inline: str | None, evidence: Evidence
    ) -> list[_Rule]:
        rules = []
        for name in self.expand(targets).split()[:_MAX_TARGETS]:
            if "%" in name or "$" in name or name == ".DEFAULT":
                self.complete = False
            if _NOT_A_TASK.match(name):
                continue
            rule = self.rules.setdefault(name, _Rule(evidence))
            rule.needs += self.expand(needs).replace("|", " ").split()
            if inline:
                rule.recipe.append(inline)
            rules.append(rule)
        # The recipe of what is no task still has to go somewhere.
        return rules or [_Rule(evidence)]

    def default_goal(self) -> list[str]:
        """What `make` alone runs: the goal that is set, or else the first rule."""
        return self.variables.get(".DEFAULT_GOAL", "").split() or list(self.rules)[:1]

    def task(self, name: str) -> Task:
        rule = self.rules[name]
        lines = []
        for text in rule.recipe:
            for line in self.expand(text).split("\n"):
                lines.append(line.lstrip("@-+ \t"))
        script = one_shell_per_line(lines).replace("$@", name)
        needs = tuple(rule.needs)
        return Task("make", name, self.folder, f"make {name}", rule.evidence, script, needs)

    def expand(self, text: str) -> str:
        """The text with its variables filled in, and `UNKNOWN` for what only make could tell."""
        if "$" not in text:
            return text
        text = text.replace("$$", _DOLLAR_MARK)
        for _ in range(_MAX_NESTING):
            text, count = _REFERENCE.subn(self._value, text[:_MAX_EXPANSION])
            if not count:
                break
        return text[:_MAX_EXPANSION].replace(_DOLLAR_MARK, "$").replace(_UNKNOWN_MARK, UNKNOWN)

    def _value(self, reference: re.Match[str]) -> str:
        function, _, arguments = reference[1].partition(" ")
        if function == "call":
            name, *values = arguments.split(",")
            numbered = {}
            for number, value in enumerate(values, 1):
                numbered[str(number)] = value[:_MAX_ARGUMENT]
            body = self._variable(name.strip(), default=_UNKNOWN_MARK)
            return _CALL_ARGUMENT.sub(lambda argument: numbered.get(argument[1], ""), body)
        if function == "shell" and (look_up := _PROGRAM_LOOK_UP.match(arguments)):
            return look_up[1]
        if arguments or ":" in function:
            return _UNKNOWN_MARK
        return self._variable(function, default="")

    def _variable(self, name: str, default: str) -> str:
        return self.variables.get(name, default)[:_MAX_EXPANSION].replace("$$", _DOLLAR_MARK)


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line joined with those that continue it, and the number of the first."""
    parts: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        part = line.strip() if parts else line
        parts.append(part.removesuffix("\\"))
        if not line.endswith("\\"):
            yield number - len(parts) + 1, " ".join(parts)
            parts = []
