"""Which committed files are generated, by their header or by what another file says of them."""

import heapq
import re
from collections.abc import Iterator
from typing import NamedTuple

from agentteam.commands.model import Generator
from agentteam.generated_header import generated_header
from agentteam.probing.extras.calls import project_tasks
from agentteam.probing.generated.generators import configs_of, generator_named_in, path_after
from agentteam.probing.generated.guides import paths_not_to_edit
from agentteam.probing.generated.outputs import paths_overwritten
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.file_kinds import is_lock_file
from agentteam.probing.projects.folders import depth, files_in, name_of, purpose_of
from agentteam.probing.testing.files import spread
from agentteam.repo.index import compile_pattern
from agentteam.repo.repo import Repo, folder_of, join, per_repo

ATTRIBUTES = ".gitattributes"

_MAX_LIKELY_FILES = 400
_MAX_LIKELY_IN_A_FOLDER = 6
_MAX_OTHER_FILES = 300
_MAX_NEIGHBOURS = 300
_MAX_DECLARED = 200
_BEHIND_THE_CODE = 3  # Docs and tooling are read as if they lay so much deeper.

# These are read first, since there may be too many files to read all.
_LIKELY_NAMES = (
    *("*gen.*", "gen_*", "*generated*", "gen/", "*.pb.*", "*_pb*", "*.g.*", "*.sql.*", "*mock*"),
    *("*.freezed.*", "*_templ.go", "*_string.go", "schema.*", "swagger/", "*bindings*"),
)
# Binary files, and templates and snapshots, whose header speaks of another file. Lock files too,
# and Flutter's list of plugins, which everybody knows to leave alone.
_NOT_READ = re.compile(
    r"(?i)\.(png|jpe?g|gif|webp|ico|svg|pdf|woff2?|ttf|zip|gz|jar|mp4|j2|jinja|in|snap|lock|json"
    r"|mustache|hbs|ejs|erb|golden)$|\bte?m?pl(ate)?\b|generated_?plugin"
)
# A line of .gitattributes: its pattern, the sign that unsets the attribute, and its value.
_ATTRIBUTE_LINE = re.compile(r"(?m)^(\S+)[ \t].*?([-!]?)linguist-generated(=\w+)?")


class GeneratedFile(NamedTuple):
    path: str
    header: str = ""
    """Empty if only another file says that it is generated."""
    generator: Generator | None = None
    declared_in: str = ""
    """That other file: .gitattributes, a guide, a task file or the generator's config."""


@per_repo
def generated_files(repo: Repo) -> list[GeneratedFile]:
    """Return the generated files among those that are worth reading, sorted."""
    paths = {*spread(sorted(_declared(repo)), _MAX_DECLARED), *_likely(repo), *_outermost(repo)}
    found = [path for path in sorted(paths) if generated_file(repo, path)]
    # What a generator writes lies together, whatever its names are.
    neighbours: list[str] = []
    for folder in sorted({folder_of(path) for path in found}, key=lambda one: (depth(one), one)):
        if len(neighbours) < _MAX_NEIGHBOURS:
            neighbours += spread(files_in(repo, folder), _MAX_NEIGHBOURS // 5)
    files = []
    for path in sorted({*found, *neighbours}):
        if file := generated_file(repo, path):
            files.append(file)
    return files


@per_repo
def generated_file(repo: Repo, path: str) -> GeneratedFile | None:
    """Return what says that a file is generated, or None if nothing does."""
    header = ""
    if not _NOT_READ.search(path):
        header = generated_header(repo.skim(path))
    declared = _declared(repo).get(path)
    if not (header or declared) or path.endswith(".lock"):
        return None
    if repo.is_untracked(path) or is_lock_file(repo, path):
        return None
    if not header:
        return declared
    generator = generator_named_in(repo, header)
    if declared and not generator:
        generator = declared.generator
    return GeneratedFile(path, header, generator)


def _likely(repo: Repo) -> list[str]:
    """Return a few files of each folder whose names suggest a generator, the outermost first."""
    by_folder: dict[str, list[str]] = {}
    for path in repo.find(*_LIKELY_NAMES):
        if not _NOT_READ.search(path):
            by_folder.setdefault(folder_of(path), []).append(path)
    likely: list[str] = []
    for paths in by_folder.values():
        likely += spread(paths, _MAX_LIKELY_IN_A_FOLDER)
    return likely[:_MAX_LIKELY_FILES]


def _outermost(repo: Repo) -> Iterator[str]:
    """Yield the outermost files outside the tests. One large folder cannot crowd the others out."""
    ranked = []
    seen_in_folder: dict[str, int] = {}
    for path in spread(repo.files, 40 * _MAX_OTHER_FILES):
        folder = folder_of(path)
        if purpose_of(folder) == "tests" or name_of(path).startswith("."):
            continue
        place_in_folder = seen_in_folder.get(folder, 0)
        seen_in_folder[folder] = place_in_folder + 1
        rank = place_in_folder.bit_length() + depth(folder)
        if purpose_of(folder) != "code" or path.endswith(".md"):
            rank += _BEHIND_THE_CODE
        ranked.append((rank, path))
    for _, path in heapq.nsmallest(_MAX_OTHER_FILES, ranked):
        yield path


@per_repo
def _declared(repo: Repo) -> dict[str, GeneratedFile]:
    """Return the files that another file calls generated, by path."""
    declared = {}
    for named, guide in paths_not_to_edit(repo):
        for path in [named] if repo.is_file(named) else repo.under(named):
            declared[path] = GeneratedFile(path, declared_in=guide)
    for task in project_tasks(repo):
        for path in filter(repo.is_file, paths_overwritten(task)):
            declared[path] = GeneratedFile(path, declared_in=task.evidence.path)
    for path in _marked_by_attributes(repo):
        declared.setdefault(path, GeneratedFile(path, declared_in=ATTRIBUTES))
    for generator in catalogue_of(repo).generators:
        if not generator.outputs and not generator.output_after:
            continue
        for config in configs_of(repo, generator):
            for path in _outputs(repo, generator, config):
                declared[path] = GeneratedFile(path, generator=generator, declared_in=config)
    return declared


def _outputs(repo: Repo, generator: Generator, config: str) -> Iterator[str]:
    folder = folder_of(config)
    if generator.output_after:
        written = path_after(repo, config, generator.output_after)
        if written and written != folder:
            yield from repo.under(written)
    for pattern in generator.outputs:
        if pattern.startswith("/"):
            path = join(folder, pattern.strip("/"))
            yield from [path] if repo.is_file(path) else repo.under(path)
            continue
        for path in repo.find(pattern, match_case=True):
            if folder == "." or path.startswith(f"{folder}/"):
                yield path


def _marked_by_attributes(repo: Repo) -> set[str]:
    marked: set[str] = set()
    for pattern, sign, value in _ATTRIBUTE_LINE.findall(repo.text(ATTRIBUTES)):
        try:
            compile_pattern(pattern)
        except ValueError:
            continue
        files = repo.find(pattern, match_case=True)
        if sign or value == "=false":
            marked.difference_update(files)
        else:
            marked.update(files)
    return marked
