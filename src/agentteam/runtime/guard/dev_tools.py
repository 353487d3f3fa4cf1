"""Checks, builds, tasks and package scripts: which of them a command is."""

import os
import re

from agentteam.runtime.guard.arguments import program_of
from agentteam.runtime.guard.call import Call
from agentteam.runtime.guard.checks import (
    formatted_paths,
    hides_options,
    is_usual_program,
    rewrites,
    usual_kind,
)
from agentteam.runtime.guard.effects import (
    BUILD,
    CHECK,
    COMMIT,
    DOCS,
    MENTION,
    OUTWARD,
    READ,
    REFORMAT,
    REWRITE,
    RUN,
    STEER,
    UNCLEAR,
    Effect,
    doing,
    is_known,
    on,
)
from agentteam.runtime.guard.packages import (
    PACKAGE_MANAGERS,
    chosen_packages,
    manager_call,
    scripts_named,
)
from agentteam.runtime.guard.places import joined
from agentteam.runtime.guard.publishing import publishing_kind
from agentteam.runtime.guard.tasks import task_kind, tasks_of

INTERPRETERS = r"python[\d.]*|py|node|deno|bun|tsx|ruby|perl|php"
_SCRIPTS = r"(\./)?(scripts?|bin|tools|hack)/"


def dev_tool_effects(call: Call, program: str, words: list[str]) -> list[Effect]:
    folder, rest = manager_call(program, words) if program in PACKAGE_MANAGERS else ("", words)
    if kind := publishing_kind(program, rest):
        return doing(kind)
    kind = usual_kind(program, rest or words)
    if kind is not None:
        kinds = [kind] * bool(kind)
    elif program in PACKAGE_MANAGERS and rest == ["run"]:
        kinds = []  # It lists the scripts.
    elif program in PACKAGE_MANAGERS and rest:
        return _script_effects(call._replace(cwd=joined(call.cwd, folder)), program, rest)
    elif tasks := tasks_of(program, words):
        names, plain = tasks
        kinds = [
            _declared_kind(call, [call.words[0], name]) or task_kind(name, program)
            for name in names
        ]
        if program == "turbo":
            inner = [
                each for name in names for each in _followed(call, _scripts(call, program, name))
            ]
            kinds += [REWRITE] * any(effect.kind in (REWRITE, REFORMAT) for effect in inner)
        kinds += [RUN] * (not plain or not (names or program in ("tox", "nox"))) or [CHECK] * (
            not names
        )
    else:
        # Any program may be a wrapper that we do not know, as in `flock lock git push`.
        handed_on = call.then(words[words.index("git") :]) if "git" in words[:-1] else []
        kinds = [
            OUTWARD if _is_publishing_script(call.words) else RUN,
            *(e.kind for e in handed_on if e.kind in (COMMIT, OUTWARD)),
        ]
    kinds += [REWRITE] * (
        kinds != [RUN] and kinds[:1] not in ([DOCS], [BUILD]) and rewrites(program, rest)
    )
    paths = formatted_paths(program, words) if REWRITE in kinds else []
    if paths and all(_is_part_of(call.cwd, path) for path in paths):
        return on(REFORMAT, paths)
    return [Effect(kind, "") for kind in kinds] + doing(UNCLEAR) * hides_options(words)


def _is_part_of(cwd: str, path: str) -> bool:
    return bool(path.strip("./")) and not path.startswith("-") and os.path.exists(joined(cwd, path))


def _is_publishing_script(words: list[str]) -> bool:
    is_hosted = (
        len(words) > 1
        and re.fullmatch(INTERPRETERS, program_of(words[0]))
        and re.match(_SCRIPTS, words[1])
    )
    script = words[1 if is_hosted else 0]
    return "/" in script and task_kind(program_of(script).partition(".")[0]) == OUTWARD


def _scripts(call: Call, program: str, name: str) -> dict[str, str]:
    return (
        scripts_named(name, call.cwd, chosen_packages(program, call.words[1:]))
        if is_known(call.cwd)
        else {}
    )


def _followed(call: Call, scripts: dict[str, str]) -> list[Effect]:
    """The packages of a workspace mostly share one text, which is read once."""
    folders = {text: folder for folder, text in scripts.items()}
    return [
        effect for text, folder in folders.items() for effect in call.script_effects(text, folder)
    ]


def _script_effects(call: Call, manager: str, words: list[str]) -> list[Effect]:
    """A script of package.json. Its name says what it is for, unless its text says worse."""
    if words[0] != "run" and manager == "npm" and words[0] not in ("test", "t", "tst"):
        return doing(RUN)
    name, *extra = (words[1:] or [""]) if words[0] == "run" else words
    name = "test" if name in ("t", "tst") else name
    scripts = _scripts(call, manager, name)
    is_program = is_usual_program(name) or publishing_kind(name, extra) or tasks_of(name, extra)
    if not scripts and manager != "npm" and is_program:
        return call.then([name, *extra])
    inner = [
        each._replace(kind=REWRITE) if each.kind == REFORMAT else each
        for each in _followed(call, scripts)
    ]
    kind = _declared_kind(call, [manager, "run", name])
    worse = (
        (COMMIT, OUTWARD, STEER)
        if kind or task_kind(name) != CHECK
        else (COMMIT, OUTWARD, STEER, REWRITE)
    )
    kinds = [kind or task_kind(name), *(effect.kind for effect in inner if effect.kind in worse)]
    if kinds == [RUN] and inner and all(effect.kind in (CHECK, MENTION, READ) for effect in inner):
        kinds = [CHECK]
    programs = [manager, *(program_of(effect.words[0]) for effect in inner if effect.words)]
    kinds += [REWRITE] * any(rewrites(program, extra) for program in programs)
    return [Effect(kind, "") for kind in kinds] + doing(UNCLEAR) * hides_options(extra)


def _declared_kind(call: Call, task: list[str]) -> str | None:
    kind = call.declared.kind_of(task, call.cwd)
    # A release may start with `npm test`, which is no release for that.
    return None if kind == OUTWARD and task_kind(task[-1]) != RUN else kind
