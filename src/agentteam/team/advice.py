"""The lines of "For this repo": what one role is told of the facts, within a number of words."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from agentteam import layout
from agentteam.claude_code.tools import SHELL_TOOLS
from agentteam.probing.facts import Fact, Facts
from agentteam.probing.guides.truisms import is_truism
from agentteam.probing.kinds import KIND_BY_NAME
from agentteam.probing.kinds.model import AUDIENCES, Advice, CommandUse, Cost, FactKind
from agentteam.team.commands_view import (
    CHECK_KINDS,
    MAX_TABLE_ROWS,
    commands_in_table,
    parts_section,
    root_commands,
)
from agentteam.team.model import READ_ONLY_ACCESS, Role
from agentteam.team.needs import gives_command, is_needed
from agentteam.team.sentences import Sentence, joined, sentence_for

# What the guard lets each access run. A release also takes the user's consent.
_MAY_RUN = {
    "inspect": (),
    "check": (CommandUse.SET_UP, CommandUse.CHECK),
    "tests": (CommandUse.SET_UP, CommandUse.CHECK),
    "docs": (CommandUse.SET_UP, CommandUse.CHECK, CommandUse.DOCS),
    "code": (
        CommandUse.SET_UP,
        CommandUse.CHECK,
        CommandUse.DOCS,
        CommandUse.BUILD,
        CommandUse.REWRITE,
    ),
    "release": (CommandUse.SET_UP, CommandUse.CHECK, CommandUse.BUILD, CommandUse.RELEASE),
}
# Whose lines a role gets when only its access says what it does.
_AUDIENCE_BY_ACCESS = {
    "inspect": "researcher",
    "check": "reviewer",
    "tests": "tester",
    "docs": "documenter",
    "code": "coder",
    "release": "release",
}
_DEMANDS_CHANGELOG = re.compile(r"(?i)(please |always )?add\b.*\b(changelog|changeset)")
_WORD = re.compile(r"\S*\w\S*")


class _Candidate(NamedTuple):
    """Something that a role could be told: a sentence about one fact, or the table's next row."""

    cost: int
    """Where it stands among the lines."""
    worth: int
    """Which goes first when words are short. A kind's later lines are worth less than its first."""
    sentence: Sentence | None
    command: Fact | None = None
    """The fact whose command the sentence gives the role to run."""


def word_count(text: str) -> int:
    """The runs of characters between spaces that hold a letter or a digit."""
    return len(_WORD.findall(text))


def may_run(role: Role, fact: Fact) -> bool:
    """Whether the role has a shell, and the guard lets it run the fact's command."""
    if role.tools and not any(tool in SHELL_TOOLS for tool in role.tools):
        return False
    if fact.rewrites and role.access != "code":
        return False
    return KIND_BY_NAME[fact.kind].effect in _MAY_RUN[role.access]


def audience_of(role: Role, asked_for: str) -> str:
    """Whose lines the role gets: those that its template asks for, if they suit its access."""
    access = AUDIENCES.get(asked_for)
    both_read_only = role.read_only and access in READ_ONLY_ACCESS
    if access == role.access or both_read_only:
        return asked_for
    return _AUDIENCE_BY_ACCESS[role.access]


def _without_side_checks(facts: Facts) -> Facts:
    """The facts, less the side checks and what only the folders of those need."""
    if all(tests.dir != "." for tests in facts.all("test_command")):
        return facts
    untold = {fact.dir for fact in facts if fact.is_side_check} - {"."}
    untold -= {fact.dir for fact in facts if fact.to_run and _is_told_command(fact)}
    kept = []
    for fact in facts:
        is_their_need = fact.dir in untold and KIND_BY_NAME[fact.kind].needed_by
        if not fact.is_side_check and not is_their_need:
            kept.append(fact)
    return Facts(kept)


def _is_told_command(fact: Fact) -> bool:
    return not fact.is_side_check and fact.kind not in ("init_command", "build_command")


