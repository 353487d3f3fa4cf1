"""Claude Code's tools, by name and by kind. The library uses these names for every client.

The hook imports this on each tool call of a role, so it imports nothing itself.
"""

# The tools that edit or read one file, each with the key of its input that holds the path.
EDITING_TOOLS = {
    "Edit": "file_path",
    "Write": "file_path",
    "NotebookEdit": "notebook_path",
    "MultiEdit": "file_path",
}
READING_TOOLS = {"Read": "file_path", "NotebookRead": "notebook_path"}
# These run the `command` of their input.
SHELL_TOOLS = ("Bash", "Monitor", "PowerShell")
# These start a subagent. `Task` is the older name of `Agent`.
SUBAGENT_TOOLS = ("Agent", "Task")
# These can start another agent, now or later.
STARTING_TOOLS = (*SUBAGENT_TOOLS, "Workflow", "Skill", "CronCreate", "RemoteTrigger")
# An agent that may do nothing else can still use these to say so.
REPORTING_TOOLS = ("SubagentHandback", "SendMessage", "StructuredOutput", "ToolSearch")
# A teammate needs these to report on older clients. Newer ones drop the names that they lack.
TEAMMATE_TOOLS = ("SendMessage", "TaskUpdate", "TaskList", "TaskGet")
# An agent with `memory` gets these, whatever its `tools` say.
MEMORY_TOOLS = ("Write", "Edit")

# The name of a tool of an MCP server starts with this.
MCP_PREFIX = "mcp__"
# In an agent's `tools`, this stands for all of them.
EVERY_TOOL = "*"

# Every name that an agent's `tools` can list.
TOOLS = (
    "Read",
    "Grep",
    "Glob",
    "LSP",
    "Bash",
    "PowerShell",
    "Monitor",
    "WebFetch",
    "WebSearch",
    *EDITING_TOOLS,
    *SUBAGENT_TOOLS,
    "Skill",
    "Workflow",
    "ToolSearch",
    "AskUserQuestion",
    "ListAgents",
    "ReportFindings",
    *TEAMMATE_TOOLS,
    "TaskCreate",
    "TaskStop",
    "TaskOutput",
    "TodoWrite",
    "ScheduleWakeup",
    "CronCreate",
    "CronDelete",
    "CronList",
    "EnterWorktree",
    "ExitWorktree",
    "EnterPlanMode",
    "ExitPlanMode",
    "ListMcpResourcesTool",
    "ReadMcpResourceTool",
)
# Older clients had these. Other tools now do their work.
RETIRED_TOOLS = (
    "LS",
    "NotebookRead",
    "TodoRead",
    "BashOutput",
    "SlashCommand",
    "TeamCreate",
    "TeamDelete",
)
# The client still takes these old names, and maps each to its new one.
RENAMED_TOOLS = ("KillShell", "KillBash")
