"""Turning the catalogue's effects into the guard's kinds.

A guess that a command does harm is enough to refuse it. To allow one, the catalogue must be sure.
"""

import re
from collections.abc import Collection, Sequence

from agentteam.commands import effects as does
from agentteam.commands.catalogue import Catalogue
from agentteam.commands.classify import leading_phrase, option_effects
from agentteam.commands.options import Arguments
from agentteam.commands.tasks import name_words
from agentteam.commands.tool_model import Rule, Tool
from agentteam.runtime.guard.effects import Effect, Kind, doing, on

_HARMFUL = {
    does.PUBLISH: Kind.OUTWARD,
    does.DEPLOY: Kind.OUTWARD,
    does.BUMP_VERSION: Kind.BUMP,
    does.REWRITE: Kind.REWRITE,
    does.STAGE: Kind.STAGE,
    does.COMMIT: Kind.COMMIT,
    does.SWITCH_BRANCH: Kind.SWITCH,
    does.CHANGE_REPOSITORY: Kind.ALTER,
    does.INSTALL_PRODUCT: Kind.PACKAGE,
    does.DESTROY: Kind.DESTROY,
    does.OTHER_HOST: Kind.OTHER_HOST,
    does.REMOTE: Kind.RUN,
    does.INSTALL: Kind.RUN,
    does.RUN_CODE: Kind.RUN,
    does.NEEDS_SECRETS: Kind.RUN,
}
_CHECKS = (*does.CHECKS, does.OTHER_CHECK, does.ONLY_COMPILES)

# tox names an environment that runs the tests after its Python, as in `py311`.
_PYTHON_ENVIRONMENT = r"py(py)?[\d.]*"
# As in `--cov-report=xml:cov.xml`. A single letter is a drive.
_FORMAT_BEFORE_PATH = r"^[a-z]{2,}:"


def harmful_kinds(effects: Collection[str]) -> list[Kind]:
    return [_HARMFUL[effect] for effect in effects if effect in _HARMFUL]


def kinds_of(effects: Collection[str]) -> list[Kind]:
    """The kinds for the effects of one call. There are none if it only looks."""
    kinds = harmful_kinds(effects)
    job = _job(effects)
    # Whoever only checks may not have a result written to a place that we do not know.
    if does.WRITE_OUTPUT in effects and not kinds and job in (Kind.CHECK, None):
        kinds.append(Kind.REWRITE)
    does_more = does.WRITE_OUTPUT in effects or does.CHORE in effects
    if does.BUILD in effects and does_more:
        kinds.append(Kind.PACKAGE)
    if job:
        kinds.append(job)
    if not kinds and does.LOOK not in effects:
        kinds.append(Kind.RUN)
    return kinds


def effects_of_options(catalogue: Catalogue, program: str, words: Sequence[str]) -> list[Effect]:
    """What some arguments add to a check: `--fix` makes it rewrite."""
    added = option_effects(catalogue, program, words)
    effects = doing(*harmful_kinds(added))
    if does.WRITE_OUTPUT in added:
        effects += on(Kind.OUTPUT, output_paths(catalogue, program, words)) or doing(Kind.REWRITE)
    return effects


def output_paths(catalogue: Catalogue, program: str, words: Sequence[str]) -> list[str]:
    """The paths that options tell a program to write to. None at all if one names no path."""
    tool = catalogue.tool_or_blank(program)
    arguments = Arguments([word for word in words if word != "--"], tool.options)
    paths = []
    for option in arguments.options:
        value = option.value
        if not value and option.position + 1 in arguments.operand_positions:
            value = arguments.words[option.position + 1]
        if does.WRITE_OUTPUT not in option_effects(catalogue, program, [f"{option.name}={value}"]):
            continue
        if not value:
            return []
        paths.append(re.sub(_FORMAT_BEFORE_PATH, "", value))
    return paths


def kind_of_task(catalogue: Catalogue, name: str) -> Kind:
    """What a task is, judged by its name alone."""
    if name == "help" or (name.startswith("py") and re.fullmatch(_PYTHON_ENVIRONMENT, name)):
        return Kind.CHECK
    words = [word.rstrip("0123456789") for word in name_words(name)]
    sure: list[str] = []
    guessed: list[str] = []
    for word in words:
        hint = catalogue.task_words.get(word)
        if hint and hint.sure:
            sure += hint.does
        elif hint:
            guessed += hint.does

    harmful = harmful_kinds(sure + guessed)
    if Kind.OUTWARD in harmful:
        return _kind_of_outward_name(catalogue, words)
    if Kind.REWRITE in harmful:
        return Kind.REWRITE
    job = _job(sure)
    # `docker-build` makes an image.
    if job == Kind.BUILD and (does.CHORE in sure or does.NEEDS_SERVICES in guessed):
        job = Kind.PACKAGE
    if job and not harmful and does.WATCH not in guessed and does.CHORE not in guessed:
        return job
    if words and words[-1] in ("format", "fmt"):
        return Kind.REWRITE
    return Kind.RUN


def repository_rule(tool: Tool, operands: Sequence[str]) -> Rule | None:
    """The first rule for a subcommand of git or of a forge's client that fits."""
    for rule in tool.repository_rules:
        subcommand = leading_phrase(rule.subcommands, operands)
        if subcommand is None:
            continue
        if not rule.bare or len(subcommand) == len(operands):
            return rule
    return None


def _job(effects: Collection[str]) -> Kind | None:
    """The kind for a check, the docs or a build. None if the effects are none of these."""
    if any(effect in _CHECKS for effect in effects):
        return Kind.CHECK
    if does.DOCS in effects:
        return Kind.DOCS
    if does.BUILD in effects:
        return Kind.BUILD
    return None


def _kind_of_outward_name(catalogue: Catalogue, words: list[str]) -> Kind:
    """The kind of a task with a word such as `deploy` in its name. `test-deploy` is a check."""
    if words[0] in ("test", "check", "lint"):
        return Kind.CHECK
    has_local_word = any(word in catalogue.local_task_words for word in words)
    if has_local_word or words[0] in catalogue.local_task_verbs:
        return Kind.RUN
    return Kind.OUTWARD
