"""From the syntax tree to commands, noting where bash may read the text otherwise."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from agentteam.shell.model import TOO_LARGE, Command, Redirect, Word
from agentteam.shell.words import make_word, unquote

MAX_DEPTH = 60

_SUBSTITUTIONS = {"command_substitution", "process_substitution"}
_EXPANSIONS = {"simple_expansion", "expansion", "arithmetic_expansion", *_SUBSTITUTIONS}
_WORDS = {
    "word",
    "string",
    "raw_string",
    "ansi_c_string",
    "translated_string",
    "concatenation",
    "number",
    *_EXPANSIONS,
}
_REDIRECTS = {"file_redirect", "heredoc_redirect", "herestring_redirect"}
_SIMPLE = {
    "command",
    "declaration_command",
    "unset_command",
    "variable_assignments",
}
_BRANCHES = {
    "if_statement",
    "case_statement",
    "for_statement",
    "c_style_for_statement",
    "while_statement",
}

# The word after `<<`: bare or in quotes, or after a backslash.
_DELIMITER = re.compile(r"""(['"]?)([\w.-]+)\1|\\([\w.-]+)""", re.ASCII)
# A backquote, `$(`, `<(` or `>(`, but not the `$((` of a calculation.
_SUBSTITUTION_START = re.compile(r"`|\$\((?!\()|[<>]\(")
_ACTIVE_IN_HERE_DOCUMENT = re.compile(r"`|\$[(\[]|\\\n")
_ESCAPED_CHARACTER = re.compile(r"\\[^\n]")
_BACKGROUND_MARKS = ("& ", " & ", "&\n", " &\n")


class Reader:
    """Walks the tree. `context` is a command without words, which says what surrounds a node."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.commands: list[Command] = []
        self.problems: list[str] = []
        # Where a command ends with its line, though the grammar has read on.
        self.missed_ends: list[int] = []
        self.line_ends = [match.start() for match in re.finditer("\n", text)]
        # The grammar hangs the redirect of `a && b > f` on the whole list. Such redirects wait
        # here for `b`, under its id.
        self.trailing_redirects: dict[int, list[Node]] = {}

    def source(self, node: Node) -> str:
        return self.text[node.start_byte : node.end_byte]

    def check_gap(self, start: int, end: int) -> None:
        """Note a problem if the grammar has passed over more than blanks."""
        if self.text[start:end].replace("\\\n", "").strip(" \t\n"):
            self.problems.append("unusual spacing")

    def visit(self, node: Node, context: Command, depth: int) -> None:
        kind = node.type
        is_calculation = kind == "compound_statement" and node.children[0].type == "(("
        if depth > MAX_DEPTH:
            self.problems.append(TOO_LARGE)
        elif kind == "variable_assignment" or kind in _REDIRECTS:
            self.visit_simple(node, [node], context, depth)
        elif kind in _SIMPLE:
            self.visit_simple(node, node.children, context, depth)
        elif kind == "redirected_statement":
            self.visit_redirected(node, context, depth)
        elif kind == "test_command" or is_calculation:
            self.visit_test(node, context, depth)
        elif kind in _WORDS:
            self.read_word([node], context, depth)
        elif kind == "comment":
            self.check_comment(node)
        elif node.child_count:
            self.visit_compound(node, context, depth)
        else:
            self.check_substitutions(node, [])

    def check_comment(self, node: Node) -> None:
        """To bash, a `#` starts a comment only at the start of a word."""
        start = node.start_byte
        while self.text.endswith("\\\n", 0, start):  # Bash joins such lines first.
            start -= 2
        before = self.text[max(start - 2, 0) : start]
        follows_separator = before[-1:] in " \t\n;&|("
        is_separator_escaped = before[:-1] == "\\"
        if not follows_separator or is_separator_escaped:
            self.problems.append("a `#` that may not start a comment")

    def visit_compound(self, node: Node, context: Command, depth: int) -> None:
        """Record the commands of a list, a pipeline, a loop or any other node that holds some."""
        children = list(node.children)
        # The grammar nests `a && b && c`. Flattened, a long list does not count as deep.
        while node.type == "list" and children[0].type == "list":
            children[:1] = children[0].children
        if node.id in self.trailing_redirects:
            self.visit_simple(node, [], context, depth)
        context = self.context_inside(node, context, depth)
        loop_values = []  # `context_inside` has read these.
        if node.type == "for_statement":
            loop_values = node.children_by_field_name("value")
        end = node.start_byte
        for child in children:
            self.check_gap(end, child.start_byte)
            end = child.end_byte
            if child.type == "&&":
                context = context._replace(after="&&")
            elif child.type == "||":
                context = context._replace(after="||", conditional=True)
            elif child.is_named and child not in loop_values:
                child_context = context
                # Each part of a pipeline, and a command in the background, has its own subshell.
                if node.type == "pipeline" or self.text.startswith(_BACKGROUND_MARKS, end):
                    child_context = context._replace(subshells=(*context.subshells, end))
                self.visit(child, child_context, depth + 1)
        self.check_gap(end, node.end_byte)

    def context_inside(self, node: Node, context: Command, depth: int) -> Command:
        """What surrounds the children of a node."""
        kind = node.type
        if kind == "for_statement" and (variable := node.child_by_field_name("variable")):
            values = []
            for value in node.children_by_field_name("value"):
                values.append(self.read_word([value], context, depth))
            context = context._replace(
                loops={**context.loops, self.source(variable): tuple(values)}
            )
        if kind in _BRANCHES:
            return context._replace(conditional=True, after="")
        if kind == "function_definition" and (name := node.child_by_field_name("name")):
            return context._replace(function=self.source(name), after="")
        if kind == "subshell" or kind in _SUBSTITUTIONS:
            return context._replace(subshells=(*context.subshells, node.start_byte))
        if kind == "pipeline":
            return context._replace(piped=True)
        return context

    def visit_redirected(self, node: Node, context: Command, depth: int) -> None:
        body = node.child_by_field_name("body")
        redirects = [child for child in node.children if child != body]
        if body is None:
            self.visit_simple(node, redirects, context, depth)
            return
        # The redirects belong to the last command of the body.
        last = body
        while last.type in ("list", "pipeline", "negated_command", "redirected_statement"):
            last = last.children[0] if last.type == "redirected_statement" else last.children[-1]
        redirects += self.trailing_redirects.pop(node.id, [])
        self.trailing_redirects[last.id] = redirects + self.trailing_redirects.get(last.id, [])
        self.visit(body, context, depth + 1)

    def visit_test(self, node: Node, context: Command, depth: int) -> None:
        """Record `[ ]`, `[[ ]]` or `(( ))` as a command: the opening bracket and the operands."""
        opening = self.source(node.children[0])
        parts = list(_outermost(node.children, {*_WORDS, "test_operator"}))
        operands = [self.read_word([part], context, depth) for part in parts]
        self.check_substitutions(node, parts)
        if opening == "[" and re.search(r"[<>|&;(\n]", self.text_outside(node, parts)):
            self.problems.append("an operator inside `[ ]`")
        self.visit_simple(node, [], context._replace(words=(make_word(opening), *operands)), depth)

    def visit_simple(self, node: Node, parts: Sequence[Node], context: Command, depth: int) -> None:
        """Record the one command that is made of these parts."""
        words = list(context.words)
        env = {}
        redirects = []
        context = context._replace(words=())
        pieces: list[Node] = []
        followers: list[Node] = []
        for part in (*parts, *self.trailing_redirects.pop(node.id, ())):
            pieces += self.pieces_of(part, followers)
        if parts:
            self.check_gap(node.start_byte, parts[0].start_byte)
        operator = ""  # That of a redirect whose target comes next.
        for group in self.group_pieces(pieces, check_gaps=bool(parts)):
            kind = group[0].type
            if kind == "heredoc_redirect":
                redirects.append(Redirect("<<", self.read_here_document(group[0], context, depth)))
            elif _is_operator(group[0]):
                operator = kind.removesuffix("-")
                if kind.endswith("&-"):
                    redirects.append(Redirect(operator, make_word("-")))
                    operator = ""
            elif operator:
                redirects.append(Redirect(operator, self.read_word(group, context, depth)))
                operator = ""
            elif kind == "variable_assignment" and not words:
                whole = self.read_word(group, context, depth)
                name, _, value = whole.partition("=")
                env[name] = make_word(value, whole.source.partition("=")[2], whole.expansions)
            else:
                words.append(self.read_word(group, context, depth))
        if words or env or redirects:
            line = bisect_left(self.line_ends, node.start_byte) + 1
            found = context._replace(words=tuple(words), env=env, redirects=tuple(redirects))
            self.commands.append(found._replace(line=line, text=self.source(node)))
        for follower in followers:
            self.visit(follower, context, depth + 1)

    def pieces_of(self, part: Node, followers: list[Node]) -> Iterator[Node]:
        """The words and redirect operators in a part of a command, in order.

        The grammar files what follows a here-document's start under that redirect. Whole commands
        among it are added to `followers`.
        """
        if part.type == "heredoc_redirect":
            first = part.children[0]
            if first.type == "file_descriptor" and not self.is_descriptor(first):
                self.problems.append("unusual spacing")
            yield part
            for index, child in enumerate(part.children):
                if part.field_name_for_child(index) in ("argument", "redirect"):
                    yield from self.pieces_of(child, followers)
                elif child.is_named and not child.type.startswith(("heredoc_", "file_descriptor")):
                    followers.append(child)
        elif part.type in _REDIRECTS:
            yield from (child for child in part.children if not self.is_descriptor(child))
        elif part.type in ("subshell", "comment", "ERROR"):
            followers.append(part)
        else:
            yield part

    def is_descriptor(self, node: Node) -> bool:
        """Whether it is a file descriptor. The grammar takes the `-o2` of `sort -o2>x` for one."""
        return node.type == "file_descriptor" and not self.source(node).startswith("-")

    def group_pieces(self, pieces: Sequence[Node], *, check_gaps: bool) -> list[list[Node]]:
        """The pieces, grouped into what bash reads as one word or operator.

        The grammar ends a word at a backslash and a line break, and bash does not.
        """
        groups: list[list[Node]] = []
        for piece in pieces:
            if not groups or groups[-1][-1].end_byte > piece.start_byte:
                groups.append([piece])
                continue
            last = groups[-1][-1]
            gap = self.text[last.end_byte : piece.start_byte].replace("\\\n", "")
            if _is_operator(piece):
                # A number right before it is its descriptor, as in `0<file`.
                if not gap and len(groups[-1]) == 1 and self.source(last).isdecimal():
                    groups.pop()
                gap = gap.rstrip("0123456789")
            elif not gap and not _is_operator(last):
                groups[-1].append(piece)
                continue
            if check_gaps and gap.strip(" \t"):
                self.problems.append("unusual spacing")
                if "\n" in gap and self.text[last.end_byte] in " \t\n":
                    self.missed_ends.append(last.end_byte)  # `parse` puts a `;` there.
            groups.append([piece])
        return groups

    def read_here_document(self, node: Node, context: Command, depth: int) -> Word:
        """The text of a here-document, once the commands inside it are recorded."""
        parts = {child.type: child for child in node.children}
        if not {"heredoc_start", "heredoc_body", "heredoc_end"} <= parts.keys():
            self.problems.append("a here-document without an end")
            return make_word("")
        opening = self.source(parts["heredoc_start"])
        body = parts["heredoc_body"]
        start = self.text.find("\n", parts["heredoc_start"].end_byte) + 1
        end = parts["heredoc_end"].end_byte
        lines = self.text[start:end].split("\n")
        if "<<-" in parts:
            lines = [line.lstrip("\t") for line in lines]
        closing = lines.pop()
        ends_its_line = self.text[end : end + 1] in ("", "\n")
        if closing != _delimiter(opening) or closing in lines or not ends_its_line:
            self.problems.append("a here-document whose end is unclear")
        expansions = []
        is_delimiter_quoted = opening != closing  # The text then stays as it is.
        if not is_delimiter_quoted:
            expansions = list(_outermost([body], _EXPANSIONS))
            for expansion in expansions:
                self.visit_expansion(expansion, context, depth)
            rest = _ESCAPED_CHARACTER.sub("", self.text_outside(body, expansions, start))
            if _ACTIVE_IN_HERE_DOCUMENT.search(rest):
                self.problems.append("a substitution or backslash in a here-document")
        text = "".join(f"{line}\n" for line in lines)
        return make_word(text, expansions=list(map(self.source, expansions)))

    def visit_expansion(self, node: Node, context: Command, depth: int) -> None:
        """Record the commands that an expansion runs."""
        substitutions = list(_outermost([node], _SUBSTITUTIONS))
        self.check_substitutions(node, substitutions)
        for substitution in substitutions:
            written = self.source(substitution).lstrip("$ ")
            if written.startswith("`") and re.search(r"[\\`]", written[1:-1]):
                self.problems.append("nested backquotes")
            if depth > MAX_DEPTH:
                self.problems.append(TOO_LARGE)
            else:
                inner = context._replace(substituted=True, after="", piped=False)
                self.visit_compound(substitution, inner, depth + 1)

    def text_outside(self, node: Node, parts: Sequence[Node], start: int | None = None) -> str:
        """The text of `node` without that of `parts`."""
        if start is None:
            start = node.start_byte
        between = []
        for part in parts:
            between.append(self.text[start : part.start_byte])
            start = part.end_byte
        between.append(self.text[start : node.end_byte])
        return " ".join(between)

    def check_substitutions(self, node: Node, found_parts: Sequence[Node]) -> None:
        """Note a problem if the node holds a substitution that the grammar has not found."""
        if _SUBSTITUTION_START.search(self.text_outside(node, found_parts)):
            self.problems.append("a substitution inside an expansion")

    def read_word(self, nodes: Sequence[Node], context: Command, depth: int) -> Word:
        """The word that these nodes make up, once the commands inside it are recorded."""
        expansion_ends = {}
        for node in _outermost(nodes, _EXPANSIONS):
            # In quotes, the grammar counts the spaces before an expansion as part of it.
            start = node.end_byte - len(self.source(node).lstrip())
            expansion_ends[start] = node.end_byte
            self.visit_expansion(node, context, depth)
        word, is_clear = unquote(self.text, nodes[0].start_byte, nodes[-1].end_byte, expansion_ends)
        if not is_clear:
            self.problems.append("unusual quoting")
        return word


def _delimiter(opening: str) -> str | None:
    """The line that ends a here-document, or None if the word after `<<` is an unusual one."""
    match = _DELIMITER.fullmatch(opening)
    if match is None:
        return None
    return match[2] or match[3]


def _is_operator(node: Node) -> bool:
    if node.type == "heredoc_redirect":
        return True
    return not node.is_named and node.type.startswith(("<", ">", "&>"))


def _outermost(nodes: Sequence[Node], types: set[str]) -> Iterator[Node]:
    """The nodes of these types, at any depth but not inside one another."""
    stack = list(reversed(nodes))
    while stack:
        node = stack.pop()
        if node.type in types:
            yield node
        else:
            stack += reversed(node.children)
