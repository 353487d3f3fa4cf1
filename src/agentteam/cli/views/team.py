"""A proposed team, as people and programs see it."""

from collections.abc import Iterator, Sequence
from typing import Any

from agentteam.cli.terminal import style, terminal_width, wrap
from agentteam.cli.views.own_agents import own_agent_lines
from agentteam.clients.client import Client
from agentteam.clients.render import known_clients
from agentteam.probing.facts import Fact, Facts
from agentteam.team.gaps import gaps
from agentteam.team.model import Choice, Member, Team
from agentteam.team.own_agents import Match
from agentteam.text import one_line

_CHARACTERS_PER_TOKEN = 4
_TOKEN_STEP = 50
_LABEL_WIDTH = 12
_SUMMARY_WIDTH = 24

# The languages and CI systems whose names are not simply their values in title case.
_PROPER_NAMES = {
    "appveyor": "AppVeyor",
    "azure-pipelines": "Azure Pipelines",
    "bitbucket-pipelines": "Bitbucket Pipelines",
    "circleci": "CircleCI",
    "cpp": "C++",
    "csharp": "C#",
    "forgejo-actions": "Forgejo Actions",
    "gitea-actions": "Gitea Actions",
    "github-actions": "GitHub Actions",
    "gitlab-ci": "GitLab CI",
    "javascript": "JavaScript",
    "kcl": "KCL",
    "ocaml": "OCaml",
    "php": "PHP",
    "teamcity": "TeamCity",
    "typescript": "TypeScript",
}


def team_heading(repo_name: str, facts: Facts) -> str:
    """Return a line such as `Proposed team for ledger (Rust, cargo, GitHub Actions)`."""
    # By value, because a language and its package manager can share a name, as Go's do.
    stack: dict[str, str] = {}
    for kind in ("language", "package_manager", "ci"):
        if fact := facts.best(kind):
            stack.setdefault(fact.value, _proper_name(fact))

    heading = f"Proposed team for {repo_name}"
    if stack:
        heading += f" ({', '.join(stack.values())})"
    return style(one_line(heading), "bold")


def _proper_name(fact: Fact) -> str:
    if fact.kind == "package_manager":
        return fact.value
    return _PROPER_NAMES.get(fact.value, fact.value.title())


def team_lines(team: Team, open_matches: Sequence[Match] = ()) -> Iterator[str]:
    """Yield the numbered roles, and then what else to know before accepting them."""
    if team.members:
        yield from _member_table(team)
        yield ""

    for number, line in enumerate(own_agent_lines(team, open_matches)):
        if number == 0:
            yield _detail("Your own", line)
        else:
            yield wrap(" " * _LABEL_WIDTH, line)
    if not_picked := _roles_not_picked(team):
        yield _detail("Not picked", ", ".join(not_picked))
    if not_found := ", ".join(gaps(team.facts)):
        yield _detail("Not found", not_found)
    if team.workflows:
        yield _detail("Workflows", ", ".join(f"/{workflow.skill}" for workflow in team.workflows))
    if team.members:
        size = sum(estimated_tokens(member) for member in team.members)
        yield _detail(
            "Prompts", f"about {size:,} tokens in all; a role's is sent only when it runs"
        )

    for name in team.config.clients:
        client = known_clients()[name]
        yield _detail(_short_title(client), client.read_only(team))


def _detail(label: str, text: str) -> str:
    return wrap(f"{label}:".ljust(_LABEL_WIDTH), text)


def _short_title(client: Client) -> str:
    """Return the client's name in the letter case of its title, which is too long for a label."""
    for word in client.title.split():
        if word.lower() == client.name:
            return word
    return client.name.title()


def estimated_tokens(member: Member) -> int:
    """Return the rough size of a role's prompt, to the nearest fifty tokens."""
    tokens = len(member.role.description + member.prompt) / _CHARACTERS_PER_TOKEN
    steps = max(1, round(tokens / _TOKEN_STEP))
    return steps * _TOKEN_STEP


def role_json(choice: Choice) -> dict[str, Any]:
    return {"name": choice.role.name, "selected": choice.selected, "reason": choice.reason}


def model_label(member: Member) -> str:
    """Return the role's model. A role without one inherits the session's."""
    return member.role.model or "inherit"


def _member_table(team: Team) -> Iterator[str]:
    name_width = max(len(member.role.name) for member in team.members)
    model_width = max(len(model_label(member)) for member in team.members)
    # Only Claude Code's agent files name a model.
    shows_models = "claude" in team.config.clients

    for number, member in enumerate(team.members, start=1):
        name = style(member.role.name.ljust(name_width), "cyan")
        columns = f"{number:>3}. {name}  "
        indent = len("  1. ") + name_width + 2
        if shows_models:
            columns += f"{model_label(member):{model_width}}  "
            indent += model_width + 2
        yield from _member_lines(member, columns, indent)


def _member_lines(member: Member, columns: str, indent: int) -> Iterator[str]:
    """Yield the role's first columns, what it is tuned to, and why it is on the team."""
    traits = []
    if member.role.read_only:
        traits.append("read-only")
    if member.summary:
        traits.append(member.summary)
    summary = "; ".join(traits)

    reason = ""
    if member.role.include != "always":
        reason = one_line(f"because {member.reason}")

    padded_summary = f"{summary:{_SUMMARY_WIDTH}}  "
    fits_on_one_line = indent + len(padded_summary) + len(reason) < terminal_width() - 1
    if not summary:
        yield wrap(columns, reason, "dim")
    elif not reason:
        yield wrap(columns, summary)
    elif fits_on_one_line:
        yield columns + padded_summary + style(reason, "dim")
    else:
        yield wrap(columns, summary)
        yield wrap(" " * indent, reason, "dim")


def _roles_not_picked(team: Team) -> list[str]:
    """Return each role that the user might have expected, with why it is left out."""
    brought_by_workflows: set[str] = set()
    for workflow in team.workflows:
        brought_by_workflows.update(workflow.brings)

    roles = []
    for choice in team.choices:
        name = choice.role.name
        if choice.selected or name in team.own_agents:
            continue
        # Nobody asked about the other opt-in roles, and `agentteam roles` lists them.
        if choice.role.include != "opt-in" or name in brought_by_workflows:
            roles.append(f"{name} ({choice.reason})")
    return roles
