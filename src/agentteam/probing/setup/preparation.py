"""What a fresh clone needs beside its dependencies: submodules, a `.env`, and generated files."""

import re
import shlex
from collections.abc import Sequence

from agentteam.commands.model import Preparation
from agentteam.probing.commands.sources.placeholders import filled_in
from agentteam.probing.commands.sources.signs import SignScope, first_proof
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import Component
from agentteam.probing.setup.ci_jobs import CiJob
from agentteam.probing.setup.installs import step
from agentteam.probing.setup.lines import SetUpLine, followed, program_of, words_after
from agentteam.probing.setup.suites import Suite
from agentteam.repo.repo import Repo, folder_of, join
from agentteam.repo.submodules import submodules

_ENV_SAMPLES = (
    *(".env.example", ".env.sample", ".env.template", ".env.dist", ".env-example", ".env_example"),
    *(".env-sample", "env.example", "env.sample", "env.template", "example.env", "sample.env"),
    ".example.env",
)
_RAILS_DATABASE = "config/database.yml"
_SAMPLE_WORD = re.compile(r"(?i)example|sample|template|dist|default|test|\bci\b")
_PLAIN_PATH = re.compile(r"[\w.][\w./-]*")
# A folder that CI makes for its own build or reports, which our commands do not write to.
_OUTPUT_OF_CI = re.compile(
    r"(?i)^([._]?build|bin)/?$|coverage|reports?\b|results\b|artifacts|junit"
)
# Programs that only talk or test, in a task that prepares something.
SILENT_PROGRAMS = ("echo", "printf", "true", ":", "set", "test", "[", "[[", "exit")


def submodule_steps(repo: Repo, suites: Sequence[Suite]) -> list[Fact]:
    """Fetch the submodules, unless CI shows that the tests do without them."""
    if not submodules(repo):
        return []
    runs_without_them = []
    for suite in suites:
        if suite.jobs:
            runs_without_them.append(any(map(_leaves_submodules_out, suite.jobs)))
    if runs_without_them and all(runs_without_them):
        return []
    return [step("git submodule update --init --recursive", ".", Evidence(".gitmodules"))]


def _leaves_submodules_out(job: CiJob) -> bool:
    """Whether a job runs without the submodules.

    Only GitHub's checkout is known to leave them out.
    """
    steps = [*job.earlier, job.step]
    if any("submodule" in one.run or "submodules" in one.inputs for one in steps):
        return False
    return any("actions/checkout" in one.uses for one in steps)


def settings_steps(repo: Repo, suite: Suite) -> list[Fact]:
    """Make the settings files from their samples. One that is there is never overwritten."""
    steps = []
    for line in suite.ci_calls:
        paths = [word for word in line.words[1:] if not word.startswith("-")]
        is_copy = program_of(repo, line) in ("cp", "mv") and len(paths) == 2
        if is_copy and _SAMPLE_WORD.search(paths[0]):
            steps += _copy_steps(repo, paths[0], paths[1], line.dir, line.evidence)
    # A sample's made-up values could break tests that CI runs with no settings at all.
    if steps or (suite.jobs and not _is_given_settings(repo, suite)):
        return steps
    for folder in dict.fromkeys([*suite.folders, suite.test.dir]):
        if sample := repo.locate(folder, *_ENV_SAMPLES):
            steps += _copy_steps(repo, sample.rpartition("/")[2], ".env", folder, Evidence(sample))
    return steps


def database_settings_steps(repo: Repo, suite: Suite) -> list[Fact]:
    """Make `config/database.yml`, without which Rails does not start, where no CI job shows how."""
    folder = suite.test.dir
    for sample in (f"{_RAILS_DATABASE}.sample", f"{_RAILS_DATABASE}.example"):
        if not suite.jobs and repo.is_file(join(folder, sample)):
            evidence = Evidence(join(folder, sample))
            return _copy_steps(repo, sample, _RAILS_DATABASE, folder, evidence)
    return []


