"""Claude Code's names for models and agent fields, and the spelling of a tool or a model."""

import re
from collections.abc import Collection

from agentteam.claude_code.tools import EDITING_TOOLS, TOOLS
from agentteam.errors import AgentteamError, closest, did_you_mean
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
# One word, such as `glm-4.6` or `deepseek-chat`.
_GATEWAY_MODEL = re.compile(r"[A-Za-z][\w.@-]{1,99}(?:\[1m\])?", re.ASCII)
# A name that starts with one of these, such as `sonnet-4.5`, is a wrong try at one of Claude's.
_CLAUDE_NAMES = ("claude", *MODEL_ALIASES)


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


def is_known_model(model: str) -> bool:
    """Whether this is an alias, or has the form of a provider's full id."""
    return bool(spelling(model, MODEL_ALIASES) or _MODEL_ID.fullmatch(model.strip()))


def model_name(model: str) -> str:
    """An alias as Claude Code spells it, a full model id, or the name that a gateway gives a model.

    A near miss of an alias is an error, since the client would send a typo to the API as it is.
    """
    if alias := spelling(model, MODEL_ALIASES):
        return alias
    name = model.strip()
    if is_known_model(name):
        return name
    is_near_miss = closest(name, MODEL_ALIASES) or name.lower().startswith(_CLAUDE_NAMES)
    if _GATEWAY_MODEL.fullmatch(name) and not is_near_miss:
        return name
    raise AgentteamError(
        f"unknown model '{model}'",
        hint=f"{did_you_mean(model, MODEL_ALIASES)} A full id, such as claude-opus-4-1, works too.",
    )
