"""Which CI workflows publish something. Deploying a service or a docs site is not a release."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from agentteam.commands import effects
from agentteam.commands.catalogue import Catalogue
from agentteam.commands.classify import classify
from agentteam.commands.tasks import task_call
from agentteam.commands.tool_model import Rule
from agentteam.probing.automation.uses import (
    TRIAL_ARGUMENTS,
    automation,
    commands_in,
    possible_starts,
)
from agentteam.probing.ci import CiStep, all_steps
from agentteam.probing.facts import Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.folders import name_of
from agentteam.repo.parsers import as_strings, as_text, dig
from agentteam.repo.repo import Repo, per_repo

_RELEASING = re.compile(r"(?i)(?<![a-z])(releas(e|es|ing)|publish(ing)?)(?![a-z])")
# With one of these in a name, what is released or published is not the product.
_SOMETHING_ELSE = re.compile(
    r"(?i)doc(?!ker)|pages|site|book|notes|drafter|label|(?<!la)test(?!flight)|check|cover|report"
    r"|result|preview|delete|clean|local|dry|(?<![a-z])(after|post)(?![a-z])"
)
# A workflow or job with one of these in its name publishes something else, or tells of a release.
_OTHER_WORK = re.compile(
    r"(?i)docs|pages|site|preview|comment|notif|announc|fixture|demo|devcontainer|(?<![a-z])web$"
    r"|(?<![a-z])(test|base|ci|dev|deps|builder|runner|toolchain).{0,8}(image|docker|container)"
    r"|(?<![a-z])test.publish|(image|docker).(base|(pr.)?test)(?![a-z])"
    r"|^(release.)?pr$|e2e|end.to.end|integration.test|smoke"
)
# What these publish is not the release, so they are named only where nothing else publishes.
_SIDE_CHANNEL = re.compile(
    r"(?i)nightly|snapshot|canary|(?<![a-z])(edge|develop|dev|helm|charts?)(?![a-z])"
)
_SAID_TO_BE_OFF = re.compile(r"(?im)^#.*\b(disabled|deprecated|obsolete|no longer used)\b")
# An image that is built from one of these serves CI or the tests.
_TOOLING_IMAGE = re.compile(r"(^|/)(\.github|\.devcontainer|\.?ci|tests?|e2e|fixtures?)(/|$)")
# Such a call only makes a preview, whatever its workflow is named.
_PREVIEW_TOOL = "pkg-pr-new"
# Beside a tag, these start a workflow only when somebody asks for it.
_ASKED_FOR = frozenset({"tag", "workflow_dispatch", "workflow_call"})
# A script that is named for publishing, after `./` or after any tool's `run`.
_PUBLISHING_SCRIPT = re.compile(r"(?:\brun +|\./)([\w:./-]{0,60}\bpublish[\w:-]*)")
_SCRIPT_PATH = re.compile(r"(?<!\S)[\w./-]{1,80}\.(?:sh|py|[cm]?[jt]s)\b")
_ANNOUNCING_ACTION = re.compile(r"slack|discord|telegram|tweet|mastodon|notif|announce")
_ONLY_ECHO = re.compile(r"echo [^\n|&;]*\s*")
_GORELEASER_TRIAL = re.compile(r"\b(check|build|snapshot)\b")
# A step that is named otherwise may only build a release, or look at one.
_MAKING = re.compile(r"(?i)\W*(publish|create|upload|cut)\b")
# A build that uploads what it has built, as electron-builder's does.
_PUBLISHING_OPTION = re.compile(r"--publish[ =](always|onTag)")
_LOCAL_REGISTRY = re.compile(r"(localhost|127\.0\.0\.1):\d+/")
_IMAGE_PUSH = re.compile(r"build-push-action|\b(docker|podman|ko) .*(push|build)")
_NEEDS_A_TAG = re.compile(r"(?<!!)startsWith\(github\.ref, *'refs/tags/")
_NAMED_AS_PUBLISHING = re.compile(
    r"(?i)publish (release|(\w+ )?to "
    r"(?P<registry>pypi|npm|crates\.io|rubygems|nuget|maven central|hex)\b)"
)
_PULL_REQUEST_ONLY = frozenset({"pull_request", "pull_request_target", "merge_group"})
_MAX_WORKFLOWS = 3


def find_release_workflows(repo: Repo) -> Iterator[Fact]:
    by_path: dict[str, CiStep] = {}
    for step in _publishing_steps(repo):
        # A composite action is a part of a workflow.
        if name_of(step.path).startswith("action."):
            continue
        if not (_is_other_work(step) or _is_retired(repo, step) or _never_runs(repo, step)):
            by_path.setdefault(step.path, step)

    def named_for_it_first(path: str) -> tuple[bool, int, str]:
        return not _RELEASING.search(name_of(path)), len(path), path

    # The settings of Travis often stay behind after a move to another system.
    if any(step.system != "travis" for step in all_steps(repo)):
        by_path.pop(".travis.yml", None)

    started = _with_callers(repo, by_path)
    regular = [path for path in started if not _SIDE_CHANNEL.search(name_of(path))]
    of_releases = [path for path in regular if not _is_image_of_a_branch(started[path])]
    paths = sorted(of_releases or regular or started, key=named_for_it_first)
    for path in paths[:_MAX_WORKFLOWS]:
        step = started[path]
        yield Fact("release_workflow", path, (step.evidence,), detail=_tag_pattern(repo, step))


def _with_callers(repo: Repo, by_path: dict[str, CiStep]) -> dict[str, CiStep]:
    """A workflow that only others call has no triggers to read, so its callers stand for it."""
    started = {path: step for path, step in by_path.items() if step.triggers != ("workflow_call",)}
    takes_any_caller = not started
    for step in all_steps(repo):
        if step.uses.removeprefix("./") not in by_path or _is_other_work(step):
            continue
        if _PULL_REQUEST_ONLY.union(["workflow_call"]).issuperset(step.triggers):
            continue
        if takes_any_caller or _is_for_releases(step):
            started.setdefault(step.path, step)
    return started


def _is_for_releases(step: CiStep) -> bool:
    is_started_by_one = "tag" in step.triggers or "release" in step.triggers
    return is_started_by_one or _is_about_releasing(name_of(step.path))


def _is_image_of_a_branch(step: CiStep) -> bool:
    return bool(_IMAGE_PUSH.search(step.uses + step.run)) and not _is_for_releases(step)


def _is_other_work(step: CiStep) -> bool:
    """Whether what the step publishes is not the product, or is not released by that."""
    names = [name_of(step.path).rpartition(".")[0], step.job]
    if any(_OTHER_WORK.search(name) for name in names):
        return True
    if _LOCAL_REGISTRY.search(step.inputs.get("tags", "") + step.run):
        return True
    return any(_TOOLING_IMAGE.search(step.inputs.get(key, "")) for key in ("context", "file"))


def _is_retired(repo: Repo, step: CiStep) -> bool:
    """Whether only a person starts its workflow, and a comment there calls it disabled."""
    is_only_by_hand = set(step.triggers) == {"workflow_dispatch"}
    return is_only_by_hand and bool(_SAID_TO_BE_OFF.search(repo.text(step.path)))


def _never_runs(repo: Repo, step: CiStep) -> bool:
    """Whether it waits for a tag in a workflow that only branches start."""
    if step.system != "github-actions":
        return False
    workflow = repo.yaml(step.path)
    conditions = [step.condition, as_text(dig(workflow, "jobs", step.job, "if"))]
    if not dig(workflow, "on", "push", "branches"):
        return False
    waits_for_tag = any(_NEEDS_A_TAG.search(each) and "||" not in each for each in conditions)
    return waits_for_tag and _PULL_REQUEST_ONLY.union(["push", "schedule"]).issuperset(
        step.triggers
    )


@per_repo
def _preview_jobs(repo: Repo) -> set[tuple[str, str]]:
    return {(step.path, step.job) for step in all_steps(repo) if _PREVIEW_TOOL in step.run}


def _tag_pattern(repo: Repo, step: CiStep) -> str:
    """The one pattern for the tags that start the step's workflow, if nothing else does."""
    if step.system != "github-actions" or not _ASKED_FOR.issuperset(step.triggers):
        return ""
    patterns = as_strings(dig(repo.yaml(step.path), "on", "push", "tags"))
    if len(patterns) == 1 and patterns[0].strip("*"):
        return patterns[0]
    return ""


