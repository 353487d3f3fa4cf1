import json

import pytest

from agentteam.commands.catalogue import built_in
from agentteam.commands.reading import shipped_files
from agentteam.probing.automation.releasing import find_release_workflows
from tests.support.probing import GO, package, run, sources, values, workflow

TAGS = {"push": {"tags": ["v*"]}}


@pytest.mark.parametrize(
    "files",
    [
        workflow({"run": "docker run ghcr.io/gitleaks/gitleaks:latest git ."}),
        workflow({"run": "./ci/scan.sh"}) | {"ci/scan.sh": "gitleaks dir ."},
        {".github/workflows/a.yml": "jobs: {a: {uses: o/r/.github/workflows/gitleaks.yml@v1}}"},
        {".pre-commit-config.yaml": "repos: [{repo: x, hooks: [{id: gitleaks}]}]"},
        {"lefthook.yml": "pre-commit: {commands: {secrets: {run: gitleaks git --staged}}}"},
        {".husky/pre-commit": "npx gitleaks protect"},
        {"Taskfile.yml": "tasks: {scan: 'go run github.com/zricethezav/gitleaks/v8@v8.1.0 git'}"},
    ],
)
def test_a_secret_scanner_that_runs(files, make_repo):
    assert values(make_repo(files), "secret_scanner") == ["gitleaks"]


@pytest.mark.parametrize(
    "files",
    [
        {"mise.toml": "[tools]\ngitleaks = 'latest'", "README.md": "Try `gitleaks`."},
        {".pre-commit-hooks.yaml": "- {id: gitleaks, entry: gitleaks}"},
        workflow(
            {"run": "# gitleaks dir .\nbrew install gitleaks\necho gitleaks\ngitleaks --version"}
        ),
    ],
)
def test_a_secret_scanner_that_is_only_named(files, make_repo):
    assert values(make_repo(files), "secret_scanner") == []


def publishing_steps():
    """A step for each example of the catalogue's rules that publish, and for each such action."""
    for data in shipped_files().values():
        for tool in data.get("tools", []):
            for rule in tool.get("rules", []) + tool.get("option_rules", []):
                if "publish" in rule["does"]:
                    yield from ({"run": example} for example in rule["match"])
    for action in built_in().actions:
        if "publish" in action.does:
            yield from ({"uses": name.replace("*", "a") + "@v1"} for name in action.uses)


def test_every_publishing_command_and_action_marks_a_workflow(make_repo):
    steps = list(publishing_steps())
    assert steps
    for step in steps:
        assert list(find_release_workflows(make_repo(workflow(step)))), step


@pytest.mark.parametrize(
    "files",
    [
        workflow({"uses": "docker/build-push-action@v6", "with": {"push": "true"}}),
        workflow({"uses": "goreleaser/goreleaser-action@v6", "with": {"args": "release --clean"}}),
        workflow({"run": "make ship"}) | {"Makefile": "ship:\n\ttwine upload dist/*\n"},
        workflow({"run": "devbox run package-publish"}),
        workflow({"run": "just publish-crates"}),
        workflow({"run": "go run github.com/goreleaser/goreleaser/v2@latest release"}),
        workflow({"run": "pnpm changeset publish"}),
        workflow({"run": "op run -- python -m twine upload dist/*"}),
        workflow({"run": "acme ship"})
        | {
            ".agentteam/tools.yaml": (
                "tools: [{programs: acme, rules: [{subcommands: ship, does: publish}]}]"
            )
        },
        workflow({"name": "Create the release", "run": "./ship"}, on=TAGS),
        workflow({"run": "pnpm build --publish always"}),
        workflow({"name": "Publish release", "run": "curl -T a.zip $URL"}),
        {".gitlab-ci.yml": "ship: {script: [cargo publish]}"},
    ],
)
def test_a_workflow_that_publishes(files, make_repo):
    assert values(make_repo(files), "release_workflow") == [next(iter(files))]


