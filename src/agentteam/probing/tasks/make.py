"""Makefiles, read without running make: rules, plain variables and local includes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from agentteam.probing.facts import Evidence
from agentteam.probing.tasks.model import UNKNOWN, Task, TaskList, task_list
from agentteam.repo.repo import Repo, join

FILES = ("GNUmakefile", "Makefile", "makefile")

_ASSIGNMENT = re.compile(r"(?:(?:export|override)\s+)*([\w.-]+)\s*(:{0,3}=|\?=|\+=|!=)\s*(.*)")
_RULE = re.compile(r"([^:=\t][^:=]*)::?(?!=)([^;]*)(?:;(.*))?")
_INCLUDE = re.compile(r"[-s]?include\s+(.*)")
_CONDITIONAL = re.compile(r"(ifn?eq|ifn?def|else|endif)\b")
_REFERENCE = re.compile(r"\$[({]([^(){}]*)[)}]")
_BUILT_IN = {"MAKE": "make", "CURDIR": ".", "PWD": ".", "RM": "rm -f"}
_MAX_EXPANSION = 4000
_MAX_INCLUDES = 50


@dataclass
class _Rule:
    evidence: Evidence
    needs: list[str] = field(default_factory=list)
    recipe: list[str] = field(default_factory=list)


def make_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    if path := next(filter(repo.is_file, (join(folder, name) for name in FILES)), None):
        makefile = _Makefile(repo, folder)
        makefile.read(path)
        tasks = map(makefile.task, makefile.rules)
        default = makefile.variables.get(".DEFAULT_GOAL", "").split() or list(makefile.rules)[:1]
        yield task_list("make", path, tasks, complete=makefile.complete, default=default)


class _Makefile:
    def __init__(self, repo: Repo, folder: str) -> None:
        self.repo, self.folder = repo, folder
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
        if operator == "+=":
            value = f"{self.variables.get(name, '')[:_MAX_EXPANSION]} {value}"
        elif operator.startswith(":"):
            value = self.expand(value).replace("$", "$$")
        if operator != "?=" or name not in self.variables:
            self.variables[name] = f"$(shell {name})" if operator == "!=" else value

    def _include(self, names: str) -> None:
        for name in names.split():
            path = join(self.folder, name)
            paths = (
                self.repo.find(f"/{path}") if re.fullmatch(r"[\w./-]*\*[\w.-]*", path) else [path]
            )
            for path in paths:
                if not self.repo.is_file(path) or len(self.opened) > _MAX_INCLUDES:
                    self.complete &= ".env" in name
                elif path not in self.opened and ".env" not in name:
                    self.read(path)

    def _rule(
        self, targets: str, needs: str, inline: str | None, evidence: Evidence
    ) -> list[_Rule]:
        names = self.expand(targets).split()[:100]
        self.complete &= not any("%" in name or "$" in name or name == ".DEFAULT" for name in names)
        named = (name for name in names if not re.match(r"\.[A-Z_]+$|.*[%$]", name))
        rules = [self.rules.setdefault(name, _Rule(evidence)) for name in named]
        for rule in rules:
            rule.needs += self.expand(needs).replace("|", " ").split()
            rule.recipe += [inline] if inline else []
        return rules or [_Rule(evidence)]

    def task(self, name: str) -> Task:
        rule = self.rules[name]
        lines = [
            line.lstrip("@-+ \t") for text in rule.recipe for line in self.expand(text).split("\n")
        ]
        # Each line has a shell of its own, so a `cd` ends with it.
        script = "\n".join(f"({line}\n)" if "cd " in line else line for line in lines).replace(
            "$@", name
        )
        return Task(
            "make", name, self.folder, f"make {name}", rule.evidence, script, tuple(rule.needs)
        )

    def expand(self, text: str) -> str:
        if "$" not in text:
            return text
        text = text.replace("$$", "\0")
        for _ in range(8):
            text, count = _REFERENCE.subn(self._value, text[:_MAX_EXPANSION])
            if not count:
                break
        return text[:_MAX_EXPANSION].replace("\0", "$").replace("\1", UNKNOWN)

    def _value(self, reference: re.Match[str]) -> str:
        function, _, arguments = reference[1].partition(" ")
        if function == "call":
            name, *values = arguments.split(",")
            numbered = {str(number): value for number, value in enumerate(values, 1)}
            body = self.variables.get(name.strip(), "\1")[:_MAX_EXPANSION].replace("$$", "\0")
            return re.sub(r"\$\(?(\d)\)?", lambda match: numbered.get(match[1], "")[:200], body)
        if function == "shell" and (
            located := re.match(r"(?:which|command -v) ([\w.-]+)", arguments)
        ):
            return located[1]
        if arguments or ":" in function:
            return "\1"
        return self.variables.get(function, "")[:_MAX_EXPANSION].replace("$$", "\0")


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    parts: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        parts.append(line.strip().removesuffix("\\") if parts else line.removesuffix("\\"))
        if not line.endswith("\\"):
            yield number - len(parts) + 1, " ".join(parts)
            parts = []
