"""Where an agent file and the guard disagree, and where the guard is not there at all."""

import re
from collections.abc import Iterator, Sequence

from agentteam import layout
from agentteam.checks.agents.files import Agent
from agentteam.checks.finding import Finding
from agentteam.checks.ordered_commands import ordered_commands
from agentteam.claude_code.frontmatter import Frontmatter, tool_names
from agentteam.claude_code.tools import MCP_PREFIX
from agentteam.pipeline import Proposal
from agentteam.repo.repo import Repo
from agentteam.runtime import guard
from agentteam.runtime.guard.access.remedies import remedy_for
from agentteam.runtime.policy import Policy, parse_policy
from agentteam.text import one_line

# What a prompt writes in place of an argument: `<file>`, `{name}`, `[options]` or `...`.
_PLACEHOLDER = re.compile(r"<[\w ./-]+>|(?<!\$)\{\w+\}|\[[\w -]+\]|(?<= )\.\.\.(?= |$)")
_MAX_COMMANDS = 200


def guard_findings(repo: Repo, proposal: Proposal, agents: Sequence[Agent]) -> Iterator[Finding]:
    """A finding for each command or tool that an agent file gives a role and the guard refuses."""
    team = proposal.team
    texts = [file.text for file in proposal.files if file.path == layout.POLICY and file.text]
    if not texts or not team.config.hooks:
        return
    for path in sorted(team.files_left_alone):
        message = "cannot be read or take our hooks, so no rule of the team is enforced"
        fix = "Correct the file and run `agentteam update`. `agentteam doctor` says what is wrong."
        yield Finding("hooks-unusable", path, None, message, fix)
    policy = parse_policy(texts[0])
    given_tools = {member.role.name: member.role.tools for member in team.members}
    for agent in agents:
        if not agent.header or agent.name not in policy.roles:
            continue
        yield from refused_commands(policy, agent.name, agent.path, agent.text, str(repo.root))
        for tool in tool_names(agent.header.get("tools")):
            if tool not in given_tools[agent.name]:
                yield from _refused_tool(repo, policy, agent, agent.header, tool)


def refused_commands(
    policy: Policy, role: str, path: str, prompt: str, root: str
) -> Iterator[Finding]:
    """A finding for each command that the prompt orders and the guard refuses to the role."""
    for command, line in ordered_commands(prompt)[:_MAX_COMMANDS]:
        tool_input = {"command": _PLACEHOLDER.sub("name", command)}
        try:
            refusal = guard.refusal(policy, role, "Bash", tool_input, root, root)
        except UnicodeEncodeError:
            continue  # It names a file that this locale cannot spell, so it cannot be judged here.
        if refusal is None or refusal.needs_consent:
            continue
        shown = one_line(command)[:100]
        fix = "Change the prompt."
        remedy = remedy_for(refusal, policy)
        if lines := remedy.config_lines(role):
            fix = f"Change the prompt, or put {_quoted(lines)} in {layout.CONFIG}."
        elif remedy.key == "deny":
            fix = f"Change the prompt, or [deny.{role}] in {layout.CONFIG}."
        message = f"the prompt orders `{shown}`, which the hooks refuse to {role}"
        yield Finding("refused-command", path, line, message, fix, shown)


def _refused_tool(
    repo: Repo, policy: Policy, agent: Agent, header: Frontmatter, tool: str
) -> Iterator[Finding]:
    """A finding if the tool is Skill or an MCP tool, and the guard refuses it to the role."""
    grant = policy.roles[agent.name]
    root = str(repo.root)
    if tool == "Skill" and grant.access != "code":
        message = "`tools` lists Skill, but the hooks refuse this role every skill but fact-check"
        setting = 'skills = ["NAME"]'
    elif tool.startswith(MCP_PREFIX):
        example = tool
        is_server = tool.count("__") == 1 or tool.endswith("*")
        if is_server:
            # To judge a whole server, ask about a made-up tool that does more than look.
            example = tool.removesuffix("*").removesuffix("__") + "__run"
        if not guard.refusal(policy, agent.name, example, {}, root, root):
            return
        refused = "those of its tools that do more than look" if is_server else "that tool"
        message = f"`tools` lists {tool}, but the hooks refuse this role {refused}"
        setting = f'tools = ["{tool}"]'
    else:
        return
    lines = [f"[allow.{agent.name}]", setting]
    fix = f"Put {_quoted(lines)} in {layout.CONFIG}, and run `agentteam update`."
    yield Finding("tools-exceed-policy", agent.path, header.line_of("tools"), message, fix, tool)


def _quoted(lines: Sequence[str]) -> str:
    """A setting and its table for a sentence: "`key = 1` under `[table]`"."""
    return " under ".join(f"`{line}`" for line in reversed(lines))
