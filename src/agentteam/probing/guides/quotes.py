"""Picking the sentences of a rules file that a reviewer can hold a change to."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from agentteam import markdown
from agentteam.probing.guides.truisms import is_truism

_MAX_RULES = 2
_WORTH_QUOTING = 5
_MAX_LINES = 1500
_SHORTEST = 16
_LONGEST = 200

# Headings as only reStructuredText and AsciiDoc write them.
_RST_UNDERLINE = re.compile(r"(?m)^([~^])\1{2,}[ \t]*$")
_ASCIIDOC_HEADING = re.compile(r"(?m)^={1,3} ")
_CHECKBOX = re.compile(r"^\[[ xX]\]\s+")
_LINK = re.compile(r"\[([^\[\]]+)\](?:\([^()]*\)|\[[^\[\]]*\])")
# Such as `**Types:**` before a rule.
_BOLD_LABEL = re.compile(r"^\*\*(?!Never|Always|Do n|Don)[^*]{1,40}(?::\*\*|\*\*:)\s*")
_CODE_SPAN_OR_BOLD = re.compile(r"(`[^`]+`)|\*\*")
_SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!etc)(?<!vs)[.!?] +(?=[A-Z`])")

# The word that makes a sentence an order: at its start, or as the verb of its first clause.
_BINDING = re.compile(
    r"(?i)^(?:(?:please|you),? )?"
    r"(?P<order>never|always|do not|don['\u2019]t|avoid|make sure|ensure|keep|prefer|use|add)\b"
    r"|^(?:(?!because|if|when|since|before)[\w/&'-]+ ){1,10}?"
    r"(?P<duty>must|should(?= (?:not|never|always|be|have|include|come|use|follow)))\b"
)
_STRENGTH = {"never": 4, "must": 4, "do not": 4, "don't": 4, "always": 3, "avoid": 2, "should": 2}
# What a diff shows. A rule has to be about one of these.
_ABOUT_CODE = re.compile(
    r"(?i)\b(tests?|code|changelog|changesets?|imports?|types?|functions?|files?"
    r"|api|errors?|docs|documentation|docstrings?|comments?|dependenc\w+|migrations?|secrets?"
    r"|generated|edit|modify|hard-?code\w*|naming|exports?|components?|schema|quer(?:y|ies)"
    r"|modules?|packages?|features?|endpoints?|variables?|methods?|credentials?|classes|logic"
    r"|strings?|style|compatib\w+)\b"
)
# Conduct, process and the use of agents, none of which a diff shows.
_ABOUT_SOMETHING_ELSE = re.compile(
    r"(?i)\b(conduct|harass\w*|respect\w*|welcom\w*|hesitate|worry|afraid|feel free|thank\w*"
    r"|licen[sc]\w*|cla|dco|copyright|agree\w*|sign\w*|issues?|bug reports?|report\w*|questions?"
    r"|discord|slack|forum|e-?mail|fork\w*|clon\w+|install\w*|vulnerabilit\w+|maintainers?"
    r"|reviewers?|push\w*|merg\w+|rebas\w+|branch\w*|releas\w+|publish\w*|tickets?|tell us"
    r"|(need|have) to|open (a )?pull|roles?|tasks?|claims?|assume|humans?"
    r"|(pull request|pr) template|commit messages?"
    r"|invent|llms?|ai|skills?|subagents?|agents?|mcp|the user|ask|able to|should see|https?)\b"
)
# The checks already hold a change to these.
_LEFT_TO_TOOLS = re.compile(
    r"(?i)\b(formatt(ed|ing|er)|line (length|width)|indent\w*|whitespace|will fail)\b"
)
# Quoted alone, a sentence with one of these points at nothing.
_NEEDS_CONTEXT = re.compile(
    r"(?i)^(it|its|they|their|this|that|these|those|both|such|also|but|and|or|so|then|otherwise"
    r"|instead|however|here|there|to reiterate|additionally|if so|if not|for example|note"
    r"|never an?|the same|you do(n['\u2019]t| not))\b"
    r"|\u2192|->"  # An arrow makes it a row of a list, not a sentence.
    r"|^(\w+ ){1,4}(it|them|this|these|those|one|either)\b|\b(for|of|to) (it|them)\.$|, they\b"
    r"|\b(below|above|following|follows|here|these|those|else|this (?!project|repo|codebase)"
    r"|(in|cover) that)\b"
)
# Any other word in a heading, as in "Integration tests", is a condition that a quote would lose.
_GENERAL_HEADING = re.compile(
    r"(?i)(\W|\d|\b(rules?|conventions?|styles?|guide(line)?s?|standards?|constraints?|important"
    r"|critical|principles?|never|always|do|not|don|ts?|s|to|and|for|the|of|code|coding|general"
    r"|project|repository|development|contributing|contributions?|notes|instructions|key|core"
    r"|best|practices|quality|philosophy|design|requirements|pull|requests?|changes|making"
    r"|writing|tests|testing|documentation|comments|naming|formatting|dependencies|security"
    r"|errors?|handling|imports|types|agents?|claude|md|other|architecture|organi[sz]ation"
    r"|styling|commands|functions|php|python|go|rust|ruby|java|kotlin|swift"
    r"|typescript|javascript)\b)*"
)
_OFF_TOPIC_HEADING = re.compile(
    r"(?i)conduct|licen[sc]|report|issue|install|set ?up|releas|question|securit.*polic|translat"
    r"|searching"
)
# Such a sentence says itself what it is for.
_UNIVERSAL = ("All ", "Every ")
# In the paragraph before a list, one of these says when its items apply.
_CONDITION = re.compile(r"(?i)(^|[.!?] )\W*(if|when\w*|for|in|to)\b[^.!?]{0,200}:\W*$")
_RULES_HEADING = re.compile(
    r"(?i)rule|convention|style|guideline|standard|constraint|important|critical|principle|never"
)
# With one of these, "Add" or "Use" starts a rule. Without, it more often starts a step of a recipe.
_STANDING_ORDER = re.compile(r"(?i)\b(tests|changelog|changeset|instead of|rather than|over)\b")
_PROCEDURE = re.compile(r"(?i)\b(run|running|build|pass|passes|passing|start|before|afterwards?)\b")
_CODE_SPAN = re.compile(r"`+[^`]+`+")
# A link or a role of reStructuredText, which reads as noise in a quote.
_RST_MARKUP = re.compile(r"`_|:`")


class _Paragraph(NamedTuple):
    line: int
    text: str
    heading: str
    is_item: bool
    is_narrowed: bool
    """A heading or a lead-in says when it applies."""


class _Rule(NamedTuple):
    line: int
    sentence: str
    score: int


def binding_rules(text: str, *, is_markdown: bool = True) -> list[tuple[int, str]]:
    """The strongest rules, each with its line, in the order of the file."""
    by_sentence = {}
    for paragraph in _paragraphs(text, is_markdown):
        for rule in _rules_in(paragraph):
            by_sentence[rule.sentence] = rule

    def best_first(rule: _Rule) -> tuple[bool, int, int]:
        return is_truism(rule.sentence), -rule.score, rule.line

    best = []
    for rule in sorted(by_sentence.values(), key=best_first):
        if rule.score >= _WORTH_QUOTING:
            best.append((rule.line, rule.sentence))
    return sorted(best[:_MAX_RULES])


def _paragraphs(text: str, is_markdown: bool) -> Iterator[_Paragraph]:
    """The paragraphs and list items, each on one line. Code, comments and tables are left out."""
    text = "\n".join(text.split("\n", _MAX_LINES)[:_MAX_LINES])
    if not is_markdown:
        # But for these headings, their prose reads as Markdown.
        text = _RST_UNDERLINE.sub("---", text)
        text = _ASCIIDOC_HEADING.sub("# ", text)
    heading = ""
    lead_in = ""
    narrowed_at: int | None = None  # The level of the outermost heading that narrows.
    for block in markdown.blocks(text, ignore_tags=True):
        if block.kind is markdown.BlockKind.HEADING:
            is_title = not heading and block.level == 1
            heading = block.text[:_LONGEST]
            lead_in = ""
            if narrowed_at is None or block.level <= narrowed_at:
                is_general = is_title or _GENERAL_HEADING.fullmatch(heading)
                narrowed_at = None if is_general else block.level
        # `.. ` starts a directive or a comment in reStructuredText.
        is_markup = block.text.startswith(("|", "<", ".. "))
        if block.kind is not markdown.BlockKind.PARAGRAPH or is_markup:
            continue
        joined = " ".join(line.strip() for line in block.text.split("\n"))
        if not block.list_depth:
            lead_in = joined
        has_condition = block.list_depth == 1 and _CONDITION.search(lead_in) is not None
        is_narrowed = narrowed_at is not None or block.list_depth > 1 or has_condition
        prose = _CHECKBOX.sub("", joined)
        yield _Paragraph(block.start + 1, prose, heading, block.starts_item, is_narrowed)


def _rules_in(paragraph: _Paragraph) -> Iterator[_Rule]:
    if _OFF_TOPIC_HEADING.search(paragraph.heading) or len(paragraph.text) >= 10 * _LONGEST:
        return
    for position, sentence in enumerate(_sentences(paragraph)):
        score = _score(sentence)
        leans_on_its_place = paragraph.is_narrowed or position > 0
        if score <= 0 or (leans_on_its_place and not sentence.startswith(_UNIVERSAL)):
            continue
        if _RULES_HEADING.search(paragraph.heading):
            score += 2
        if position == 0:
            score += 1
        yield _Rule(paragraph.line, sentence, score)


def _sentences(paragraph: _Paragraph) -> list[str]:
    """The whole sentences of a paragraph, without links and bold type."""
    text = _LINK.sub(r"\1", paragraph.text)
    text = _BOLD_LABEL.sub("", text)
    text = _CODE_SPAN_OR_BOLD.sub(r"\1", text.replace("``", "`"))
    # A full stop inside code ends no sentence.
    masked = _CODE_SPAN.sub(lambda span: "`" * len(span[0]), text)
    sentences = []
    start = 0
    for stop in _SENTENCE_END.finditer(masked):
        sentences.append(text[start : stop.end()].strip())
        start = stop.end()
    last = text[start:].strip()
    # A list item may go without its full stop. A paragraph that does is a lead-in or a label.
    if paragraph.is_item and (text[-1:].isalnum() or text.endswith(("`", ")"))):
        last += "."
    sentences.append(last)
    return [sentence for sentence in sentences if sentence.endswith((".", "!"))]


def _score(sentence: str) -> int:
    """How well a sentence serves as a rule. With 0 or less, it is none."""
    prose = _CODE_SPAN.sub("X", sentence)
    score = _strength(prose)
    if not score or not _stands_alone(sentence, prose) or _ABOUT_SOMETHING_ELSE.search(prose):
        return 0
    if _LEFT_TO_TOOLS.search(prose):
        return 0
    topics = set(map(str.lower, _ABOUT_CODE.findall(prose)))
    names_code = any(" " not in span for span in _CODE_SPAN.findall(sentence))
    if topics:
        score += min(len(topics), 2)
    elif names_code:
        score -= 2
    else:
        return 0
    if names_code:
        score += 1
    if _PROCEDURE.search(prose):
        score -= 4
    return score


def _strength(prose: str) -> int:
    """How firm an order the sentence is. It is 0 for one that is no order."""
    binding = _BINDING.search(prose)
    if binding is None:
        return 0
    word = binding["order"] or binding["duty"]
    word = word.lower().replace("\u2019", "'")
    if word in _STRENGTH:
        return _STRENGTH[word]
    if _STANDING_ORDER.search(prose):
        return 3
    return 0


def _stands_alone(sentence: str, prose: str) -> bool:
    is_balanced = "`" not in prose and prose.count("(") == prose.count(")")
    is_sized = _SHORTEST <= len(sentence) <= _LONGEST
    if _RST_MARKUP.search(sentence):
        return False
    if sentence.endswith(" ."):
        return False  # It ran into the next item of an AsciiDoc list.
    return is_sized and is_balanced and sentence[0].isupper() and not _NEEDS_CONTEXT.search(prose)
