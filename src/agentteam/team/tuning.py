"""A role's whole prompt: its job from the library, then what is true of this repository."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial

from agentteam.errors import AgentteamError, did_you_mean
from agentteam.probing.facts import COMMAND_KINDS, KINDS, Fact, Facts, typed_at_root
from agentteam.probing.kinds.model import AUDIENCES
from agentteam.team.advice import Lines, audience_of, word_count
from agentteam.team.checks import saved_cautions
from agentteam.team.commands_view import CHECK_KINDS, parts_section, root_commands
from agentteam.team.library import load_library
from agentteam.team.model import Config, Role
from agentteam.team.templates import precompile, render
from agentteam.text import code, few, one_line

TUNING_HEADING = "## For this repo"
MAX_WORDS = 220
MAX_LISTED = 4
MAX_REPOSITORIES = 8
MAX_QUOTED_RULES = 2
# Facts of one kind often repeat a value, so more are looked at than are listed.
MAX_CONSIDERED = 32
# The share of its turns after which a role should report.
REPORT_BY = 0.8

_GENERAL_TUNING = "{{ lines() }}"
_VERDICT = "The last line of your report is your verdict alone: APPROVE, REQUEST-CHANGES or REJECT."
# The built-in prompts forbid commits in these very words, so that the config can lift that.
_NO_COMMITS = "Do not commit: leave your changes in the working tree."
_MAY_COMMIT = "You may commit your own changes: stage them by name, and skip no hook."


def job(role: Role, *, is_gate: bool, may_commit: bool = False) -> str:
    """The part of a prompt that holds in any repository. `may_commit` is the config's word."""
    paragraphs = [role.prompt_body]
    if may_commit and _NO_COMMITS in role.prompt_body:
        paragraphs = [role.prompt_body.replace(_NO_COMMITS, _MAY_COMMIT)]
    elif may_commit and role.access != "release":
        paragraphs.append(_MAY_COMMIT)
    if is_gate and "REQUEST-CHANGES" not in role.prompt_body:
        paragraphs.append(_VERDICT)
    if role.max_turns:
        deadline = max(1, round(role.max_turns * REPORT_BY))
        paragraphs.append(
            f"You have {role.max_turns} turns. "
            f"Report by turn {deadline}, and say what is unfinished."
        )
    return "\n\n".join(paragraphs)


class Tuning:
    """One role's view of the facts."""

    def __init__(
        self, role: Role, facts: Facts, config: Config, folders: Sequence[str] = ()
    ) -> None:
        self.role = role
        self.config = config
        self.folders = folders
        self.may_commit = role.name in config.allow and config.allow[role.name].commit
        self.facts = facts
        # Only a role that may edit any code is shown a check that rewrites files.
        if role.access != "code":
            self.facts = Facts(fact for fact in facts if not fact.rewrites)
        if folders:
            self.facts = _facts_for_folders(self.facts, folders)

    def prompt(self, *, is_gate: bool) -> str:
        """The role's whole prompt."""
        its_job = job(self.role, is_gate=is_gate, may_commit=self.may_commit)
        return _join("\n\n", [its_job, self.section()])

    def section(self) -> str:
        """The "For this repo" section. Empty if it has no line, or `tuning` switches it off."""
        if self.role.tuning == "":
            return ""
        source = self.role.tuning or _GENERAL_TUNING
        own_words = word_count(self._render("tuning", source, max_words=0))
        # The lines get the words that the rest of the section leaves, and the rest can depend on
        # the lines. So they are cut until the whole fits.
        max_words = MAX_WORDS - own_words
        while True:
            text = self._render("tuning", source, max_words)
            body = _join("\n\n", [text, self._cautions(text), self._other_repositories()])
            too_many = word_count(body) - MAX_WORDS
            if too_many <= 0 or max_words <= 0:
                return f"{TUNING_HEADING}\n\n{body}" if body else ""
            max_words = min(max_words, word_count(text) - own_words) - too_many

    def _cautions(self, text: str) -> str:
        if self.role.access == "inspect":
            return ""
        return saved_cautions(text, self.config)

    def summary(self) -> str:
        """The role's line in the proposal."""
        if not self.role.summary:
            return ""
        return _join("; ", self._render("summary", self.role.summary).split("\n"))

    def _other_repositories(self) -> str:
        sentences = []
        if self.config.related_repos:
            related = _listed_as_code(self.config.related_repos)
            sentences.append(f"A task may reach into {related}.")
            sentences.append("Read the rules file there first: it is not loaded.")
        if self.config.out_of_scope_repos:
            sentences.append(f"Out of scope: {_listed_as_code(self.config.out_of_scope_repos)}.")
        return " ".join(sentences)

    def _render(self, key: str, source: str, max_words: int = MAX_WORDS) -> str:
        """The role's template under `key`, filled in. An error names the library's line."""
        try:
            return render(source, {**self.variables, "lines": partial(self._lines, max_words)})
        except AgentteamError as error:
            path, line = self.role.origins.get(key, (None, None))
            # A template of several lines starts on the line after its key.
            if line and error.line and "\n" in source:
                line += error.line
            cause = f"the {key} of '{self.role.name}' {error.cause}"
            raise AgentteamError(cause, path=path, line=line, hint=error.hint) from None

    @cached_property
    def variables(self) -> dict[str, object]:
        """What a template can use. docs/roles.md lists these names, and they are public."""
        best_value = dict.fromkeys(KINDS, "")
        source = dict.fromkeys(KINDS, "")
        values = {}
        details = {}
        for kind in KINDS:
            found = self.facts.all(kind)[:MAX_CONSIDERED]
            distinct = list(dict.fromkeys(map(_value_of, found)))
            values[kind] = distinct[:MAX_LISTED]
            details[kind] = list(map(_fields_of, found))
            if found:
                best_value[kind] = distinct[0]
                source[kind] = _source_of(found[0])
        rules = []
        for fact in self.facts.all("rule")[:MAX_QUOTED_RULES]:
            rules.append({"text": fact.value, "file": _source_of(fact)})
        role = {
            "name": self.role.name,
            "access": self.role.access,
            "folders": list(self.folders),
            "may_commit": self.may_commit or self.role.access == "release",
        }
        return {
            **best_value,
            "all": values,
            "source": source,
            "facts": details,
            "rules": rules,
            "role": role,
            "commands": self._commands,
            "parts": self._parts,
            "lines": partial(self._lines, MAX_WORDS),
        }

    def _lines(self, max_words: int, audience: str = "") -> str:
        if audience and audience not in AUDIENCES:
            raise AgentteamError(
                f"asks for the lines of the unknown role '{audience}'",
                hint=did_you_mean(str(audience), AUDIENCES),
            )
        if max_words <= 0:
            return ""
        audience = audience_of(self.role, audience)
        return Lines(self.role, audience, self.facts, may_commit=self.may_commit).within(max_words)

    def _commands(self, *kinds: str) -> list[str]:
        return [_value_of(fact) for fact in root_commands(self.facts, _command_kinds(kinds))]

    def _parts(self, *kinds: str) -> str:
        return parts_section(self.facts, _command_kinds(kinds))


