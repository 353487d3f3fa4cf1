"""The facts about generated files: a few folders and patterns that name them, and no other file."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agentteam.commands.catalogue import fits
from agentteam.commands.model import Generator
from agentteam.probing.extras.samples import is_in_a_sample_or_suite
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.generated.files import (
    ATTRIBUTES,
    GeneratedFile,
    generated_file,
    generated_files,
)
from agentteam.probing.generated.regenerating import Regeneration, regeneration_of
from agentteam.probing.projects.copies import is_copied
from agentteam.probing.projects.folders import (
    depth,
    downwards,
    files_in,
    magnitude,
    name_of,
    purpose_of,
)
from agentteam.probing.projects.languages import language_of
from agentteam.probing.testing.files import spread
from agentteam.repo.repo import Repo, folder_of, per_repo

_MAX_FACTS = 30
_MAX_WITHOUT_COMMAND = 3
_MIN_FILES_FOR_PATTERN = 3
_MAX_FILES_NAMED = 2000  # By one folder or pattern, since the header of each is read.
_FILES_TRIED = 50  # Of those, for the command.
_MOST = 0.75

_GENERATED_FOLDER = re.compile(r"(?i)_*(gen|generated|autogen)_*")
_FOLDER_IN_MANY_PLACES = re.compile(r"(?i)\w*(gen|generated|mocks?|fakes|pb)_*")
_DOUBLE_SUFFIX = re.compile(r"[._][a-z][a-z\d]*\.\w+$")  # Such as `.pb.go` and `_pb2.py`.
_DATA_OR_ASSET = re.compile(
    r"\.(json|ya?ml|toml|txt|csv|xml|md|snap|svg|png|nix|po|pbxproj)$|\.min\."
)
_OTHER_PEOPLES = re.compile(r"(^|/)(deps|extern|externals?)/")
_TELLING_PREFIX = re.compile(r"zz_generated|mock_")


class _Named(NamedTuple):
    """A folder, pattern or path, with the generated files that it names."""

    name: str
    files: Sequence[str]
    example: GeneratedFile
    regeneration: Regeneration


@per_repo
def find_generated(repo: Repo) -> list[Fact]:
    """Return a fact for each name. Each command's largest comes first, so that all are told of."""
    named = sorted(_names(repo), key=lambda one: (-magnitude(len(one.files)), depth(one.name)))
    by_command: dict[Regeneration, list[_Named]] = {}
    unexplained = []
    for one in named:
        if one.regeneration.command:
            by_command.setdefault(one.regeneration, []).append(one)
        elif _is_worth_a_warning(repo, one):
            unexplained.append(one)
    unexplained.sort(key=lambda one: (not one.regeneration.source, not one.example.header))
    first = []
    later = []
    for of_command in by_command.values():
        first += of_command[:2]
        later += of_command[2:]
    ordered = [*first, *unexplained[:_MAX_WITHOUT_COMMAND], *later]
    return [_fact(one) for one in ordered[:_MAX_FACTS]]


def _is_worth_a_warning(repo: Repo, named: _Named) -> bool:
    """With no command to give, only what people are likely to open and edit is worth a line."""
    file = named.example
    # People also use the attribute only to fold a large file in a diff.
    if file.declared_in == ATTRIBUTES and _DATA_OR_ASSET.search(file.path):
        return False
    if not file.header and file.generator:
        return False  # Only a call of the generator would show that it writes the file.
    is_a_copy = is_copied(repo, folder_of(file.path)) or _OTHER_PEOPLES.search(file.path)
    if is_a_copy and not named.regeneration.source:
        return False  # It was generated elsewhere, and copied.
    is_boilerplate = name_of(file.path) == "README.md" and "/" in file.path
    return not is_boilerplate and purpose_of(folder_of(file.path)) in ("code", "docs")


