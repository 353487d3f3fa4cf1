"""The guides for contributors, and the files and folders that they point to."""

import re

from agentteam.repo.repo import Repo, folder_of, join, per_repo

_GUIDES = ("/contributing.*", "/.github/contributing.*", "/docs/contributing.*")
AGENT_RULES = ("/claude.md", "/agents.md", "/.claude/claude.md")
# What may be a path: in a link, in a code span or in plain text.
_PATH = re.compile(r"(?<![\w./-])[\w./-]{3,200}")
# In a link to a forge, what stands before the path.
_FORGE_PREFIX = re.compile(r"^.*?/(?:blob|tree)/[^/]+/")
# What a guide that asks anything of a change speaks of.
_ASKED_OF_A_CHANGE = re.compile(
    r"(?i)\b(test\w*|specs?|styles?|lint\w*|format\w*|changesets?|conventions?"
    r"|commits?|coverage|compatib\w+|coding|standards?|ai|llms?)\b"
    r"|\b(add|updat|entr|includ|edit)\w*\b.{0,60}change ?log"
    r"|\b(code|changes?|patch(es)?|prs?|pull requests?|contributions?) (must|should|needs? to)\b"
)
_OF_REPORTS_OR_CONDUCT = re.compile(r"(?i)\b(issues?|bugs?|conduct)\b")
_OF_CHANGES = re.compile(
    r"(?i)\b(pull|prs?|patch\w*|changes?|branch\w*|read|see|follow)\b|\.md\b(?<!conduct\.md)"
)
_URL = re.compile(r"https?://\S+")
_LINK_TO_A_GUIDE = re.compile(r"(?i)(https?://|\]\()\S*(contributing|develop|hacking)")
_ENGLISH = re.compile(r"\bthe\b")


@per_repo
def named_by_contributing(repo: Repo) -> list[str]:
    """Each file and folder that a CONTRIBUTING file names, sorted."""
    found = set()
    for guide in repo.find(*_GUIDES):
        for word in set(_PATH.findall(repo.skim(guide))):
            if path := _existing_path(repo, guide, word.rstrip(".")):
                found.add(path)
    return sorted(found)


@per_repo
def guide_texts(repo: Repo) -> dict[str, str]:
    """The text of each guide for contributors or agents at the top, by its path."""
    return {path: repo.skim(path) for path in repo.find(*_GUIDES, *AGENT_RULES)}


def contributing_says(repo: Repo, text: str) -> bool:
    """Whether a CONTRIBUTING file holds the text."""
    return any(text in repo.skim(guide) for guide in repo.find(*_GUIDES))


def asks_nothing_of_a_change(text: str) -> bool:
    """Whether a guide only says how to get help, report a bug or build, and links to no other."""
    if not _ENGLISH.search(text) or _LINK_TO_A_GUIDE.search(text):
        return False
    return not _ASKED_OF_A_CHANGE.search(_URL.sub("", text))


def only_links_to_the_web(text: str) -> bool:
    """Whether a guide leaves what it asks to a website, which a role may be unable to read."""
    links = [url for url in _URL.findall(text) if not _FORGE_PREFIX.match(url)]
    if not any(map(_LINK_TO_A_GUIDE.search, links)):
        return False
    return not _ASKED_OF_A_CHANGE.search(_URL.sub("", text))


def is_only_on_reports_or_conduct(text: str) -> bool:
    """Whether a guide speaks of those, and neither of changes nor of something else to read."""
    words = _URL.sub("", text)
    return bool(_OF_REPORTS_OR_CONDUCT.search(words)) and not _OF_CHANGES.search(words)


def _existing_path(repo: Repo, guide: str, word: str) -> str:
    if "/" not in word and "." not in word:
        return ""
    word = _FORGE_PREFIX.sub("", word).lstrip("/")
    for path in (join(folder_of(guide), word), join(".", word)):
        if path != "." and repo.exists(path):
            return path
    return ""
