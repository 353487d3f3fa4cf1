"""The effects of one command, once its words are known."""

import re
from itertools import takewhile

from agentteam.runtime.guard.arguments import Arguments, program_of, starts_with_any
from agentteam.runtime.guard.call import Call
from agentteam.runtime.guard.checks import hides_options
from agentteam.runtime.guard.dev_tools import INTERPRETERS, dev_tool_effects
from agentteam.runtime.guard.effects import (
    A_NAME,
    ANYTHING,
    BUILD,
    CHECK,
    DOCS,
    INIT,
    MENTION,
    OUTWARD,
    READ,
    REMOVE,
    REWRITE,
    RUN,
    STEER,
    UNCLEAR,
    UNREADABLE,
    WRITE,
    Effect,
    doing,
    is_known,
    on,
    shown,
)
from agentteam.runtime.guard.file_commands import file_effects
from agentteam.runtime.guard.forges import forge_effects
from agentteam.runtime.guard.git import git_effects
from agentteam.runtime.guard.places import joined
from agentteam.runtime.guard.stream_editors import awk_effects, sed_effects
from agentteam.runtime.guard.variables import is_harmless
from agentteam.runtime.guard.viewers import names_like, viewer_effects
from agentteam.runtime.guard.wrappers import unwrap

_MAX_WRAPPERS = 12
_SHELLS = ("sh", "bash", "zsh", "dash", "ksh", "pwsh", "powershell")
_CLIENTS = ("claude", "claude-code", "codex", "gemini", "opencode", "cursor-agent", "copilot")
# Where a program with a well-known name may be expected to be that program.
_INSTALLED = (
    r"[^/]+|/(usr|bin|opt|nix)/.*|(.*/)?(\.?venv/(bin|Scripts)|node_modules/\.bin|vendor/bin)/[^/]+"
)
_IN_THE_PROJECT = r"(\./)?(gradlew|mvnw|manage\.py|artisan|bin/(rails|rake|rspec|rubocop))"
_SHELL_SETTINGS = r"set( [-+][euxv]*(o (pipefail|errexit|nounset))?)+|(cd|pushd|popd|set-location|command -[vV])( .*)?"


def command_effects(call: Call) -> list[Effect]:
    if call.depth > _MAX_WRAPPERS:
        return [Effect(UNREADABLE, "it is too deeply nested")]
    effects = _own_effects(call) if call.words else []
    for name, value in call.env.items():
        if not is_harmless(name, value, exported=True) and not call.declared.sets(name, value):
            effects.append(
                Effect(UNCLEAR, f"it sets {name}, which may change what the program does")
            )
    return [_completed(effect, call) for effect in effects]


def _completed(effect: Effect, call: Call) -> Effect:
    if effect.words or effect.kind == UNREADABLE:
        return effect
    text = " ".join(call.words)
    if effect.kind == UNCLEAR:
        subject = effect.subject or f"what {shown(text)} does depends on text that it cannot read"
    else:
        subject = joined(call.cwd, effect.subject) if effect.subject else text
    return Effect(effect.kind, subject, tuple(call.words))


def _own_effects(call: Call) -> list[Effect]:
    effects = _wrapped_effects(call)
    if effects is None:
        effects = _direct_effects(call)
    first = call.words[0].replace("\\", "/")
    if (
        not re.fullmatch(f"{_INSTALLED}|{_IN_THE_PROJECT}", first)
        or "/../" in first
        or not is_known(first)
    ):
        effects += doing(RUN)
    return _as_declared(call, effects)


def _as_declared(call: Call, effects: list[Effect]) -> list[Effect]:
    """What the repository says of its own command counts for more than what its name suggests."""
    if not any(effect.kind in (RUN, REWRITE, CHECK, DOCS, BUILD) for effect in effects):
        return effects
    kind = call.declared.kind_of(
        call.words, call.cwd, exactly=any(effect.kind == REWRITE for effect in effects)
    )
    if kind is None or (kind == OUTWARD and not any(effect.kind == RUN for effect in effects)):
        return effects
    if kind in (INIT, BUILD, DOCS) and all(effect.kind in (CHECK, MENTION) for effect in effects):
        return effects
    return [
        effect for effect in effects if effect.kind not in (RUN, REWRITE, CHECK, DOCS, BUILD)
    ] + doing(kind)


def _wrapped_effects(call: Call) -> list[Effect] | None:
    program, words = program_of(call.words[0]), call.words[1:]
    if wrapped := unwrap(call.words):
        inner = call._replace(cwd=joined(call.cwd, wrapped.folder), depth=call.depth + 1)
        return command_effects(inner._replace(words=wrapped.words, env=wrapped.env)) + doing(
            RUN
        ) * (not wrapped.plain)
    if program in _SHELLS:
        return _shell_effects(call)
    if program in ("eval", "trap"):
        return call.script_effects(
            " ".join(words if program == "eval" else words[:1]), call.cwd
        ) + doing(RUN)
    if program == "xargs":
        arguments = Arguments(
            words, "-I -n -P -L -d -s -a -E --max-args --max-procs --delimiter", in_order=True
        )
        item = ANYTHING if arguments.has("-a --arg-file") else call.piped_item
        marks = arguments.values("-I") or ["{}"] * arguments.has("-i --replace")
        inner_words = (
            [word.replace(marks[0], item) for word in arguments.operands]
            if marks
            else arguments.operands
        )
        return call.then(inner_words if marks else [*(inner_words or ["echo"]), item, item])
    return _find_effects(call) if program == "find" else None


