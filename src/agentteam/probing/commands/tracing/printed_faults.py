"""The checks that succeed whatever they find, as `gofmt -l` does."""

from agentteam.probing.commands.tracing.programs import tool_of
from agentteam.probing.commands.tracing.shell_text import placed_commands
from agentteam.probing.commands.tracing.trace import STATIC_CHECKS
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.repo.repo import Repo


def may_only_print_faults(repo: Repo, script: str, folder: str) -> bool:
    """Whether a shell text reaches such a check, through however many tasks and scripts."""
    checks = tracer(repo).script(script, folder).doing(*STATIC_CHECKS)
    return any(tool_of(repo, work.tool.split()[0]).only_prints_faults for work in checks)


def leaves_faults_unjudged(repo: Repo, script: str, folder: str) -> bool:
    """Whether a shell text itself starts such a check, and does nothing with its output."""
    for command, here in placed_commands(repo, script, folder):
        if command.substituted or command.piped or command.redirects or command.conditional:
            continue
        trace = tracer(repo).command(command.words, here)
        if trace.doing(*STATIC_CHECKS) and tool_of(repo, trace.identity.program).only_prints_faults:
            return True
    return False
