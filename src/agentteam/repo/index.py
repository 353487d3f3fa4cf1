"""Gitignore-style patterns over a listing. Names narrow the search, and pathspec decides."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

MAX_STARS = 5  # Each one multiplies the time that a near miss takes to rule out.

_WILDCARD = re.compile(r"[*?]")


def parse_pattern(pattern: str) -> GitIgnoreSpecPattern:
    """The parsed pattern. Raises ValueError if it is malformed, or could take too long."""
    if len(re.findall(r"\*+", pattern)) > MAX_STARS:
        raise ValueError(f"it has more than the limit of {MAX_STARS} wildcards")
    try:
        return GitIgnoreSpecPattern(pattern)
    except re.error as error:
        raise ValueError(str(error)) from None


@cache
def compile_pattern(pattern: str) -> re.Pattern[str]:
    """The pattern as a regular expression.

    Also raises ValueError for one that could select nothing: empty, a comment or a negation.
    """
    compiled = parse_pattern(pattern)
    if not compiled.include or compiled.regex is None:
        raise ValueError("it is empty, or starts with # or !")
    return compiled.regex


def paths_under(sorted_paths: Sequence[str], folder: str) -> Sequence[str]:
    """The paths below a folder that is not the root."""
    start = bisect_left(sorted_paths, f"{folder}/")
    end = bisect_left(sorted_paths, f"{folder}0")  # "0" follows "/" in code point order.
    return sorted_paths[start:end]


class _Names:
    """Paths by their lower-case last part."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.paths: dict[str, list[str]] = {}
        for path in paths:
            self.paths.setdefault(path.rpartition("/")[2].lower(), []).append(path)
        self.text = "/".join(self.paths)  # One search of this rules most wildcard patterns out.
        self.by_suffix: dict[str, list[str]] = defaultdict(list)
        for name in self.paths:
            self.by_suffix[name.rpartition(".")[2]].append(name)

    def candidates(self, glob: str) -> list[str]:
        """The paths whose name may fit one part of a pattern."""
        literals = _WILDCARD.split(glob)
        if len(literals) == 1:
            return self.paths.get(glob, [])
        _, dot, suffix = literals[-1].rpartition(".")
        longest = max(literals, key=len)
        names: Iterable[str]
        if dot:
            names = self.by_suffix.get(suffix, [])
        elif longest in self.text:
            names = self.paths
        else:
            return []
        found = []
        for name in names:
            if longest in name:
                found += self.paths[name]
        return found


class Index:
    def __init__(self, sorted_files: Sequence[str]) -> None:
        self.files = sorted_files
        self.folders: set[str] = set()
        for folder in {path.rpartition("/")[0] for path in sorted_files}:
            while folder and folder not in self.folders:
                self.folders.add(folder)
                folder = folder.rpartition("/")[0]
        self._file_names = _Names(sorted_files)
        self._folder_names = _Names(self.folders)

    def match(self, pattern: str, *, match_case: bool = False) -> list[str]:
        candidates = self._candidates(pattern.lower())
        if not candidates:
            return []
        if match_case:
            return list(filter(compile_pattern(pattern).search, candidates))
        matches = compile_pattern(pattern.lower()).search
        return [path for path in candidates if matches(path.lower())]

    def under(self, folder: str) -> Sequence[str]:
        return paths_under(self.files, folder)

    def named(self, name: str) -> list[str]:
        """The files and folders of that name, in any letter case."""
        return [
            *self._file_names.paths.get(name.lower(), []),
            *self._folder_names.paths.get(name.lower(), []),
        ]

    def _candidates(self, pattern: str) -> Sequence[str]:
        parts = [part for part in pattern.strip().split("/") if part.strip("*")]
        if not parts or "[" in pattern or "\\" in pattern:
            return self.files
        # Whatever a pattern matches has a file or folder that fits each of its parts.
        # The last part rules most out.
        found = set(self._file_names.candidates(parts[-1]))
        for folder in self._folder_names.candidates(parts[-1]):
            found.update(self.under(folder))
        return list(found)


def as_pattern(path: str) -> str:
    """The gitignore-style pattern that matches just this path from the root."""
    escaped = re.sub(r"([\\*?\[ ])", r"\\\1", path)
    return "/" + escaped.replace("\n", "?")
