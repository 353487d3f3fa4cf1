"""Claude Code's names for tools, models and agent fields. The library speaks in them, whichever client is written."""

import re
from collections.abc import Collection

from agentteam.errors import AgentteamError, did_you_mean
from agentteam.repo.fields import spelling

EDITING_TOOLS = ("Edit", "Write", "NotebookEdit", "MultiEdit")
# A teammate needs these to report on older clients. Newer ones drop the names they lack.
TEAMMATE_TOOLS = ("SendMessage", "TaskUpdate", "TaskList", "TaskGet")
TOOLS = (
    *("Read", "Grep", "Glob", "LSP", "Bash", "PowerShell", "Monitor", "WebFetch", "WebSearch"),
    *EDITING_TOOLS,
    *(
        "Agent",
        "Task",
        "Skill",
        "Workflow",
        "ToolSearch",
        "AskUserQuestion",
        "ListAgents",
        "ReportFindings",
    ),
    *TEAMMATE_TOOLS,
    *(
        "TaskCreate",
        "TaskStop",
        "TaskOutput",
        "TodoWrite",
        "ScheduleWakeup",
        "CronCreate",
        "CronDelete",
        "CronList",
    ),
    *(
        "EnterWorktree",
        "ExitWorktree",
        "EnterPlanMode",
        "ExitPlanMode",
        "ListMcpResourcesTool",
        "ReadMcpResourceTool",
    ),
)
MODEL_ALIASES = ("sonnet", "opus", "haiku", "fable", "inherit")
PASSTHROUGH_FIELDS = (
    *(
        "disallowedTools",
        "skills",
        "memory",
        "color",
        "isolation",
        "permissionMode",
        "effort",
        "background",
    ),
    *("hooks", "mcpServers", "omitClaudeMd", "initialPrompt"),
)

_OPEN_ENDED_TOOL = re.compile(r"mcp__[\w*-]+|Agent\([\w, -]+\)")
# Providers prefix the id in their own ways: `us.anthropic.claude-...`, `vendor/model`, an ARN.
_MODEL_ID = re.compile(
    r"(?:claude-[\w.@-]*\d[\w.@-]*|\w[\w.@-]*(?:\.claude-|[:/])[\w.:/@-]+|sonnet|opus)(?:\[1m\])?"
)


def can_edit(tools: Collection[str]) -> bool:
    """No tools listed means all of them."""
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
    """An alias as Claude Code spells it, or a full model id. The client would send a typo to the API as it is."""
    if alias := spelling(model, MODEL_ALIASES):
        return alias
    if _MODEL_ID.fullmatch(model.strip()):
        return model.strip()
    raise AgentteamError(
        f"unknown model '{model}'",
        hint=f"{did_you_mean(model, MODEL_ALIASES)} A full id works too.",
    )
