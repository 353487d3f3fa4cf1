"""Whether the English around a path or a command claims that it exists.

In the text that these functions take, each other path or command is replaced by `MASK`.
"""

import re

MASK = "\0"


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})(?!\w)", re.IGNORECASE)


_EXAMPLE = (
    r"e\.g|eg|examples?|for instance|such as|like|etc|typical(?:ly)?|usually"
    r"|whichever|whatever|equivalent"
)
_GONE = (
    r"removed|deleted|retired|renamed|replaced|moved|dropped|former(?:ly)?|previously|used to"
    r"|no longer|gone"
)
# "If it exists", "where the project has one".
_IF_THERE = (
    r"(?:if|when|where|whether|unless)\b[^.;]{0,80}?\b"
    r"(?:exists?|present|available|has|have|uses?|there|any|found|configured|defined|applicable"
    r"|missing|absent)"
)
_NEGATION = r"no|not|never|\w+n['\u2019]t|without|avoid|instead of|rather than"
_PAST = r"was|were|had|old|legacy"
_POSSIBLE = r"any|would|might|(?:look|check|search|scan) for|detect|optional(?:ly)?"
_OTHER_REPOSITORY = (
    r"upstream|(?:other|another|sibling|separate|their) repo\w*"
    r"|(?<!this )(?<!the )(?<!our )repo's"
)

_DOUBT_IN_SENTENCE = _any_of(
    rf"{_GONE}|{_IF_THERE}|etc|equivalent|whichever|(?:not|n't) (?:yet )?exist"
)
_DOUBT_BEFORE = _any_of(f"{_EXAMPLE}|{_NEGATION}|{_PAST}|{_POSSIBLE}|{_OTHER_REPOSITORY}")
_DOUBT_RIGHT_AFTER = re.compile(
    r"[\W\d]*(?:was|were|had|is not|does not|doesn't|fails|would|means|(?:is )?optional)\b",
    re.IGNORECASE,
)
_DOUBT_ABOVE = _any_of(
    rf"{_EXAMPLE}|{_IF_THERE}|templates?|samples?|format|bad|wrong|never|don't|do not|avoid|detect"
)
_DOUBT_IN_COMMENT = _any_of(f"{_EXAMPLE}|{_IF_THERE}|or")

# A prohibition, up to the end of its clause.
_PROHIBITION = re.compile(r"\b(?:never|don't|do not|avoid)\b(?P<rest>[^.;,\u2014]*)", re.IGNORECASE)
_POINTS_BELOW = _any_of("these|this|those|following|below")
# To forbid a change to a file is to say that it is there.
_KEEPS_FILES = re.compile(r"\W*(?:edit|modify|change|touch|delete|remove|skip)", re.IGNORECASE)
_MOST_WORDS_OF_A_LABEL = 3

# "A or B", "A / B" and "A -> B", seen from B and from A.
_JOINER = r"(?:/|->|\u2192)"
_ALTERNATIVE_BEFORE = re.compile(rf"(?:\bor|{MASK} ?{_JOINER})[\s*]*\Z")
_ALTERNATIVE_AFTER = re.compile(rf"[\s*,{MASK}]*(?:\(?or\b|{_JOINER} ?{MASK})")

_WRITING = _any_of(
    r"creat\w+|writ(?:e|es|ten|ing)|sav\w+|add(?:s|ed|ing)?|generat\w+|outputs?|produc\w+|emits?"
    r"|new|put|place|store|record|append|draft|scaffold|propose|deliverables?|artifacts?"
    r"|go(?:es)? (?:in|into|to|under)|copy|log"
)
_USING = _any_of("read|see|follow|run|consult|per")


def without_other_prohibitions(lead_in: str) -> str:
    """The sentence above a table or list, less each "do not" that is about something else.

    "Do not run these:" and "Never run:" forbid what follows. "Do not guess the path." does not.
    """

    def kept(prohibition: re.Match[str]) -> str:
        rest = prohibition["rest"]
        is_label = ":" in rest and len(rest.partition(":")[0].split()) <= _MOST_WORDS_OF_A_LABEL
        is_about_what_follows = is_label or _POINTS_BELOW.search(rest.partition(":")[0])
        if is_about_what_follows and not _KEEPS_FILES.match(rest):
            return prohibition[0]
        return rest

    return _PROHIBITION.sub(kept, lead_in)


def doubts_sentence(sentence: str, above: str) -> bool:
    """Whether all that a sentence names is in doubt, by its own words or by those above it."""
    return bool(_DOUBT_IN_SENTENCE.search(sentence) or _DOUBT_ABOVE.search(above))


def doubts_script(comments: str, above: str) -> bool:
    """Whether a block of code is only an example, by its comments or by the words above it."""
    return bool(_DOUBT_IN_COMMENT.search(comments) or _DOUBT_ABOVE.search(above))


def doubts_reference(before: str, after: str) -> bool:
    """Whether the words on either side of a reference hedge it, or make it one of several."""
    is_hedged = _DOUBT_BEFORE.search(before) or _DOUBT_RIGHT_AFTER.match(after)
    is_alternative = _ALTERNATIVE_BEFORE.search(before) or _ALTERNATIVE_AFTER.match(after)
    return bool(is_hedged or is_alternative)


def asks_to_write(before: str) -> bool:
    """Whether the words before a path speak of writing, with no word of reading after that."""
    since_last_use = _USING.split(before)[-1]
    return bool(_WRITING.search(since_last_use))
