"""The library as a Claude Code plugin that is its own marketplace, and knows no repository."""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace

from agentteam import layout
from agentteam.claude_code.hook_settings import hook_entries
from agentteam.clients.claude import agent_text
from agentteam.clients.file import File
from agentteam.clients.handoff_rules import handoff_rules
from agentteam.clients.render import team_paths
from agentteam.clients.skills import skills
from agentteam.clients.workflow_text import workflow_section
from agentteam.commands.reading import joined
from agentteam.probing.facts import Facts
from agentteam.team.model import Config, Library, Member, Team
from agentteam.team.policy import compile_policy
from agentteam.team.tuning import job
from agentteam.text import code, committed_table

_MANIFEST = "agent-team.md"
_MANIFEST_AS_INSTALLED = f"${{CLAUDE_PLUGIN_ROOT}}/{_MANIFEST}"
_DESCRIPTION = (
    "An agent team: roles, the workflows that lead them, "
    "and hooks that hold each role to its access."
)
_UNTUNED = (
    "This prompt serves many repositories. Take this one's rules and commands from your task, "
    "its rules file and its CI, and invent none."
)
_OPENING = """\
# Agent team

For the lead of a workflow. This team serves many repositories, so it knows no commands: find \
this one's checks in its rules file or CI, or ask the user, and give them to each role. Start a \
role by its full name in the roster."""


def plugin_files(
    name: str, library: Library, workflows: Sequence[str], extra_roles: Collection[str]
) -> list[File]:
    """Every file of the plugin, with paths from the plugin's folder."""
    team = _team(library, workflows, extra_roles)
    # With no version, Claude Code goes by the git commit, so every pushed change is an update.
    plugin = {"name": name, "description": _DESCRIPTION, "author": {"name": name}}
    marketplace = {
        "name": name,
        "description": _DESCRIPTION,
        "owner": {"name": name},
        "plugins": [{"name": name, "source": "./", "description": _DESCRIPTION}],
    }
    files = [
        _json_file(".claude-plugin/plugin.json", plugin),
        _json_file(".claude-plugin/marketplace.json", marketplace),
    ]
    for member in team.members:
        files.append(_agent_file(member, name))
    for skill, text in skills(team, manifest=code(_MANIFEST_AS_INSTALLED), plugin=name).items():
        files.append(_skill_file(skill, text))
    files.append(File(_MANIFEST, _manifest(team, name)))
    files.append(_json_file("hooks/hooks.json", {"hooks": hook_entries(for_plugin=True)}))
    policy = compile_policy(
        team, team_paths(), plugin=name, plugin_tools=joined(library.catalogues)
    )
    files.append(File("policy.json", policy))
    return files


def _team(library: Library, names: Sequence[str], extra_roles: Collection[str]) -> Team:
    """The team for the named workflows, with no facts to tune it."""
    workflows = tuple(library.workflows[name] for name in names)
    needed = set(extra_roles)
    used: set[str] = set()
    gates: set[str] = set()
    for workflow in workflows:
        needed.update(workflow.required)
        used.update(workflow.roles)
        gates.update(workflow.gates)

    members = []
    for role in library.roles.values():
        is_useful = role.name in used or role.include != "opt-in"
        # Without a repository, nothing says where a component such as the backend is, or whether
        # a role that joins others on a trigger, as the database reviewer does, is wanted.
        needs_facts = role.component or (role.joins and role.include == "auto")
        if role.name in needed or (is_useful and not needs_facts):
            prompt = job(role, is_gate=role.name in gates)
            prompt = prompt.replace(layout.MANIFEST, _MANIFEST_AS_INSTALLED)
            members.append(Member(role, f"{prompt}\n\n{_UNTUNED}"))
    return Team(
        members=tuple(members),
        own_agents={},
        choices=(),
        workflows=workflows,
        facts=Facts(),
        config=Config(workflows=tuple(names)),
        is_plugin=True,
    )


def _agent_file(member: Member, plugin: str) -> File:
    role = replace(member.role, description=_with_qualified_leader(plugin, member.role.description))
    # Not `guarded`: a plugin's agents cannot have hooks, and its hooks.json holds in every folder.
    return File(f"agents/{role.name}.md", agent_text(role, member.prompt, guarded=False), role.name)


def _skill_file(name: str, text: str) -> File:
    if _MANIFEST_AS_INSTALLED in text:
        # The manifest is outside the project. Reading it there takes a permission that a headless
        # run cannot ask for.
        permission = f'allowed-tools: "Read(/{_MANIFEST_AS_INSTALLED})"'
        text = text.replace("\n---\n", f"\n{permission}\n---\n", 1)
    return File(f"skills/{name}/SKILL.md", text)


def _manifest(team: Team, plugin: str) -> str:
    roster = []
    for member in team.members:
        role = member.role
        roster.append([code(f"{plugin}:{role.name}"), role.access, role.description])
    sections = [
        _OPENING,
        "## Roster",
        committed_table(["Role", "Access", "Job"], roster),
        "## Workflows",
    ]
    for workflow in team.workflows:
        section = workflow_section(workflow, team)
        sections.append(section.replace(f"`/{workflow.skill}", f"`/{plugin}:{workflow.skill}"))
    sections += ["## Handoff rules", handoff_rules(team)]
    text = "\n\n".join(section.strip() for section in sections) + "\n"
    return _with_qualified_leader(plugin, text)


def _with_qualified_leader(plugin: str, text: str) -> str:
    """The text with the plugin's name before each role that is started as the main session."""
    return text.replace("claude --agent ", f"claude --agent {plugin}:")


def _json_file(path: str, data: object) -> File:
    return File(path, json.dumps(data, indent=2) + "\n")
