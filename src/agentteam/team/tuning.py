"""A role's whole prompt: its job from the library, then what is true of this repository."""

from collections.abc import Sequence
from functools import cached_property

from agentteam.errors import AgentteamError, did_you_mean
from agentteam.probing.facts import COMMAND_KINDS, KINDS, Fact, Facts
from agentteam.team.checks import saved_cautions
from agentteam.team.commands_view import CHECK_KINDS, component_table, root_commands
from agentteam.team.library import load_library
from agentteam.team.model import Config, Role
from agentteam.team.templates import precompile, render
from agentteam.text import code, listed, one_line

TUNING_HEADING = "## For this repo"
MAX_LISTED = 4
MAX_QUOTED_RULES = 2
# Facts of one kind often repeat a value, so more are looked at than are listed.
MAX_CONSIDERED = 32
# The share of its turns after which a role should report.
REPORT_BY = 0.8

_GENERAL_TUNING = """\
{% if rules_file %}
Read {{ all.rules_file | code }} before you start.
{% endif %}
{% if role.access != "inspect" and commands() %}
The project's checks are {{ commands() | code }}.
{% endif %}
{{ parts() if role.access != "inspect" }}
"""
_NOTHING_FOUND = (
    "Nothing specific to this role was found here. Go by the task, and say what you had to look up."
)
_VERDICT = "The last line of your report is your verdict alone: APPROVE, REQUEST-CHANGES or REJECT."


def job(role: Role, *, is_gate: bool) -> str:
    """The part of a prompt that holds in any repository."""
    paragraphs = [role.prompt_body]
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
        self.facts = facts
        # Only a role that may edit any code is shown a check that rewrites files.
        if role.access != "code":
            self.facts = Facts(fact for fact in facts if not fact.rewrites)
        if folders:
            self.facts = _facts_for_folders(self.facts, folders)

    def prompt(self, *, is_gate: bool) -> str:
        """The role's whole prompt."""
        return _join("\n\n", [job(self.role, is_gate=is_gate), self.section()])

    def section(self) -> str:
        """The "For this repo" section. Empty if an empty `tuning` switches it off."""
        if self.role.tuning == "":
            return ""
        text = self._render("tuning", self.role.tuning or _GENERAL_TUNING)
        if self.role.access != "inspect":
            text = _join("\n\n", [text, saved_cautions(text, self.config)])
        return _join("\n\n", [TUNING_HEADING, text or _NOTHING_FOUND, self._other_repositories()])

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

    def _render(self, key: str, source: str) -> str:
        """The role's template under `key`, filled in. An error names the library's line."""
        try:
            return render(source, self.variables)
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
        for kind in KINDS:
            found = self.facts.all(kind)[:MAX_CONSIDERED]
            distinct = list(dict.fromkeys(map(_value_of, found)))
            values[kind] = distinct[:MAX_LISTED]
            if found:
                best_value[kind] = distinct[0]
                source[kind] = _source_of(found[0])
        rules = []
        for fact in self.facts.all("rule")[:MAX_QUOTED_RULES]:
            rules.append({"text": fact.value, "file": _source_of(fact)})
        role = {"name": self.role.name, "access": self.role.access, "folders": list(self.folders)}
        return {
            **best_value,
            "all": values,
            "source": source,
            "rules": rules,
            "role": role,
            "commands": self._commands,
            "parts": self._parts,
        }

    def _commands(self, *kinds: str) -> list[str]:
        return [_value_of(fact) for fact in root_commands(self.facts, _command_kinds(kinds))]

    def _parts(self, *kinds: str) -> str:
        table = component_table(self.facts, _command_kinds(kinds))
        if not table:
            return ""
        opening = "For each part that the task touches, run its own commands in its folder:"
        return f"\n{opening}\n\n{table}\n"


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
    kept = []
    for fact in facts:
        is_needed_from_root = fact.dir == "." and fact.kind not in covered_kinds
        if is_needed_from_root or any(_is_inside(fact, folder) for folder in folders):
            kept.append(fact)
    return Facts(kept)


def _has_fact_inside(found: list[Fact], folder: str) -> bool:
    return any(_is_inside(fact, folder) for fact in found)


def _is_inside(fact: Fact, folder: str) -> bool:
    return fact.dir == folder or fact.dir.startswith(f"{folder}/")


def _value_of(fact: Fact) -> str:
    """The value as a prompt shows it: on one line, and a command with its `cd`."""
    if fact.kind in COMMAND_KINDS:
        return one_line(fact.from_root)
    return one_line(fact.value)


def _source_of(fact: Fact) -> str:
    return one_line(fact.evidence[0].path)


def _listed_as_code(paths: Sequence[str]) -> str:
    return listed([code(path) for path in paths])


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
