"""Objections to a tool's own command at the root, where the code lies in projects below it."""

from agentteam.commands import effects
from agentteam.probing.commands.ranking.contender import Contender
from agentteam.probing.commands.sources.candidates import candidates
from agentteam.probing.commands.sources.mentions import is_run_by_ci
from agentteam.probing.commands.sources.signs import matching_paths
from agentteam.probing.projects.components import components


def runner_without_config(test: Contender) -> str | None:
    """With no config at the root, Node's runners ignore the members' own and take every file."""
    if test.job != effects.TEST or test.dir != "." or not test.candidate.is_only_usual:
        return None
    runner = test.trace.identity.program
    if runner not in ("jest", "vitest", "mocha") or is_run_by_ci(test.repo, test.trace):
        return None
    has_config = any(matching_paths(test.repo, ".", name) for name in (f"*{runner}*", "vite.*"))
    if has_config or f'"{runner}": {{' in test.repo.text("package.json"):
        return None
    members = {project.folder for project in components(test.repo) if project.is_member}
    for other in candidates(test.repo):
        if other.task and other.dir in members and other.trace.doing(effects.TEST):
            return "has no config at the root, and the members have scripts of their own"
    return None
