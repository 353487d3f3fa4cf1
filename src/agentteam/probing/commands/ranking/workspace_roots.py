"""Objections to a tool's own command at the root, where the code lies in projects below it."""

from agentteam.commands import effects
from agentteam.probing.commands.ranking.contender import MOST_OF_THE_CODE, Contender
from agentteam.probing.commands.sources.candidates import USUAL, candidates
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


def one_go_module_of_many(check: Contender) -> str | None:
    """Go's tools stop at the next go.mod, so such a project has a task that visits each one."""
    is_bare_at_the_root = check.dir == "." and check.candidate.source == USUAL
    if check.job not in (effects.TEST, effects.LINT) or not is_bare_at_the_root:
        return None
    if check.languages != {"go"} or check.is_stand_in or is_run_by_ci(check.repo, check.trace):
        return None
    modules = [one for one in components(check.repo) if one.ecosystem == "go"]
    sizes = {module.folder: module.size for module in modules if module.purpose == "code"}
    if sizes.get(".", 0) >= MOST_OF_THE_CODE * sum(sizes.values()):
        return None
    for other in candidates(check.repo):
        if other.task and other.dir == "." and other.task.name == check.job:
            return f"covers only the root's module, unlike `{other.command}`"
    return None
