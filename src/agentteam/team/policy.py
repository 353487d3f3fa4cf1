"""Compiling a team into `.agentteam/policy.json`, which is all that the hook reads."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from agentteam.claude_code.tools import EDITING_TOOLS
from agentteam.probing.commands.single_test import PLACEHOLDER
from agentteam.probing.facts import Facts
from agentteam.runtime.policy import FORMAT
from agentteam.team.model import ExtraAccess, Member, Team
from agentteam.team.workflows import compile_workflow

_COMMAND_KINDS = {
    "test_command": "check",
    "single_test_command": "check",
    "lint_command": "check",
    "typecheck_command": "check",
    "format_check_command": "check",
    "scan_command": "check",
    "docs_command": "docs",
    "build_command": "build",
    "init_command": "init",
    "release_command": "release",
}
_PATH_KINDS = {
    "test_dir": "tests",
    "docs_dir": "docs",
    "changelog": "release",
    "migrations_dir": "migrations",
}
_TEST_FOLDER = re.compile(r"(?i)(^|[/._-])(tests?|specs?|testsuite|e2e)$")
_STARTING_TOOLS = ("Agent", "Task", "Workflow")


def compile_policy(team: Team, plugin: str = "") -> str:
    """`plugin` names the Claude Code plugin that will carry the policy, if one will."""
    members = sorted(team.members, key=lambda member: member.role.name)
    policy = {
        "format": FORMAT,
        **({"plugin": plugin} if plugin else {}),
        "roles": {
            each.role.name: _grant(each, team.config.allow.get(each.role.name, ExtraAccess()))
            for each in members
        },
        "commands": sorted(set(_commands(team.facts))),
        "paths": {name: _paths(team.facts, kind) for kind, name in _PATH_KINDS.items()},
        "related_repos": sorted(
            set(team.config.related_repos) - set(team.config.out_of_scope_repos)
        ),
        "own_agents": sorted(team.own_agents),
        "workflows": {
            w.name: compile_workflow(w, team) for w in sorted(team.workflows, key=lambda w: w.name)
        },
    }
    return _laid_out(policy) + "\n"


def tool_excess(member: Member, tools: Iterable[str]) -> list[str]:
    """Those of the tools in an agent file that the guard will refuse to this role, whatever they are used for."""
    role = member.role
    barred = {tool for tool in _STARTING_TOOLS if "Agent" not in role.tools}
    if role.read_only:
        barred.update(EDITING_TOOLS)
    return [tool for tool in tools if tool.partition("(")[0].strip() in barred]


def _grant(member: Member, widening: ExtraAccess) -> dict[str, Any]:
    entry = {
        "access": member.role.access,
        "tools": member.role.tools,
        "folders": member.folders,
        "commands": widening.commands,
        "paths": widening.paths,
        "commit": widening.commit,
    }
    return {key: value for key, value in entry.items() if value}


def _commands(facts: Facts) -> Iterator[tuple[str, str, str]]:
    for kind, name in _COMMAND_KINDS.items():
        for fact in facts.all(kind):
            text = (
                re.sub(PLACEHOLDER, _wildcard, fact.value)
                if kind == "single_test_command"
                else fact.value
            )
            # A rewriting check is listed too, or the guard would trust a usual name such as `make lint`.
            yield "rewrite" if fact.rewrites and name == "check" else name, fact.dir, text


def _wildcard(placeholder: re.Match[str]) -> str:
    """Only the name becomes `*`. What frames it stays, or `sbt *` would allow any task."""
    text = placeholder[0]
    if text.startswith(("'", ":")):
        return re.sub(r"\*ClassName|(test )?name|:module", "*", text)
    return text.partition("=")[0] + "=*" if text.startswith("-") else "*"


def _paths(facts: Facts, kind: str) -> list[str]:
    paths = set(facts.values(kind)) - {"."}
    # Where tests lie beside the code, their folder is a whole package, which a tester may not have.
    return sorted(path for path in paths if kind != "test_dir" or _TEST_FOLDER.search(path))


def _laid_out(value: Any, depth: int = 0) -> str:
    """JSON with a line for each role, command, path and step, so that git can merge two branches' changes."""
    indent, inner = "  " * depth, "  " * (depth + 1)
    if isinstance(value, dict) and value and (depth < 2 or not _is_flat(value.values())):
        lines = [
            f"{inner}{json.dumps(key)}: {_laid_out(item, depth + 1)}" for key, item in value.items()
        ]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and (depth < 3 or not _is_flat([value])):
        return "[\n" + ",\n".join(inner + json.dumps(item) for item in value) + f"\n{indent}]"
    return json.dumps(value)


def _is_flat(values: Iterable[Any]) -> bool:
    items = (
        item for value in values for item in (value if isinstance(value, list | tuple) else [value])
    )
    return not any(isinstance(item, dict) for item in items)
