"""Writing the files of one repository as a git tree, for `snapshots`.

git works on a copy of the index and writes to our object folder, so the user's repository stays as
it is. Filters are off, as they are the repository's code. An unchanged file keeps the object that
the user's index has for it, which for Git LFS is the pointer. Line endings are as git stores them.

`git add -A` would be shorter, but it runs `git status` in each submodule with that submodule's
filters on, and it overlooks a change to a file that is marked `assume-unchanged`.
"""

import hashlib
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.git import git_top, run_git
from agentteam.runtime.index_notes import IndexNotes, load_notes, save_notes, stamp_of
from agentteam.runtime.runs.worktrees import git_dir_of

SUBMODULE_MODE = "160000"

# Untracked files that are nobody's work, as gitignore patterns. Many repositories forget some.
LEFTOVERS = (
    f"**/{layout.RUNS}/",
    # What running the checks leaves behind.
    *("__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis", ".coverage"),
    *(".tox", ".nox", ".venv", "node_modules", ".eslintcache", ".nyc_output", ".gradle"),
    # The swap, lock and backup files of Vim, Emacs, JetBrains, Kate and the Finder.
    *(".*.sw[a-p]", "*~", ".#*", "[#]*#", "*___jb_tmp___", "*___jb_old___", ".*.kate-swp"),
    ".DS_Store",
    # What Claude Code writes as it works.
    *("**/.claude/settings.local.json", "**/.claude/*.lock", "**/.claude/worktrees/"),
    *("**/.claude/agent-memory/", "**/.claude/agent-memory-local/"),
)
# Each of these could make git overlook a change, or write into the user's repository.
_SETTINGS = {
    "core.ignoreStat": "false",
    "core.trustctime": "true",
    "core.checkStat": "default",
    "core.splitIndex": "false",
    "core.untrackedCache": "false",
    "core.sparseCheckout": "false",
    "index.sparse": "false",
    "core.safecrlf": "false",
}
# In `git ls-files -z -v --stage`: all but the files and links whose tag is H. Other tags mark a
# conflict, a file that is not checked out or, in lower case, `assume-unchanged`.
_UNUSUAL_ENTRY = r"\0(?!H 1[02]0)([^\t]+)\t([^\0]+)"
_NOT_CHECKED_OUT = "S"
# In `git ls-files -z --stage --debug`: the blob and the path, then four lines, and then the size.
_ENTRY_WITH_SIZE = r"(?m)^\d+ (\w+) 0\t([^\0]+)\0(?:.*\n){4} +size: (\d+)"


def is_repository(folder: Path) -> bool:
    return layout.is_work_tree(folder) and not folder.is_symlink()


def is_in_repository(folder: Path) -> bool:
    """Whether it is a repository's top, or a folder below it, as after `init --here`."""
    return git_top(folder) is not None


def _is_linked_worktree(folder: Path) -> bool:
    """Whether `git worktree add` made the folder. A submodule also has a `.git` file."""
    if not (folder / ".git").is_file():
        return False
    git_dir = git_dir_of(str(folder))
    return bool(git_dir) and Path(git_dir, "commondir").exists()


def _is_inner_repository(folder: Path, *, is_tracked: bool) -> bool:
    """Whether the folder is a submodule or a clone, whose files belong in a snapshot."""
    if not is_repository(folder):
        return False
    # Another worktree of the project holds someone else's work.
    return is_tracked or not _is_linked_worktree(folder)