@pytest.mark.parametrize(
    "files",
    [
        workflow(
            {"run": "cargo build --release\ncargo publish --dry-run\ndotnet publish"}, on=TAGS
        ),
        workflow({"run": "pnpm publish --dry-run\n./gradlew publishToMavenLocal"}),
        workflow({"run": "./gradlew assembleRelease bundleRelease\ngoreleaser check"}),
        workflow({"run": "gh label create release\ngh release list -R goreleaser/goreleaser"}),
        workflow({"run": "list_versions goreleaser/goreleaser versions.json"}),
        workflow({"uses": "docker/build-push-action@v6"}),
        workflow(
            {"uses": "goreleaser/goreleaser-action@v6", "with": {"args": "release --snapshot"}}
        ),
        workflow({"uses": "someone/action-install-gh-release@v2"}),
        workflow({"run": "kubectl apply -f k8s/"}, name="deploy"),
        workflow(
            {"run": "echo done"}, {"uses": "someone/slack-action@v1"}, on="release", name="release"
        ),
        workflow({"run": "mkdocs gh-deploy"}, on=TAGS, name="publish-docs"),
        workflow({"name": "Publish test results", "run": "make publish-coverage"}),
        workflow({"run": "npm test"}) | {"package.json": package(scripts={"ship": "npm publish"})},
    ],
)
def test_a_workflow_that_does_not_publish(files, make_repo):
    assert values(make_repo(files), "release_workflow") == []


@pytest.mark.parametrize(
    "files",
    [
        {"fastlane/metadata/en/title.txt": "", "plugins/fastfile/a.zsh": ""},
        {"package.json": package(devDependencies={"commitizen": "4"})},
        {"docs/semantic-release.md": "", "testdata/.goreleaser.yml": ""},
    ],
)
def test_what_only_sounds_like_a_release_tool(files, make_repo):
    assert values(make_repo(files), "release_tool") == []


def test_launchers_are_whole_invocations_that_start_a_session(make_repo):
    scripts = {
        "agent-big": ["claude --model opus"],
        "ask": "claude -p hello",
        "mcp": "claude mcp add a",
        "say": "echo claude",
        "find": "command -v claude",
        "secrets": "doppler run -- claude",
        "local": "pnpm claude",
    }
    files = {
        "devbox.json": json.dumps({"shell": {"scripts": scripts}}),
        "package.json": package(
            scripts={"ai": "dotenv -- opencode", "setup": "npm install @openai/codex"}
        ),
        "scripts/agent.sh": '#!/bin/sh\nexec claude "$@"',
    }
    assert sorted(values(make_repo(files), "agent_launcher")) == [
        "./scripts/agent.sh",
        "devbox run agent-big",
        "devbox run local",
        "devbox run secrets",
        "npm run ai",
    ]


def test_slash_commands_are_the_projects_own(make_repo):
    skills = {
        f".claude/skills/{name}/SKILL.md": ""
        for name in ("demo", "agent-team", "agent-team-plan", "fact-check")
    }
    skills[".claude/skills/lore/SKILL.md"] = "---\nuser-invocable: false\n---\n"
    commands = {
        f".claude/commands/{name}.md": "" for name in ("ship", "db/reset", "README", "`odd` name")
    }
    assert values(make_repo(skills | commands), "slash_command") == ["/db:reset", "/demo", "/ship"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            GO | {".envrc": "use devbox", ".nvmrc": "22", "devbox.json": '{"packages": ["go"]}'},
            ["devbox install"],
        ),
        ({"flake.nix": "packages.default = 1;", ".tool-versions": ""}, []),
        (
            GO
            | {"flake.nix": "devShells.default = 1;", "shell.nix": ""}
            | run("nix develop --command go test ./..."),
            ["nix develop --command true"],
        ),
        ({"Cargo.toml": "", "pyproject.toml": "", "uv.lock": "", **sources("src", "rs", 3)}, []),
    ],
)
def test_the_best_environment_gives_the_init_command(files, expected, make_repo):
    assert values(make_repo(files), "init_command") == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"LICENSE": "MIT License", "README.md": "![](https://img.shields.io/pypi/v/a)"},
            ["public"],
        ),
        ({"LICENSE": "Proprietary and confidential."}, ["private"]),
        ({"LICENSE": "MIT License"}, []),
        ({"package.json": package(private=True, license="UNLICENSED")}, []),
    ],
)
def test_visibility_needs_evidence(files, expected, make_repo):
    assert values(make_repo(files), "visibility") == expected


@pytest.mark.parametrize(
    ("branches", "tag_pattern"),
    [("", "v*"), ("branches: [main]", ""), ("branches-ignore: [draft]", "")],
)
def test_a_tag_is_named_only_if_no_branch_starts_the_release(make_repo, branches, tag_pattern):
    release = f"""
        on:
          push:
            tags: ["v*"]
            {branches}
        jobs:
          release:
            steps:
              - run: npm publish
    """
    repo = make_repo({".github/workflows/release.yml": release})
    assert [fact.detail for fact in find_release_workflows(repo)] == [tag_pattern]
