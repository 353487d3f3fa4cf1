"""Which CI workflows publish something. Deploying a service or a docs site is not a release."""

import re
from collections.abc import Iterator

from agentteam.probing.automation.uses import automation
from agentteam.probing.ci import CiStep, all_steps
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.projects.folders import name_of
from agentteam.repo.repo import Repo

_TOOLS_BY_VERB = {
    "publish": "npm pnpm yarn bun deno jsr lerna changeset vsce uv poetry hatch flit pdm maturin cargo pub "
    "gleam ko sbt gradle gradlew rebar3",
    "push": "docker podman buildah helm gem nuget trunk oras xpkg",
    "--push": "docker",
    "upload": "twine cabal stack luarocks cr",
    "deploy": "mvn mvnw lein",
    "release": "rake goreleaser nx",
    "release create": "gh glab",
    "release upload": "gh",
    "release:perform": "mvn mvnw",
    "publishPlugins": "gradlew",
    "publishToSonatype": "gradlew",
    "publishToMavenCentral": "gradlew",
    "publishAndReleaseToMavenCentral": "gradlew",
    "ci-release": "sbt",
    "tlCiRelease": "sbt",
    "hex.publish": "mix",
    "create": "release-cli",
    "full-release": "jreleaser",
    "": "semantic-release release-it",
}
PUBLISHING_COMMANDS = [
    f"{tool} {verb}".strip() for verb, tools in _TOOLS_BY_VERB.items() for tool in tools.split()
]
PUBLISHING_ACTIONS = (
    *(
        "pypi-publish",
        "npm-publish",
        "action-gh-release",
        "create-release",
        "release-action",
        "upload-release",
    ),
    *(
        "release-please",
        "changesets/action",
        "semantic-release",
        "chart-releaser",
        "release-plz",
        "release-gem",
    ),
    *(
        "upload-rust-binary",
        "publish-crates",
        "github-tag-action",
        "luarocks-tag-release",
        "flakehub-push",
        "tagbot",
    ),
    *(
        "githubrelease",
        "twineauthenticate",
        "build-and-push",
        "build_and_push",
        "upload-google-play",
        "tauri-action",
    ),
)
_RELEASING = re.compile(r"(?i)(?<![a-z])(releas(e|es|ing)|publish(ing)?)(?![a-z])")
_SOMETHING_ELSE = re.compile(
    r"(?i)doc(?!ker)|pages|site|book|notes|drafter|label|(?<!la)test(?!flight)|check|cover|report|result|preview|delete"
    r"|clean|local|dry|\b(after|post)\b"
)
_NOT_THE_PRODUCT = re.compile(r"(?i)docs|pages|site|preview|(test|base|ci|dev).{0,8}image")
_PUBLISHING_TASK = re.compile(
    r"(?:\b(?:make|just|task|run|yarn|pnpm) +|\./)([\w:./-]{0,60}\bpublish[\w:-]*)"
)
_ANNOUNCING = r"slack|discord|telegram|tweet|mastodon|notif|announce"
_MAX_WORKFLOWS = 3


def find_release_workflows(repo: Repo) -> Iterator[Fact]:
    uses = [
        *automation(repo).running(PUBLISHING_COMMANDS),
        *automation(repo).using(PUBLISHING_ACTIONS),
    ]
    steps = [use.step for use in uses if use.step] + [
        step for step in all_steps(repo) if _publishes(step)
    ]
    first: dict[str, Evidence] = {}
    for step in steps:
        if not name_of(step.path).startswith("action.") and not _NOT_THE_PRODUCT.search(
            name_of(step.path)
        ):
            first.setdefault(step.path, step.evidence)
    for path in sorted(
        first, key=lambda path: (not _RELEASING.search(name_of(path)), len(path), path)
    )[:_MAX_WORKFLOWS]:
        yield Fact("release_workflow", path, (first[path],))


def _publishes(step: CiStep) -> bool:
    """For a workflow that publishes by its own means, its names and triggers have to tell."""
    action = step.uses.lower()
    if "build-push-action" in action:
        return step.inputs.get("push", "false").lower() != "false"
    if "goreleaser-action" in action:
        is_trial = re.search(r"\b(check|build|snapshot)\b", step.inputs.get("args", ""))
        return not is_trial and "install-only" not in step.inputs
    if "publish" in step.run and any(
        not _SOMETHING_ELSE.search(task) for task in _PUBLISHING_TASK.findall(step.run)
    ):
        return True
    names = [
        name for name in (name_of(step.path), step.job, step.name) if _is_about_releasing(name)
    ]
    on_demand = bool({"tag", "release"}.intersection(step.triggers))
    is_delegated = "/workflows/" in action and _is_about_releasing(
        name_of(action.partition("@")[0])
    )
    if re.search(_ANNOUNCING, action) or re.fullmatch(r"echo [^\n|&;]*\s*", step.run):
        return False
    return (
        (on_demand and bool(names))
        or is_delegated
        or step.name.lower().startswith("publish release")
    )


def _is_about_releasing(name: str) -> bool:
    return bool(_RELEASING.search(name)) and not _SOMETHING_ELSE.search(name)
