"""Checks, builds, tasks and package scripts: which of them a command is."""

from agentteam.runtime.guard.arguments import program_of
from agentteam.runtime.guard.call import Call
from agentteam.runtime.guard.checks import hides_options, is_usual_program, rewrites, usual_kind
from agentteam.runtime.guard.effects import (
    BUILD,
    CHECK,
    COMMIT,
    DOCS,
    MENTION,
    OUTWARD,
    READ,
    REWRITE,
    RUN,
    STEER,
    UNCLEAR,
    Effect,
    doing,
    is_known,
)
from agentteam.runtime.guard.places import joined
from agentteam.runtime.guard.publishing import publishing_kind
from agentteam.runtime.guard.tasks import PACKAGE_MANAGERS, manager_call, script_text, task_kind, tasks_of


def dev_tool_effects(call: Call, program: str, words: list[str]) -> list[Effect]:
    folder, rest = manager_call(program, words) if program in PACKAGE_MANAGERS else ("", words)
    if kind := publishing_kind(program, rest):
        return doing(kind)
    kind = usual_kind(program, rest)
    if kind is not None:
        kinds = [kind] * bool(kind)
    elif program in PACKAGE_MANAGERS and rest:
        return _script_effects(call._replace(cwd=joined(call.cwd, folder)), program, rest)
    elif tasks := tasks_of(program, words):
        names, plain = tasks
        kinds = [_declared_kind(call, [call.words[0], name]) or task_kind(name) for name in names]
        kinds += [RUN] * (not plain or not (names or program in ("tox", "nox"))) or [CHECK] * (not names)
    else:
        is_script = "/" in call.words[0] and task_kind(program.partition(".")[0]) == OUTWARD
        # Any program may be a wrapper that we do not know, as in `flock lock git push`.
        handed_on = call.then(words[words.index("git") :]) if "git" in words[:-1] else []
        kinds = [OUTWARD if is_script else RUN, *(e.kind for e in handed_on if e.kind in (COMMIT, OUTWARD))]
    kinds += [REWRITE] * (kinds != [RUN] and kinds[:1] not in ([DOCS], [BUILD]) and rewrites(program, rest))
    return [Effect(kind, "") for kind in kinds] + doing(UNCLEAR) * hides_options(words)


def _script_effects(call: Call, manager: str, words: list[str]) -> list[Effect]:
    """A script of package.json. Its name says what it is for, unless its text says worse."""
    if words[0] != "run" and manager == "npm" and words[0] not in ("test", "t", "tst"):
        return doing(RUN)
    name, *extra = (words[1:] or [""]) if words[0] == "run" else words
    name = "test" if name in ("t", "tst") else name
    text = script_text(call.cwd, name) if is_known(call.cwd) else None
    if text is None and manager != "npm" and (is_usual_program(name) or publishing_kind(name, extra)):
        return call.then([name, *extra])
    inner = call.script_effects(text, call.cwd) if text else []
    kind = _declared_kind(call, [manager, "run", name])
    worse = (COMMIT, OUTWARD, STEER) if kind or task_kind(name) != CHECK else (COMMIT, OUTWARD, STEER, REWRITE)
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