def _is_given_settings(repo: Repo, suite: Suite) -> bool:
    """Whether CI writes a `.env`, or sets a variable that the sample has too."""
    job = suite.jobs[0]
    if any(".env" in earlier.run for earlier in [*job.earlier, job.step]):
        return True
    for folder in [*suite.folders, suite.test.dir]:
        sample = repo.text(repo.locate(folder, *_ENV_SAMPLES) or "")
        if any(name in job.step.env for name in re.findall(r"(?m)^(\w+)=", sample)):
            return True
    return False


def _copy_steps(
    repo: Repo, sample: str, target: str, folder: str, evidence: Evidence
) -> list[Fact]:
    """The step that copies a sample to a new file, or none where that cannot be done."""
    if not _PLAIN_PATH.fullmatch(sample) or not _is_new_path(repo, target, folder):
        return []
    is_placeable = repo.is_folder(folder_of(join(folder, target)))
    if not repo.is_file(join(folder, sample)) or not is_placeable:
        return []
    # Some versions of `cp -n` fail where the file is there, so it is looked for first.
    return [step(f"test -e {target} || cp -n {sample} {target}", folder, evidence)]


def _is_new_path(repo: Repo, path: str, folder: str) -> bool:
    """Whether a path lies in the clone, which does not have it yet."""
    if not _PLAIN_PATH.fullmatch(path):
        return False
    place = join(folder, path)
    is_outside_work_tree = place.partition("/")[0] in ("..", ".git")
    return not is_outside_work_tree and not repo.exists(place)


def preparation_in(repo: Repo, line: SetUpLine) -> Preparation | None:
    """The catalogue's entry for a line that only makes files which git ignores."""
    for preparation in catalogue_of(repo).preparations:
        if words_after(repo, line, preparation.commands) is not None:
            return preparation
    return None


def ci_steps(repo: Repo, suite: Suite) -> list[Fact]:
    """The folders that CI makes before the tests, and the generators that it runs."""
    steps = []
    for line in suite.ci_lines:
        if not line.is_literal or line.is_conditional or line.variables:
            continue
        if program_of(repo, line) == "mkdir":
            folders = [word for word in line.words[1:] if _is_new_path(repo, word, line.dir)]
            folders = [folder for folder in folders if not _OUTPUT_OF_CI.search(folder)]
            if folders:
                steps.append(step(f"mkdir -p {' '.join(folders)}", line.dir, line.evidence))
        elif _only_prepares(repo, line):
            steps.append(step(shlex.join(line.words), line.dir, line.evidence))
    return steps


def _only_prepares(repo: Repo, line: SetUpLine) -> bool:
    prepares = False
    for call in followed(repo, [line]):
        if not call.is_leaf or program_of(repo, call) in SILENT_PROGRAMS:
            continue
        preparation = preparation_in(repo, without_package_manager(repo, call))
        if preparation is None or preparation.uses_database:
            return False
        prepares = True
    return prepares


def without_package_manager(repo: Repo, line: SetUpLine) -> SetUpLine:
    """`prisma generate` for `pnpm prisma generate`: these run a program as they do a script."""
    is_wrapped = program_of(repo, line) in ("pnpm", "yarn", "bun") and len(line.words) > 2
    if is_wrapped and preparation_in(repo, line) is None:
        return line._replace(words=line.words[1:])
    return line


def usual_steps(repo: Repo, project: Component, done: Sequence[SetUpLine]) -> list[Fact]:
    """The generators that such a project always needs, unless one of `done` runs them."""
    steps = []
    for preparation in catalogue_of(repo).preparations:
        if not preparation.run or preparation.ecosystem != project.ecosystem:
            continue
        proof = first_proof(SignScope(repo, project), preparation.when)
        if not proof or first_proof(SignScope(repo, project), preparation.unless):
            continue
        calls = [without_package_manager(repo, line) for line in done]
        if all(words_after(repo, line, preparation.commands) is None for line in calls):
            command = filled_in(repo, preparation.run, project.folder, proof)
            steps.append(step(command, project.folder, Evidence(proof)))
    return steps
