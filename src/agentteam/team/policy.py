"""Compiling a team into `.agentteam/policy.json`, which is all that the hook reads."""

import json
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from agentteam import layout
from agentteam.claude_code.tools import EDITING_TOOLS, SUBAGENT_TOOLS
from agentteam.footprints import client_programs
from agentteam.probing.commands.single_test import PLACEHOLDER
from agentteam.probing.commands.tracing.settings import rewriting_configs
from agentteam.probing.facts import COMMAND_KINDS, Facts, typed_at_root
from agentteam.probing.kinds import KIND_BY_NAME
from agentteam.probing.known_tools import own_tools_of
from agentteam.probing.projects.workspaces import node_workspace_patterns
from agentteam.repo.reading import resolve_inside
from agentteam.repo.repo import Repo
from agentteam.runtime.policy import FORMAT, STRICT
from agentteam.team.model import Config, DeniedAccess, ExtraAccess, Member, Team
from agentteam.team.workflows import compile_workflow

# What the policy calls each kind of command, and each kind of path.
_COMMAND_KINDS = {kind: KIND_BY_NAME[kind].effect.value for kind in COMMAND_KINDS}
_PATH_KINDS = {
    "test_dir": "tests",
    "docs_dir": "docs",
    "changelog": "release",
    "migrations_dir": "migrations",
}
# A folder whose name says that it holds nothing but tests.
_TEST_FOLDER = re.compile(r"(?i)(^|[/._-])(tests?|specs?|testsuite|e2e)$")
# What stands for a name inside a larger placeholder, such as `'testOnly *ClassName'`.
_NAME_IN_PLACEHOLDER = re.compile(r"\*ClassName|(test )?name|:module")


def compile_policy(
    team: Team,
    team_paths: Sequence[str],
    *,
    repo: Repo | None = None,
    plugin: str = "",
    plugin_tools: dict[str, Any] | None = None,
) -> str:
    """The text of the policy, for a repository or for the Claude Code plugin of that name.

    `team_paths` are where the clients keep agents and our skills.
    """
    policy: dict[str, Any] = {"format": FORMAT}
    if plugin:
        policy["plugin"] = plugin
    policy["roles"] = {}
    for member in sorted(team.members, key=lambda member: member.role.name):
        policy["roles"][member.role.name] = _grant(member, team.config)
    policy["commands"] = _commands(team.facts)
    policy["paths"] = {name: _paths(team.facts, kind) for kind, name in _PATH_KINDS.items()}
    if generated := _generated(team.facts):
        policy["generated"] = generated
    policy["related_repos"] = team.config.repos_in_scope
    policy["own_agents"] = sorted(team.own_agents)
    if briefings := _briefings(team):
        policy["briefings"] = briefings
    policy["workflows"] = {}
    for workflow in sorted(team.workflows, key=lambda workflow: workflow.name):
        policy["workflows"][workflow.name] = compile_workflow(workflow, team)

    if team.config.guard != STRICT:
        policy["guard"] = team.config.guard
    policy["client_programs"] = client_programs()
    policy["team_paths"] = sorted(team_paths)
    if repo is not None:
        policy["team_paths"] = sorted({*team_paths, *_link_targets(repo.root, team_paths)})
        if patterns := node_workspace_patterns(repo):
            policy["workspace_patterns"] = patterns
        if configs := rewriting_configs(repo):
            policy["rewriting_configs"] = configs
        if own_tools := own_tools_of(repo):
            policy["own_tools"] = own_tools
    elif plugin_tools:
        policy["own_tools"] = plugin_tools
    return _laid_out(policy) + "\n"


def refused_tools(member: Member, tools: Iterable[str]) -> list[str]:
    """Those of an agent file's tools that the guard refuses to this role, whatever their use."""
    barred: list[str] = []
    if "Agent" not in member.role.tools:
        barred += [*SUBAGENT_TOOLS, "Workflow"]
    if member.role.read_only:
        barred += EDITING_TOOLS
    return [tool for tool in tools if tool.partition("(")[0].strip() in barred]


