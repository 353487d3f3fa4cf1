"""`Repo`: the only way in to a probed repository. It runs none of its code and uses no network."""

import posixpath
from collections.abc import Callable, Sequence
from functools import cache, cached_property, wraps
from pathlib import Path
from typing import Any, TypeVar

from agentteam import layout
from agentteam.errors import AgentteamError
from agentteam.repo.drafted import Drafted, read_drafted
from agentteam.repo.index import Index
from agentteam.repo.listing import Listing, list_by_walking, list_with_git
from agentteam.repo.noise import is_ours, noise_in
from agentteam.repo.parsers import parse_json, parse_jsonc, parse_toml
from agentteam.repo.reading import read_inside
from agentteam.repo.yaml_reader import parse_yaml

T = TypeVar("T")


class Repo:
    """Paths are strings from the root, with forward slashes; the root itself is `.`.

    A missing file reads as empty. A broken one does too, and leaves a warning that names it.
    """

    def __init__(
        self, root: Path, library_tools: Sequence[dict[str, Any]] = (), *, below_top: bool = False
    ) -> None:
        """`below_top` says that `root` is a folder inside a git repository."""
        self.root = root.resolve()
        # What its libraries add to the catalogue of tools, the lowest library first.
        self.library_tools = library_tools
        self.in_git = below_top or layout.is_work_tree(self.root)
        self.warnings: list[str] = []
        # The files that were asked for and could not be read or parsed.
        self.unreadable: dict[str, AgentteamError] = {}
        # Set this before probing to ignore the choices stored with the team, as `--afresh` does.
        self.chooses_afresh = False
        self._derived: dict[object, Any] = {}
        self._noise_in = cache(noise_in)

    @cached_property
    def _listing(self) -> Listing:
        if self.in_git:
            try:
                return list_with_git(self.root)
            except AgentteamError as error:
                self.warn(f"{error}; the folder was walked instead, following .gitignore")
        return list_by_walking(self.root, self.warn)

    @cached_property
    def _index(self) -> Index:
        # A rules file that `context` made does not count until a person has added to it.
        only_drafted = set()
        if self._drafted.created:
            only_drafted = {path for path in self._drafted.files if self.skim(path).isspace()}
        own_files = []
        for path in self._listing.files:
            # All that we write starts with a dot, and that test saves a look at the disk.
            is_generated = path[0] == "." and self._is_generated(path)
            if not is_generated and path not in only_drafted:
                own_files.append(path)
        return Index(own_files)

    @cached_property
    def _drafted(self) -> Drafted:
        return self._or_warning(lambda: read_drafted(self.root)) or Drafted()

    def _authored(self, path: str) -> str:
        """The file's text without the lines that `context` drafted."""
        text = read_inside(self.root, path, errors="replace")
        if path in self._drafted.files:
            return self._drafted.blanked(text)
        return text

    def _is_generated(self, path: str) -> bool:
        """Whether agentteam wrote the file."""
        return is_ours(path) or (self.root / layout.base_of(path)).is_file()

    @cached_property
    def files(self) -> Sequence[str]:
        """The project's own files, sorted: no vendored code, fixtures or examples."""
        noisy = {folder for folder in self._index.folders if self._noise_in(folder)}
        if not noisy:
            return self._index.files
        return [path for path in self._index.files if path.rpartition("/")[0] not in noisy]

    def find(self, *patterns: str, match_case: bool = False) -> list[str]:
        """The files that match any gitignore-style pattern, shallowest first.

        Vendored code, fixtures and examples are left out, unless the pattern names their folder.
        """
        found = set()
        for pattern in patterns:
            found.update(self._match(pattern, match_case))
        return sorted(found, key=lambda path: (path.count("/"), path))

    def _match(self, pattern: str, match_case: bool) -> list[str]:
        def matching() -> list[str]:
            named_folders = set(pattern.lower().split("/"))
            kept = []
            for path in self._index.match(pattern, match_case=match_case):
                noise_folders = self._noise_in(path.rpartition("/")[0])
                if noise_folders.issubset(named_folders):
                    kept.append(path)
            return kept

        return self._once(("match", pattern, match_case), matching)

    def under(self, folder: str) -> Sequence[str]:
        """Every file below a folder, noise included."""
        if folder == ".":
            return self._index.files
        return self._index.under(folder)

    def locate(self, folder: str, *names: str) -> str | None:
        """The path of the first of `names` that is a file or folder there, in any letter case."""
        for name in names:
            wanted = join(folder, name)
            if self.exists(wanted):
                return wanted
            spellings = self._spellings(posixpath.basename(wanted).lower())
            if wanted.lower() in spellings:
                return spellings[wanted.lower()]
        return None

    def _spellings(self, name: str) -> dict[str, str]:
        """The paths that end in this name, by their lower-case form."""

        def by_lower_case() -> dict[str, str]:
            return {path.lower(): path for path in sorted(self._index.named(name))}

        return self._once(("named", name), by_lower_case)

    def exists(self, path: str) -> bool:
        return self.is_file(path) or self.is_folder(path)

    def is_file(self, path: str) -> bool:
        return path in self._file_set

    @cached_property
    def _file_set(self) -> frozenset[str]:
        return frozenset(self._index.files)

    def is_folder(self, path: str) -> bool:
        return path == "." or path in self._index.folders

    def is_noise(self, file: str) -> bool:
        return bool(self._noise_in(file.rpartition("/")[0]))

    def is_untracked(self, file: str) -> bool:
        return file in self._listing.untracked

    def text(self, path: str) -> str:
        """The file's text, with LF line endings and no BOM. Drafted lines read as empty."""
        return self._read(path) or ""

    def skim(self, path: str) -> str:
        """Like `text`, for sampling many files: it keeps nothing, and warns of nothing."""
        try:
            return self._authored(path)
        except AgentteamError:
            return ""

    def json(self, path: str) -> Any:
        return self._parsed(parse_json, path)

    def jsonc(self, path: str) -> Any:
        return self._parsed(parse_jsonc, path)

    def toml(self, path: str) -> Any:
        return self._parsed(parse_toml, path)

    def yaml(self, path: str) -> Any:
        """Every scalar is a string, and each mapping is a `YamlMap` that knows its lines."""
        return self._parsed(parse_yaml, path)

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def _read(self, path: str) -> str | None:
        if not self.is_file(path):
            return None
        return self._once(("text", path), lambda: self._or_warning(lambda: self._authored(path)))

    def _parsed(self, parse: Callable[[str, str], Any], path: str) -> Any:
        text = self._read(path)
        if text is None:
            return None
        return self._once((parse, path), lambda: self._or_warning(lambda: parse(text, path)))

    def _or_warning(self, attempt: Callable[[], T]) -> T | None:
        """What `attempt` gives, or None and a warning if it raises our error."""
        try:
            return attempt()
        except AgentteamError as error:
            self.warn(str(error))
            if error.path:
                self.unreadable[error.path] = error
            return None

    def _once(self, key: object, compute: Callable[[], T]) -> T:
        """What `compute` gives. It is called only the first time that `key` is asked for."""
        if key not in self._derived:
            self._derived[key] = compute()
        result: T = self._derived[key]
        return result


def per_repo(derive: Callable[..., T]) -> Callable[..., T]:
    """Cache a function of a `Repo` and hashable arguments, for as long as that `Repo` lives."""

    @wraps(derive)
    def cached(repo: Repo, *arguments: object) -> T:
        return repo._once((derive, *arguments), lambda: derive(repo, *arguments))

    return cached


def join(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path))


def folder_of(path: str) -> str:
    return path.rpartition("/")[0] or "."