def _publishing_steps(repo: Repo) -> Iterator[CiStep]:
    """The steps that publish, the surest first."""
    catalogue = catalogue_of(repo)
    for use in automation(repo).where(lambda script: _runs_publishing_command(repo, script)):
        if use.step:
            yield use.step
    for step in all_steps(repo):
        if _is_publishing_action(repo, step.uses):
            yield step
    for step in all_steps(repo):
        if _seems_to_publish(catalogue, step) and (step.path, step.job) not in _preview_jobs(repo):
            yield step


@per_repo
def _is_publishing_action(repo: Repo, uses: str) -> bool:
    if not uses:
        return False
    action = catalogue_of(repo).action(uses)
    return action is not None and effects.PUBLISH in action.does


def _runs_publishing_command(repo: Repo, script: str) -> bool:
    # Looking for the telling words first saves parsing most scripts.
    if not any(program in script and word in script for program, word in _telling_words(repo)):
        return False
    return any(_publishes(catalogue_of(repo), words) for words in commands_in(script))


def _publishes(catalogue: Catalogue, words: Sequence[str]) -> bool:
    if not TRIAL_ARGUMENTS.isdisjoint(words):
        return False
    after_wrapper = False
    for start in possible_starts(words):
        word = words[start]
        tool = catalogue.tool(catalogue.program_of(word))
        # Given to an unknown program, `owner/tool` more likely names a repository.
        is_argument = start > 0 and not after_wrapper and "/" in word and word[0] not in "./"
        if tool is None or is_argument:
            continue
        found = classify(catalogue, words[start:])
        if found and effects.PUBLISH in found.does:
            return True
        # What follows a tool that starts no other program is only its arguments.
        if not tool.wraps and not tool.tasks:
            break
        after_wrapper = True
    return False


