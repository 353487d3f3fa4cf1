"""Shell variables and globs: what a word would become, as far as that can be known without running anything."""

import os
import re
from collections.abc import Mapping, Sequence
from itertools import islice

from agentteam.runtime.guard.arguments import Arguments, starts_with_any
from agentteam.runtime.guard.effects import A_NAME, ANYTHING, is_known
from agentteam.shell import Word, parse

MAX_MATCHES = 200
_MAX_WORD = 10_000

# Settings that change how a program reports or which tests it picks, and not what it runs or writes.
_HARMLESS = (
    r"CI|TZ|TERM|COLUMNS|LANG|LC_\w+|\w*(COLORS?|DEBUG|VERBOSE|SEED)|\w*LOG(_LEVEL)?|\w+_ENV(?<!BASH_ENV)|CGO_ENABLED"
    r"|(?!\w*(UPDATE|WRITE|RECORD|REGEN|BLESS|ACCEPT|FIX))(\w+_)?TEST\w*|SPEC"
    r"|PYTHON(PATH|DONTWRITEBYTECODE|UNBUFFERED|HASHSEED|WARNINGS|UTF8)|RUST_BACKTRACE|DJANGO_SETTINGS_MODULE"
    r"|GO(OS|ARCH|MAXPROCS|WORK)|GIT_OPTIONAL_LOCKS|HYPOTHESIS_PROFILE|UV_(FROZEN|NO_SYNC|OFFLINE|LOCKED)"
)
_HARMLESS_SETTING = (
    r"\w*PAGER=(cat)?|NODE_OPTIONS=(--(max-old-space-size=\d+|experimental-vm-modules) ?)+|IFS=\s*"
    r"|RUST(DOC)?FLAGS=(-[DWA] ?[\w:]++ ?)+|GOFLAGS=-mod=(readonly|vendor)"
    r"|(GOCACHE|\w+_CACHE_DIR|CARGO_TARGET_DIR|COVERAGE_FILE)=/tmp(/\.?[\w-]+)+"
)
# Variables that steer the shell, or that are likely to be exported already.
_STEERING = r"\w*PATH|IFS|HOME|ENV|SHELL\w*|GLOB\w+|PS\d|PROMPT\w*|(BASH|GIT|LD|DYLD|XDG|NODE|PYTEST|RIPGREP)_?\w*|\w*PAGER"
# Commands that print names, revisions or numbers, and those that pass such lines on.
_PRINT_NAMES = """git merge-base, git describe, git ls-files, git rev-list, git branch, git tag, git symbolic-ref, pwd,
    ls, fd, wc, nproc, which, dirname, basename, realpath, seq, go list"""
_PASS_LINES = "head, tail, sort, uniq, grep, egrep, tr, cut"


def is_harmless(name: str, value: str, *, exported: bool) -> bool:
    if re.search(r"\[.*(\$\(|`)", value[:_MAX_WORD]):
        return False  # Arithmetic on it would run the substitution.
    if re.fullmatch(_HARMLESS, name) or re.fullmatch(_HARMLESS_SETTING, f"{name}={value}"):
        return True
    return not exported and name.isidentifier() and not re.fullmatch(_STEERING, name)


def prints_names(words: Sequence[str], *, given_names: bool) -> bool:
    """Whether a command's output can be taken for file names or revisions, so for no options."""
    arguments = Arguments(words[1:])
    if starts_with_any(words, _PASS_LINES):
        return given_names or (words[0] in ("grep", "egrep") and arguments.has("-l -L"))
    if starts_with_any(words, "git rev-parse"):  # It repeats the options that it does not know.
        return arguments.only("--short --abbrev-ref --verify --show-toplevel --git-dir -q --quiet")
    if starts_with_any(words, "git diff, git show, git diff-tree, git grep, rg"):
        return arguments.has("--name-only -l --files")
    if starts_with_any(words, "git log"):
        return any(
            re.fullmatch(r"(t?format:)?%[hH]", value)
            for value in arguments.values("--format --pretty")
        )
    if starts_with_any(words, "find"):
        return not {"-printf", "-exec", "-execdir"}.intersection(words)
    return starts_with_any(words, _PRINT_NAMES) and not arguments.has("--format")


def value_of(word: Word, variables: Mapping[str, str]) -> str:
    """The word as one string."""
    if len(word.expansions) > 50:
        return ANYTHING
    text = str(word)
    if word.expansions:
        values = {expansion: _expanded(expansion, variables) for expansion in word.expansions}
        pattern = "|".join(map(re.escape, sorted(values, key=len, reverse=True)))
        text = re.sub(pattern, lambda match: values[match[0]][:_MAX_WORD], text)
    return os.path.expanduser(text) if word.source.startswith("~") else text


def fields_of(word: Word, variables: Mapping[str, str], cwd: str) -> list[str]:
    """The arguments that the word becomes."""
    text = value_of(word, variables)
    fields = [text]
    if word.splits:
        # What is written around an expansion clings only to its first and last word.
        several = (
            A_NAME in text
            and text != A_NAME
            and any(each.startswith(("$(", "`")) for each in word.expansions)
        )
        fields = [ANYTHING] * (ANYTHING in text[1:]) + [A_NAME] * several + text.split()
    if word.globs:
        fields = [each for field in fields for each in _braces(field)]
    if word.globs or word.splits:
        fields = [each for field in fields for each in _matches(field, cwd)]
    return fields


def _expanded(expansion: str, variables: Mapping[str, str]) -> str:
    if name := re.fullmatch(r"\$(\w+)|\$\{(\w+)\}", expansion):
        return variables.get(name[1] or name[2], ANYTHING)
    if expansion in ("$?", "$$", "$#") or expansion.startswith(("$((", "<(", ">(")):
        return A_NAME
    if not expansion.startswith(("$(", "`")):
        return ANYTHING
    commands = [
        each for each in parse(expansion.removeprefix("$")[1:-1]).commands if not each.substituted
    ]
    first = list(commands[0].words) if len(commands) == 1 else []
    if first in (["pwd"], ["git", "rev-parse", "--show-toplevel"]):
        return variables["PWD" if first == ["pwd"] else "CLAUDE_PROJECT_DIR"]
    if first[:1] == ["mktemp"] and all(word in ("-d", "-q") for word in first[1:]):
        return f"{variables['TMPDIR']}/{A_NAME}"
    names = False
    for command in commands:
        names = prints_names(command.words, given_names=names and command.piped)
        if not names:
            break
    return A_NAME if names else ANYTHING


def _braces(text: str) -> list[str]:
    done: list[str] = []
    pending = [text]
    while pending:
        if len(done) + len(pending) > MAX_MATCHES or len(text) > _MAX_WORD:
            return [ANYTHING]
        field = pending.pop()
        if match := re.search(r"\{([^{},]*,[^{}]*)\}", field):
            pending += [
                field[: match.start()] + each + field[match.end() :]
                for each in match[1].split(",")[::-1]
            ]
        else:
            done.append(re.sub(r"\{(\w+)\.\.\w+\}", A_NAME, field))
    return done


def _matches(pattern: str, cwd: str) -> list[str]:
    if not re.search(r"[*?[]", pattern) or not is_known(cwd + pattern) or len(pattern) > 500:
        return [pattern]
    from glob import iglob

    found = sorted(islice(iglob(pattern, root_dir=cwd), MAX_MATCHES + 1))
    if len(found) > MAX_MATCHES:
        found[-1] = re.sub(r"\*+|\?|\[.*\]", A_NAME, pattern)
    return found or [pattern]