class Checkout:
    """A folder of files, which is usually the top of a git repository."""

    def __init__(self, folder: Path, own_git_dir: Path) -> None:
        self._folder = folder
        self._saved_index = own_git_dir / f"index-{hashlib.sha256(bytes(folder)).hexdigest()[:16]}"
        self._variables = {"GIT_OBJECT_DIRECTORY": str(own_git_dir / "objects")}
        self.objects: Path | None = None
        if is_repository(folder):
            paths = run_git(folder, "rev-parse", "--git-path", "index", "--git-path", "objects")
            index, objects = paths.splitlines()
            self._users_index = folder / index
            self.objects = (folder / objects).resolve()
        else:
            self._variables["GIT_DIR"] = str(own_git_dir)
            self._users_index = own_git_dir / "no-index"
        self._filter_settings = self._settings_without_filters()
        self._variables |= _as_variables(_SETTINGS | self._filter_settings)

    def has_filter(self, name: str) -> bool:
        """Whether git's config defines the filter that a `filter=NAME` attribute asks for."""
        return f"filter.{name}.clean" in self._filter_settings

    def sizes_when_staged(self) -> dict[tuple[str, str], int]:
        """Return the size on disk that the user's index has noted, by a file's path and blob."""
        listing = self._git(self._users_index, "ls-files", "-z", "--stage", "--debug")
        sizes = {}
        for blob, path, size in re.findall(_ENTRY_WITH_SIZE, listing):
            sizes[path, blob] = int(size)
        return sizes

    def git_in(self, work_tree: Path, index: Path, *arguments: str, stdin: str = "") -> str:
        """Return what git prints for this repository, with another work tree and index.

        Exit code 1 is no error, since `check-ignore` gives it for "none".
        """
        variables = {"GIT_DIR": git_dir_of(str(self._folder)), **self._variables}
        variables["GIT_INDEX_FILE"] = str(index)
        return run_git(work_tree, *arguments, stdin=stdin, accept=(0, 1), variables=variables)

    def write_working_tree(self, left_out: Iterable[Path] = ()) -> tuple[str, list[str]]:
        """Return the tree of the files as they are now, and the repositories among them.

        The files in `left_out` are not in it, unless git tracks them.
        """
        users_stamp = stamp_of(self._users_index)
        untracked = self._untracked()
        for file in left_out:
            if file.is_relative_to(self._folder):
                untracked.discard(file.relative_to(self._folder).as_posix())
        # Our last index spares git from reading changed files again. It serves for as long as the
        # user's index stays as it was.
        notes = load_notes(self._saved_index)
        if notes and notes.users_stamp == users_stamp:
            # It may be gone or damaged, or `git gc` may have removed an object that it names.
            with suppress(AgentteamError, OSError), self._copy_of(self._saved_index) as index:
                # Checked after the copy: another hook may have saved its index meanwhile.
                if stamp_of(self._saved_index) == notes.our_stamp:
                    return self._bring_up_to_date(index, notes, untracked)
        with self._copy_of(self._users_index) as index:
            unusual = self._unusual_entries(index)
            # Only a new entry is rid of the mark that hides its changes.
            self._update_index(index, unusual, "--force-remove", "--stdin")
            watched = dict.fromkeys(unusual, "")
            notes = IndexNotes(users_stamp, unusual, untracked=[], watched=watched)
            return self._bring_up_to_date(index, notes, untracked)

    def write_staged(self) -> str:
        """Return the tree of what is staged."""
        with self._copy_of(self._users_index) as index:
            return self._git(index, "write-tree").strip()

    def tree_of(self, revision: str) -> str:
        """Return the tree of a commit. A HEAD that has no commit gives the empty tree."""
        if tree := self._resolve(f"{revision}^{{tree}}"):
            return tree
        if revision != "HEAD":
            raise AgentteamError(f"git knows no commit '{revision}'", path=str(self._folder))
        return self._git(self._users_index, "mktree").strip()

    def _bring_up_to_date(
        self, index: Path, notes: IndexNotes, untracked: set[str]
    ) -> tuple[str, list[str]]:
        """Return what `write_working_tree` does, once the index holds the files as they are now.

        `notes` describe the index. Both are saved for the next snapshot.
        """
        no_longer_untracked = set(notes.untracked) - untracked
        to_look_at = self._paths(
            index, "diff-files", "--name-only", "--ignore-submodules=all", "-z"
        )
        to_look_at |= untracked - set(notes.untracked)
        to_look_at |= notes.watched.keys()

        files = []
        repositories = []
        watched = {}
        for path in sorted(to_look_at - no_longer_untracked):
            folder = self._folder / path
            if self._is_file(path):
                files.append(path)
            elif _is_inner_repository(folder, is_tracked=path in notes.unusual):
                repositories.append(path)
                commit = head_commit(folder)
                watched[path] = f"{SUBMODULE_MODE} {commit}" if commit else ""
            else:
                watched[path] = self._entry_if_only_absent(path, notes.unusual.get(path))

        is_unchanged = not files and not no_longer_untracked and watched == notes.watched
        if is_unchanged and notes.tree and self._resolve(f"{notes.tree}^{{tree}}"):
            return notes.tree, repositories

        self._update_index(index, [*no_longer_untracked, *watched], "--force-remove", "--stdin")
        try:
            self._update_index(index, files, "--add", "--replace", "--stdin")
        except AgentteamError:
            # One of the files has just been deleted. git does not say which, and would not report
            # its return, so all of them are looked at again next time.
            self._update_index(index, files, "--add", "--remove", "--replace", "--stdin")
            watched |= dict.fromkeys(files, "")
        given_entries = [f"{entry}\t{path}" for path, entry in watched.items() if entry]
        self._update_index(index, given_entries, "--index-info")
        tree = self._git(index, "write-tree").strip()
        notes = notes._replace(untracked=sorted(untracked), watched=watched, tree=tree)
        save_notes(self._saved_index, notes._replace(our_stamp=stamp_of(index)))
        index.replace(self._saved_index)
        return tree, repositories

    def _entry_if_only_absent(self, path: str, users_entry: str | None) -> str:
        """The `MODE ID` of a path that was never checked out, or "" for one that is deleted."""
        if not users_entry:
            return ""
        tag, mode, object_id, _stage = users_entry.split(" ")
        is_empty_submodule = mode == SUBMODULE_MODE and (self._folder / path).is_dir()
        if is_empty_submodule or tag.upper() == _NOT_CHECKED_OUT:
            return f"{mode} {object_id}"
        return ""

    def _is_file(self, path: str) -> bool:
        """Whether git can store what is there: a file or a link, and not one behind a link."""
        file = self._folder / path
        if not (os.path.isfile(file) or os.path.islink(file)):
            return False
        return file.parent.resolve() == file.parent

    def _unusual_entries(self, index: Path) -> dict[str, str]:
        """The `TAG MODE ID STAGE` of each submodule, conflict and marked file, by its path."""
        listing = self._git(index, "ls-files", "-z", "-v", "--stage")
        return {path: entry for entry, path in re.findall(_UNUSUAL_ENTRY, f"\0{listing}")}

    def _untracked(self) -> set[str]:
        options = [f"--exclude={pattern}" for pattern in LEFTOVERS]
        paths = self._paths(
            self._users_index, "ls-files", "-z", "--others", "--exclude-standard", *options
        )
        # git lists a repository as `name/`, and none of the files in it.
        return {path.removesuffix("/") for path in paths}

    def _settings_without_filters(self) -> dict[str, str]:
        """Settings that switch off each filter that git's config defines."""
        names = run_git(
            self._folder,
            *("config", "-z", "--name-only", "--get-regexp", r"^filter\."),
            accept=(0, 1),
            variables=self._variables,
        )
        settings = {}
        for name in names.split("\0")[:-1]:
            section = name.rpartition(".")[0]
            for key in ("clean", "smudge", "process"):
                settings[f"{section}.{key}"] = ""
            settings[f"{section}.required"] = "false"
        return settings

    def _resolve(self, name: str) -> str:
        """The id of an object, or "" if there is none of that name."""
        arguments = ("rev-parse", "--quiet", "--verify", "--end-of-options", name)
        return run_git(self._folder, *arguments, accept=(0, 1), variables=self._variables).strip()

    @contextmanager
    def _copy_of(self, index: Path) -> Iterator[Path]:
        """An index for this call alone, since hooks run in parallel."""
        copy = self._saved_index.with_suffix(f".{os.urandom(4).hex()}")
        try:
            if index.exists():
                # git tells from the index's own time which files it must read to be sure.
                shutil.copy2(index, copy)
            else:
                self._git(copy, "read-tree", "--empty")
            yield copy
        finally:
            copy.unlink(missing_ok=True)

    def _update_index(self, index: Path, lines: Iterable[str], *options: str) -> None:
        if stdin := "".join(f"{line}\0" for line in lines):
            self._git(index, "update-index", "-z", *options, stdin=stdin)

    def _paths(self, index: Path, *arguments: str) -> set[str]:
        return set(self._git(index, *arguments).split("\0")[:-1])

    def _git(self, index: Path, *arguments: str, stdin: str = "") -> str:
        variables = {**self._variables, "GIT_INDEX_FILE": str(index)}
        return run_git(self._folder, *arguments, stdin=stdin, variables=variables)


