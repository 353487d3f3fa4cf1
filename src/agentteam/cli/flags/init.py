"""The flags of `agentteam init`."""

from agentteam.cli.parser import Parser

SUMMARY = "probe the repository, propose a team and write it"
EXAMPLES = [
    "",
    "--yes --with researcher --model coder=opus",
    "--use reviewer=code-reviewer",
    "--dry-run --workflow sliced --client claude --client codex",
]


def add_flags(parser: Parser) -> None:
    add_team_flags(parser)
    parser.add_switch("--private", "write a team that git does not see, and colleagues do not get")
    parser.add_switch("--here", "give this folder a team of its own, not the whole repository")
    # Where there is a team already, `init` becomes `update`, which reads these.
    parser.set_defaults(resolve=None, adopt=False, upgrade=False)


def add_team_flags(parser: Parser) -> None:
    """Add the flags that `update` has too."""
    parser.add_path()
    parser.add_writing_flags()
    parser.add_repeatable("--with", "with_roles", "ROLE", "add a role")
    parser.add_repeatable("--without", "without_roles", "ROLE", "leave a role out")
    parser.add_repeatable(
        "--use", "use", "ROLE=AGENT", "have your own agent do a role's job; ROLE= takes ours"
    )
    parser.add_repeatable("--model", "models", "[ROLE=]MODEL", "the model of one role, or of all")
    parser.add_repeatable(
        "--library",
        "libraries",
        "SOURCE",
        "a YAML file, a folder of agents or git+URL[@REF][#PATH]; it is copied, and several stack",
    )
    parser.add_repeatable(
        "--workflow", "workflows", "NAME", "also enable quick, sliced, research, gated or your own"
    )
    parser.add_repeatable("--client", "clients", "NAME", _clients_help())
    parser.add_switch(
        "--no-hooks", "leave the hooks that enforce the rules out of .claude/settings.json"
    )


def _clients_help() -> str:
    # These are the names of `known_clients()`, without the wait for everything that renders a
    # team. They are imported here, since `agentteam --help` and `--version` need none of it.
    from agentteam.footprints import client_modules
    from agentteam.text import listed

    default, *others = client_modules()
    return listed([f"{default} (the default)", *others], "or")
