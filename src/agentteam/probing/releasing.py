"""Which CI workflows publish something. Deploying a service or a docs site is not a release."""

import re
from collections.abc import Iterator

from agentteam.probing.automation import automation
from agentteam.probing.ci import Step, all_steps
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.folders import name_of
from agentteam.repo.repo import Repo

PUBLISHING_COMMANDS = (
    *(f"{tool} publish" for tool in ("npm", "pnpm", "yarn", "bun", "deno", "jsr", "lerna", "changeset", "vsce")),
    *(f"{tool} publish" for tool in ("uv", "poetry", "hatch", "flit", "pdm", "maturin", "cargo", "pub", "gleam")),
    *(f"{tool} push" for tool in ("docker", "podman", "buildah", "helm", "gem", "nuget", "trunk", "oras", "xpkg")),
    *(f"{tool} upload" for tool in ("twine", "cabal", "stack", "luarocks", "cr")),
    *(f"{tool} {task}" for tool in ("gradle", "gradlew") for task in ("publish", "publishPlugins", "jib")),
    *("gradlew publishToSonatype", "gradlew publishToMavenCentral", "gradlew publishAndReleaseToMavenCentral"),
    *(f"{tool} {goal}" for tool in ("mvn", "mvnw") for goal in ("deploy", "release:perform")),
    *("sbt ci-release", "sbt publish", "sbt tlCiRelease", "mix hex.publish", "rebar3 hex publish", "lein deploy"),
    *("gh release create", "gh release upload", "glab release create", "release-cli create", "rake release"),
    *("docker --push", "ko publish", "semantic-release", "release-it", "nx release", "jreleaser full-release"),
)
PUBLISHING_ACTIONS = (
    *("pypi-publish", "npm-publish", "gh-release", "create-release", "release-action", "upload-release", "tagbot"),
    *("release-please", "changesets/action", "semantic-release", "chart-releaser", "release-plz", "release-gem"),
    *("upload-rust-binary", "publish-crates", "github-tag-action", "luarocks-tag-release", "flakehub-push"),
    *("githubrelease", "twineauthenticate", "build-and-push", "build_and_push", "upload-google-play", "tauri-action"),
)
_RELEASING = re.compile(r"(?i)(?<![a-z])(releas(e|es|ing)|publish(ing)?)(?![a-z])")
_SOMETHING_ELSE = re.compile(r"(?i)doc|page|site|book|note|draft|label|test|check|cover|report|result|preview|delet")


def find_release_workflows(repo: Repo) -> Iterator[Fact]:
    uses = [*automation(repo).running(PUBLISHING_COMMANDS), *automation(repo).using(PUBLISHING_ACTIONS)]
    steps = [use.step for use in uses if use.step] + [step for step in all_steps(repo) if _publishes(step)]
    first: dict[str, Evidence] = {}
    for step in steps:
        if not name_of(step.path).startswith("action."):
            first.setdefault(step.path, step.evidence)
    for path in sorted(first, key=lambda path: (not _is_about_releasing(name_of(path)), len(path), path)):
        yield Fact("release_workflow", path, (first[path],))


def _publishes(step: Step) -> bool:
    """For a workflow that publishes by its own means, its names and triggers have to tell."""
    action = step.uses.lower()
    if "build-push-action" in action:
        return step.inputs.get("push", "false").lower() != "false"
    if "goreleaser" in action or "goreleaser " in step.run:
        return not re.search(r"\b(check|build|snapshot|install)\b", step.inputs.get("args", step.run))
    file_says_so = _is_about_releasing(name_of(step.path))
    if _SOMETHING_ELSE.search(name_of(step.path)) or "pages" in action:
        return False
    on_demand = bool({"tag", "release"}.intersection(step.triggers))
    names = [name for name in (step.job, step.name) if _is_about_releasing(name)]
    return (file_says_so and on_demand) or (on_demand and bool(names)) or step.name.lower().startswith("publish rel")


def _is_about_releasing(name: str) -> bool:
    return bool(_RELEASING.search(name)) and not _SOMETHING_ELSE.search(name)
