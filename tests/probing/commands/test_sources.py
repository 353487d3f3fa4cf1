"""Every task runner and CI system is read.

The odd names show that a command comes from that file, and is not a usual one.
"""

import pytest

from agentteam.probing.engine import probe
from tests.support.probing import GO, PYTHON, commands, node, within

PROJECT = PYTHON["pyproject.toml"]
RUNNERS = [
    ("Makefile", "include a.mk\ntest: real\n", "make test"),
    ("GNUmakefile", "T := pytest\ntest:\n\t@$(T) \\\n\t\t-q\n", "make test"),
    ("justfile", "t := 'pytest'\n\n[group('a')]\ntest *args:\n    {{t}} {{args}}\n", "just test"),
    ("Justfile", "test: real\nreal:\n  pytest\n", "just test"),
    (".justfile", "test:\n  #!/usr/bin/env bash\n  pytest\n", "just test"),
    ("Taskfile.yml", "tasks:\n  test:\n    cmds: [{task: real}]\n  real: pytest\n", "task test"),
    ("taskfile.dist.yaml", "vars: {T: pytest}\ntasks:\n  test:\n    cmd: '{{.T}}'\n", "task test"),
    ("mise.toml", "[tasks.test]\nrun = 'pytest'\n", "mise run test"),
    (".mise/tasks/test", "#!/bin/sh\npytest\n", "mise run test"),
    ("devbox.json", '{"shell": {"scripts": {"test": ["pytest"]}}} // a comment', "devbox run test"),
    (
        "noxfile.py",
        "@nox.session\ndef tests(session):\n    session.run('nose2')\n",
        "nox -s tests",
    ),
    ("tox.ini", "[testenv:unit]\ncommands = nose2 {posargs}\n", "tox -e unit"),
    ("tox.toml", "[env.unit]\ncommands = [['nose2']]\n", "tox -e unit"),
    (
        "tasks.py",
        "from invoke import task\n@task\ndef test(c):\n    c.run('pytest')\n",
        "invoke test",
    ),
    ("pyproject.toml", f"{PROJECT}[tool.poe.tasks]\ntest = 'pytest'\n", "poe test"),
    (
        "pyproject.toml",
        f"{PROJECT}[tool.pdm.scripts]\ntest = {{cmd = ['pytest']}}\n",
        "pdm run test",
    ),
    ("hatch.toml", "[envs.default.scripts]\ntest = 'pytest {args:tests}'\n", "hatch run test"),
    ("pixi.toml", "[feature.a.tasks]\ntest = 'pytest'\n", "pixi run test"),
    ("Pipfile", "[scripts]\ntest = 'pytest'\n", "pipenv run test"),
    ("scripts/test", "#!/bin/sh\npytest\n", "scripts/test"),
]

STEP = "make verify-all"
CI = {
    ".github/workflows/a.yml": (
        "github-actions",
        f"on: push\njobs:\n  a:\n    steps:\n      - run: {STEP}\n",
    ),
    ".forgejo/workflows/a.yaml": (
        "forgejo-actions",
        f"on: push\njobs:\n  a:\n    steps:\n      - run: {STEP}\n",
    ),
    ".gitea/workflows/a.yml": (
        "gitea-actions",
        f"on: push\njobs:\n  a:\n    steps:\n      - run: {STEP}\n",
    ),
    ".gitlab-ci.yml": (
        "gitlab-ci",
        f".a: &a [{STEP}]\njob:\n  script: [*a, !reference [.b, script]]\n",
    ),
    ".circleci/config.yml": (
        "circleci",
        f"jobs:\n  a:\n    steps:\n      - run: {{command: {STEP}}}\n",
    ),
    "Jenkinsfile": (
        "jenkins",
        f"pipeline {{ stages {{ stage('a') {{ steps {{ sh '{STEP}' }} }} }} }}\n",
    ),
    "azure-pipelines.yml": ("azure-pipelines", f"steps:\n  - script: {STEP}\n"),
    ".travis.yml": ("travis", f"script: {STEP}\n"),
    ".buildkite/pipeline.yml": ("buildkite", f"steps:\n  - command: {STEP}\n"),
    "appveyor.yml": ("appveyor", f"test_script:\n  - sh: {STEP}\n"),
    ".drone.yml": ("drone", f"steps:\n  - commands: [{STEP}]\n"),
    ".woodpecker/a.yaml": ("woodpecker", f"steps:\n  a:\n    commands: [{STEP}]\n"),
    "bitbucket-pipelines.yml": (
        "bitbucket-pipelines",
        f"pipelines:\n  default:\n    - step:\n        script: [{STEP}]\n",
    ),
    ".cirrus.yml": ("cirrus", f"a_task:\n  test_script: {STEP}\n"),
}


@pytest.mark.parametrize(
    ("path", "text", "expected"), RUNNERS, ids=[f"{path} {call}" for path, _, call in RUNNERS]
)
def test_a_task_runner(make_repo, path, text, expected):
    files = {path: text, "a.mk": "real:\n\tpytest\n", "CONTRIBUTING.md": f"Run `{expected}`.\n"}
    assert commands(make_repo(PYTHON | files), "test") == [expected]


@pytest.mark.parametrize("path", CI)
def test_a_ci_system(make_repo, path):
    system, text = CI[path]
    facts = probe(make_repo(GO | {path: text, "Makefile": "verify-all:\n\tstaticcheck ./...\n"}))
    lint = facts.all("lint_command")[0]
    assert (list(facts.values("ci")), lint.value, lint.evidence[-1].path) == ([system], STEP, path)


def test_a_step_runs_in_its_working_directory(make_repo):
    ci = (
        "on: push\njobs:\n  a:\n    defaults: {run: {working-directory: api}}\n"
        "    steps: [{run: staticcheck ./...}]\n"
    )
    repo = make_repo(within("api", GO) | {".github/workflows/ci.yml": ci})
    assert commands(repo, "lint") == ["cd api && staticcheck ./..."]


def test_a_composite_action_is_followed(make_repo):
    files = {
        ".github/workflows/ci.yml": (
            "on: push\njobs:\n  a:\n    steps: [{uses: ./.github/a, with: {tool: revive}}]\n"
        ),
        ".github/a/action.yml": (
            "runs:\n  steps:\n    - run: ${{ inputs.tool }} ./...\n    - uses: ./.github/a\n"
        ),
    }
    assert commands(make_repo(GO | files), "lint") == ["revive ./..."]


def test_tasks_that_call_each_other_end(make_repo):
    repo = make_repo(node({"test": "npm run a", "a": "npm run test && jest"}))
    assert commands(repo, "test") == ["npm test"]


@pytest.mark.parametrize(
    ("path", "text", "limit"),
    [
        ("Makefile", "".join(f"a{number}:\n" for number in range(1001)), "1,000 tasks"),
        ("justfile", "".join(f"a{number}:\n" for number in range(1001)), "1,000 tasks"),
        ("Jenkinsfile", "sh 'ls'\n" * 3001, "3,000 steps"),
    ],
    ids=["make", "just", "CI"],
)
def test_past_a_limit_the_file_is_named_and_the_rest_works(make_repo, path, text, limit):
    repo = make_repo(GO | {path: text})
    assert commands(repo, "test") == ["go test ./..."]
    (warning,) = repo.warnings
    assert warning.startswith(path)
    assert f"limit of {limit}" in warning
