"""A proposed team, as people and programs see it."""

from collections.abc import Iterable, Iterator
from typing import Any

from agentteam.cli.terminal import hanging, style, width
from agentteam.clients.render import known_clients
from agentteam.probing.facts import Facts
from agentteam.team.gaps import gaps
from agentteam.team.model import Choice, Member, Team
from agentteam.text import one_line

CHARACTERS_PER_TOKEN = 4

_PROPER_NAMES = {
    name.lower().replace(" ", "-"): name
    for name in (
        *(
            "JavaScript",
            "TypeScript",
            "PHP",
            "OCaml",
            "KCL",
            "GitHub Actions",
            "GitLab CI",
            "CircleCI",
        ),
        *(
            "Forgejo Actions",
            "Gitea Actions",
            "Azure Pipelines",
            "Bitbucket Pipelines",
            "AppVeyor",
            "TeamCity",
        ),
        "OpenCode",
    )
} | {"csharp": "C#", "cpp": "C++"}


def heading(name: str, facts: Facts) -> str:
    best = [fact for kind in ("language", "package_manager", "ci") if (fact := facts.best(kind))]
    stack = {
        fact.value: fact.value
        if fact.kind == "package_manager"
        else _PROPER_NAMES.get(fact.value, fact.value.title())
        for fact in reversed(best)
    }
    described = (
        f" ({', '.join(stack[value] for value in dict.fromkeys(fact.value for fact in best))})"
        if best
        else ""
    )
    return style(one_line(f"Proposed team for {name}{described}"), "bold")


def proposal_lines(team: Team) -> Iterator[str]:
    if team.members:
        yield from _members(team.members, with_models="claude" in team.config.clients)
        yield ""
    size = sum(map(tokens, team.members))
    own = [
        f"{c.role.name} ({team.own_agents[c.role.name]})"
        for c in team.choices
        if c.role.name in team.own_agents
    ]
    details = {
        "Your own:": ", ".join(own) + ". Kept, and on the roster as yours." if own else "",
        "Not picked:": ", ".join(
            f"{choice.role.name} ({choice.reason})" for choice in _worth_mentioning(team)
        ),
        "Not found:": ", ".join(gaps(team.facts)),
        "Workflows:": ", ".join(f"/{workflow.skill}" for workflow in team.workflows),
        "Prompts:": f"about {size:,} tokens in all; a role's is sent only when it runs"
        if size
        else "",
    }
    yield from (hanging(f"{label:12}", text) for label, text in details.items() if text)
    for name in team.config.clients:
        client = known_clients()[name]
        yield hanging(f"{_PROPER_NAMES.get(name, name.title()) + ':':12}", client.read_only(team))


def tokens(member: Member) -> int:
    """A rough size, to the nearest fifty."""
    return max(
        50, round(len(member.role.description + member.prompt) / CHARACTERS_PER_TOKEN / 50) * 50
    )


def roles_json(choices: Iterable[Choice]) -> list[dict[str, Any]]:
    return [
        {"name": choice.role.name, "selected": choice.selected, "reason": choice.reason}
        for choice in choices
    ]


def _members(members: tuple[Member, ...], *, with_models: bool) -> Iterator[str]:
    models = [f"{member.role.model or 'inherit'}  " if with_models else "" for member in members]
    name_width, model_width = (
        max(len(member.role.name) for member in members),
        max(map(len, models)),
    )
    indent = name_width + model_width + 7
    for number, (member, model) in enumerate(zip(members, models, strict=True), 1):
        role = member.role
        first = (
            f"{number:>3}. {style(role.name.ljust(name_width), 'cyan')}  {model.ljust(model_width)}"
        )
        summary = "; ".join(filter(None, ["read-only" if role.read_only else "", member.summary]))
        reason = "" if role.include == "always" else one_line(f"because {member.reason}")
        if summary and reason and indent + max(len(summary), 24) + len(reason) + 3 < width():
            yield f"{first}{summary:24}  {style(reason, 'dim')}"
        elif summary:
            yield hanging(first, summary)
            if reason:
                yield hanging(" " * indent, reason, "dim")
        else:
            yield hanging(first, reason, "dim")


def _worth_mentioning(team: Team) -> Iterator[Choice]:
    """Not the opt-in roles that nobody asked about: `agentteam roles` lists those."""
    expected = {role for workflow in team.workflows for role in workflow.brings}
    for choice in team.choices:
        could_be_in = choice.role.include != "opt-in" or choice.role.name in expected
        if could_be_in and not choice.selected and choice.role.name not in team.own_agents:
            yield choice
