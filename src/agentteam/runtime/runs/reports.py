"""The two things that the hook reads in a role's report: its verdict, and a plan's count.

Models dress a verdict up, and we read through that. But a verdict that we miss costs one more
question, while a wrong approval costs the user's trust. So an approval counts only if all else on
its line is known to be harmless, nothing after it qualifies it, and no other verdict comes first.

The patterns stay text, because most tool calls import this module and read no report.
"""

import re

from agentteam.runtime.runs.plan import MAX_PASSES, count_line
from agentteam.runtime.runs.run import APPROVE, REJECT, REQUEST_CHANGES

VERDICT_RULE = "a last line that is only APPROVE, REQUEST-CHANGES or REJECT"

_CONDITIONAL = "conditional"
_MAX_LINE_LENGTH = 500

# Signs and numbers of headings and lists, and emoji. A quotation, a table or a diff is no verdict.
_OPENING = r"(?:[#\s]*\d+[.)]\s)?[^\w>|\"'~+]*"
_LABEL = (
    r"(?:(?:my|final|overall|review|audit|security)\s+){0,2}(?:verdict|decision|recommendation)"
)
_VERDICT_LINE = rf"""(?ix)
    {_OPENING}
    (?P<label> (?:{_LABEL}|result|status|overall) (?:\s+is)? [^\w>|"'~]+ )?
    (?P<word> approved? | reject(?:ed)? | request(?:ing|ed)?[-\s\u2011]changes
            | changes[-\s](?:requested|required) )
    (?![\w/?])
    (?P<rest> .*)
"""
# What may stand beside an approval, between punctuation.
_HARMLESS_REMARK = r"""(?ix)
    (?:with\s+)? (?:only\s+)? (?:(?:\d+|a|a\ few|one|two|three|four|five|some)\s+)?
        (?:(?:minor|small|optional|non-blocking)\s+)*
        (?:notes?|nits?|nitpicks?|comments?|suggestions?|observations?) (?:\s+(?:only|above))?
    | (?:with\s+)? (?:no|zero|0)\s+ (?:(?:blocking|critical|security|major|open|further)\s+)*
        (?:issues?|findings?|problems?|concerns?|blockers?|changes) (?:\s+(?:found|needed))?
    | nothing\s+(?:found|blocking|to\s+fix) | non-blocking | lgtm | ship\s+it | as\s+is
    | (?:the\s+(?:change|diff|code)\s+)? looks\s+(?:good|correct|fine) (?:\s+to\s+me)?
    | (?:ready|safe|good)\s+to\s+(?:merge|ship|go) | (?:all\s+)?(?:the\s+)?(?:tests|checks)\s+pass
"""
_BETWEEN_REMARKS = r"[^\w\s'-]+|\s-+\s|^\s*-+|\sand\s"
_CONDITION = r"""(?ix) \b (?:
    once | after | if | when | unless | until | provided | providing | assuming | pending
    | subject\s+to | as\s+long\s+as | so\s+long\s+as | conditional(?:ly)? | conditions? | contingent
    | with\s+(?:\w+\s+){0,2}(?:changes?|fix(?:es)?|caveats?|reservations?)
) \b"""
_EXCEPTION = r"(?i)\b(?:but|except)\b"
_RESERVATION = r"""(?ix) \b (?:
    however | though | although | otherwise | only | before | must | needs?\s+to
    | cannot | can't | do\s+not | don't | not\s+(?:yet|approv\w*|ready|safe) | actually | wait
    # An order, as opposed to "the fix" and "the first option".
    | (?<!the\s)(?<!this\s) (?:fix|address|first)
    | ha(?:s|ve)\s+to | prior\s+to | required | retract\w*
    | reject\w* | request\w*[-\s\u2011]changes | changes[-\s](?:requested|needed)
    | (?<!nothing\s) needs \s+ (?:work|rework|changes|revisions?|fix(?:es|ing))
    | block(?:s|ed|ers?|ing) | critical | fail(?:s|ed)? | unacceptable | not\s+acceptable
) \b"""
# Each has one of those words, and says that there is nothing to hold against the change.
_ALL_CLEAR = r"""(?ix) \b (?:
    (?:no|not|non|nothing|zero|0) [-\s] (?:blocking|blockers?|critical|failed)
    | no \s+ (?:\w+\s+){1,3} (?:needed|required|requested)
    | (?:blocking|blockers|critical) (?:\s+\w+)? :\s* (?:none|0)
) \b"""
# Before an approval: a verdict in words that we do not know, or an approval with a condition.
_OTHER_VERDICT = rf"""(?ix)
    ^ {_OPENING} (?:(?:my|final|overall)\s+)* verdict \s*: \W* \w
    | ^ {_OPENING} not\s+approved \W* $
    # The objection to one part, as in "Backend: REJECT" or a row of a table.
    | ^ (?!.*\b(?:previous|prior|earlier|last|first|round)\b) .* [:|] \W*
        (?-i:REJECT(?:ED)?|REQUEST[-\s\u2011]CHANGES) \W* $
    | ^ {_OPENING} approv(?:e|ed|ing) ,? \s+ (?:provided|assuming|on\s+(?:the\s+)?condition) \b
    | ^ {_OPENING} {_LABEL} \s+ (?:once|after|if) \s+ (?:\w+\s+){{0,2}} fix(?:e[sd])? \W* $
    | \b conditional(?:ly)? \s+ approv
    | \b approval \s+ is \s+ (?:conditional|contingent|subject\s+to)
    | \b i (?:'d|'ll|\s+would|\s+will|\s+can)? \s+ approve \s+ (?:\w+\s+){{0,2}}
        (?:once|after|if|when|provided|assuming|on\s+(?:the\s+)?condition|subject\s+to) \b
    | \b i (?:'d|\s+would|\s+must)? \s+ (?:reject|request\s+changes) \b
"""
# The end of a line whose sentence goes on with the verdict.
_DANGLING_END = r"(?i)(?:\b(?:not|cannot|never|then|an)|n't)$"
_CLOSING_OFFER = r"(?i)\b(?:let me know|feel free|happy to)\b[^.;\n]*"
# What follows `SLICE COUNT:`: spaces or Markdown, and then the number.
_COUNT = r"[ *_`]{0,8}(\d{1,4})\b"


