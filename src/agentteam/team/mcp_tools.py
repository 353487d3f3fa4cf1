"""Which of a project's MCP servers each built-in role is given.

A role with a list of tools gets no server unless the list names it. The coder has no list, and so
has them all.
"""

from dataclasses import replace

from agentteam.claude_code.tools import MCP_PREFIX
from agentteam.probing.facts import Fact, Facts
from agentteam.probing.guides.mcp_servers import SERVER_NAME
from agentteam.team.model import Config, Role

# The roles that get a whole server, by its sort. Of a whole server, the guard lets a role that may
# not edit code use only the tools that look. Nobody is given a database or a cloud account.
_WHOLE_SERVER = {
    "documentation": ("researcher", "fact-checker", "debugger", "documenter"),
    "tracker": ("researcher", "planner", "spec-reviewer", "debugger"),
    "playwright": ("debugger",),
    "chrome-devtools": ("debugger",),
    "": ("researcher", "debugger"),  # A server of no known sort.
}
# The guard allows a tool that the list names in full, so these are the browser's harmless ones.
_TO_SEE_A_PAGE = {
    "playwright": ("browser_navigate", "browser_snapshot", "browser_resize", "browser_press_key"),
    "chrome-devtools": ("navigate_page", "take_snapshot", "resize_page", "press_key"),
}
_TO_USE_A_PAGE = {
    "playwright": ("browser_click", "browser_type", "browser_console_messages"),
    "chrome-devtools": ("click", "fill", "list_console_messages"),
}


def with_mcp_tools(role: Role, facts: Facts, config: Config) -> Role:
    """The role with the servers that suit it. A list of tools from a user's library stays as is."""
    origin, _ = role.origins.get("tools", ("", None))
    if not role.tools or not origin.startswith("built-in "):
        return role
    tools = list(role.tools)
    for server in facts.all("mcp_server"):
        if SERVER_NAME.fullmatch(server.value):  # The config and plugins can give any text.
            tools += _tools_of(server, role, is_guarded=config.hooks)
    return replace(role, tools=tuple(tools))


def with_allowed_tools(role: Role, config: Config) -> Role:
    """The role with the tools that it needs for what `allow.ROLE` gives it."""
    extra = config.allow.get(role.name)
    if not role.tools or extra is None:
        return role
    tools = list(role.tools)
    if extra.skills:
        tools.append("Skill")
    for name in extra.tools:
        # The client takes a tool or a whole server. The guard holds the role to the pattern.
        tools.append(name.rpartition("__")[0] if "*" in name else name)
    return replace(role, tools=tuple(dict.fromkeys(tools)))


def _tools_of(server: Fact, role: Role, *, is_guarded: bool) -> list[str]:
    """The role's share of a server: all of it, some of its tools, or nothing."""
    prefix = f"{MCP_PREFIX}{server.value}"
    sort = server.detail
    if role.name in _WHOLE_SERVER.get(sort, ()):
        can_do_no_harm = is_guarded or role.access == "code" or sort == "documentation"
        return [prefix] if can_do_no_harm else []
    names: list[str] = []
    if role.name in ("ui-reviewer", "tester"):
        names += _TO_SEE_A_PAGE.get(sort, ())
    if role.name == "tester":
        names += _TO_USE_A_PAGE.get(sort, ())
    return [f"{prefix}__{name}" for name in names]
