"""The kinds of fact about what is outside the repository: related repositories, and servers."""

from agentteam.probing.kinds.model import Advice, CommandUse, Cost, FactKind, Holds

KINDS = (
    FactKind(
        "related_repo",
        "related repository",
        Holds.PATH,
        "One of the config's `related_repos`, or a part of one. `detail` is its side, `backend` or "
        "`frontend`, if it has one",
    ),
    FactKind(
        "related_set_up",
        "related set-up",
        Holds.COMMAND,
        "The set-up command of a related repository",
        advice=[Advice(["coder"], Cost.OFF_STYLE, ["To set {folder} up, run {value}."], at_most=2)],
        effect=CommandUse.SET_UP,
    ),
    FactKind(
        "related_check",
        "related check",
        Holds.COMMAND,
        "A test, lint, type or format check of a related repository",
        advice=[
            Advice(
                ["coder", "tester", "test-runner", "reviewer"],
                Cost.SENT_BACK,
                ["After a change in {folder}, run {value}."],
                at_most=8,
            )
        ],
        effect=CommandUse.CHECK,
    ),
    FactKind(
        "mcp_server",
        "MCP server",
        Holds.CODE,
        "The name of a server in `.mcp.json`. `detail` is its sort, which decides who gets it",
    ),
)