def verdict_of(report: str) -> str:
    """The report's verdict, or "" if it has none, a conditional one, or two that disagree."""
    lines, final_fence = _own_lines(report)
    # A code fence that ends the report may hold the verdict, as its last line.
    verdict = _verdict_in(lines + final_fence[-1:])
    if verdict == APPROVE and final_fence and _verdict_on(final_fence[-1]):
        # The fence is then no sample, so its other lines must not speak against the approval.
        return _verdict_in(lines + final_fence)
    return verdict


def _verdict_in(lines: list[str]) -> str:
    """The verdict of these lines. The last one counts, but an approval only if nothing opposes."""
    verdicts = {}
    for number, line in enumerate(lines):
        if verdict := _verdict_on(line):
            verdicts[number] = verdict
    if not verdicts:
        return ""
    last = max(verdicts)
    if verdicts[last] in (REQUEST_CHANGES, REJECT):
        return verdicts[last]

    if set(verdicts.values()) != {APPROVE}:
        return ""
    if last > 0 and _introduces_another_meaning(lines[last - 1]):
        return ""
    for number, line in enumerate(lines[:last]):
        if number not in verdicts and re.search(_OTHER_VERDICT, line[:_MAX_LINE_LENGTH]):
            return ""
    # The "if" of "Let me know if you need more" is no condition.
    afterword = re.sub(_CLOSING_OFFER, "", "\n".join(lines[last + 1 :]))
    if qualifies_approval(afterword):
        return ""
    return APPROVE


def findings_of(report: str) -> str:
    """The report without a last line that is only its verdict."""
    findings, _, last_line = report.strip().rpartition("\n")
    is_bare = len(last_line.split()) <= 2 and verdict_of(last_line)
    return findings.strip() if is_bare else report.strip()


def sets_a_condition(text: str) -> bool:
    """Whether the text has a word that makes an approval depend on something, or limits it."""
    return bool(re.search(_CONDITION, text) or re.search(_EXCEPTION, text))


def qualifies_approval(text: str) -> bool:
    """Whether the text sets a condition, or has a word with which people take an approval back."""
    text = re.sub(_ALL_CLEAR, "", text.replace("\u2019", "'"))
    return sets_a_condition(text) or bool(re.search(_RESERVATION, text))


def passes_in(report: str, each: str) -> int | None:
    """The number in the last line such as `SLICE COUNT: 3`, if it is one that a run can take."""
    numbers = re.findall(re.escape(count_line(each)) + _COUNT, report, re.IGNORECASE)
    if numbers and 1 <= int(numbers[-1]) <= MAX_PASSES:
        return int(numbers[-1])
    return None


def _own_lines(report: str) -> tuple[list[str], list[str]]:
    """The lines outside code fences, and those of a fence that ends the report.

    Blank lines and the signs for emphasis are left out.
    """
    lines: list[str] = []
    fenced: list[str] = []
    is_in_fence = False
    for raw_line in report.splitlines():
        line = re.sub(r"[*`]", "", raw_line).replace("_", " ").strip()
        if raw_line.lstrip().startswith(("```", "~~~")):
            is_in_fence = not is_in_fence
        elif line and is_in_fence:
            fenced.append(line)
        elif line:
            if fenced:
                lines.append("(a sample)")
            lines.append(line)
            fenced = []
    return lines, fenced


def _verdict_on(line: str) -> str:
    """The verdict that the line gives, `_CONDITIONAL`, or "" for a line that is prose."""
    found = re.match(_VERDICT_LINE, line[:_MAX_LINE_LENGTH])
    if not found:
        return ""
    word = found["word"]
    rest = line[found.end("word") :]
    stands_alone = not re.search(r"\w", rest)
    # "Rejected input is logged" is a sentence.
    if not (word.isupper() or found["label"] or stands_alone):
        return ""
    if not word.lower().startswith("approve"):
        return REJECT if word.lower().startswith("reject") else REQUEST_CHANGES
    # A question, a box that is not ticked, or a cross.
    if re.search(r"\?|\[ \]|[\u274c\u2717\u2718\u26d4\U0001f6ab]", line):
        return _CONDITIONAL
    for remark in re.split(_BETWEEN_REMARKS, rest):
        if remark.strip() and not re.fullmatch(_HARMLESS_REMARK, remark.strip()):
            return _CONDITIONAL
    return APPROVE


def _introduces_another_meaning(line: str) -> bool:
    """Whether it leads into the next line, as "Once that is fixed:" and "The author wrote:" do."""
    if not line.endswith((":", ",")):
        is_unfinished = line[-1].isalnum()
        return is_unfinished and bool(re.match(_CONDITION, line) or re.search(_DANGLING_END, line))
    return not re.fullmatch(rf"(?i){_OPENING}{_LABEL}(?:\s+is)?:", line)
