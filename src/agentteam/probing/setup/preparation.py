"""What a fresh clone needs beside its dependencies: submodules, a `.env`, and generated files."""

import re
import shlex
from collections.abc import Sequence

from agentteam.commands.model import Preparation
from agentteam.probing.ci import all_steps
from agentteam.probing.commands.sources.placeholders import filled_in
from agentteam.probing.commands.sources.signs import SignScope, first_proof
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import Component
from agentteam.probing.projects.file_kinds import is_source
from agentteam.probing.projects.folders import files_in, name_of, upwards
from agentteam.probing.setup.builds import BUILD_TASK_NAME, is_build_for
from agentteam.probing.setup.ci_jobs import CiJob
from agentteam.probing.setup.installs import step
from agentteam.probing.setup.lines import SetUpLine, followed, program_of, words_after
from agentteam.probing.setup.suites import Suite
from agentteam.probing.setup.variable_reads import ENV_SAMPLES
from agentteam.probing.setup.variables import fit_to_copy, with_variables
from agentteam.repo.repo import Repo, folder_of, join
from agentteam.repo.submodules import submodules

_RAILS_DATABASE = "config/database.yml"
_SAMPLE_WORD = re.compile(r"(?i)example|sample|template|dist|default|test|\bci\b")
_PLAIN_PATH = re.compile(r"[\w.][\w./-]*")
# A folder that CI makes for its own build or reports, which our commands do not write to.
_OUTPUT_OF_CI = re.compile(
    r"(?i)^([._]?build|bin)/?$|\bout(put)?/?$|coverage|reports?\b|results\b|artifacts|junit"
)
_MAX_FILES_READ = 200
_SETTINGS_FILES = ("config/*", "*settings*.py", "settings/*.py", "conftest.py", "phpunit.xml*")
_MAKERS_OF_PATHS = {"mkdir": "mkdir -p", "touch": "touch"}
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
    if not runs_without_them and _are_private(repo):
        return []
    return [step("git submodule update --init --recursive", ".", Evidence(".gitmodules"))]


def _are_private(repo: Repo) -> bool:
    """Whether CI fetches the submodules only with a key or token that a contributor lacks."""
    checkouts = [one for one in all_steps(repo) if "submodules" in one.inputs]
    for checkout in checkouts:
        key = checkout.inputs.get("ssh-key") or checkout.inputs.get("token")
        if not key or re.search(r"(?i)\bgithub[._]token", key):
            return False
    return bool(checkouts)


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
        program = program_of(repo, line)
        if program not in ("cp", "mv") or len(paths) != 2:
            continue
        is_own_step = program == "cp" and not line.through and not line.is_conditional
        if is_own_step or _SAMPLE_WORD.search(paths[0]):
            steps += _copy_steps(repo, paths[0], paths[1], line.dir, line.evidence)
    # A sample's made-up values could break tests that CI runs with no settings at all.
    if steps or (suite.jobs and not _is_given_settings(repo, suite)):
        return steps
    for folder in dict.fromkeys([*suite.folders, suite.test.dir]):
        if sample := repo.locate(folder, *ENV_SAMPLES):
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
        sample = repo.text(repo.locate(folder, *ENV_SAMPLES) or "")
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
    """The folders, files and builds that CI makes before the tests, in its order."""
    steps: list[Fact] = []
    for line in [*suite.supplying_lines, *suite.ci_lines]:
        if not line.is_literal or line.is_conditional:
            continue
        program = program_of(repo, line)
        if program in _MAKERS_OF_PATHS:
            if line in suite.ci_lines and (paths := _new_paths(repo, line, steps)):
                command = f"{_MAKERS_OF_PATHS[program]} {' '.join(paths)}"
                steps.append(step(command, line.dir, line.evidence))
        elif is_build_for(repo, suite, line):
            command = with_variables(shlex.join(line.words), fit_to_copy(repo, line.variables))
            steps.append(step(command, line.dir, line.evidence))
        elif not line.variables and _generates_files(repo, line):
            steps.append(step(shlex.join(line.words), line.dir, line.evidence))
    return steps


def _new_paths(repo: Repo, line: SetUpLine, earlier: Sequence[Fact]) -> list[str]:
    """The paths that `mkdir` or `touch` makes in the clone, and that the project expects."""
    paths = [word for word in line.words[1:] if _is_new_path(repo, word, line.dir)]
    paths = [path for path in paths if not _OUTPUT_OF_CI.search(path)]
    paths = [path for path in paths if _is_expected(repo, join(line.dir, path))]
    if program_of(repo, line) == "mkdir":
        return paths
    if any(word.startswith("-") for word in line.words):
        return []
    made = {join(fact.dir, word) for fact in earlier for word in fact.value.split()[2:]}
    placeable = []
    for path in paths:
        folder = folder_of(join(line.dir, path))
        if repo.is_folder(folder) or folder in made:
            placeable.append(path)
    return placeable


def _is_expected(repo: Repo, path: str) -> bool:
    """Whether the settings or the code around a missing path name it. Others serve only CI."""
    missing = [place for place in upwards(path) if place != "." and not repo.exists(place)][-1]
    readers = repo.find(*_SETTINGS_FILES)[:_MAX_FILES_READ]
    for folder in upwards(folder_of(missing)):
        sources = [file for file in files_in(repo, folder) if is_source(repo, file)]
        readers += sources[:_MAX_FILES_READ]
    named = re.compile(
        rf"""(["'/]|go:embed (.*[ :])?){re.escape(name_of(missing))}(["'/]|$)""", re.M
    )
    return any(named.search(repo.skim(file)) for file in readers)


def _generates_files(repo: Repo, line: SetUpLine) -> bool:
    """Whether a line runs only known generators, or a Django command that is named as a build."""
    for call in followed(repo, [line]):
        words = words_after(repo, call, ["manage.py"])
        if words and BUILD_TASK_NAME.match(words[0]) and call.evidence == line.evidence:
            return True
    return _only_prepares(repo, line)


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
