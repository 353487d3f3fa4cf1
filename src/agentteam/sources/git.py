"""Reading files from a git URL, with git itself and the user's own credentials.

One commit is fetched into an empty bare repository, and files are read from its objects. There is
no checkout, so no hook, filter, submodule or link of the source comes into play.
"""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from agentteam.errors import AgentteamError
from agentteam.repo.git import find_program
from agentteam.repo.reading import MAX_FILE_BYTES
from agentteam.sources.address import PROTOCOLS, GitAddress
from agentteam.sources.folder import Folder, refuse_too_many_entries, relevant_links, wanted_files

TIMEOUT_SECONDS = 120

_SETTINGS = (
    f"core.hooksPath={os.devnull}",
    "core.fsmonitor=",
    "gc.auto=0",
    "maintenance.auto=false",
)
# Set when agentteam is started by a git hook. They would point git at the user's repository.
_OF_ANOTHER_REPOSITORY = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
)
_SHORT_COMMIT = re.compile(r"[\da-f]{7,40}")
_LOGIN_IN_URL = re.compile(r"(?<=://)[^/\s]*@")
_LINK_MODE = "120000"
_UNREACHABLE_HINT = "Nothing was changed. See whether `git ls-remote` can reach it from here."


class Fetched(NamedTuple):
    commit: str
    content: Folder | Path
    """A folder, or the one file that the address names."""


class _Entry(NamedTuple):
    mode: str
    kind: str
    object_id: str
    size: int


@contextmanager
def fetched(address: GitAddress) -> Iterator[Fetched]:
    """Yield what the address names. Its files are there until the block ends."""
    with tempfile.TemporaryDirectory(prefix="agentteam-") as scratch:
        git = _Git(Path(scratch), address)
        git.run("init", "--bare", "--template=", "--quiet")
        commit = _fetch(git, address)
        yield Fetched(commit, _content(git, address, commit))