@per_repo
def _telling_words(repo: Repo) -> set[tuple[str, str]]:
    """For each way to publish, a program's name and a word that the call has to hold."""
    pairs: set[tuple[str, str]] = set()
    for tool in catalogue_of(repo).tools_with("rules"):
        for rule in tool.rules + tool.option_rules:
            if effects.PUBLISH in rule.does:
                pairs.update(product(tool.programs + tool.aliases, _required_words(rule)))
    return pairs


def _required_words(rule: Rule) -> list[str]:
    """Texts of which every call that fits the rule holds one. An empty text is in any call."""
    words = []
    for pattern in rule.subcommands or rule.arguments or ("",):
        words.append(max(re.split(r"[* =]", pattern), key=len))
    return words


def _seems_to_publish(catalogue: Catalogue, step: CiStep) -> bool:
    """Whether a step's own inputs or names say that it publishes by its own means."""
    action = step.uses.lower()
    if "build-push-action" in action or "bake-action" in action:
        pushes_by_digest = any("push=true" in value for value in step.inputs.values())
        return pushes_by_digest or step.inputs.get("push", "false").lower() != "false"
    if "goreleaser-action" in action:
        # An expression may choose between a release and a trial.
        is_trial = _GORELEASER_TRIAL.search(step.inputs.get("args", "").partition("||")[0])
        return not is_trial and "install-only" not in step.inputs
    for name in _publishing_tasks(catalogue, step.run):
        if not _SOMETHING_ELSE.search(name):
            return True
    if _PUBLISHING_OPTION.search(step.run):
        return True
    if _ANNOUNCING_ACTION.search(action) or _ONLY_ECHO.fullmatch(step.run):
        return False
    named = _NAMED_AS_PUBLISHING.match(step.name)
    # An unknown action may "publish" a release to a feed or an index, so it must name a registry.
    if named and (step.run or named["registry"]) and TRIAL_ARGUMENTS.isdisjoint(step.run.split()):
        return True
    # The steps of another repository's workflow cannot be read.
    if "/workflows/" in action and not action.startswith("./"):
        return _is_about_releasing(name_of(action.partition("@")[0]))
    if _is_step_of_release_flow(step):
        return True
    # What a finished release starts is mostly an announcement, or an update of something else.
    return (
        "tag" in step.triggers and bool(_MAKING.match(step.name)) and _is_about_releasing(step.name)
    )


def _is_step_of_release_flow(step: CiStep) -> bool:
    """Whether a workflow named just for it, which a person starts, calls release code."""
    is_named = name_of(step.path).rpartition(".")[0].lower() in ("release", "publish")
    if not is_named or not {"workflow_dispatch", "issue_comment"}.issuperset(step.triggers):
        return False
    called = [step.uses.partition("@")[0], *_SCRIPT_PATH.findall(step.run)]
    return any(map(_is_about_releasing, called))


def _publishing_tasks(catalogue: Catalogue, script: str) -> list[str]:
    """The tasks and script files that a script runs, and that are named for publishing."""
    if "publish" not in script:
        return []
    names = _PUBLISHING_SCRIPT.findall(script)
    for words in commands_in(script):
        if not TRIAL_ARGUMENTS.isdisjoint(words):
            continue
        for start in possible_starts(words):
            if call := task_call(catalogue, words[start:]):
                names += [name for name in call.names if re.search(r"\bpublish", name)]
    return names


def _is_about_releasing(name: str) -> bool:
    return bool(_RELEASING.search(name)) and not _SOMETHING_ELSE.search(name)
