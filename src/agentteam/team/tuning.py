"""A role's whole prompt: its job from the library, then what is true of this repository."""

from collections.abc import Sequence
from functools import cached_property

from agentteam.errors import AgentteamError, did_you_mean
from agentteam.probing.facts import COMMAND_KINDS, KINDS, Fact, Facts
from agentteam.team.commands_view import CHECK_KINDS, component_table, root_commands
from agentteam.team.library import load_library
from agentteam.team.model import Config, Role
from agentteam.team.templates import precompile, render
from agentteam.text import code, listed, one_line

TUNING_HEADING = "## For this repo"
MAX_LISTED = 4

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
        deadline = max(1, round(role.max_turns * 0.8))
        paragraphs.append(
            f"You have {role.max_turns} turns. Report by turn {deadline}, and say what is unfinished."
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
        usable = Facts(fact for fact in facts if role.access == "code" or not fact.rewrites)
        self.facts = _confined(usable, folders) if folders else usable

    def prompt(self, *, is_gate: bool) -> str:
        return "\n\n".join(filter(None, [job(self.role, is_gate=is_gate), self.section()]))

    def section(self) -> str:
        """Empty where the library switches it off with an empty `tuning`."""
        if self.role.tuning == "":
            return ""
        text = self._render("tuning", self.role.tuning or _GENERAL_TUNING)
        return "\n\n".join(
            filter(None, [TUNING_HEADING, text or _NOTHING_FOUND, self._other_repositories()])
        )

    def summary(self) -> str:
        return (
            "; ".join(filter(None, self._render("summary", self.role.summary).split("\n")))
            if self.role.summary
            else ""
        )

    def _other_repositories(self) -> str:
        sentences = []
        if related := [code(path) for path in self.config.related_repos]:
            sentences.append(
                f"A task may reach into {listed(related)}. Read the rules file there first: it is not loaded."
            )
        if excluded := [code(path) for path in self.config.out_of_scope_repos]:
            sentences.append(f"Out of scope: {listed(excluded)}.")
        return " ".join(sentences)

    def _render(self, key: str, source: str) -> str:
        try:
            return render(source, self._variables)
        except AgentteamError as error:
            path, line = self.role.origins.get(key, (None, None))
            if line and error.line and "\n" in source:
                line += error.line
            cause = f"the {key} of '{self.role.name}' {error.cause}"
            raise AgentteamError(cause, path=path, line=line, hint=error.hint) from None

    @cached_property
    def _variables(self) -> dict[str, object]:
        values = {
            kind: list(dict.fromkeys(map(_shown, self.facts.all(kind)[:32])))[:MAX_LISTED]
            for kind in KINDS
        }
        return {
            **{kind: "".join(found[:1]) for kind, found in values.items()},
            "all": values,
            "source": {kind: self._source(kind) for kind in KINDS},
            "rules": [
                {"text": fact.value, "file": one_line(fact.evidence[0].path)}
                for fact in self.facts.all("rule")[:2]
            ],
            "role": {
                "name": self.role.name,
                "access": self.role.access,
                "folders": list(self.folders),
            },
            "commands": self._commands,
            "parts": self._parts,
        }

    def _source(self, kind: str) -> str:
        best = self.facts.best(kind)
        return one_line(best.evidence[0].path) if best else ""

    def _commands(self, *kinds: str) -> list[str]:
        return [_shown(fact) for fact in root_commands(self.facts, _command_kinds(kinds))]

    def _parts(self, *kinds: str) -> str:
        table = component_table(self.facts, _command_kinds(kinds))
        return (
            table
            and f"\nFor each part that the task touches, run its own commands in its folder:\n\n{table}\n"
        )


def compile_shipped() -> dict[str, object]:
    """The built-in roles' templates, compiled, for `shipped.compiled("templates")`."""
    roles = list(load_library().roles.values())
    sources = {_GENERAL_TUNING}
    for role in roles:
        sources.update((role.tuning or "", role.summary))
    # Every role has the same variables, whatever the facts.
    variables = Tuning(roles[0], Facts([]), Config())._variables
    return precompile(sorted(sources), variables)


def _confined(facts: Facts, folders: Sequence[str]) -> Facts:
    """Where these folders all have a check of their own, the root's one would only add the other side's."""

    def is_in(fact: Fact, folder: str) -> bool:
        return f"{fact.dir}/".startswith(f"{folder}/")

    own = [
        kind
        for kind in CHECK_KINDS
        if all(any(is_in(fact, each) for fact in facts.all(kind)) for each in folders)
    ]
    return Facts(
        fact
        for fact in facts
        if any(is_in(fact, each) for each in folders) or (fact.dir == "." and fact.kind not in own)
    )


def _shown(fact: Fact) -> str:
    return one_line(fact.from_root if fact.kind in COMMAND_KINDS else fact.value)


def _command_kinds(kinds: Sequence[str]) -> Sequence[str]:
    for kind in kinds:
        if kind not in COMMAND_KINDS:
            raise AgentteamError(
                f"asks for the unknown command '{kind}'",
                hint=did_you_mean(str(kind), COMMAND_KINDS),
            )
    return kinds or CHECK_KINDS
