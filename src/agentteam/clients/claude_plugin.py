"""The library as a Claude Code plugin, which is its own marketplace. It knows nothing of any repository."""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace

from agentteam import layout
from agentteam.claude_code.hook_settings import PLUGIN_COMMAND, hook_entries
from agentteam.clients.claude import agent_text
from agentteam.clients.file import File
from agentteam.clients.workflow_text import handoff_rules, skills, workflow_section
from agentteam.probing.facts import Facts
from agentteam.team.model import Config, Library, Member, Role, Team
from agentteam.team.policy import compile_policy
from agentteam.team.tuning import job
from agentteam.text import code, table

_MANIFEST = "agent-team.md"
_MANIFEST_AS_INSTALLED = f"${{CLAUDE_PLUGIN_ROOT}}/{_MANIFEST}"
_DESCRIPTION = "An agent team: roles, the workflows that lead them, and hooks that hold each role to its access."
_UNTUNED = (
    "This prompt serves many repositories. Take this one's rules and commands from your task, its rules file and its "
    "CI, and invent none."
)
_OPENING = """\
# Agent team

For the lead of a workflow. This team serves many repositories, so it knows no commands: find this one's checks in its \
rules file or CI, or ask the user, and give them to each role. Start a role by its full name in the roster."""


def plugin_files(
    name: str, library: Library, workflows: Sequence[str], extra_roles: Collection[str]
) -> list[File]:
    team = _team(library, workflows, extra_roles)
    # No version: Claude Code then goes by the git commit, so that every pushed change reaches those who update.
    plugin = {"name": name, "description": _DESCRIPTION, "author": {"name": name}}
    entry = {"name": name, "source": "./", "description": _DESCRIPTION}
    marketplace = {
        "name": name,
        "description": _DESCRIPTION,
        "owner": {"name": name},
        "plugins": [entry],
    }
    return [
        _json_file(".claude-plugin/plugin.json", plugin),
        _json_file(".claude-plugin/marketplace.json", marketplace),
        *(_agent_file(member, name) for member in team.members),
        *(
            _skill_file(*skill)
            for skill in skills(team, manifest=code(_MANIFEST_AS_INSTALLED), plugin=name).items()
        ),
        File(_MANIFEST, _manifest(team, name)),
        _json_file("hooks/hooks.json", {"hooks": hook_entries(PLUGIN_COMMAND)}),
        File("policy.json", compile_policy(team, plugin=name)),
    ]


def _team(library: Library, names: Sequence[str], extra_roles: Collection[str]) -> Team:
    workflows = tuple(library.workflows[name] for name in names)
    used = {role for workflow in workflows for role in workflow.roles}
    needed = {*extra_roles, *(role for workflow in workflows for role in workflow.required)}

    def is_wanted(role: Role) -> bool:
        # Without a repository, nothing says where a backend or frontend is.
        return role.name in needed or (
            not role.component and (role.name in used or role.include != "opt-in")
        )

    def member(role: Role) -> Member:
        prompt = job(role, is_gate=any(role.name in workflow.gates for workflow in workflows))
        return Member(
            role, f"{prompt.replace(layout.MANIFEST, _MANIFEST_AS_INSTALLED)}\n\n{_UNTUNED}"
        )

    members = tuple(member(role) for role in library.roles.values() if is_wanted(role))
    config = Config(workflows=tuple(names))
    return Team(
        members=members,
        own_agents={},
        choices=(),
        workflows=workflows,
        facts=Facts(),
        config=config,
    )


def _agent_file(member: Member, plugin: str) -> File:
    role = replace(member.role, description=_led_from(plugin, member.role.description))
    # Not `guarded`: a plugin's agents cannot have hooks, and its hooks.json holds in every folder.
    return File(f"agents/{role.name}.md", agent_text(role, member.prompt, guarded=False), role.name)


def _skill_file(name: str, text: str) -> File:
    if _MANIFEST_AS_INSTALLED in text:
        # The manifest is outside the project, where reading takes a permission that a headless run cannot ask for.
        text = text.replace(
            "\n---\n", f'\nallowed-tools: "Read(/{_MANIFEST_AS_INSTALLED})"\n---\n', 1
        )
    return File(f"skills/{name}/SKILL.md", text)


def _manifest(team: Team, name: str) -> str:
    roster = [
        [code(f"{name}:{each.role.name}"), each.role.access, each.role.description]
        for each in team.members
    ]
    sections = [
        _OPENING,
        "## Roster",
        table(["Role", "Access", "Job"], roster),
        "## Workflows",
        *(
            workflow_section(each, team).replace(f"`/{each.skill}", f"`/{name}:{each.skill}")
            for each in team.workflows
        ),
        "## Handoff rules",
        handoff_rules(team),
    ]
    return _led_from(name, "\n\n".join(section.strip() for section in sections) + "\n")


def _led_from(plugin: str, text: str) -> str:
    return text.replace("claude --agent ", f"claude --agent {plugin}:")


def _json_file(path: str, data: object) -> File:
    return File(path, json.dumps(data, indent=2) + "\n")