class FolderCheckout(Checkout):
    """One folder of a repository, which has a team of its own. Its trees hold only that folder."""

    def __init__(self, top: Path, folder: Path, own_git_dir: Path) -> None:
        super().__init__(top, own_git_dir)
        self._prefix = f"{folder.relative_to(top).as_posix()}/"

    def write_working_tree(self, left_out: Iterable[Path] = ()) -> tuple[str, list[str]]:
        tree, repositories = super().write_working_tree(left_out)
        inside = [path for path in repositories if path.startswith(self._prefix)]
        return self._subtree(tree), [path.removeprefix(self._prefix) for path in inside]

    def write_staged(self) -> str:
        return self._subtree(super().write_staged())

    def tree_of(self, revision: str) -> str:
        return self._subtree(super().tree_of(revision))

    def sizes_when_staged(self) -> dict[tuple[str, str], int]:
        sizes = {}
        for (path, blob), size in super().sizes_when_staged().items():
            if path.startswith(self._prefix):
                sizes[path.removeprefix(self._prefix), blob] = size
        return sizes

    def _subtree(self, tree: str) -> str:
        subtree = self._resolve(f"{tree}:{self._prefix}")
        return subtree or self._git(self._users_index, "mktree").strip()


def head_commit(folder: str | Path) -> str:
    """Return the commit that is checked out. It is "" before the first, and outside git."""
    if not is_in_repository(Path(folder)):
        return ""
    return run_git(Path(folder), "rev-parse", "--quiet", "--verify", "HEAD", accept=(0, 1)).strip()


def _as_variables(settings: dict[str, str]) -> dict[str, str]:
    """Settings as git reads them from the environment. `-c` cannot take a name with `=` in it."""
    # The user's own may say that the repository is safe to use, so ours go after them.
    number = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    variables = {}
    for key, value in settings.items():
        variables[f"GIT_CONFIG_KEY_{number}"] = key
        variables[f"GIT_CONFIG_VALUE_{number}"] = value
        number += 1
    variables["GIT_CONFIG_COUNT"] = str(number)
    return variables
