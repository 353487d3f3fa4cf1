"""Whether a document still stands for what its name says."""

import re

from agentteam.repo.repo import Repo

# A document that is out of use says so at its top.
_OPENING = 600
_DOCUMENT = r"(documents?|documentation|docs?|file|pages?|guide|changelog|instructions|notes)"
_OUT_OF_USE = r"(legacy|obsolete|outdated|out[ -]of[ -]date|deprecated|superseded|archived|frozen)"
_NOT_KEPT = (
    r"(no longer|not) (being |been |actively )*(updated|maintained|used|in use|accurate|current)"
)
_DISOWNS_ITSELF = re.compile(
    rf"(?im)(?<!if )(?<!when )\b((this|these) {_DOCUMENT}|changelog) (is|are|has|have)( been| now)*"
    rf" (moved|{_OUT_OF_USE}|{_NOT_KEPT})"
    rf"|\bis an? {_OUT_OF_USE} (document|page|guide|changelog)\b"
    rf"|\b(not|no longer) (\w+ ){{0,2}}(update|maintain) this {_DOCUMENT} any ?more"
    r"|\bonly on the \W?(GitHub )?releases page"
    r"|\A\W*(moved|obsolete|outdated|deprecated)\W*$"
)
# Such as `## [1.2.0]` or `Version 1.2`.
VERSION_HEADING = re.compile(r"(?m)^[#=* ]{0,8}(?:[\w.-]+ ){0,2}\[?v?\d+\.\d+")
_LINE_BREAK = re.compile(r"(?<=\w)\n[> ]*(?=[a-z])")
_STORED_ELSEWHERE = "version https://git-lfs"


def is_in_force(repo: Repo, path: str) -> bool:
    """Whether it can be read, and does not call itself obsolete or moved."""
    opening = repo.skim(path)[:_OPENING]
    if "\0" in opening or opening.startswith(_STORED_ELSEWHERE):
        return False
    # What follows a version is about that release.
    preface = VERSION_HEADING.split(opening)[0].replace("**", "")
    return not _DISOWNS_ITSELF.search(_LINE_BREAK.sub(" ", preface))
