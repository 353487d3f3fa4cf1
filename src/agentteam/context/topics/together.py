"""Files that history shows changing together, where an agent would not guess it."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import permutations
from posixpath import splitext

from agentteam.context.line import DraftLine, few_spans
from agentteam.probing.projects.file_kinds import code_files, is_document, is_manifest, is_test
from agentteam.probing.projects.folders import name_of
from agentteam.repo.repo import Repo, folder_of
from agentteam.text import code

TOGETHER_OPENING = "A change to "
# A file follows another if it was in this many of the other's changes, and in this share of them.
_MIN_CHANGES = 5
_MIN_SHARE = 0.8
# That share must be this many times its usual one, or a busy file would follow everything.
_MIN_TIMES_USUAL_SHARE = 1.5
# The two follow each other if those changes are also this share of the follower's.
_MIN_MUTUAL_SHARE = 0.6
_MAX_FOLLOWERS = 3
_MAX_LINES = 3
# These change together when a version or an address is changed everywhere.
_AUTOMATION = (".github/", ".circleci/", ".travis", "gradle/wrapper/", ".mvn/")
# These follow another file because a tool or a translator makes them from it, though no header
# says so. "Usually also changes" would have an agent edit them by hand.
_MADE_BY_A_TOOL = re.compile(
    r"""(?: ^|[/._-] )
        (?: (auto)?gen(erated)? | swagger | openapi | snap(shots?)? | golden | baselines? | bundle
          | verified | approved | completions? | lock )
        (?= [/._-]|$ )
      | schema[\w.-]*\.json$ | (^|/)schemas?/.*\.json$ | (^|/)(schema\.rb|structure\.sql)$
      | \.(api|api\.md|d\.ts|pyi|[1-8])$""",
    re.IGNORECASE | re.VERBOSE,
)
# The comment that opens a generated part of a document, as terraform-docs or cog writes it.
_GENERATED_PART = re.compile(r"(?i)<!--.{0,80}(generated|tf_docs|terraform docs|\[\[\[cog)")
_LANGUAGE = "ar|cn|de|es|fa|fr|he|hu|it|ja|jp|ko|kr|nl|pl|pt|ru|sv|tr|tw|uk|vi|zh"
_TRANSLATED = re.compile(
    rf"""(^|/) (i18n|l10n|locales?|langs?|translations?|[\w-]+\.lproj|values-\w\w[\w-]*) /
      | \.(po|pot|mo|xlf|xliff|arb|ftl|resx|xcstrings)$
      | (^|/) ({_LANGUAGE})([_-][a-z]{{2,4}})? /.*\.(mdx?|rst|json)$   # docs/ja/intro.md
      | (^|[/._-]) ({_LANGUAGE})([_-][a-z]{{2,4}})? \.(mdx?|rst|json|ya?ml|properties)$""",
    re.IGNORECASE | re.VERBOSE,
)


def together_lines(
    repo: Repo, whole_changes: Sequence[frozenset[str]], left_out: Collection[str]
) -> list[DraftLine]:
    """Return a line for each of the strongest habits. No file is in two of them."""
    changes = []
    for files in whole_changes:
        candidates = files.difference(left_out)
        changes.append({path for path in candidates if _may_pair(repo, path)})
    mentioned: set[str] = set()
    lines = []
    for path, followers in _followers(repo, changes).items():
        if mentioned.isdisjoint([path, *followers]):
            mentioned.update([path, *followers])
            its_changes = [files for files in changes if path in files]
            lines.append(_line(path, followers[:_MAX_FOLLOWERS], its_changes))
    return lines[:_MAX_LINES]


def _followers(repo: Repo, changes: Sequence[set[str]]) -> dict[str, list[str]]:
    """Return the files that usually change when a file does, the most frequent first."""
    changes_to = Counter[str]()
    changes_to_both = Counter[tuple[str, str]]()
    for files in changes:
        changes_to.update(files)
        changes_to_both.update(permutations(files, 2))

    def strongest_first(pair: tuple[str, str]) -> tuple[int, int, tuple[str, str]]:
        return -changes_to_both[pair], changes_to[pair[0]], pair

    followers: dict[str, list[str]] = {}
    for path, other in sorted(changes_to_both, key=strongest_first):
        count = changes_to_both[path, other]
        share = count / changes_to[path]
        changes_without_path = max(len(changes) - changes_to[path], 1)
        usual_share = (changes_to[other] - count) / changes_without_path
        if count < _MIN_CHANGES or share < _MIN_SHARE:
            continue
        if share < _MIN_TIMES_USUAL_SHARE * usual_share:
            continue
        is_mutual = count >= _MIN_MUTUAL_SHARE * changes_to[other]
        if _is_worth_telling(repo, path, other, is_mutual=is_mutual):
            followers.setdefault(path, []).append(other)
    return followers


def _may_pair(repo: Repo, path: str) -> bool:
    """Return whether a line may name the file: people edit it by hand, and it is no test."""
    if _MADE_BY_A_TOOL.search(path) or _TRANSLATED.search(path):
        return False
    is_built = (
        "dist" in path.split("/")
        or path.endswith((".map", ".min.js", ".min.css"))
        or repo.is_file(f"{path}.map")
    )
    return not (is_test(repo, path) or path.startswith(_AUTOMATION) or is_built)


def _is_worth_telling(repo: Repo, path: str, other: str, *, is_mutual: bool) -> bool:
    """Return whether an agent would not guess that `other` follows `path`."""
    stem, suffix = splitext(path)
    other_stem, other_suffix = splitext(other)
    is_code = path in code_files(repo)
    other_is_code = other in code_files(repo)
    if is_document(other) and _GENERATED_PART.search(repo.skim(other)):
        return False
    # A header and its source, or a component and its styles.
    if stem == other_stem and (is_code or other_is_code):
        return False
    if is_manifest(repo, other) and (is_code or name_of(path) == name_of(other)):
        return False
    # Docs and build files follow the code, and not the other way round.
    if other_is_code and not is_code:
        return is_mutual and not is_document(path)
    if is_document(path) and folder_of(path) == folder_of(other):
        return is_mutual
    # In one language, a pair that holds only one way is a module and the hub that uses it.
    if is_code and other_suffix in (suffix, ".h", ".hpp"):
        return is_mutual
    return True


def _line(path: str, followers: list[str], its_changes: Sequence[set[str]]) -> DraftLine:
    """Return the line about a file, with as many of its followers as change all at once."""
    count = sum(files.issuperset(followers) for files in its_changes)
    # Each follows often enough, but the line claims that all do at once.
    if count < _MIN_SHARE * len(its_changes) and len(followers) > 1:
        return _line(path, followers[:-1], its_changes)
    evidence = f"{count} of its last {len(its_changes)} changes"
    return DraftLine(
        f"{TOGETHER_OPENING}{code(path)} usually also changes {few_spans(followers)} ({evidence})"
    )
