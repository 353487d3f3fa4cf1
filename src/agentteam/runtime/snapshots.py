"""Snapshots of the working tree, kept as git trees under `.agentteam/runs/snapshots/`.

A snapshot holds what `git add -A` would stage: tracked files, and untracked ones that are not
ignored. Staging and committing do not change it. Its id depends only on the content, so the same
files give the same id in any worktree.

A submodule, an untracked clone and a related repository are each a *part* with a git tree of its
own. The snapshot is a small tree that lists the parts by their folder.

A folder that is no git repository has snapshots all the same, since we bring our own object folder.
Its `.gitignore` files count, and it has no commits to compare with. Without the git program, every
function here raises `AgentteamError`.
"""

import os
import posixpath
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path
from urllib.parse import quote, unquote

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.git import git_top, run_git
from agentteam.runtime.checkout import (
    SUBMODULE_MODE,
    Checkout,
    FolderCheckout,
    is_in_repository,
    is_repository,
)
from agentteam.runtime.own_output import own_output
from agentteam.runtime.runs.store import Store

# No entry of a git tree may be called "." or "..", so each part's name starts with this.
_PART_PREFIX = "part-"


class Snapshots:
    """The snapshots of one project. All its runs and worktrees share them."""

    def __init__(self, root: str | Path, related_repos: Sequence[str] = ()) -> None:
        """`root` is the folder that holds `.agentteam/`. `related_repos` are paths from there."""
        self._store = Store(str(root))
        self._root = Path(self._store.root)
        self._related_repos = [posixpath.normpath(path) for path in related_repos]
        self._git_dir = Path(self._store.path_to_write(f"{layout.SNAPSHOTS}/HEAD")).parent

    def take(self, worktree: str | Path | None = None) -> str:
        """Return the id of the files as they are now, at the root or in one of its worktrees."""
        trees: dict[str, str] = {}
        left_out = [Path(path) for path in own_output(self._store)]
        waiting = self._top_parts(worktree)
        while waiting:
            name, folder = waiting.pop(0)
            if name in trees:
                continue
            trees[name], inner_repositories = self.checkout(folder).write_working_tree(left_out)
            for path in inner_repositories:
                waiting.append((path_from_root(name, path), folder / path))
        return self._write_parts(trees)

    def of_commit(self, revision: str = "HEAD", worktree: str | Path | None = None) -> str:
        """Return the id that a clean checkout of the commit has. Related repositories are at HEAD.

        Before the first commit, and outside git, HEAD holds no files. Any other unknown revision
        is an error.
        """
        trees: dict[str, str] = {}
        for name, folder in self._top_parts(worktree):
            tree = self.checkout(folder).tree_of(revision if name == "." else "HEAD")
            self._add_with_submodules(trees, name, folder, tree)
        return self._write_parts(trees)

    def of_staged(self, worktree: str | Path | None = None) -> str:
        """Return the id of what `git commit` would commit now. A merge conflict is an error."""
        trees: dict[str, str] = {}
        for name, folder in self._top_parts(worktree):
            self._add_with_submodules(trees, name, folder, self.checkout(folder).write_staged())
        return self._write_parts(trees)

    def changed_paths(self, before: str, after: str) -> list[str]:
        """Return the paths, from the root, that were added, changed or deleted in between."""
        paths = []
        for name, old, new in self.changed_parts(before, after):
            listing = self.git("diff-tree", "-r", "-z", "--name-only", "--no-renames", old, new)
            for path in listing.split("\0")[:-1]:
                paths.append(path_from_root(name, path))
        return sorted(paths)

    def diff(self, before: str, after: str) -> str:
        """Return the change as a patch, with paths from the root.

        Bytes that are not UTF-8 are kept as `errors="surrogateescape"` keeps them.
        """
        patch = ""
        for name, old, new in self.changed_parts(before, after):
            prefix = "" if name == "." else f"{name}/"
            patch += self.git(
                *("diff-tree", "-r", "--patch", "--find-renames", "--no-ext-diff", "--no-textconv"),
                *(f"--src-prefix=a/{prefix}", f"--dst-prefix=b/{prefix}", old, new),
            )
        return patch

    def with_paths_from(self, snapshot: str, source: str, paths: Collection[str]) -> str:
        """Return the id of the snapshot with these paths as `source` has them, or lacks them."""
        trees = self.parts(snapshot)
        wanted = set(paths)
        for name, tree, source_tree in self.changed_parts(snapshot, source):
            listing = self.git("diff-tree", "-r", "-z", "--no-renames", tree, source_tree)
            fields = listing.split("\0")[:-1]
            entries = ""
            for details, path in zip(fields[::2], fields[1::2], strict=True):
                if path_from_root(name, path) in wanted:
                    # The mode of a path that is lacking is 0, which removes the entry.
                    _, mode, _, object_id, _ = details.split()
                    entries += f"{mode} {object_id}\t{path}\0"
            if entries:
                trees[name] = self._with_entries(tree, entries)
        return self._write_parts(trees)

    def parts(self, snapshot: str) -> dict[str, str]:
        """Return the git tree of each part by its folder. The project's own is under "."."""
        trees = {}
        for line in self.git("ls-tree", "--end-of-options", snapshot).splitlines():
            details, _, name = line.partition("\t")
            folder = unquote(name.removeprefix(_PART_PREFIX), errors="surrogateescape")
            trees[folder] = details.split()[2]
        return trees

    def changed_parts(self, before: str, after: str) -> list[tuple[str, str, str]]:
        """Return the folder, the old tree and the new tree of each part that differs."""
        if before == after:
            return []
        old_trees = self.parts(before)
        new_trees = self.parts(after)
        if old_trees.keys() != new_trees.keys():
            empty = self.git("mktree").strip()
            for name in [*old_trees, *new_trees]:
                old_trees.setdefault(name, empty)
                new_trees.setdefault(name, empty)
        changed = []
        for name in sorted(old_trees):
            if old_trees[name] != new_trees[name]:
                changed.append((name, old_trees[name], new_trees[name]))
        return changed

    def folder_of(self, part: str, worktree: str | Path | None = None) -> Path:
        """Return where a part of a snapshot is, or was."""
        # A path that leaves the project starts at the root: a worktree can lie anywhere.
        start = self._root if part.startswith("../") else worktree or self._root
        return Path(os.path.realpath(Path(start, part)))

    def file_at(self, path: str, worktree: str | Path | None = None) -> Path:
        """Return where a path of a snapshot is. A link at its end is not followed."""
        folder, slash, name = path.rpartition("/")
        return self.folder_of(folder + slash, worktree) / name

    def git(self, *arguments: str, stdin: str = "") -> str:
        """Return what git prints in our own folder, where it sees the objects of every part."""
        variables = {"GIT_DIR": str(self._git_dir)}
        return run_git(self._git_dir, *arguments, stdin=stdin, variables=variables)

    def checkout(self, folder: Path) -> Checkout:
        """Return the repository in the folder, whose objects we can read from then on."""
        if not (self._git_dir / "HEAD").exists():
            self._create_git_dir()
        checkout: Checkout
        if top := self._top_above(folder):
            checkout = FolderCheckout(top, folder, self._git_dir)
        else:
            checkout = Checkout(folder, self._git_dir)
        if checkout.objects:
            self._borrow_objects(checkout.objects)
        return checkout

    def _top_parts(self, worktree: str | Path | None) -> list[tuple[str, Path]]:
        """The name and the folder of the project, and of each related repository that is there."""
        top = Path(os.path.realpath(worktree or self._root))
        if not top.is_dir():
            raise AgentteamError("is not a folder", path=str(top))
        parts = [(".", top)]
        for name in self._related_repos:
            folder = self.folder_of(name, top)
            if folder.is_dir():
                parts.append((name, folder))
        return parts

    def _top_above(self, folder: Path) -> Path | None:
        """The top of the repository, if the team's own folder is a part of it that git sees."""
        top = git_top(folder)
        is_below_top = top is not None and top != folder
        if folder != self._root or not is_below_top:
            return None
        # In an ignored folder, git would see no change at all.
        is_ignored = run_git(folder, "check-ignore", "--no-index", ".", accept=(0, 1))
        return None if is_ignored else top

    def _create_git_dir(self) -> None:
        """Make a bare repository by hand: two `git init` at once would fail on each other."""
        for name in ("objects/info", "refs"):
            (self._git_dir / name).mkdir(parents=True, exist_ok=True)
        config = "[core]\nrepositoryformatversion = 0\n"
        if is_in_repository(self._root):
            object_format = run_git(self._root, "rev-parse", "--show-object-format").strip()
            if object_format != "sha1":
                config = "[core]\nrepositoryformatversion = 1\n"
                config += f"[extensions]\nobjectformat = {object_format}\n"
        self._replace("config", config)
        self._replace("HEAD", "ref: refs/heads/main\n")

    def _borrow_objects(self, objects: Path) -> None:
        """List a repository's objects as an alternate, so that we store only what it lacks."""
        name = "objects/info/alternates"
        file = self._git_dir / name
        listed = os.fsdecode(file.read_bytes()).splitlines() if file.exists() else []
        # A folder is gone when the project has moved, and git would complain of it on each call.
        wanted = [line for line in listed if os.path.isdir(line)]
        if str(objects) not in wanted:
            wanted.append(str(objects))
        if wanted != listed:
            self._replace(name, "\n".join(wanted) + "\n")

    def _replace(self, name: str, text: str) -> None:
        path = self._store.path_to_write(f"{layout.SNAPSHOTS}/{name}")
        staged = Path(f"{path}.{os.urandom(4).hex()}")
        staged.write_bytes(os.fsencode(text))
        staged.replace(path)

    def _add_with_submodules(
        self, trees: dict[str, str], name: str, folder: Path, tree: str
    ) -> None:
        """Add a part, and each of its checked-out submodules at the commit that it records."""
        trees[name] = tree
        for line in self.git("ls-tree", "-r", "-d", "-z", tree).split("\0"):
            details, _, path = line.partition("\t")
            if details.startswith(SUBMODULE_MODE) and is_repository(folder / path):
                inner_tree = self.checkout(folder / path).tree_of(details.split()[2])
                self._add_with_submodules(
                    trees, path_from_root(name, path), folder / path, inner_tree
                )

    def _with_entries(self, tree: str, entries: str) -> str:
        """The id of the tree with these entries, which are input for `update-index`."""
        index = self._git_dir / f"index-{os.urandom(4).hex()}"
        variables = {"GIT_DIR": str(self._git_dir), "GIT_INDEX_FILE": str(index)}
        git = partial(run_git, self._git_dir, variables=variables)
        try:
            git("read-tree", tree)
            git("update-index", "-z", "--index-info", stdin=entries)
            return git("write-tree").strip()
        finally:
            index.unlink(missing_ok=True)

    def _write_parts(self, trees: dict[str, str]) -> str:
        """The id of the snapshot that has these parts."""
        listing = ""
        for folder, tree in trees.items():
            name = _PART_PREFIX + quote(folder, safe="", errors="surrogateescape")
            listing += f"040000 tree {tree}\t{name}\n"
        return self.git("mktree", stdin=listing).strip()


def path_from_root(folder: str, path: str) -> str:
    """Return the path from the root, of a path inside the part at `folder`."""
    return path if folder == "." else f"{folder}/{path}"
