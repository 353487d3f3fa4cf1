"""Whether a fix would leave alone the files that a change did not touch."""

from agentteam.probing.automation.uses import automation, outer_tasks
from agentteam.probing.ci import all_steps
from agentteam.probing.commands.sources.mentions import all_that_ci_runs
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.extras.calls import Offer, bare_command, recipes_for
from agentteam.probing.projects.folders import name_of
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, per_repo

# Every editor applies these on saving.
_APPLIED_BY_EDITORS = ("gofmt", "goimports", "rustfmt")
_STAGED_FILES_SETTINGS = ("/.lintstagedrc*", "/lint-staged.config.*")
_STAGED_FILES_KEYS = ("lint-staged", "nano-staged")


def is_kept_clean(repo: Repo, fix: Offer) -> bool:
    """Whether CI or a git hook runs each of its tools that is known. Without CI, none can tell."""
    if not all_steps(repo):
        return True
    for call in tracer(repo).script(fix.command, fix.dir).calls:
        program = name_of(call.words[0])
        if not any(_is_enforced(repo, name) for name in (program, *_checkers_for(repo, program))):
            return False
    return True


def _checkers_for(repo: Repo, fixer: str) -> list[str]:
    """Return the programs that find what it fixes, as `phpcs` does for `phpcbf`."""
    checkers: list[str] = []
    for recipe in recipes_for(repo, "fix"):
        if fixer in bare_command(recipe).split()[:1]:
            checkers += [call.split()[0] for call in recipe.calls]
    return checkers


def _is_enforced(repo: Repo, program: str) -> bool:
    if program in _APPLIED_BY_EDITORS or program in _programs_run_by_ci(repo):
        return True
    uses = [*automation(repo).using([program]), *automation(repo).running([program])]
    of_tasks = {task.evidence for task in outer_tasks(repo)}
    if any(use.evidence not in of_tasks for use in uses):
        return True
    staged = [repo.skim(path) for path in repo.find(*_STAGED_FILES_SETTINGS)]
    staged += [str(dig(repo.json("package.json"), key)) for key in _STAGED_FILES_KEYS]
    return any(program in settings for settings in staged)


@per_repo
def _programs_run_by_ci(repo: Repo) -> set[str]:
    in_ci = all_that_ci_runs(repo)
    programs = {name_of(call.words[0]) for call in in_ci.calls}
    return programs | {work.tool.partition(" ")[0] for work in in_ci.work}