def _shell_effects(call: Call) -> list[Effect]:
    words = ["-c" if word.lower() == "-command" else word for word in call.words[1:]]
    arguments = Arguments(words, "-o -O", in_order=True)
    if arguments.has("-c") and arguments.operands:
        text = arguments.operands[0]
        unclear = (
            not is_known(text)
            or not arguments.only("-c -e -u -x -l -o")
            or call.words[0].startswith("p")
        )
        return call.script_effects(text, call.cwd) + doing(UNCLEAR) * unclear
    if arguments.options == [("-n", "")] or words == ["--version"]:
        return []
    if arguments.operands:
        script = arguments.operands[0]
        return call.then([script if "/" in script else f"./{script}", *arguments.operands[1:]])
    return call.script_effects(call.stdin, call.cwd) + doing(RUN)


def _find_effects(call: Call) -> list[Effect]:
    words = [word for word in call.words[1:] if word not in ("-H", "-L", "-P")]
    start = next(
        (index for index, word in enumerate(words) if word.startswith(("-", "(", "!"))), len(words)
    )
    # With a test of the name, what is found lies somewhere below. Without one, it is the folder and all in it.
    tests = [
        words[i + 1]
        for i in range(len(words) - 1)
        if words[i] in ("-name", "-iname", "-path", "-regex")
    ]
    names = [A_NAME + name if "*" in test else name for test in tests for name in names_like(test)]
    if {"-not", "!", "-prune", "-o", "-or"}.intersection(words):
        names = [A_NAME, *names] if {"-not", "!", "-prune"}.isdisjoint(words) else [A_NAME]
    found = [f"{folder}/{A_NAME}/{name}" for folder in words[:start] or ["."] for name in names][
        :20
    ]
    found = found or [
        f"{folder}/{A_NAME}" if "-empty" in words else folder for folder in words[:start] or ["."]
    ]
    effects, rest = doing(UNCLEAR) * hides_options(words), iter(words[start:])
    for word in rest:
        if word in ("-exec", "-execdir", "-ok", "-okdir"):
            inner = list(takewhile(lambda part: part not in (";", "+"), rest))
            folder = ANYTHING if word.endswith("dir") else ""
            effects += [
                e
                for path in found
                for e in call.then([part.replace("{}", path) for part in inner], folder)
            ]
        elif word == "-delete":
            effects += on(REMOVE, found)
        elif word in ("-fprint", "-fprint0", "-fprintf", "-fls"):
            effects += on(WRITE, [next(rest, ANYTHING)])
    return effects


def _direct_effects(call: Call) -> list[Effect]:
    program, words = program_of(call.words[0]), call.words[1:]
    if re.fullmatch(_SHELL_SETTINGS, " ".join([program, *words]), re.DOTALL):
        return []
    if program == "git":
        return git_effects(words, call.cwd)
    if program in ("gh", "glab"):
        return forge_effects(words)
    if program in ("sed", "gsed"):
        return sed_effects(words)
    if program in ("awk", "gawk", "mawk", "nawk"):
        return awk_effects(words)
    if program in ("source", "."):
        return on(READ, words[:1]) + doing(RUN)
    if program == "agentteam" or program in _CLIENTS:
        return _steering_effects(program, words)
    effects = viewer_effects(program, words)
    if effects is None:
        effects = file_effects(program, words, call.cwd)
    if effects is None:
        return dev_tool_effects(call, re.sub(r"(?<=.)@.*", "", program), words) + _mentions(call)
    return effects + _mentions(call) if doing(RUN)[0] in effects else effects


def _steering_effects(program: str, words: list[str]) -> list[Effect]:
    arguments = Arguments(words)
    if words == ["--version"] or (program == "agentteam" and words[-1:] in (["--help"], ["-h"])):
        return []
    looks = starts_with_any(words, "status, check, probe, roles, doctor") and not arguments.has(
        "--abandon"
    )
    previews = starts_with_any(words, "init, update, context, remove") and "--dry-run" in words
    return (
        []
        if program == "agentteam" and (looks or previews) and not arguments.hides_options
        else doing(STEER)
    )


def _mentions(call: Call) -> list[Effect]:
    """The files that an unknown program is pointed at, in its arguments or in a script that is written out."""
    words = call.words[1:]
    # The program keeps an --env-file to itself.
    passed = [
        word
        for before, word in zip(call.words, words, strict=False)
        if not re.search("env-?file|exclude|ignore", before)
    ]
    paths = [
        word.removeprefix("@") for word in passed if not word.startswith("-") and len(word) < 300
    ]
    if re.fullmatch(INTERPRETERS, program_of(call.words[0])):
        paths += re.findall(r"""\(\s*["']([\w./-]{1,200})["']""", " ".join([*words, call.stdin]))
    return on(MENTION, paths[:200])
