"""What a guide says of the code that it shows: run it, always run it, never run it, or nothing."""

import re
from enum import Enum


class Stance(Enum):
    NONE = "none"
    """An aside, or a warning that holds only on a condition."""
    SHOWN = "shown"
    REQUIRED = "required"
    FORBIDDEN = "forbidden"


CODE_SPAN = re.compile(r"(?<!`)`+([^`]+)`+")

# In the text around a span, this stands for each other span.
_CODE = "§"
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)[.!?;](?:\s|$)")
_DASH = re.compile(r" --? |[\u2013\u2014]")
_EMPHASIS = re.compile(r"\*+|(?<!\w)_+|_+(?!\w)")
# The earlier and the later members of a list such as "`a`, `b` or `c`".
_EARLIER = rf"(?:{_CODE},? (?:(?:or|and|nor|/) )?)*"
_LATER = rf"(?:,? (?:(?:or|and|nor|/) )?{_CODE})*"
_CLAUSE_START = r"(?:^[^\w§]*|[:,\u2013\u2014-] |\b(?:please|but|and) )"
_VERB = r"(?:run|use|call|invoke|execute|running|using|calling)"
_PLAIN = r"(?:(?:a|the|plain|bare|raw|just) )*"

# These read the words before a span.
_PROHIBITION = re.compile(
    rf"{_CLAUSE_START}(?:never|do not|don\Wt|avoid|you (?:should|must) (?:not|never)) "
    rf"(?:ever |directly )?(?:{_VERB}:? )?{_PLAIN}{_EARLIER}$"
)
_REPLACED = re.compile(
    rf"(?:^[^\w§]*|: )(?:always )?(?:use|run|prefer) {_CODE}[^§]{{0,30}}"
    rf"\b(?:instead of|rather than|not|never|over) (?:{_VERB} )?{_PLAIN}{_EARLIER}$"
)
_DOUBT = re.compile(
    r"\b(?:never|not|don\Wt|avoid|instead of|rather than|deprecated|no longer)\b"
    r"(?! forget)(?!.*(?:[,:\u2013\u2014-] |\bbut )(?:always |just )?(?:use|run)\b)"
)
_ORDER = re.compile(rf"\b(?:always|must|only) (?:use|run):? (?:the )?(?:{_CODE},? (?:or )?)*$")
_IN_PASSING = re.compile(
    r"\b(?:can also|may also|optionally|alternatively|if you (?:want|prefer|like|wish))\b"
)
_PARENTHESIS_WITH_WORDS = re.compile(r"\([^()]*\w[^()]*$")
_INSTRUCTION = re.compile(
    r"\b(?:run|runs|running|use|using|execute|call|type|with|via|ensure|sure|pass|check|then)\b"
    r"|[:|(=>\u2013\u2014]| - |^[^a-z]*(?:§|$)"  # Or it follows a label, or starts the sentence.
)

# These read the words after a span.
_UNCONDITIONALLY = re.compile(
    rf"{_LATER}(?: commands?)?\s*(?:$|[,:()\u2013\u2014-]"
    r"|(?:directly|here|alone|yourself|as this|as it|because|since|in this|unless)\b)"
)
_FAILS = re.compile(
    rf"{_LATER}(?: (?:directly|alone|by itself|on its own))? "
    r"(?:(?:will not|won\Wt|does not|doesn\Wt|do not|don\Wt) work"
    r"|is (?:broken|deprecated|not supported|unsupported)|(?:should|must) (?:not|never) be)\b"
    rf"|{_LATER} (?:directly|alone|by itself|on its own) (?:will )?(?:fail|skip|miss|break|bypass)"
    rf"|{_LATER} (?:will fail|fails|hangs)(?:$| because| here|[,:])"
)

# This makes an order or a warning one for some cases only.
_CONDITION = re.compile(
    r"\b(?:if|when|whenever|while|without|until|single|specific|individual|e2e|end-to-end"
    r"|integration|(?:on|in|under) (?:windows|macos|linux|docker|ci|production))\b"
)
# A comment in a code block, or the line that leads up to one, which shows what not to do.
_MARKS_A_MISTAKE = re.compile(
    r"\u274c|\u2717|\U0001f6ab"  # A cross or a prohibition sign.
    r"|^\W*(?:wrong|bad|incorrect|never|avoid|do not|don\Wt)"
    rf"(?: {_VERB}| do)?(?: this| these| the following)?"
    r"(?: commands?)?(?: directly)?\s*(?:$|[:!(-])"
    r"|\b(?:will not|won\Wt|does not|doesn\Wt) work\b"
)


def advice_in_prose(text_before: str, text_after: str) -> Stance:
    """Return the advice on a code span, given the rest of its paragraph."""
    before = _SENTENCE_END.split(_simplified(text_before))[-1]
    after = _SENTENCE_END.split(_simplified(text_after))[0].rstrip()
    has_condition = _CONDITION.search(before)
    if _PROHIBITION.search(before) or _REPLACED.search(before):
        if not has_condition and _UNCONDITIONALLY.match(after):
            return Stance.FORBIDDEN
        return Stance.NONE
    if _FAILS.match(after):
        # What stands before a dash is a statement of its own.
        statement = _DASH.split(before)[-1] + after
        return Stance.NONE if _CONDITION.search(statement) else Stance.FORBIDDEN
    if _ORDER.search(before) and not has_condition and not _CONDITION.search(after):
        return Stance.REQUIRED
    if _DOUBT.search(before[-60:]) or _IN_PASSING.search(before):
        return Stance.NONE
    if _PARENTHESIS_WITH_WORDS.search(before) or not _INSTRUCTION.search(before):
        return Stance.NONE
    return Stance.SHOWN


def advice_in_code(remark: str) -> Stance:
    """Return the advice on a line of a code block, given the comment or the label nearest to it."""
    remark = _simplified(remark)
    if not _MARKS_A_MISTAKE.search(remark):
        return Stance.SHOWN
    return Stance.NONE if _CONDITION.search(remark) else Stance.FORBIDDEN


def _simplified(text: str) -> str:
    """Return the text in lower case, with no emphasis, and with a mark for each code span."""
    return re.sub(r"\s+", " ", _EMPHASIS.sub("", CODE_SPAN.sub(_CODE, text))).lower()
