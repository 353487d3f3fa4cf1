"""`agentteam roles`: the library, with the reason each role is in or out."""

import argparse
from collections.abc import Iterator

from agentteam.cli.choices import known_names, library_file
from agentteam.cli.terminal import hanging, print_json, say, style, warn
from agentteam.cli.views.team import roles_json, tokens
from agentteam.clients.claude import agent_text
from agentteam.pipeline import Inspection, inspect
from agentteam.shipped import DATA
from agentteam.team.assemble import tune
from agentteam.team.model import Choice, Member
from agentteam.text import one_line


def run(arguments: argparse.Namespace) -> int:
    if arguments.schema:
        say((DATA / "roles.schema.json").read_text(encoding="utf-8").rstrip())
        return 0
    inspection = inspect(arguments.path, library_file(arguments.library))
    choices = inspection.choices
    if arguments.show is not None:
        wanted = known_names("--show", "role", [arguments.show], inspection.library.roles)
        choices = [choice for choice in choices if choice.role.name in wanted]
    members = [
        tune(each, inspection.repo, inspection.facts, inspection.library, inspection.config)
        for each in choices
    ]
    if arguments.json:
        roles = [
            entry | _details(member, inspection)
            for entry, member in zip(roles_json(choices), members, strict=True)
        ]
        print_json({"schema": 1, "roles": roles, "warnings": inspection.repo.warnings})
    elif arguments.show is not None:
        say(_text(members[0], inspection).removesuffix("\n"))
    else:
        say("\n".join(_listing(choices, members)))
    for warning in inspection.repo.warnings:
        warn(warning)
    return 0


def _text(member: Member, inspection: Inspection) -> str:
    return agent_text(member.role, member.prompt, guarded=inspection.config.hooks)


def _details(member: Member, inspection: Inspection) -> dict[str, object]:
    role = member.role
    return {
        "description": role.description,
        "access": role.access,
        "model": role.model or None,
        "text": _text(member, inspection),
    }


def _listing(choices: list[Choice], members: list[Member]) -> Iterator[str]:
    name_width = max(len(member.role.name) for member in members)
    yield style(f"     {'Role':{name_width}}  Access   Tokens  Why", "bold")
    for choice, member in zip(choices, members, strict=True):
        mark = style("in ", "green") if choice.selected else style("out", "dim")
        first = f"{mark}  {member.role.name:{name_width}}  {member.role.access:7}  {f'~{tokens(member)}':>6}  "
        yield hanging(first, one_line(choice.reason))
    yield "\nSee one with `agentteam roles --show NAME`; add one with `--with NAME`."
