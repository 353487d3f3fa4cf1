"""What each file held when a run began, for the files that may have changed since."""

import hashlib
import io
import re
import shlex
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from agentteam.errors import AgentteamError
from agentteam.runtime.checkout import LEFTOVERS, SUBMODULE_MODE, FolderCheckout
from agentteam.runtime.runs.run import Run
from agentteam.runtime.runs.uncommitted import Uncommitted
from agentteam.runtime.snapshots import Snapshots, path_from_root
from agentteam.text import code
from agentteam.undo import files
from agentteam.undo.files import Content

_IGNORE_FILE = ".gitignore"
_EXECUTABLE = 0o111
# What Git LFS commits in place of a file.
_LFS_POINTER = re.compile(rb"version https://\S+\n(?:.*\n)*?oid sha256:([0-9a-f]{64})\n")


@dataclass
class Originals:
    contents: dict[Path, Content | None] = field(default_factory=dict)
    """None stands for a file that was not there."""
    left: dict[Path, str] = field(default_factory=dict)
    """What cannot be put back, with the reason."""


def originals_of(run: Run, kept: Uncommitted, snapshots: Snapshots, now: str) -> Originals:
    """Return what the files of each repository held. `now` is the snapshot of the present ones."""
    originals = Originals()
    uncommitted = _contents_of(kept, snapshots)
    old_trees = snapshots.parts(run.start_tree)
    new_trees = snapshots.parts(now)
    for name in old_trees.keys() & new_trees.keys():
        folder = snapshots.folder_of(name, run.folder)
        with tempfile.TemporaryDirectory(prefix="agentteam-undo-") as scratch:
            part = _Part(snapshots, name, folder, Path(scratch).resolve(), originals)
            part.add_originals(old_trees[name], new_trees[name], uncommitted)

    # A repository holds commits and ignored files, which no snapshot has.
    for name in new_trees.keys() - old_trees.keys():
        folder = snapshots.folder_of(name, run.folder)
        originals.left[folder] = "it is a repository that has been added since"
    for name in old_trees.keys() - new_trees.keys():
        folder = snapshots.folder_of(name, run.folder)
        originals.left[folder] = "it was a repository: check it out again, then repeat the undo"
        for file, content in list(originals.contents.items()):
            if content is None and folder in file.parents:
                del originals.contents[file]
    return originals


def _contents_of(kept: Uncommitted, snapshots: Snapshots) -> dict[str, Content]:
    """Return the files that were uncommitted, by their path from the root."""
    names = "".join(f"{blob}\n" for blob in kept.blobs.values())
    printed = snapshots.git("cat-file", "--batch=%(objectsize)", stdin=names)
    # Each is a line with its size, then its bytes, then a line break.
    stream = io.BytesIO(printed.encode(errors="surrogateescape"))
    contents = {}
    for path in kept.blobs:
        size = stream.readline().strip()
        if not size.isdigit():
            raise AgentteamError(f"git no longer has what {path} held")
        contents[path] = Content(stream.read(int(size)), kept.permissions[path])
        stream.readline()
    return contents