def _fact(named: _Named) -> Fact:
    evidence = [Evidence(named.example.path)]
    if named.example.declared_in:
        evidence.insert(0, Evidence(named.example.declared_in))
    return Fact(
        "generated_files",
        named.name,
        tuple(evidence),
        dir=named.regeneration.dir,
        source=named.regeneration.source,
        command=named.regeneration.command,
        detail=named.regeneration.beside,
    )


def _names(repo: Repo) -> Iterator[_Named]:
    covered: set[str] = set()
    # Those with a command come first, so that their patterns take in the others of their kind.
    files = sorted(generated_files(repo), key=lambda file: not regeneration_of(repo, file).command)
    for file in files:
        if file.path in covered or is_in_a_sample_or_suite(repo, folder_of(file.path)):
            continue
        regeneration = regeneration_of(repo, file)
        best = _Named(file.path, [file.path], file, regeneration)
        for name, paths in _wider_names(repo, file):
            is_wider = len(paths) > len(best.files) and len(paths) >= _MIN_FILES_FOR_PATTERN
            if is_wider and _all_are_written_so(repo, name, regeneration, file.generator):
                best = _Named(name, paths, file, regeneration)
        covered.update(best.files)
        yield best


def _wider_names(repo: Repo, file: GeneratedFile) -> Iterator[tuple[str, Sequence[str]]]:
    """Yield each folder and pattern that would name a file, with all the files that it names."""
    folder, name = posixpath.split(file.path)
    names = [f"{above}/" for above in downwards(folder or ".")]
    if double_suffix := _DOUBLE_SUFFIX.search(name):
        names.append(f"*{double_suffix[0]}")
    suffix = posixpath.splitext(name)[1]
    if prefix := _TELLING_PREFIX.match(name):
        names.append(f"{prefix[0]}*{suffix}")
    if folder and suffix:
        names.append(f"{folder}/*{suffix}")
        if first_word := re.match(r"[A-Za-z]+[_-]", name):
            names.append(f"{folder}/{first_word[0]}*{suffix}")
    # As in `api/core.api` and `mocks/` of each module.
    if not file.header and re.fullmatch(r"\.\w+", suffix):
        names.append(f"*{suffix}")
    if _FOLDER_IN_MANY_PLACES.fullmatch(name_of(folder)):
        names.append(f"**/{name_of(folder)}/")
    for wider in names:
        yield wider, _files_named(repo, wider)


@per_repo
def _files_named(repo: Repo, name: str) -> Sequence[str]:
    folder, pattern = posixpath.split(name)
    if _TELLING_PREFIX.match(name):
        # People write such files by hand too, mostly among the fixtures that `find` leaves out.
        prefix = name.partition("*")[0]
        paths = [path for path in repo.under(".") if prefix in path and "vendor/" not in path]
        return [path for path in paths if fits(name_of(path), name)]
    if not folder or name.startswith("**/"):
        return repo.find(name, match_case=True)
    if not pattern:
        return repo.under(folder)
    return [path for path in files_in(repo, folder) if fits(name_of(path), pattern)]


@per_repo
def _all_are_written_so(
    repo: Repo, name: str, regeneration: Regeneration, generator: Generator | None
) -> bool:
    """Whether a name stands for no file that people write, and a sample has the same command."""
    paths = _files_named(repo, name)
    if len(paths) > _MAX_FILES_NAMED:
        return False
    # In a folder called `gen`, a few files in a format without comments are no counter-example.
    may_lack_header = 0
    if _GENERATED_FOLDER.fullmatch(name_of(name.rstrip("/"))):
        may_lack_header = int(len(paths) * (1 - _MOST))
    sample = set(spread(paths, _FILES_TRIED))
    for path in paths:
        file = generated_file(repo, path)
        if file is None:
            may_lack_header -= 1
            if may_lack_header < 0 or language_of(path):
                return False
        if file is None or path not in sample:
            continue
        other = regeneration_of(repo, file)
        is_of_same_tool = generator is not None and file.generator == generator
        if other != regeneration and (other.command or not is_of_same_tool):
            return False
    return True
