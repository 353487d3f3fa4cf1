"""Claude Code's names for models and agent fields, and the spelling of a tool or a model."""

import re
from collections.abc import Collection

from agentteam.claude_code.tools import EDITING_TOOLS, TOOLS
from agentteam.errors import AgentteamError, did_you_mean
from agentteam.repo.fields import spelling

MODEL_ALIASES = ("sonnet", "opus", "haiku", "fable", "inherit")
# The client resolves these too, although the library does not offer them.
OTHER_MODEL_ALIASES = ("best", "opusplan")

# The fields of an agent file that a role may set, and that we write as they are.
PASSTHROUGH_FIELDS = (
    "disallowedTools",
    "skills",
    "memory",
    "color",
    "isolation",
    "permissionMode",
    "effort",
    "background",
    "hooks",
    "mcpServers",
    "omitClaudeMd",
    "initialPrompt",
)
MEMORY_SCOPES = ("user", "project", "local")
PERMISSION_MODES = (
    "default",
    "manual",
    "acceptEdits",
    "auto",
    "dontAsk",
    "bypassPermissions",
    "plan",
)
# The client drops any other value of these fields.
FIELD_CHOICES = {
    "color": ("red", "blue", "green", "yellow", "purple", "orange", "pink", "cyan"),
    "effort": ("low", "medium", "high", "xhigh", "max"),
    "memory": MEMORY_SCOPES,
    "isolation": ("worktree", "remote"),
    "permissionMode": PERMISSION_MODES,
}

# A tool of an MCP server, or `Agent(coder, tester)`. No list can hold all of those.
_OPEN_ENDED_TOOL = re.compile(r"mcp__[\w*-]+|Agent\([\w, -]+\)")
_MODEL_ID = re.compile(
    r"""
    (?: claude-[\w.@-]*\d[\w.@-]*                      # Anthropic's own id
      | \w[\w.@-]* (?:\.claude-|[:/]) [\w.:/@-]+       # us.anthropic.claude-..., a/b, an ARN
      | sonnet | opus
    )
    (?:\[1m\])?                                        # with the long context window
    """,
    re.VERBOSE,
)


def can_edit(tools: Collection[str]) -> bool:
    """Whether an agent with these tools can edit files. An empty list gives it every tool."""
    return not tools or any(tool in EDITING_TOOLS for tool in tools)


def tool_name(tool: str) -> str:
    """The tool as Claude Code spells it."""
    if _OPEN_ENDED_TOOL.fullmatch(tool):
        return tool
    if name := spelling(tool, TOOLS):
        return name
    if whole := spelling(tool.partition("(")[0], TOOLS):
        raise AgentteamError(
            f"'{tool}' would stand for all of {whole}",
            hint=f"Write '{whole}', and let `access` limit it.",
        )
    raise AgentteamError(f"unknown tool '{tool}'", hint=did_you_mean(tool, TOOLS))


def model_name(model: str) -> str:
    """An alias as Claude Code spells it, or a full model id.

    Anything else is an error, since the client would send a typo to the API as it is.
    """
    if alias := spelling(model, MODEL_ALIASES):
        return alias
    if _MODEL_ID.fullmatch(model.strip()):
        return model.strip()
    raise AgentteamError(
        f"unknown model '{model}'",
        hint=f"{did_you_mean(model, MODEL_ALIASES)} A full id works too.",
    )
