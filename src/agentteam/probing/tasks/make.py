"""Makefiles, read without running make: rules, conditions, plain variables and local includes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from agentteam.probing.facts import Evidence
from agentteam.probing.tasks.make_variables import Variables
from agentteam.probing.tasks.model import Task, TaskList, one_shell_per_line, task_list
from agentteam.repo.repo import Repo, join

# In the order in which make looks for them.
FILES = ("GNUmakefile", "makefile", "Makefile")

# It captures the name, the operator and the value.
_ASSIGNMENT = re.compile(r"(?:(?:export|override)\s+)*([\w.-]+)\s*(:{0,3}=|\?=|\+=|!=)\s*(.*)")
_RULE = re.compile(
    r"(?P<targets>[^:=\t][^:=]*)(?P<colons>::?)(?!=)(?P<needs>[^;]*)(?:;(?P<recipe>.*))?"
)
_INCLUDE = re.compile(r"[-s]?include\s+(.*)")
_CONDITIONAL = re.compile(
    r"(?=if|else\b|endif\b)(?P<end>endif\b.*)?(?P<else>else\s*)?"
    r"(?:(?P<keyword>ifn?eq|ifn?def)(?=[\s(])\s*(?P<condition>.*))?"
)
# A special target such as `.PHONY`, a pattern, or a name that we cannot work out.
_NO_TASK = re.compile(r"\.[A-Z_]+$|.*[%$]")
_WILDCARD_PATH = re.compile(r"[\w./-]*\*[\w.-]*")
_ALWAYS_MAKE = re.compile(r"--always-make|(^|\s)-[a-z]*B")
_MAX_INCLUDES = 50
_MAX_TARGETS_OF_A_RULE = 100


@dataclass
class _Rule:
    evidence: Evidence
    needs: list[str] = field(default_factory=list)
    recipe: list[str] = field(default_factory=list)
    has_double_colon: bool = False


@dataclass
class _Conditional:
    """An `if` that is open. None stands for a test that cannot be decided."""

    is_active: bool | None = False
    was_taken: bool | None = False
    """One of its branches so far is the one that make reads."""

    def enter_branch(self, holds: bool | None) -> None:
        if self.was_taken or holds is False:
            self.is_active = False
            return
        self.is_active = None if self.was_taken is None else holds
        self.was_taken = holds


def make_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    for name in FILES:
        path = join(folder, name)
        if not repo.is_file(path):
            continue
        makefile = _Makefile(repo, folder)
        makefile.read(path)
        tasks = map(makefile.task, makefile.rules)
        goal = makefile.variables.values.get(".DEFAULT_GOAL", "").split()
        default = goal or list(makefile.rules)[:1]
        yield task_list("make", path, tasks, complete=makefile.complete, default=default)
        return


class _Makefile:
    def __init__(self, repo: Repo, folder: str) -> None:
        self.repo = repo
        self.folder = folder
        self.rules: dict[str, _Rule] = {}
        self.variables = Variables()
        self.complete = True
        self._opened: set[str] = set()
        self._has_unread_include = False
        self._conditionals: list[_Conditional] = []
        self._phony: set[str] = set()
        self._may_all_be_phony = False  # `.PHONY` has a variable that we cannot work out.
        # What lines such as `lint: FLAGS += --fix` assign, by target.
        self._own_assignments: dict[str, list[tuple[str, ...]]] = {}

    def read(self, path: str) -> None:
        self._opened.add(path)
        current: list[_Rule] = []
        lines = _logical_lines(self.repo.text(path))
        for number, line in lines:
            is_skipped = any(one.is_active is False for one in self._conditionals)
            if line.startswith("\t") and current:
                if not is_skipped:
                    for rule in current:
                        rule.recipe.append(line)
                continue
            line = line.partition("#")[0].strip()
            if line.startswith("define "):
                body = _lines_up_to_endef(lines)
                if not is_skipped:
                    self.variables.values[line.split()[1]] = body
            elif conditional := _CONDITIONAL.fullmatch(line):
                self._branch(conditional)
            elif line and is_skipped:
                self._note_skipped(line, Evidence(path, number))
            elif line:
                current = self._statement(line, Evidence(path, number))

    def _branch(self, line: re.Match[str]) -> None:
        if not line["end"] and not line["else"]:
            self._conditionals.append(_Conditional())
        if not self._conditionals:
            return
        if line["end"]:
            self._conditionals.pop()
        elif not line["keyword"]:
            self._conditionals[-1].enter_branch(True)
        elif self._has_unread_include:  # It may have set any variable.
            self._conditionals[-1].enter_branch(None)
        else:
            holds = self.variables.holds(line["keyword"], line["condition"])
            self._conditionals[-1].enter_branch(holds)

    def _note_skipped(self, line: str, evidence: Evidence) -> None:
        """Note the targets in a branch that make skips, so that they do not count as missing."""
        if _INCLUDE.fullmatch(line):
            self.complete = False
        elif not _ASSIGNMENT.fullmatch(line) and (rule := _RULE.fullmatch(line)):
            for name in rule["targets"].split()[:_MAX_TARGETS_OF_A_RULE]:
                if not _NO_TASK.match(name):
                    self.rules.setdefault(name, _Rule(evidence))

    def _statement(self, line: str, evidence: Evidence) -> list[_Rule]:
        """The rules that the next recipe lines belong to."""
        if assignment := _ASSIGNMENT.fullmatch(line):
            is_certain = all(one.is_active for one in self._conditionals)
            self.variables.assign(*assignment.groups(), is_certain=is_certain)
        elif include := _INCLUDE.fullmatch(line):
            for name in self.variables.expand(include[1]).split():
                self._include(name)
        elif line.startswith(("$(eval", "$(foreach", "$(call")):
            self.complete = False
        elif rule := _RULE.fullmatch(line):
            return self._rule(rule, evidence)
        return []

    def _include(self, name: str) -> None:
        if ".env" in name:  # It defines no targets, and may hold secrets.
            return
        paths = [join(self.folder, name)]
        if _WILDCARD_PATH.fullmatch(paths[0]):
            paths = self.repo.find(f"/{paths[0]}")
        for path in paths:
            if not self.repo.is_file(path) or len(self._opened) > _MAX_INCLUDES:
                self.complete = False
                self._has_unread_include = True
            elif path not in self._opened:
                self.read(path)

    def _rule(self, line: re.Match[str], evidence: Evidence) -> list[_Rule]:
        names = self.variables.expand(line["targets"]).split()[:_MAX_TARGETS_OF_A_RULE]
        if assignment := _ASSIGNMENT.fullmatch(line["needs"].strip()):
            for name in names:
                self._own_assignments.setdefault(name, []).append(assignment.groups())
            return []
        needs = self.variables.expand(line["needs"]).replace("|", " ").split()
        if names == [".PHONY"]:
            self._phony.update(needs)
            if "MAKECMDGOALS" in line["needs"] or any("$" in need for need in needs):
                self._may_all_be_phony = True
        rules = []
        for name in names:
            if "%" in name or "$" in name or name == ".DEFAULT":
                self.complete = False
            if _NO_TASK.match(name):
                continue
            rule = self.rules.setdefault(name, _Rule(evidence))
            rule.needs += needs
            rule.has_double_colon = line["colons"] == "::"
            if line["recipe"]:
                rule.recipe.append(line["recipe"])
            rules.append(rule)
        # A rule that is no task still takes the recipe lines below it.
        return rules or [_Rule(evidence)]

    def task(self, name: str) -> Task:
        rule = self.rules[name]
        variables = self.variables
        if name in self._own_assignments:
            variables = variables.copy()
            for assignment in self._own_assignments[name]:
                variables.assign(*assignment)
        lines = []
        for written in rule.recipe:
            for line in variables.expand(written).split("\n"):
                lines.append(line.lstrip("@-+ \t").replace("$@", name))
        return Task(
            "make",
            name,
            self.folder,
            f"make {name}",
            rule.evidence,
            one_shell_per_line(lines),
            tuple(rule.needs),
            is_up_to_date=not self._is_always_made(name),
        )

    def _is_always_made(self, target: str) -> bool:
        """Whether make runs a target's recipe, and does not take it for a file that is there."""
        flags = self.variables.values.get("MAKEFLAGS", "")
        if self._may_all_be_phony or self._has_unread_include or _ALWAYS_MAKE.search(flags):
            return True
        pending = [target]
        seen = {target}
        while pending:
            name = pending.pop()
            if name in self._phony or not self.repo.exists(join(self.folder, name)):
                return True
            if rule := self.rules.get(name):
                if rule.has_double_colon and not rule.needs:
                    return True
                pending += set(rule.needs) - seen
                seen.update(rule.needs)
        return False


def _lines_up_to_endef(lines: Iterator[tuple[int, str]]) -> str:
    body = []
    for _, line in lines:
        if line.strip() == "endef":
            break
        body.append(line)
    return "\n".join(body)


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line with its number, joined to those that continue it."""
    parts: list[str] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        part = line.strip() if parts else line
        parts.append(part.removesuffix("\\"))
        if not line.endswith("\\"):
            yield number - len(parts) + 1, " ".join(parts)
            parts = []
