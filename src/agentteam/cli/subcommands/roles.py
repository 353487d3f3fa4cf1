"""`agentteam roles`: the library, with the reason each role is in or out."""

import argparse
from collections.abc import Sequence

from agentteam.cli import exit_codes
from agentteam.cli.terminal import print_json, say, say_lines, style, warn, wrap
from agentteam.cli.views.team import estimated_tokens, role_json
from agentteam.clients.claude import agent_text
from agentteam.configure import known_names
from agentteam.pipeline import Inspection, inspect
from agentteam.shipped import DATA
from agentteam.sources.libraries import LibraryRequest
from agentteam.team.model import Choice, Member
from agentteam.text import one_line


def run(arguments: argparse.Namespace) -> int:
    if arguments.schema:
        say((DATA / "roles.schema.json").read_text(encoding="utf-8").rstrip())
        return exit_codes.DONE

    inspection = inspect(arguments.path, LibraryRequest(sources=tuple(arguments.libraries)))
    choices = inspection.choices
    if arguments.show is not None:
        wanted = known_names("--show", "role", [arguments.show], inspection.library.roles)
        choices = [choice for choice in choices if choice.role.name in wanted]

    if arguments.json:
        _print_json(inspection, choices)
    elif arguments.show is not None:
        member = inspection.tuned(choices[0])
        say(_agent_file_text(inspection, member).removesuffix("\n"))
    else:
        _print_table(inspection)

    for warning in inspection.repo.warnings:
        warn(warning)
    return exit_codes.DONE


def _agent_file_text(inspection: Inspection, member: Member) -> str:
    return agent_text(member.role, member.prompt, guarded=inspection.config.hooks)


def _print_json(inspection: Inspection, choices: Sequence[Choice]) -> None:
    roles = []
    for choice in choices:
        member = inspection.tuned(choice)
        roles.append(
            {
                **role_json(choice),
                "description": member.role.description,
                "access": member.role.access,
                "model": member.role.model or None,
                "text": _agent_file_text(inspection, member),
            }
        )
    print_json({"schema": 1, "roles": roles, "warnings": inspection.repo.warnings})


def _print_table(inspection: Inspection) -> None:
    name_width = max(len(choice.role.name) for choice in inspection.choices)
    lines = [style(f"     {'Role':{name_width}}  Access   Tokens  Why", "bold")]
    for choice in inspection.choices:
        member = inspection.tuned(choice)
        mark = style("in ", "green") if choice.selected else style("out", "dim")
        size = f"~{estimated_tokens(member)}"
        columns = f"{mark}  {member.role.name:{name_width}}  {member.role.access:7}  {size:>6}  "
        lines.append(wrap(columns, one_line(choice.reason)))
    say_lines(lines)
    say()
    say("See one with `agentteam roles --show NAME`; add one with `--with NAME`.")