def _without_repeats(facts: Facts) -> Facts:
    """The facts, less the checks that a lint command or a task of the root already runs."""
    kept = []
    for fact in facts:
        is_repeat = False
        if fact.kind in CHECK_KINDS and fact.detail:
            is_repeat = any(fact.detail in other for other in _wider_checks(facts, fact))
        if not is_repeat:
            kept.append(fact)
    return Facts(kept)


def _wider_checks(facts: Facts, check: Fact) -> list[str]:
    """The commands that may run a check on their way."""
    commands = []
    if check.dir != ".":
        commands += [fact.value for fact in facts.all(check.kind) if fact.dir == "."]
    if check.kind != "lint_command":
        commands += facts.values("lint_command")
    return commands


def _is_found_like(fact: Fact, advice: Advice) -> bool:
    is_stated = fact.evidence[0].path == layout.CONFIG
    return is_stated or bool(re.search(advice.if_found_like, fact.value))


class Lines:
    """Everything that the kinds of fact have to say to one role."""

    def __init__(self, role: Role, audience: str, facts: Facts, *, may_commit: bool) -> None:
        self.role = role
        facts = _without_side_checks(facts)
        self.facts = facts
        self.runnable = _without_repeats(Facts(fact for fact in facts if may_run(role, fact)))
        self.advice: list[tuple[FactKind, Advice]] = []
        for kind in KIND_BY_NAME.values():
            for advice in kind.advice:
                is_for_role = audience in advice.to or (may_commit and advice.to_committers)
                if advice.only_with and not self.runnable.best(advice.only_with):
                    continue
                if is_for_role and not any(map(facts.best, advice.unless)):
                    self.advice.append((kind, advice))
        self.table_kinds = [kind.name for kind, advice in self.advice if advice.in_table]

    def within(self, max_words: int) -> str:
        """The lines, the most costly mistake first. What does not fit is left out whole."""
        candidates = [*self._sentences(), *self._table_rows()]
        text = self._text(candidates)
        if word_count(text) <= max_words:
            return text
        kept: list[int] = []
        for index in sorted(range(len(candidates)), key=lambda index: -candidates[index].worth):
            with_it = sorted([*kept, index])
            if word_count(self._text([candidates[each] for each in with_it])) <= max_words:
                kept = with_it
        return self._text([candidates[each] for each in kept])

    def _sentences(self) -> list[_Candidate]:
        candidates = []
        for kind, advice in self.advice:
            if kind.needed_by:
                continue
            sentences = self._sentences_of(kind, advice)
            wordings = list(dict.fromkeys(sentence.around_value for sentence in sentences))
            for sentence, fact in sentences.items():
                worth = advice.cost - wordings.index(sentence.around_value)
                is_given = not advice.only_mentions and gives_command(sentence, fact)
                command = fact if is_given else None
                candidates.append(_Candidate(advice.cost, worth, sentence, command))
        return candidates

    def _sentences_of(self, kind: FactKind, advice: Advice) -> dict[Sentence, Fact]:
        facts = self.facts.all(kind.name)
        if advice.in_table:
            facts = root_commands(self.runnable, [kind.name])
        if advice.say_of_a_part:  # The line about a part follows that about the root.
            facts = sorted(facts, key=lambda fact: self._wordings(fact, advice) != advice.say)
        if advice.needs_all and not all(_is_found_like(fact, advice) for fact in facts):
            return {}
        # Naming only some of the frameworks would suggest that the others are not in use.
        if all(self._is_known_already(fact, advice) for fact in facts):
            return {}
        if advice.needs_best and not self._is_worth_telling(facts[0], advice):
            return {}
        sentences: dict[Sentence, Fact] = {}
        for fact in takewhile(lambda fact: not self._is_lesser(fact, advice), facts):
            if not self._is_worth_telling(fact, advice):
                continue
            if (advice.originals_only and fact.source) or (advice.proven_only and fact.is_unproven):
                continue
            if advice.unless_detail and fact.detail:
                continue
            with_command = advice.only_mentions or may_run(self.role, fact)
            sentence = sentence_for(fact, self._wordings(fact, advice), with_command=with_command)
            if sentence:
                sentences.setdefault(replace(sentence, conjunction=advice.conjunction), fact)
            if len(sentences) == advice.at_most:
                break
        return sentences

    def _is_lesser(self, fact: Fact, advice: Advice) -> bool:
        if not advice.lesser_if_like:
            return False
        # The way to run one test also shows a suite whose command is kept from this role.
        commands = [*self.facts.values(fact.kind), *self.facts.values("single_test_command")]
        lesser = [command for command in commands if re.search(advice.lesser_if_like, command)]
        return fact.value in lesser and lesser != commands

    def _wordings(self, fact: Fact, advice: Advice) -> Sequence[str]:
        if not advice.say_of_a_part or fact.dir == ".":
            return advice.say
        # Without tests at the root, the part's checks are the project's main ones.
        has_root_tests = any(test.dir == "." for test in self.runnable.all("test_command"))
        return advice.say_of_a_part if has_root_tests else advice.say

    def _is_worth_telling(self, fact: Fact, advice: Advice) -> bool:
        if advice.if_value and fact.value != advice.if_value:
            return False
        # What the config states is told as it is.
        if fact.evidence[0].path == layout.CONFIG:
            return True
        if fact.kind == "rule" and self._is_needless_rule(fact.value):
            return False
        if advice.unless_found_like and re.search(advice.unless_found_like, fact.value):
            return False
        if not _is_found_like(fact, advice):
            return False
        inner_folders = self.facts.values(advice.unless_narrowed_by)
        return not any(folder.startswith(f"{fact.value}/") for folder in inner_folders)

    def _is_needless_rule(self, rule: str) -> bool:
        """Whether any project has the rule, or the line about the changelog already gives it."""
        if is_truism(rule):
            return True
        has_duty = self.facts.best("changelog_fragments") or self.facts.best("changelog_entry")
        return bool(has_duty and _DEMANDS_CHANGELOG.match(rule))

    def _is_known_already(self, fact: Fact, advice: Advice) -> bool:
        if advice.unless_all_like and re.search(advice.unless_all_like, fact.value):
            return True
        # `go test ./...` names the framework `go-test`, and `bin/phpunit` names `phpunit`.
        words = f" {fact.value.replace('-', ' ')} "
        for kind in advice.unless_named_in:
            for command in self.facts.values(kind):
                if words in f" {command.replace('bin/', ' ')} ":
                    return True
        return False

    def _table_rows(self) -> list[_Candidate]:
        """The two largest parts are worth as much as the root's checks, and each next one less."""
        costs = [advice.cost for _, advice in self.advice if advice.in_table]
        cost = max(costs, default=Cost.DETOUR)
        rows = []
        for row in range(MAX_TABLE_ROWS):
            rows.append(_Candidate(cost, cost - max(0, row - 1), None))
        return rows

    def _needs(self, commands: Sequence[Fact]) -> list[_Candidate]:
        candidates = []
        for kind, advice in self.advice:
            if kind.needed_by:
                needs = [fact for fact in self.facts.all(kind.name) if is_needed(fact, commands)]
                for need in needs[: advice.at_most]:
                    if sentence := sentence_for(need, advice.say, with_command=False):
                        candidates.append(_Candidate(advice.cost, advice.cost, sentence))
        return candidates

    def _text(self, candidates: Sequence[_Candidate]) -> str:
        """The lines, with what their commands need, so that the word limit counts both."""
        row_count = sum(candidate.sentence is None for candidate in candidates)
        commands = [candidate.command for candidate in candidates if candidate.command]
        commands += commands_in_table(self.runnable, self.table_kinds, row_count)
        sentences = []
        for candidate in sorted([*candidates, *self._needs(commands)], key=lambda one: -one.cost):
            if candidate.sentence:
                sentences.append(candidate.sentence)
        text = "\n".join(sentence.text for sentence in joined(sentences))
        if table := parts_section(self.runnable, self.table_kinds, row_count):
            text += f"\n{table}"
        return text
