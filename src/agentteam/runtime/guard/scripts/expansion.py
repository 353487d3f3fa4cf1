"""What a word would become, as far as that can be known without running anything."""

import os
import re
from collections.abc import Mapping, Sequence
from itertools import islice

from agentteam.commands.catalogue import Catalogue
from agentteam.commands.classify import leading_phrase
from agentteam.runtime.guard.effects import A_NAME, ANYTHING, is_known
from agentteam.runtime.guard.places import (
    MADE_BY_MKTEMP,
    joined,
    may_be_anothers_scratch,
    scratch_folder,
)
from agentteam.runtime.guard.programs.arguments import getopt
from agentteam.runtime.guard.programs.files import makes_scratch_file
from agentteam.shell import Word, parse

MAX_MATCHES = 200
_MAX_WORD = 10_000
_MAX_EXPANSIONS = 50
_MAX_GLOB = 500

_SUBSTITUTION = ("$(", "`")
_VARIABLE = r"\$(\w+)|\$\{(\w+)\}"
_BRACE_LIST = r"\{([^{},]*,[^{}]*)\}"
_BRACE_RANGE = r"\{(\w+)\.\.\w+\}"
_WILDCARD = r"\*+|\?|\[.*\]"
_PRINTS_A_FIELD = r"\{ ?print \$(\d|NF) ?\}"
_PLAIN_NAME = r"\w[\w/~^-]*"
_HASH_FORMAT = r"(t?format:)?%[hH]"

# fmt: off
_ALWAYS_PRINT_NAMES = (
    "git merge-base", "git describe", "git ls-files", "git rev-list", "git branch", "git tag",
    "git symbolic-ref", "go list", "go env", "npm root", "command -v",
    "git remote", "gh pr view", "true",
)
_PRINT_NAMES_IF_ASKED = ("git diff", "git show", "git diff-tree", "git grep", "rg", "grep", "egrep")
_PLAIN_REV_PARSE_OPTIONS = (
    "--short", "--abbrev-ref", "--verify", "--show-toplevel", "--git-dir", "-q", "--quiet",
)
# fmt: on


class Expander:
    """Expands words with what is known of the variables, and puts stand-ins for the rest."""

    def __init__(self, catalogue: Catalogue, variables: Mapping[str, str], cwd: str) -> None:
        self._catalogue = catalogue
        self._variables = variables
        self._cwd = cwd

    def value(self, word: Word) -> str:
        """The word as one string."""
        if len(word.expansions) > _MAX_EXPANSIONS:
            return ANYTHING
        text = str(word)
        if word.expansions:
            values = {expansion: self._expanded(expansion) for expansion in word.expansions}
            # The longest first, so that `$AB` is not taken for `$A`.
            pattern = "|".join(map(re.escape, sorted(values, key=len, reverse=True)))
            text = re.sub(pattern, lambda match: values[match[0]][:_MAX_WORD], text)
        if word.source.startswith("~"):
            return os.path.expanduser(text)
        return text

    def fields(self, words: Sequence[Word], limit: int | None = None) -> list[str]:
        """The arguments that the words become. It stops soon after `limit` of them."""
        found: list[str] = []
        for word in words:
            if limit and len(found) > limit:
                break
            text = self.value(word)
            if word.globs or word.splits:
                found += self._split_and_matched(word, text)
            else:
                found.append(text)
        return found

    def _split_and_matched(self, word: Word, text: str) -> list[str]:
        found = []
        for field in _split(word, text):
            patterns = _brace_choices(field) if word.globs else [field]
            for pattern in patterns:
                found += _matching_paths(pattern, self._cwd)
        return found

    def _expanded(self, expansion: str) -> str:
        if name := re.fullmatch(_VARIABLE, expansion):
            return self._variables.get(name[1] or name[2], ANYTHING)
        if expansion in ("$?", "$$", "$#") or expansion.startswith(("$((", "<(", ">(")):
            return A_NAME
        if expansion.startswith(_SUBSTITUTION):
            return self._output_of(expansion.removeprefix("$")[1:-1])
        return ANYTHING

    def _output_of(self, text: str) -> str:
        commands = [command for command in parse(text).commands if not command.substituted]
        if len(commands) == 1:
            words = list(commands[0].words)
            if words == ["pwd"]:
                return self._variables["PWD"]
            if words == ["git", "rev-parse", "--show-toplevel"]:
                return self._variables["CLAUDE_PROJECT_DIR"]
            if words and words[0] == "mktemp" and makes_scratch_file(words[1:]):
                return f"{self._variables['TMPDIR']}/{MADE_BY_MKTEMP}"
        for position, command in enumerate(commands):
            is_fed_names = position > 0 and command.piped
            if not prints_names(self._catalogue, command.words, is_fed_names=is_fed_names):
                return ANYTHING
        return A_NAME if commands else ANYTHING


