"""Commands that publish, deploy, or change a version."""

import re
from itertools import pairwise

from agentteam.runtime.guard.arguments import rows_for
from agentteam.runtime.guard.effects import BUMP, OUTWARD

# The subcommands of each program that reach the outside. `*` is any use of it.
_OUTWARD = {
    "npm pnpm yarn bun": "publish, unpublish, deprecate, dist-tag add, dist-tag rm, owner add",
    "uv poetry pdm hatch flit rye maturin deno jsr vsce ovsx changeset mix rebar3 gleam dart flutter": """publish,
        hex.publish, upload""",
    "lerna": "publish, version",
    "nx": "release, deploy",
    "twine stack cabal luarocks conan anaconda": "upload",
    "cargo": "publish, yank, release, owner",
    "gem nuget dotnet pod oras crane buf cachix": "push, yank",
    "docker podman buildah nerdctl docker-compose": "push, stack deploy",
    "helm helmfile": "install, upgrade, uninstall, rollback, push, delete, apply, sync, destroy",
    "kubectl oc": """apply, create, delete, replace, patch, edit, scale, set, drain, label, annotate, run, expose,
        rollout restart, rollout undo""",
    "terraform tofu terragrunt": "apply, destroy, import, taint, state rm, state mv, state push",
    "pulumi": "up, update, destroy",
    "cdk cdktf sam serverless sls sst amplify firebase netlify fly flyctl wrangler kamal cap eb mike": """deploy,
        destroy, publish, remove, launch""",
    "skaffold": "run, deploy, apply, delete",
    "railway": "up, deploy",
    "heroku": "container:push, container:release, releases:rollback",
    "supabase": "db push, functions deploy",
    "eas": "submit, update, deploy",
    "argocd": "app sync, app create, app delete",
    "flux": "bootstrap, reconcile",
    "aws": """deploy, s3 sync, s3 rm, s3 mv, create-stack, update-stack, delete-stack, update-function-code,
        update-service, create-deployment""",
    "gcloud az": "deploy, delete, builds submit, webapp up, group create",
    "mkdocs": "gh-deploy",
    "docusaurus hugo": "deploy",
    "goreleaser jreleaser release-plz cr": "release, full-release, publish, upload",
    "cz": "bump",
    "semantic-release release-it np standard-version commit-and-tag-version bumpp gh-pages ghp-import": "*",
    "ansible-playbook fastlane surge": "*",
}
_DRY_RUNS = {
    "--dry-run",
    "--dry-run=client",
    "--dry-run=server",
    "--dryrun",
    "--help",
    "--noop",
    "--snapshot",
    "--check",
}
# What follows one of these is a name, as in `cargo build --profile release` and `pip install upload`.
_LOCAL_SUBCOMMANDS = (
    "run test add install exec get build bench check clippy nextest pip logs describe template"
)
_BUMPS = {
    "npm pnpm yarn uv poetry hatch changeset": "version",
    "uv poetry": "lock",
    "cargo": "set-version",
    "towncrier": "build, create",
    "scriv": "collect, create",
    "changie": "batch, merge, new",
    "bump-my-version bump2version bumpversion git-cliff conventional-changelog": "*",
}


def publishing_kind(program: str, words: list[str]) -> str | None:
    operands = [word for word in words if not word.startswith("-")]
    if _DRY_RUNS.intersection(words) or words == ["--version"]:
        return None
    if _names(_OUTWARD, program, operands) or _is_outward_by_option(program, words, operands):
        return OUTWARD
    if not _names(_BUMPS, program, operands[:1]):
        return None
    # Unless told otherwise, these also commit and tag.
    tags = (
        program in ("npm", "pnpm", "yarn")
        and len(words) > 1
        and "--no-git-tag-version" not in words
    )
    return OUTWARD if tags or "--tag" in words or "--commit" in words else BUMP


def _names(table: dict[str, str], program: str, operands: list[str]) -> bool:
    """A subcommand is looked for among the first operands, since an option's value may stand before it."""
    phrases = {
        " ".join(phrase.split()) for row in rows_for(table, program) for phrase in row.split(",")
    }
    if (
        operands[:1]
        and operands[0] in _LOCAL_SUBCOMMANDS.split()
        and phrases.isdisjoint(("*", operands[0]))
    ):
        return False
    return bool(phrases & {"*", *operands[:4], *map(" ".join, pairwise(operands[:4]))})


def _is_outward_by_option(program: str, words: list[str], operands: list[str]) -> bool:
    if program in ("docker", "podman"):
        return "--push" in words
    if program in ("scp", "rsync") or (program == "aws" and operands[:2] == ["s3", "cp"]):
        return any(re.match(r"[\w.@-]{2,}:", target) for target in operands[-1:])
    if program == "vercel":
        return not {"dev", "build", "ls", "list", "logs", "inspect", "pull", "whoami"}.intersection(
            operands[:1]
        )
    return program == "goreleaser" and not operands
