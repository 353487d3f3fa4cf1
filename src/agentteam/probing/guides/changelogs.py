"""Whether a file that is named like a changelog lists the changes, and is still kept."""

import re

from agentteam.probing.automation.uses import automation
from agentteam.probing.guides.contributing import guide_texts
from agentteam.probing.guides.standing import VERSION_HEADING
from agentteam.probing.projects.components import component_at
from agentteam.probing.projects.folders import name_of
from agentteam.repo.parsers import as_text, dig
from agentteam.repo.repo import Repo, folder_of

# A file as short as this, without a version, says that the changes are listed somewhere else.
_STUB_LENGTH = 1000
_POINTS_ELSEWHERE = re.compile(r"(?i)https?://|\]\(|\b(see|moved|include)\b|--8<--|\.\. [\w-]+::")
_UNRELEASED_OR_DATED = re.compile(r"(?im)^[#=* \[]{0,8}(unreleased|\d{4}-\d\d)")
_FENCED = re.compile(r"(?ms)^```.*?^```")
# The heading of the changes that no release has yet, such as `Unreleased` or `2.1.0 (pending)`.
_OPEN_SECTION = re.compile(
    r"(?im)^(?=.{1,120}$)(?![-*] )(\W*(next|main|master|upcoming|changes since|in development)\b"
    r"|.{0,30}(unreleased|not (yet )?released|\((next|pending|tbd|(in )?dev)|\d[.-]dev))"
)
_TOP = 3000  # Characters.
_MAJOR_AND_MINOR = re.compile(r"(\d{1,4})\.(\d{1,4})")


def is_changelog(repo: Repo, path: str) -> bool:
    """A file such as `history.md`, or any that lies deep, is one only if it lists versions."""
    text = repo.skim(path)
    owner = component_at(repo, folder_of(path))
    if owner and owner.purpose == "docs" and owner.ecosystem == "node":
        site_package = dig(repo.json(owner.manifest), "name")
        if text.startswith(f"# {site_package}\n"):
            return False
    # A page about changelogs shows versions in its samples.
    versions = len(VERSION_HEADING.findall(_FENCED.sub("", text)))
    if path.count("/") > 2:
        return versions >= 2
    # Among the pages of the docs, the name alone says too little.
    if versions or path.count("/") == 2 or not name_of(path).lower().startswith("change"):
        return versions > 0
    is_stub = len(text) < _STUB_LENGTH and _POINTS_ELSEWHERE.search(text)
    return not is_stub or bool(_UNRELEASED_OR_DATED.search(text))


def is_left_behind(repo: Repo, path: str) -> bool:
    """Whether the project is two minor versions past it. The next one may just be unreleased."""
    version = _MAJOR_AND_MINOR.match(_version_in(repo, folder_of(path)))
    if version is None:
        return False
    major, minor = map(int, version.groups())
    listed = []
    for listed_major, listed_minor in _MAJOR_AND_MINOR.findall(_headings(repo, path)):
        listed.append((int(listed_major), int(listed_minor)))
    if not listed:
        return False
    return minor >= 1 and max(listed) < (major, minor - 1)


def has_open_section(repo: Repo, path: str) -> bool:
    """Whether it has a place for changes that are not yet released."""
    return bool(_OPEN_SECTION.search(repo.skim(path)[:_TOP]))


def is_shown_to_be_kept(repo: Repo, path: str) -> bool:
    """Whether it lists releases, and the manifest, a script or a guide shows that it still does."""
    listed = _MAJOR_AND_MINOR.findall(_headings(repo, path))
    if not listed:
        return False
    version = _version_in(repo, folder_of(path)) or _version_in(repo, ".")
    if has_open_section(repo, path) or set(_MAJOR_AND_MINOR.findall(version)).intersection(listed):
        return True
    name = name_of(path)
    if any(name in text for text in guide_texts(repo).values()):
        return True
    return bool(automation(repo).where(lambda script: name in script))


def _headings(repo: Repo, path: str) -> str:
    return " ".join(VERSION_HEADING.findall(repo.text(path)))


def _version_in(repo: Repo, folder: str) -> str:
    """Return the version that the manifest in a folder states, or nothing."""
    project = component_at(repo, folder)
    if project is None:
        return ""
    if project.manifest.endswith(".json"):
        return as_text(dig(repo.json(project.manifest), "version"))
    if project.manifest.endswith(".toml"):
        manifest = repo.toml(project.manifest)
        return as_text(dig(manifest, "project", "version") or dig(manifest, "package", "version"))
    return ""