def _grant(member: Member, config: Config) -> dict[str, Any]:
    """The role's entry in the policy, without the keys that are empty."""
    extra = config.allow.get(member.role.name, ExtraAccess())
    denied = config.deny.get(member.role.name, DeniedAccess())
    entry = {
        "access": member.role.access,
        "tools": member.role.tools,
        "folders": member.folders,
        "commands": extra.commands,
        "paths": extra.paths,
        "commit": extra.commit,
        "skills": extra.skills,
        "mcp_tools": extra.tools,
        "denied_commands": denied.commands,
        "denied_paths": denied.paths,
    }
    return {key: value for key, value in entry.items() if value}


def _briefings(team: Team) -> dict[str, str]:
    """For each agent of the user's that fills a role, what that role knows of the repository."""
    briefings = {}
    for agent in sorted(team.own_agents):
        paragraphs = []
        for member in team.roles_of(agent):
            if member.prompt:
                opening = f"You are this team's {member.role.name}. For this repo:"
                paragraphs += [opening, member.prompt]
        if paragraphs:
            briefings[agent] = "\n\n".join(paragraphs)
    return briefings


def _commands(facts: Facts) -> list[tuple[str, str, str]]:
    """The kind, folder and text of each command, sorted."""
    commands = set()
    for fact_kind, kind in _COMMAND_KINDS.items():
        for fact in facts.all(fact_kind):
            text = fact.value
            if fact_kind in ("single_test_command", "package_test_command"):
                text = re.sub(PLACEHOLDER, _wildcard, text)
            # A check that rewrites is listed too, or the guard would trust its usual name.
            if fact.rewrites and kind == "check":
                commands.add(("rewrite", fact.dir, text))
            else:
                commands.add((kind, fact.dir, text))
    return sorted(commands)


def _generated(facts: Facts) -> list[tuple[str, str]]:
    """The name of each set of generated files and the command that writes it, sorted."""
    entries = []
    for fact in facts.all("generated_files"):
        command = typed_at_root(fact.command, fact.dir) if fact.command else ""
        entries.append((fact.value, command))
    return sorted(entries)


def _wildcard(placeholder: re.Match[str]) -> str:
    """The placeholder with `*` for its name. The rest stays, or `sbt *` would allow any task."""
    text = placeholder[0]
    if text.startswith(("'", ":")):
        return _NAME_IN_PLACEHOLDER.sub("*", text)
    if text.startswith("-"):
        return text.partition("=")[0] + "=*"
    return "*"


def _paths(facts: Facts, kind: str) -> list[str]:
    paths = sorted(set(facts.values(kind)) - {"."})
    if kind != "test_dir":
        return paths
    # Where tests lie beside the code, their folder is a whole package, which a tester may not have.
    return [path for path in paths if _TEST_FOLDER.search(path)]


def _link_targets(root: Path, team_paths: Sequence[str]) -> set[str]:
    """Where the team's files really are, if a link leads there from their usual place."""
    paths = [layout.HOME, layout.CONFIG, layout.MANIFEST, layout.SETTINGS, *team_paths]
    # One agent or skill may be a link, as well as the folder that holds it.
    for pattern in team_paths:
        for found in (*root.glob(pattern), *root.glob(f"{pattern}/*")):
            paths.append(found.relative_to(root).as_posix())

    targets = set()
    for path in paths:
        is_listed = path in team_paths or path in (layout.HOME, layout.MANIFEST, layout.SETTINGS)
        if not is_listed and not os.path.islink(root / path):
            continue
        real = resolve_inside(root, path)
        if real is not None and real not in (root, root / path):
            targets.add(real.relative_to(root).as_posix())
    return targets


def _laid_out(value: Any, depth: int = 0) -> str:
    """JSON with a line for each role, command, path and step, so that git can merge changes."""
    indent = "  " * depth
    if isinstance(value, dict) and value and (depth < 2 or _holds_objects(value.values())):
        lines = []
        for key, item in value.items():
            lines.append(f"{indent}  {json.dumps(key)}: {_laid_out(item, depth + 1)}")
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and (depth < 3 or _holds_objects(value)):
        lines = [f"{indent}  {json.dumps(item)}" for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    return json.dumps(value)


def _holds_objects(values: Iterable[Any]) -> bool:
    for value in values:
        if isinstance(value, dict) or (isinstance(value, list | tuple) and _holds_objects(value)):
            return True
    return False