def prints_names(catalogue: Catalogue, words: Sequence[str], *, is_fed_names: bool) -> bool:
    """Whether a command's output can be taken for file names or revisions, so for no options."""
    if not words:
        return False
    arguments = getopt(words[1:])
    tool = catalogue.tool(words[0])
    files = tool.files if tool else None
    if files and files.passes_lines and is_fed_names:
        return True
    if (files and files.prints_names) or leading_phrase(_ALWAYS_PRINT_NAMES, words):
        return not arguments.has(["--format"])
    # Each line starts with a name or a number.
    if words[0] in ("grep", "egrep") and arguments.has(["-L", "-n", "-c"]):
        return True
    if words[0] == "awk" and is_fed_names:
        return bool(re.fullmatch(_PRINTS_A_FIELD, words[-1]))
    if words[0] == "echo":  # As in `$(git merge-base HEAD main || echo main)`.
        return all(re.fullmatch(_PLAIN_NAME, word) for word in words[1:])
    if leading_phrase(_PRINT_NAMES_IF_ASKED, words):
        return arguments.has(["--name-only", "-l", "--files"])
    if leading_phrase(["git rev-parse"], words):  # It repeats the options that it does not know.
        return arguments.has_only(_PLAIN_REV_PARSE_OPTIONS)
    if leading_phrase(["git log"], words):
        formats = arguments.values(["--format", "--pretty"])
        prints_hashes = any(re.fullmatch(_HASH_FORMAT, each) for each in formats)
        return prints_hashes or arguments.has(["--oneline"])
    return words[0] == "find" and {"-printf", "-exec", "-execdir"}.isdisjoint(words)


def _split(word: Word, text: str) -> list[str]:
    """The fields of a word. Text around an expansion clings only to its first and last field."""
    if not word.splits:
        return [text]
    fields = []
    if ANYTHING in text[1:]:
        fields.append(ANYTHING)
    has_substitution = any(each.startswith(_SUBSTITUTION) for each in word.expansions)
    if has_substitution and A_NAME in text and text != A_NAME:
        fields.append(A_NAME)
    return fields + text.split()


def _brace_choices(text: str) -> list[str]:
    """`a1` and `a2` for `a{1,2}`."""
    done: list[str] = []
    pending = [text]
    while pending:
        if len(done) + len(pending) > MAX_MATCHES or len(text) > _MAX_WORD:
            return [ANYTHING]
        field = pending.pop()
        if match := re.search(_BRACE_LIST, field):
            for choice in reversed(match[1].split(",")):
                pending.append(field[: match.start()] + choice + field[match.end() :])
        else:
            done.append(re.sub(_BRACE_RANGE, A_NAME, field))
    return done


def _matching_paths(pattern: str, cwd: str) -> list[str]:
    """What a glob matches now. Like the shell, it leaves one that matches nothing as it is."""
    if not re.search(r"[*?[]", pattern) or not is_known(cwd + pattern) or len(pattern) > _MAX_GLOB:
        return [pattern]
    from glob import iglob

    found = sorted(islice(iglob(pattern, root_dir=cwd), MAX_MATCHES + 1))
    if len(found) > MAX_MATCHES:
        found[-1] = re.sub(_WILDCARD, A_NAME, pattern)  # This stands for all the rest.
    whole = os.path.normpath(joined(cwd, pattern))
    if whole in (f"{scratch_folder()}/*", "/tmp/*"):
        found.insert(0, os.path.dirname(pattern) or ".")  # All of it is no role's own scratch.
    elif found and may_be_anothers_scratch(os.path.realpath(whole)):
        found.insert(0, pattern)  # Only the pattern shows that the role did not name them.
    return found or [pattern]