class _Git:
    """git, at work in a scratch repository."""

    def __init__(self, folder: Path, address: GitAddress) -> None:
        self.folder = folder
        self.address = address

    def run(self, *arguments: str, stdin: bytes = b"") -> bytes:
        """Return what git prints. Raise with its own words if it fails."""
        program = find_program("git")
        if program is None:
            raise self.error("git is not on PATH", "Install git.")
        command = [program, f"--git-dir={self.folder / 'git'}"]
        for setting in _SETTINGS:
            command += ["-c", setting]
        if self.address.has_credentials:
            # git would hand them to the user's helper, which stores them.
            command += ["-c", "credential.helper="]
        try:
            done = subprocess.run(
                [*command, *arguments],
                input=stdin,
                capture_output=True,
                cwd=self.folder,
                env=_environment(),
                timeout=TIMEOUT_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise self.error(f"git took over the limit of {TIMEOUT_SECONDS} seconds") from None
        if done.returncode:
            raise self.error(_reason(done.stderr))
        return done.stdout

    def error(self, reason: str, hint: str = _UNREACHABLE_HINT) -> AgentteamError:
        return AgentteamError(f"cannot be fetched: {reason}", path=self.address.source, hint=hint)


def _environment() -> dict[str, str]:
    environment = dict(os.environ)
    for name in _OF_ANOTHER_REPOSITORY:
        environment.pop(name, None)
    # This also holds for a URL that a redirect or `insteadOf` leads to. The user's list may be
    # shorter than ours.
    allowed = environment.get("GIT_ALLOW_PROTOCOL", ":".join(PROTOCOLS)).split(":")
    environment["GIT_ALLOW_PROTOCOL"] = ":".join(name for name in allowed if name in PROTOCOLS)
    environment["GIT_NO_LAZY_FETCH"] = "1"
    environment["LANGUAGE"] = "en"  # `_fetch` reads a message.
    if not os.isatty(0):
        environment["GIT_TERMINAL_PROMPT"] = "0"
    return environment


def _reason(complaint: bytes) -> str:
    """Return the first line of git's error, without any credentials."""
    for line in complaint.decode(errors="replace").splitlines():
        if line.strip() and not line.lower().startswith(("warning:", "hint:")):
            return _LOGIN_IN_URL.sub("", line).removeprefix("fatal: ").strip().rstrip(".")
    return "git failed"


def _fetch(git: _Git, address: GitAddress) -> str:
    """Fetch the address's ref, and return its commit."""
    fetch = ("fetch", "--quiet", "--no-tags", "--no-recurse-submodules")
    url = address.url_with_login
    wanted = "FETCH_HEAD"
    try:
        git.run(*fetch, "--depth=1", "--", url, address.ref or "HEAD")
    except AgentteamError as error:
        is_not_served = "remote ref" in error.cause or "unadvertised" in error.cause
        if is_not_served and _SHORT_COMMIT.fullmatch(address.ref):
            # No server knows a shortened commit, so it is looked for in the whole history.
            git.run(*fetch, "--", url, "refs/heads/*:refs/heads/*", "refs/tags/*:refs/tags/*")
            wanted = address.ref
        elif "shallow" in error.cause:  # A plain web server cannot leave the history out.
            git.run(*fetch, "--", url, address.ref or "HEAD")
        else:
            raise
    try:
        return git.run("rev-parse", "--verify", f"{wanted}^{{commit}}").decode().strip()
    except AgentteamError:
        raise git.error(f"it has no commit '{address.ref}'", "Correct the @REF.") from None


def _content(git: _Git, address: GitAddress, commit: str) -> Folder | Path:
    """Return the file or folder that the address's #PATH names in the commit."""
    tree = commit
    if address.path:
        found = _entries(git, commit, "--", address.path).get(address.path)
        if found is None:
            cause = f"commit {commit[:7]} has no '{address.path}'"
            raise AgentteamError(cause, path=address.source, hint="Correct the #PATH.")
        if found.mode == _LINK_MODE or found.kind == "commit":
            cause = "is a link or a submodule, so it is not read"
            raise AgentteamError(cause, path=address.source, hint="Name what it leads to.")
        if found.kind == "blob":
            if found.size > MAX_FILE_BYTES:
                cause = f"is over the limit of {MAX_FILE_BYTES >> 20} MiB"
                raise AgentteamError(cause, path=address.source)
            return _extract(git, {address.path: found})[address.path]
        tree = found.object_id

    sizes = {}
    links = []
    submodules = []
    entries = _entries(git, "-r", tree)
    for path, entry in entries.items():
        if entry.mode == _LINK_MODE:
            links.append(path)
        elif entry.kind == "commit":
            submodules.append(path)
        else:
            sizes[path] = entry.size
    wanted = {path: entries[path] for path in wanted_files(sizes, address.source)}
    separator = "/" if address.path else "#"
    files = _extract(git, wanted)
    return Folder(address.source + separator, files, relevant_links(links, submodules))


def _entries(git: _Git, *arguments: str) -> dict[str, _Entry]:
    """Return what `git ls-tree` lists, by path."""
    listing = git.run("--literal-pathspecs", "ls-tree", "-z", "--long", *arguments)
    refuse_too_many_entries(listing.count(b"\0"), git.address.source)
    entries = {}
    for line in listing.decode(errors="replace").split("\0")[:-1]:
        details, _, path = line.partition("\t")
        mode, kind, object_id, size = details.split()
        entries[path] = _Entry(mode, kind, object_id, int(size) if kind == "blob" else 0)
    return entries


def _extract(git: _Git, entries: Mapping[str, _Entry]) -> dict[str, Path]:
    """Return a file for each entry. It is named by its id, as the source's paths could be any."""
    request = "".join(f"{entry.object_id}\n" for entry in entries.values())
    output = git.run("cat-file", "--batch", stdin=request.encode())
    files = {}
    position = 0
    for path, entry in entries.items():
        # Each answer is a line about the object, the object, and a line break.
        start = output.index(b"\n", position) + 1
        position = start + entry.size + 1
        files[path] = git.folder / entry.object_id
        files[path].write_bytes(output[start : start + entry.size])
    return files
