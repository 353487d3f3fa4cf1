"""Picking the sentences of a rules file that a reviewer can hold a change to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_MAX_RULES = 2
_WORTH_QUOTING = 5
_MAX_LINES = 1500
_SHORTEST, _LONGEST = 16, 200

_ITEM = re.compile(r"\s*(?:[-*+]|\d{1,3}[.)])\s+(?:\[[ xX]\]\s+)?")
_UNDERLINE = re.compile(r"([=~^-])\1{2,}")
_BINDING = re.compile(
    r"(?i)^(?:(?:please|you),? )?"
    r"(?P<order>never|always|do not|don['\u2019]t|avoid|make sure|ensure|keep|prefer|use|add)\b"
    r"|\b(?P<duty>must|should(?= (?:not|never|always|be|have|include|come|use|follow)))\b"
    r"|[,;:] (?P<late>never|always|do not)\b"
)
_STRENGTH = {"never": 4, "must": 4, "do not": 4, "don't": 4, "always": 3, "avoid": 2, "should": 2}
# What a diff shows. A rule has to be about one of these.
_AUTHORING = re.compile(
    r"(?i)\b(tests?|code|commit messages?|changelog|changesets?|imports?|types?|functions?|files?|api|errors?|docs"
    r"|documentation|docstrings?|comments?|dependenc\w+|migrations?|secrets?|generated|edit|modify|hard-?code\w*"
    r"|naming|exports?|components?|schema|quer(y|ies)|modules?|packages?|features?|endpoints?|variables?|methods?"
    r"|credentials?|classes|logic|strings?|style|compatib\w+)\b"
)
_NOT_AUTHORING = re.compile(
    r"(?i)\b(conduct|harass\w*|respect\w*|welcom\w*|hesitate|worry|afraid|feel free|thank\w*|licen[sc]\w*|cla|dco"
    r"|copyright|agree\w*|sign\w*|issues?|bug reports?|report\w*|questions?|discord|slack|forum|e-?mail|fork\w*|clon\w+"
    r"|install\w*|vulnerabilit\w+|maintainers?|reviewers?|push\w*|merg\w+|rebas\w+|branch\w*|releas\w+|publish\w*"
    r"|tickets?|tell us|(need|have) to|open (a )?pull|roles?|tasks?|claims?|assume|humans?"
    r"|llms?|ai|skills?|subagents?|agents?|mcp|the user|ask|able to|should see|https?)\b"
)
# Quoted alone, a sentence with one of these points at nothing.
_NEEDS_CONTEXT = re.compile(
    r"(?i)^(it|its|they|their|this|that|these|those|both|such|also|but|and|or|so|then|otherwise|instead|however|here"
    r"|there|to reiterate|additionally|if so|if not|for example|note|never an?)\b"
    r"|^(\w+ ){1,4}(it|them|this|these|those|one|either)\b|\b(for|of|to) (it|them)\.$|, they\b"
    r"|\b(below|above|following|follows|here|these|those|else|this (?!project|repo|codebase)|(in|cover) that)\b"
)
_OFF_TOPIC = re.compile(
    r"(?i)conduct|licen[sc]|report|issue|install|set ?up|releas|question|securit.*polic|translat"
)
_ON_TOPIC = re.compile(
    r"(?i)rule|convention|style|guideline|standard|constraint|important|critical|principle|never"
)
_STANDING_ORDER = re.compile(r"(?i)\b(tests|changelog|changeset|instead of|rather than|over)\b")
_PROCEDURE = re.compile(r"(?i)\b(run|running|build|pass|passes|passing|start|before|afterwards?)\b")
_CODE_SPAN = re.compile(r"`+[^`]+`+")


class _Block(NamedTuple):
    line: int
    text: str
    heading: str
    is_item: bool


def binding_rules(text: str) -> list[tuple[int, str]]:
    """The strongest rules, each with its line, in the order of the file."""
    scored = {}
    for block in _blocks(text):
        if not _OFF_TOPIC.search(block.heading) and len(block.text) < 10 * _LONGEST:
            for position, sentence in enumerate(_sentences(block)):
                if (score := _score(sentence)) > 0:
                    bonus = 2 * bool(_ON_TOPIC.search(block.heading)) + (position == 0)
                    scored[sentence] = (-score - bonus, block.line)
    best = [
        sentence
        for sentence in sorted(scored, key=scored.__getitem__)
        if -scored[sentence][0] >= _WORTH_QUOTING
    ]
    best = best[:_MAX_RULES]
    return sorted((scored[sentence][1], sentence) for sentence in best)


def _blocks(text: str) -> Iterator[_Block]:
    """Paragraphs and list items, of Markdown, reStructuredText or AsciiDoc alike."""
    heading, start, is_item = "", 0, False
    lines: list[str] = []
    for number, line in enumerate([*_prose_lines(text), ""], 1):
        bare, item = line.strip(), _ITEM.match(line)
        if _UNDERLINE.fullmatch(bare):
            heading, lines = " ".join(lines)[:_LONGEST] or heading, []
            continue
        is_heading = bare.startswith(("#", "= ", "== ", "=== "))
        if lines and (not bare or item or is_heading):
            yield _Block(start, " ".join(lines), heading, is_item)
            lines = []
        if is_heading:
            heading = bare[:_LONGEST]
        elif bare:
            if not lines:
                start, is_item = number, bool(item)
            lines.append(line[item.end() :].strip() if item else bare)


def _prose_lines(text: str) -> Iterator[str]:
    """Each line, or an empty one in place of code, comments and tables."""
    closer = ""
    for line in text.split("\n", _MAX_LINES)[:_MAX_LINES]:
        bare = line.strip()
        was_inside = bool(closer)
        if closer:
            closer = "" if closer in bare else closer
        elif bare.startswith(("```", "~~~")) and len(bare.lstrip("~")) + 3 >= len(bare):
            closer = bare[:3]
        elif bare.startswith("<!--") and "-->" not in bare:
            closer = "-->"
        yield (
            ""
            if was_inside or closer or bare.startswith(("|", "<", ".. "))
            else line.removeprefix("> ")
        )


def _sentences(block: _Block) -> list[str]:
    text = re.sub(r"\[([^\[\]]+)\](?:\([^()]*\)|\[[^\[\]]*\])", r"\1", block.text)
    text = re.sub(r"^\*\*(?!Never|Always|Do n|Don)[^*]{1,40}(?::\*\*|\*\*:)\s*", "", text)
    text = re.sub(r"(`[^`]+`)|\*\*", lambda match: match[1] or "", text.replace("``", "`"))
    masked = _CODE_SPAN.sub(lambda span: "`" * len(span[0]), text)
    ends = [
        stop.end()
        for stop in re.finditer(r"(?<!e\.g)(?<!i\.e)(?<!etc)(?<!vs)[.!?] +(?=[A-Z`])", masked)
    ]
    sentences = [
        text[start:end].strip() for start, end in zip([0, *ends], [*ends, len(text)], strict=True)
    ]
    # A list item may go without its full stop. A paragraph that does is a lead-in or a label.
    if block.is_item and (text[-1:].isalnum() or text.endswith(("`", ")"))):
        sentences[-1] += "."
    return [sentence for sentence in sentences if sentence.endswith((".", "!"))]


def _score(sentence: str) -> int:
    prose = _CODE_SPAN.sub("X", sentence)
    binding = (
        _BINDING.search(prose)
        if _is_whole(sentence, prose) and not _NOT_AUTHORING.search(prose)
        else None
    )
    if binding is None:
        return 0
    strength = _STRENGTH.get(binding[binding.lastgroup or 0].lower().replace("\u2019", "'"))
    if strength is None:  # A bare "Add" or "Use" is more often one step of a recipe than a rule.
        strength = 3 * bool(_STANDING_ORDER.search(prose))
    topics = len({word.lower() for word, _ in _AUTHORING.findall(prose)})
    names_code = any(" " not in span for span in _CODE_SPAN.findall(sentence))
    if not strength or not (topics or names_code):
        return 0
    return strength + (min(topics, 2) or -2) + names_code - 4 * bool(_PROCEDURE.search(prose))


def _is_whole(sentence: str, prose: str) -> bool:
    is_balanced = "`" not in prose and prose.count("(") == prose.count(")")
    is_sized = _SHORTEST <= len(sentence) <= _LONGEST
    return is_sized and is_balanced and sentence[0].isupper() and not _NEEDS_CONTEXT.search(prose)
