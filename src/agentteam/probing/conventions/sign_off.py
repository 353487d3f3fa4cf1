"""Whether a guide makes signing off a duty. Many only recommend it, or show it in a sample."""

import re
from collections.abc import Iterator

from agentteam.probing.conventions.pull_request_template import TEMPLATES
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.guides.contributing import guide_texts
from agentteam.repo.repo import Repo

_SIGN_OFF = re.compile(
    r"(?i)signed-off-by|--signoff|\bDCO\b|certificate of origin|(?-i:git commit -s)"
)
# To comply with the certificate is not yet to sign each commit.
_SIGNING = re.compile(r"(?i)\bsign|git commit -s")
_DUTY = re.compile(
    r"(?i)\b(must|require[sd]?|needs?|ha(ve|s) to|mandatory|agree to|commits are"
    r"|(all|every|each) (\w+ )?commits?|remember to)\b"
)
_NO_DUTY = re.compile(
    r"(?i)recommend|optional|encourag|(n't|\bnot?|no longer) (require|need|have to)"
)
# Agents may be told to leave it to a person, which neither makes it a duty nor waives it.
_FORBIDDEN = re.compile(r"(?i)\b(never|must not|do not|don't) (add|use|sign|include)")
_END_OF_SENTENCE = re.compile(r"(?<=[.!?])\s+|\n\s*(?=[\n*#-])")


def find_sign_off(repo: Repo) -> Iterator[Fact]:
    for path in [*guide_texts(repo), *repo.find(*TEMPLATES)]:
        text = repo.skim(path)
        if not _SIGN_OFF.search(text):
            continue
        sentences = list(filter(_SIGN_OFF.search, _END_OF_SENTENCE.split(text)))
        is_waived = any(map(_NO_DUTY.search, sentences))
        orders = [each for each in sentences if _DUTY.search(each) and not _FORBIDDEN.search(each)]
        if any(map(_SIGNING.search, orders)) and not is_waived:
            yield Fact("commit_sign_off", "--signoff", (Evidence(path),))
            return
