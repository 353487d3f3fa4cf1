"""What the user means by the words after a workflow's command, while a run is open."""

import re

from agentteam.runtime.runs.reports import qualifies_approval

APPROVE = "approve"
OVERRULE = "approve anyway"
CONTINUE = "continue"
ABANDON = "abandon"
# It looks like an answer to the run, but we cannot be sure which. Nothing is done about it.
UNCLEAR = "unclear"
NEW_TASK = "new task"

# What follows this is a message for the lead, and has no bearing on the words before it.
MESSAGE_MARK = " -- "

# How people begin an answer, as opposed to a task.
_ANSWERS = (
    *("lgtm", "ok", "okay", "yes", "yep", "yeah", "sure", "fine", "good", "great", "looks"),
    *("agreed", "accepted", "proceed", "thanks", "no", "nope", "not", "rejected", "overrule"),
    *("go ahead", "go on", "ship it", "do it", "i approve", "i agree", "sounds", "please approve"),
)
# "approve it" is an approval, and "approve button is too small" is not.
_AFTER_APPROVE = r"$|[.,:;!]|-|(?:and|it|this|that|the|option|plan|slice|please|thanks)\b|\w\b"
# With these, people hold back some or all of an approval.
_HOLDING_BACK = r"\b(?:no|not|never|maybe|later|tomorrow|without|minus|apart|excluding|fixed)\b"
_AFTER_ABANDON = r"(?:it|(?:the|this) run)?[.!]*"


def meaning_of(text: str) -> str:
    """What the words mean: APPROVE, OVERRULE, CONTINUE, ABANDON, UNCLEAR or NEW_TASK."""
    words = " ".join(text.lower().split()).partition(MESSAGE_MARK)[0]
    if not words:
        return CONTINUE
    first, rest = _split_first_word(words)
    if first == APPROVE:
        return _kind_of_approval(rest)
    if first == CONTINUE:
        return CONTINUE
    if first == ABANDON:
        return ABANDON if re.fullmatch(_AFTER_ABANDON, rest) else UNCLEAR
    if _is_like_an_answer(first, rest):
        return UNCLEAR
    return NEW_TASK


def is_about_the_run(text: str) -> bool:
    """Whether the text starts with one of the words that steer a run."""
    first, _ = _split_first_word(" ".join(text.lower().split()))
    return first in (APPROVE, CONTINUE, ABANDON) or is_only_an_answer(text)


def is_only_an_answer(text: str) -> bool:
    """Whether the text would make no sense as a task, where no run is open."""
    words = " ".join(text.lower().split()).partition(MESSAGE_MARK)[0].rstrip(".,:!")
    return words in (APPROVE, OVERRULE, CONTINUE, ABANDON, "approved", "lgtm")


def _split_first_word(words: str) -> tuple[str, str]:
    found = re.match(r"\W*(\w*)(.*)", words)
    assert found
    return found[1], found[2].strip()


def _kind_of_approval(rest: str) -> str:
    """APPROVE, OVERRULE or UNCLEAR, by the words that follow "approve"."""
    second, after_second = _split_first_word(rest)
    meaning = APPROVE
    if second == "anyway":
        meaning = OVERRULE
        rest = after_second
    if "?" in rest or qualifies_approval(rest) or re.search(_HOLDING_BACK, rest):
        return UNCLEAR
    if not re.match(_AFTER_APPROVE, rest):
        return UNCLEAR
    return meaning


def _is_like_an_answer(first: str, rest: str) -> bool:
    """Whether it is a single word, begins as answers do, or begins with a typo of one of ours."""
    # Imported here because only a typed command needs it.
    from difflib import get_close_matches

    second, _ = _split_first_word(rest)
    if not second or first in _ANSWERS or f"{first} {second}" in _ANSWERS:
        return True
    return bool(get_close_matches(first, (APPROVE, CONTINUE, ABANDON), cutoff=0.8))
