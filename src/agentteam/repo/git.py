"""Asking git about a repository without letting the repository run anything."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from agentteam import layout
from agentteam.errors import AgentteamError

TIMEOUT_SECONDS = 60

# Even `git ls-files` runs a repository's fsmonitor. `status`, `diff` and `ls-files -m` run its
# filters whatever is set here, so they must not be passed to `run_git`.
_SAFE_OPTIONS = (
    *("-c", "core.fsmonitor="),
    *("-c", f"core.hooksPath={os.devnull}"),
    *("-c", "safe.bareRepository=explicit"),
    *("-c", "log.showSignature=false"),
    "--no-optional-locks",
    "--no-pager",
)
# A git hook that starts agentteam sets these. They would point git at another repository.
_DROPPED_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")

# The three questions that make up a listing.
LIST_TRACKED = ("ls-files", "-zt", "--stage")
LIST_DELETED = ("ls-files", "-z", "--deleted")
# Not --exclude-standard: personal excludes would make two clones of one tree differ.
LIST_UNTRACKED = ("ls-files", "-z", "--others", "--exclude-per-directory=.gitignore")

# The processes that `asked_ahead` has started, by folder and arguments. Each value is a function
# that waits for the output.
_answers_ahead: dict[tuple[Path, tuple[str, ...]], Callable[[], str]] = {}


def find_root(start: Path) -> Path | None:
    """The top of the work tree around `start`."""
    for folder in (start, *start.parents):
        if layout.is_work_tree(folder):
            return folder
    return None


def git_top(folder: Path) -> Path | None:
    """The top of the project's work tree around a folder, or None if it is in none."""
    top = find_root(folder)
    # A home folder kept in git is no project. Its .claude holds the agents for every project.
    if top != folder and str(top) == os.path.realpath(os.path.expanduser("~")):
        return None
    return top


def project_root(path: str | None, *, here: bool = False) -> Path:
    """The folder whose team serves `path` or the working directory.

    That is the nearest one in the repository that has a team, or else the repository's top. With
    `here`, or outside git, it is the folder itself.
    """
    start = Path(os.path.realpath(path or "."))
    if not start.is_dir():
        raise AgentteamError("is not a folder", path=path, hint="Give the path of a repository.")
    top = git_top(start)
    if here or top is None:
        return start
    for folder in (start, *start.parents):
        # The hook looks for the same two files.
        has_team = (folder / layout.POLICY).exists() or (folder / layout.CONFIG).exists()
        if has_team or folder == top:
            return folder
    return top


def find_program(name: str) -> str | None:
    """Where it is on PATH. A relative hit does not count: it could be the repository's own file."""
    program = shutil.which(name)
    return program if program and os.path.isabs(program) else None


def run_git(
    root: Path,
    *arguments: str,
    stdin: str = "",
    accept: tuple[int, ...] = (0,),
    variables: Mapping[str, str] = {},
) -> str:
    """What git prints. Raise if its exit code is not in `accept`."""
    with started_git(root, *arguments, stdin=stdin, accept=accept, variables=variables) as output:
        return output()


def untracked_paths(folder: Path) -> list[str]:
    """What git neither tracks nor ignores on this machine. A clone is listed as `name/`."""
    return run_git(folder, "ls-files", "-z", "--others", "--exclude-standard").split("\0")[:-1]


@contextmanager
def asked_ahead(root: Path, *questions: tuple[str, ...]) -> Iterator[None]:
    """Start git with each of these arguments now, so that it works on another core meanwhile.

    Inside the block, the first call with the same arguments gets that process's output. Use it only
    around code that changes no file before it asks.
    """
    with ExitStack() as running:
        for arguments in questions:
            # Without git, the call that needs the answer reports that.
            with suppress(AgentteamError):
                output = running.enter_context(started_git(root, *arguments))
                _answers_ahead[root, arguments] = output
                running.callback(_answers_ahead.pop, (root, arguments), None)
        yield


@contextmanager
def started_git(
    root: Path,
    *arguments: str,
    stdin: str = "",
    accept: tuple[int, ...] = (0,),
    variables: Mapping[str, str] = {},
) -> Iterator[Callable[[], str]]:
    """A function that waits for git's output. Until it is called, git works beside the caller."""
    if started_earlier := _answers_ahead.pop((root, arguments), None):
        yield started_earlier
        return
    if (program := find_program("git")) is None:
        raise AgentteamError("git is not on PATH")
    environment = dict(os.environ)
    for name in _DROPPED_VARIABLES:
        environment.pop(name, None)
    # A partial clone would fetch missing objects, through a transport that its config chooses.
    environment |= {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none", **variables}
    # A repository's config must not move its work tree. A team's folder may lie below the top.
    work_tree = "."
    if "GIT_DIR" not in variables and (top := find_root(root.absolute())):
        work_tree = str(top)
    command = [program, "-C", str(root), *_SAFE_OPTIONS, f"--work-tree={work_tree}", *arguments]
    pipe = subprocess.PIPE

    def output() -> str:
        try:
            printed, complaint = process.communicate(
                stdin.encode(errors="surrogateescape"), TIMEOUT_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise AgentteamError(
                f"git {arguments[0]} took over {TIMEOUT_SECONDS} seconds"
            ) from None
        if process.returncode not in accept:
            reason = complaint.decode(errors="replace").strip().partition("\n")[0]
            raise AgentteamError(f"git {arguments[0]} failed: {reason}")
        return printed.decode(errors="surrogateescape")

    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment
    ) as process:
        try:
            yield output
        finally:
            process.kill()
