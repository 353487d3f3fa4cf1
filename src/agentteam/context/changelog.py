"""How a change gets into the changelog: as a fragment, or as an entry written along with it."""

from collections.abc import Iterator, Sequence

from agentteam.context.changes import product_code
from agentteam.context.line import Line, cited
from agentteam.probing.facts import Facts
from agentteam.repo.parsers import as_strings, dig
from agentteam.repo.repo import Repo, join
from agentteam.text import code

ENTRY_OPENING = "A change that users will notice gets an entry in "
# A folder of fragments, what its tool calls one, and the file that sets the tool up (if it needs one).
_FRAGMENTS = (
    (".changeset", "changeset", ".changeset/config.json"),
    (".changes/unreleased", "changie fragment", ".changie.yaml"),
    (".nx/version-plans", "version plan", ""),
    ("releasenotes/notes", "release note", ""),
    ("changelogs/fragments", "changelog fragment", ""),
    ("changelogs/unreleased", "changelog fragment", ""),
    ("changelog/unreleased", "changelog fragment", ""),
    ("changelog.d", "changelog fragment", ""),
    (".changelog", "changelog fragment", ""),
    ("newsfragments", "news fragment", ""),
    ("news.d", "news fragment", ""),
)
_MIN_ENTRIES = 5
_MIN_SHARE = 0.2


def changelog_lines(repo: Repo, facts: Facts, changes: Sequence[frozenset[str]]) -> Iterator[Line]:
    for folder, noun, evidence in _fragment_folders(repo):
        source = f" ({cited([evidence])})" if evidence else " (the folder is there for them)"
        yield Line(
            f"A change that users will notice gets a {noun} in {code(f'{folder}/')}{source}",
            about=folder,
        )
        return
    of_code = [files for files in changes if product_code(repo, files)]
    for path in facts.values("changelog"):
        count = sum(path in files for files in of_code)
        if count >= max(_MIN_ENTRIES, _MIN_SHARE * len(of_code)):
            yield Line(
                f"{ENTRY_OPENING}{code(path)} (as {count} of the last {len(of_code)} code changes did)",
                path,
            )


def _fragment_folders(repo: Repo) -> Iterator[tuple[str, str, str]]:
    for path in ("towncrier.toml", "pyproject.toml"):
        for folder in as_strings(dig(repo.toml(path), "tool", "towncrier", "directory")):
            yield join(".", folder), "towncrier fragment", path
    if dig(repo.jsonc("nx.json") if repo.is_file("nx.json") else None, "release", "versionPlans"):
        yield ".nx/version-plans", "version plan", "nx.json"
    for folder, noun, config in _FRAGMENTS:
        if repo.is_folder(folder) and (not config or repo.is_file(config)):
            yield folder, noun, config
