"""The paths and commands that a prompt names, and whether its wording claims that they exist."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from agentteam.claude_code import frontmatter
from agentteam.sync.merge.body import blocks
from agentteam.sync.merge.body.blocks import Block

# In the text around a reference, \0 stands for each other one.
_SPAN_OR_LINK = re.compile(
    r"(?<!`)(`+)(?!`)(.{1,400}?)(?<!`)\1(?!`)|\]\(([^\s()]{1,400})\)", re.DOTALL
)
_SHELL_FENCE = re.compile(r"[\s*>-]*(?:`{3,}|~{3,}) *(sh|bash|zsh|shell|console)?[ \t]*\n")
_CLAUSE_END = re.compile(r";|\s[-\u2013\u2014]\s")
_REACH = 300  # Characters. Words further away are about something else.


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})(?!\w)", re.IGNORECASE)


_EXAMPLE = r"e\.g|eg|examples?|for instance|such as|like|etc|typical(?:ly)?|usually|whichever|whatever|equivalent"
_GONE = r"removed|deleted|retired|renamed|replaced|moved|dropped|former(?:ly)?|previously|used to|no longer|gone"
_IF_THERE = (
    r"(?:if|when|where|whether|unless)\b[^.;]{0,80}?\b(?:exists?|present|available|has|have|uses?|there|any|found"
    r"|configured|defined|applicable|missing|absent)"
)
_DOUBT_ANYWHERE = _any_of(
    rf"{_GONE}|{_IF_THERE}|etc|equivalent|whichever|(?:not|n't) (?:yet )?exist"
)
_DOUBT_BEFORE = _any_of(
    rf"{_EXAMPLE}|no|not|never|\w+n['\u2019]t|without|avoid|instead of|rather than|was|were|had|old|legacy|any|would"
    r"|might|(?:look|check|search|scan) for|detect|optional(?:ly)?|upstream"
    r"|(?:other|another|sibling|separate|their) repo\w*|(?<!this )(?<!the )(?<!our )repo's"
)
_DOUBT_AFTER = re.compile(
    r"[\W\d]*(?:was|were|had|is not|does not|doesn't|fails|would|means|(?:is )?optional)\b",
    re.IGNORECASE,
)
_JOINER = r"(?:/|->|\u2192)"
_ALTERNATIVE = re.compile(rf"(?:\bor|\0 ?{_JOINER})[\s*]*\Z|\A[\s*,\0]*(?:\(?or\b|{_JOINER} ?\0)")
_DOUBT_ABOVE = _any_of(
    rf"{_EXAMPLE}|{_IF_THERE}|templates?|samples?|format|bad|wrong|never|don't|do not|avoid|detect"
)
_DOUBT_IN_COMMENT = _any_of(f"{_EXAMPLE}|{_IF_THERE}|or")
_MAKING = _any_of(
    r"creat\w+|writ(?:e|es|ten|ing)|sav\w+|add(?:s|ed|ing)?|generat\w+|outputs?|produc\w+|emits?|new|put|place|store"
    r"|record|append|draft|scaffold|propose|deliverables?|artifacts?|go(?:es)? (?:in|into|to|under)|copy|log"
)
_USING = _any_of("read|see|follow|run|consult|per")


class Reference(NamedTuple):
    text: str
    line: int
    passage: int
    """The same for references that stand together: in one sentence, table row or block of code."""
    is_script: bool = False
    """The lines of a fenced block."""
    is_doubted: bool = False
    """An example, one of several choices, or something that is said to be absent or past."""
    is_made: bool = False
    """Something that the agent is to write."""


def references(text: str) -> Iterator[Reference]:
    header = frontmatter.as_written(text)
    line = header.body_line if header else 1
    lead_in = ""
    passage = 0
    for block in blocks.parse(header.body if header else text).blocks:
        line += block.gap.count("\n")
        is_under_lead_in = block.depth or block.kind in (blocks.VERBATIM, blocks.ROW, blocks.HEADER)
        above = " ".join(
            (_words(block.heading), _words(block.header), lead_in if is_under_lead_in else "")
        )
        for unit in block.units:
            line += unit.space.count("\n")
            passage += 1
            if block.kind == blocks.VERBATIM:
                yield from _in_fence(unit.text, line, passage, f"{above} {_words(block.previous)}")
            else:
                yield from _in_sentence(unit.text, line, passage, above)
            line += unit.text.count("\n")
        line += block.tail.count("\n")
        if not is_under_lead_in:
            lead_in = _words(block)


def _words(block: Block | None) -> str:
    """A block's last sentence, without its code."""
    return (
        _masked(block.units[-1].text[-_REACH:])
        if block and block.units and block.kind != blocks.VERBATIM
        else ""
    )


def _masked(text: str) -> str:
    return " ".join(_SPAN_OR_LINK.sub("\0", text).split())


def _in_fence(source: str, line: int, passage: int, above: str) -> Iterator[Reference]:
    if opening := _SHELL_FENCE.match(source):
        lines = source[opening.end() :].split("\n")[:-1]
        # A transcript's other lines are output.
        if any(each.lstrip().startswith("$ ") for each in lines):
            lines = [each.lstrip()[2:] if each.lstrip().startswith("$ ") else "" for each in lines]
        comments = " ".join(each.partition("#")[2] for each in lines)
        is_doubted = bool(_DOUBT_ABOVE.search(above) or _DOUBT_IN_COMMENT.search(comments))
        yield Reference("\n".join(lines), line + 1, passage, is_script=True, is_doubted=is_doubted)


def _in_sentence(sentence: str, line: int, passage: int, above: str) -> Iterator[Reference]:
    spans = list(_SPAN_OR_LINK.finditer(sentence))
    if not spans:
        return
    is_doubted = bool(_DOUBT_ANYWHERE.search(_masked(sentence)) or _DOUBT_ABOVE.search(above))
    gaps = [sentence[start:end] for start, end in _between(spans, len(sentence))]
    for number, span in enumerate(spans):
        line += gaps[number].count("\n")
        before = _CLAUSE_END.split(
            " ".join("\0".join(gaps[max(number - 20, 0) : number + 1])[-_REACH:].split())
        )[-1]
        after = "\0".join(gaps[number + 1 : number + 20])[:_REACH]
        is_hedged = _DOUBT_BEFORE.search(before) or _DOUBT_AFTER.match(after)
        is_choice = _ALTERNATIVE.search(f"x{before}") or _ALTERNATIVE.match(f"{after}x")
        yield Reference(
            " ".join((span[2] or span[3]).split()),
            line,
            passage,
            is_doubted=is_doubted or bool(is_hedged or is_choice),
            is_made=bool(_MAKING.search(_USING.split(f"{above} {before}")[-1])),
        )
        line += span[0].count("\n")


def _between(spans: list[re.Match[str]], length: int) -> Iterator[tuple[int, int]]:
    return zip(
        [0, *(span.end() for span in spans)],
        [*(span.start() for span in spans), length],
        strict=True,
    )