class _Part:
    """One repository. git checks its old files out into a scratch folder, with filters off."""

    def __init__(
        self, snapshots: Snapshots, name: str, folder: Path, scratch: Path, originals: Originals
    ) -> None:
        self._snapshots = snapshots
        self._name = name
        self._folder = folder
        self._checkout = snapshots.checkout(folder)
        self._index = scratch / "index"
        self._scratch = scratch / "files"
        self._scratch.mkdir()
        self._originals = originals

    def add_originals(self, old_tree: str, new_tree: str, uncommitted: dict[str, Content]) -> None:
        old = self._entries(old_tree)
        new = self._entries(new_tree)
        self._git("read-tree", old_tree)

        from_snapshot = []
        for path in old:
            # One that was uncommitted may differ in what git does not store, so it is compared.
            if content := uncommitted.get(path_from_root(self._name, path)):
                self._add(path, content)
            elif old[path] != new.get(path):
                from_snapshot.append(path)
        self._add_from_snapshot(from_snapshot, old)
        for path in self._created_since(old, new):
            self._add(path, None)

    def _add_from_snapshot(self, paths: list[str], old: dict[str, str]) -> None:
        self._check_out(paths)
        filters = self._filters_of(paths)
        sizes = self._checkout.sizes_when_staged()
        for path in paths:
            content = files.read(files.file_in(self._scratch, path))
            assert content is not None
            blob = old[path].split()[-1]
            if content.is_link:
                self._add(path, content)
                continue
            if self._checkout.has_filter(filters[path]):
                data = self._unfiltered(content.data, filters[path])
                if data is None:
                    self._leave_filtered(path, filters[path], blob)
                    continue
            else:
                data = _with_line_endings_for(content.data, sizes.get((path, blob)))
            self._add(path, self._with_present_permissions(path, content._replace(data=data)))

    def _unfiltered(self, stored: bytes, filter_name: str) -> bytes | None:
        """Return a filtered file's real content, if it can be had without running the filter."""
        if filter_name != "lfs":
            return None
        pointer = _LFS_POINTER.match(stored)
        if not pointer:
            return stored
        digest = pointer[1].decode()
        if not self._checkout.objects:
            return None
        file = self._checkout.objects.parent / "lfs/objects" / digest[:2] / digest[2:4] / digest
        data = file.read_bytes() if file.is_file() else b""
        return data if hashlib.sha256(data).hexdigest() == digest else None

    def _leave_filtered(self, path: str, filter_name: str, blob: str) -> None:
        name = shlex.quote(path)
        command = code(f"git cat-file --filters --path={name} {blob} > {name}")
        self._originals.left[self._folder / path] = (
            f"it needs the filter '{filter_name}', which agentteam does not run. "
            f"To overwrite it, run {command} at the top of its repository"
        )

    def _with_present_permissions(self, path: str, content: Content) -> Content:
        """Return the content with the file's present permissions, if git would see no change.

        git records only whether a file is executable, so the other permissions stay.
        """
        present = files.read(self._folder / path)
        if present is None or present.is_link:
            return content
        if bool(present.permissions & _EXECUTABLE) != bool(content.permissions & _EXECUTABLE):
            return content
        return content._replace(permissions=present.permissions)

    def _created_since(self, old: dict[str, str], new: dict[str, str]) -> set[str]:
        """Return the new files that git would not have ignored when the run began.

        The rules of that time decide. A `.env` that the run took out of `.gitignore` is not new.
        """
        candidates = new.keys() - old.keys()
        old_rules = _ignore_files(old)
        # A folder's snapshot lacks the rules above it, and what they hide would seem new.
        if old_rules != _ignore_files(new) and not isinstance(self._checkout, FolderCheckout):
            options = [f"--exclude={pattern}" for pattern in LEFTOVERS]
            listing = self._checkout.git_in(
                self._folder, self._index, "ls-files", "-z", "--others", *options
            )
            # git lists a repository as `name/`.
            candidates |= {path for path in listing.split("\0")[:-1] if not path.endswith("/")}
        if not candidates:
            return set()

        # A folder of its own, where no old file or link stands in the place of a new folder.
        self._scratch = self._scratch.with_name("rules")
        self._scratch.mkdir()
        self._check_out(list(old_rules))
        for path in candidates - new.keys():
            # No snapshot has a `.gitignore` that ignores itself, as a virtual environment's does.
            if Path(path).name == _IGNORE_FILE and (rules := files.read(self._folder / path)):
                files.write(self._scratch / path, rules)
        top_rules = files.read(self._scratch / _IGNORE_FILE) or Content(b"")
        leftovers = "".join(f"\n{pattern}" for pattern in LEFTOVERS).encode()
        files.write(self._scratch / _IGNORE_FILE, Content(top_rules.data + leftovers, 0o600))

        # Without `./`, git would take a leading colon for an option of the path.
        names = [f"./{path}" for path in candidates]
        ignored = self._git("check-ignore", "--no-index", "-z", "--stdin", paths=names)
        return candidates - {name.removeprefix("./") for name in ignored.split("\0")}

    def _entries(self, tree: str) -> dict[str, str]:
        """Return `MODE TYPE ID` for each file and link of a tree."""
        entries = {}
        for line in self._snapshots.git("ls-tree", "-r", "-z", tree).split("\0")[:-1]:
            details, _, path = line.partition("\t")
            if not details.startswith(SUBMODULE_MODE):
                entries[path] = details
        return entries

    def _filters_of(self, paths: list[str]) -> dict[str, str]:
        # Three fields for each: its path, the attribute and the value.
        fields = self._git("check-attr", "--cached", "-z", "--stdin", "filter", paths=paths)
        values = fields.split("\0")[2::3]
        return dict(zip(paths, values, strict=True))

    def _check_out(self, paths: list[str]) -> None:
        self._git("checkout-index", "--force", "-z", "--stdin", paths=paths)
        for path in paths:
            if files.read(files.file_in(self._scratch, path)) is None:
                raise AgentteamError(f"git no longer has what {path} held")

    def _add(self, path: str, content: Content | None) -> None:
        self._originals.contents[files.file_in(self._folder, path)] = content

    def _git(self, *arguments: str, paths: Sequence[str] = ()) -> str:
        stdin = "".join(f"{path}\0" for path in paths)
        return self._checkout.git_in(self._scratch, self._index, *arguments, stdin=stdin)


def _with_line_endings_for(data: bytes, size: int | None) -> bytes:
    """Return the data with the line endings that give it the size that the file had on disk.

    Under `core.autocrlf`, git takes either kind for unchanged, and would check out only one.
    """
    if size is None or size == len(data):
        return data
    with_lf = data.replace(b"\r\n", b"\n")
    for converted in (with_lf, with_lf.replace(b"\n", b"\r\n")):
        if len(converted) == size:
            return converted
    return data


def _ignore_files(entries: dict[str, str]) -> dict[str, str]:
    found = {}
    for path, entry in entries.items():
        if path.rpartition("/")[2] == _IGNORE_FILE:
            found[path] = entry
    return found
