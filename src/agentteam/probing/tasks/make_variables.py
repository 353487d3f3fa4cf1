"""The variables and conditions of a Makefile, as they are in a developer's new shell."""

import re

from agentteam.probing.tasks.model import UNKNOWN

# The innermost `$(...)` or `${...}`.
_REFERENCE = re.compile(r"\$[({]([^(){}]*)[)}]")
# A name of one letter needs no parentheses, as in `$Q go test`.
_SHORT_REFERENCE = re.compile(r"\$([A-Za-z])\b")
_LOOP = re.compile(r"\$\(foreach\s+(?P<name>[\w-]+)\s*,")
_CALL_PARAMETER = re.compile(r"\$\(?(\d)\)?")
_FINDS_A_PROGRAM = re.compile(r"(?:which|command -v) ([\w.-]+)")
# The two sides of `ifeq (a,b)` or `ifeq "a" "b"`.
_COMPARED = re.compile(r"""\(([^,]*),([^,]*)\)|["']([^"']*)["']\s+["']([^"']*)["']""")
_BUILT_IN = {"MAKE": "make", "CURDIR": ".", "PWD": ".", "RM": "rm -f"}
# make or the login sets these, to values that only they know. Any other, such as `CI`, is unset.
_SET_FROM_OUTSIDE = re.compile(r"\$[({]\.?(MAKE\w+|HOME|PATH|USER|SHELL|TERM|CC|CXX|FEATURES)[)}]")
_MAX_EXPANSION = 4000
_MAX_ARGUMENT = 200
_MAX_ROUNDS = 8
_MAX_LOOPS = 8
_MAX_LOOP_WORDS = 20
# While a text is expanded, these stand for a literal `$` and for a value that cannot be known.
_DOLLAR = "\0"
_UNKNOWN = "\1"


class Variables:
    def __init__(self) -> None:
        self.values = dict(_BUILT_IN)

    def copy(self) -> "Variables":
        other = Variables()
        other.values.update(self.values)
        return other

    def assign(self, name: str, operator: str, value: str, *, is_certain: bool = True) -> None:
        """Set a variable. `is_certain` is false under a condition that cannot be decided."""
        earlier = self.values.get(name, "")[:_MAX_EXPANSION]
        if operator == "?=" and name in self.values:
            return
        if operator == "!=":
            value = f"$(shell {name})"
        elif operator.startswith(":"):
            value = self.expand(value).replace("$", "$$")
        # An option such as `--fix` counts if either branch gives it.
        if operator == "+=" or (not is_certain and earlier.startswith("-")):
            value = f"{earlier} {value}"
        self.values[name] = value

    def holds(self, keyword: str, condition: str) -> bool | None:
        """Whether the test of an `ifdef`, `ifeq` or their opposites passes, or None."""
        is_negated = keyword.startswith("ifn")
        if keyword.endswith("def"):
            name = self.expand(condition).strip()
            if "$" in name or _SET_FROM_OUTSIDE.match(f"$({name})"):
                return None
            return bool(self.values.get(name)) != is_negated
        expanded = self.expand(condition).strip()
        compared = _COMPARED.fullmatch(expanded)
        if compared is None or "$" in expanded or _SET_FROM_OUTSIDE.search(condition):
            return None
        left, right = [side.strip() for side in compared.groups() if side is not None]
        return (left == right) != is_negated

    def expand(self, text: str) -> str:
        if "$" not in text:
            return text
        text = _SHORT_REFERENCE.sub(self._in_parentheses, text.replace("$$", _DOLLAR))
        for _ in range(_MAX_ROUNDS):
            text = self._unrolled(text[:_MAX_EXPANSION])
            text, count = _REFERENCE.subn(self._value, text[:_MAX_EXPANSION])
            if not count:
                break
        return text[:_MAX_EXPANSION].replace(_DOLLAR, "$").replace(_UNKNOWN, UNKNOWN)

    def _in_parentheses(self, reference: re.Match[str]) -> str:
        return f"$({reference[1]})" if reference[1] in self.values else reference[0]

    def _unrolled(self, text: str) -> str:
        """The text with each `$(foreach name,words,body)` written out, once for each word."""
        for _ in range(_MAX_LOOPS):
            loop = _LOOP.search(text)
            if loop is None:
                break
            words_end = _end_of_argument(text, loop.end(), ",")
            body_end = _end_of_argument(text, words_end + 1, ")")
            body = text[words_end + 1 : body_end]
            use = re.compile(rf"\$[({{]{loop['name']}[)}}]")
            words = self._loop_words(text[loop.end() : words_end])
            rounds = " ".join(word.join(use.split(body)) for word in words)
            text = (text[: loop.start()] + rounds + text[body_end + 1 :])[:_MAX_EXPANSION]
        return text

    def _loop_words(self, text: str) -> list[str]:
        """The words that a loop goes through. A list that cannot be known is one unknown word."""
        for _ in range(_MAX_ROUNDS):
            text = _REFERENCE.sub(self._value, text[:_MAX_EXPANSION])
        if "$" in text or _UNKNOWN in text or not text.strip():
            return [_UNKNOWN]
        return [word[:_MAX_ARGUMENT] for word in text.split()[:_MAX_LOOP_WORDS]]

    def _value(self, reference: re.Match[str]) -> str:
        function, _, arguments = reference[1].partition(" ")
        if function == "call":
            return self._call(*arguments.split(","))
        if function == "if" and "," in arguments:
            return _chosen_branch(arguments)
        if function == "strip":
            return arguments.strip()
        if function == "shell" and (located := _FINDS_A_PROGRAM.match(arguments)):
            return located[1]
        if arguments or ":" in function:
            return _UNKNOWN
        return self._text_of(function, "")

    def _call(self, name: str, *arguments: str) -> str:
        numbered = {str(number): value for number, value in enumerate(arguments, 1)}
        body = self._text_of(name.strip(), _UNKNOWN)
        return _CALL_PARAMETER.sub(lambda number: numbered.get(number[1], "")[:_MAX_ARGUMENT], body)

    def _text_of(self, name: str, default: str) -> str:
        return self.values.get(name, default)[:_MAX_EXPANSION].replace("$$", _DOLLAR)


def _end_of_argument(text: str, start: int, closer: str) -> int:
    """The position of the first `closer` that is outside any parentheses, or of the text's end."""
    depth = 0
    for position in range(start, len(text)):
        character = text[position]
        if character == closer and depth == 0:
            return position
        if character == "(":
            depth += 1
        elif character == ")":
            depth -= 1
    return len(text)


def _chosen_branch(arguments: str) -> str:
    """The value of `$(if condition,then,otherwise)`."""
    condition, _, branches = arguments.partition(",")
    then, _, otherwise = branches.partition(",")
    if _UNKNOWN in condition:
        return f"{_UNKNOWN} {then} {otherwise}"
    return then if condition.strip() else otherwise