def compile_shipped() -> dict[str, object]:
    """The built-in roles' templates, compiled, for `shipped.compiled("templates")`."""
    roles = list(load_library().roles.values())
    sources = {_GENERAL_TUNING}
    for role in roles:
        sources.update((role.tuning or "", role.summary))
    # Every role has the same variables, whatever the facts.
    variables = Tuning(roles[0], Facts([]), Config()).variables
    return precompile(sorted(sources), variables)


def _facts_for_folders(facts: Facts, folders: Sequence[str]) -> Facts:
    """The facts about these folders, and those about the root that a role working there needs."""
    # Where every folder has a check of its own, the root's would only add the other side's.
    covered_kinds = []
    for kind in CHECK_KINDS:
        if all(_has_fact_inside(facts.all(kind), folder) for folder in folders):
            covered_kinds.append(kind)
    related = facts.values("related_repo")
    works_here = any(folder not in related for folder in folders)
    kept = []
    for fact in facts:
        is_needed_from_root = works_here and fact.dir == "." and fact.kind not in covered_kinds
        if is_needed_from_root or any(fact.is_inside(folder) for folder in folders):
            kept.append(replace(fact, is_side_check=False))
    return Facts(kept)


def _has_fact_inside(found: list[Fact], folder: str) -> bool:
    return any(fact.is_inside(folder) for fact in found)


def _value_of(fact: Fact) -> str:
    """The value as a prompt shows it: on one line, and a command with its `cd`."""
    if fact.kind in COMMAND_KINDS:
        return one_line(fact.from_root)
    return one_line(fact.value)


def _source_of(fact: Fact) -> str:
    return one_line(fact.evidence[0].path)


def _fields_of(fact: Fact) -> dict[str, object]:
    """The fact as an item of `facts.KIND`."""
    command = typed_at_root(fact.command, fact.dir) if fact.command else ""
    return {
        "value": _value_of(fact),
        "dir": one_line(fact.dir),
        "paths": list(map(one_line, fact.paths)),
        "source": one_line(fact.source),
        "command": one_line(command),
        "detail": one_line(fact.detail),
        "file": _source_of(fact),
    }


def _listed_as_code(paths: Sequence[str]) -> str:
    return few([code(path) for path in paths], MAX_REPOSITORIES)


def _join(separator: str, texts: list[str]) -> str:
    """The texts that are not empty, joined."""
    return separator.join(filter(None, texts))


def _command_kinds(kinds: Sequence[str]) -> Sequence[str]:
    """The kinds that a template asks for, or all the checks if it names none."""
    for kind in kinds:
        if kind not in COMMAND_KINDS:
            raise AgentteamError(
                f"asks for the unknown command '{kind}'",
                hint=did_you_mean(str(kind), COMMAND_KINDS),
            )
    return kinds or CHECK_KINDS
