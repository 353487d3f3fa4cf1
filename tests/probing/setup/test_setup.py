"""The set-up, and how commands are started after it."""

import subprocess

import pytest

from agentteam import layout
from agentteam.probing.engine import probe
from agentteam.probing.setup.probe import explain
from agentteam.runtime.policy import load_policy
from tests.probing.setup.cases import APP, CASES, COPY_ENV, NPM, UV, job, library
from tests.support.guarded import shell_answer
from tests.support.probing import GO, node, run, typed, values

each_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)


@each_case
def test_the_set_up_and_the_test_command(case, make_repo):
    repo = make_repo(case.files)
    assert (typed(repo, "init_command"), typed(repo, "test_command")[0]) == (case.set_up, case.test)


@each_case
def test_a_role_is_told_all_of_it_and_may_run_it(case, make_folder, cli):
    root = make_folder(case.files)
    assert cli("init", "--yes", "--with", "tester", root).code == 0
    (root / ".env").write_text("MINE=1")
    policy = load_policy(str(root), layout.POLICY)
    for role in ("coder", "tester"):
        prompt = (root / f".claude/agents/{role}.md").read_text()
        places = [prompt.index(f"`{command}`") for command in case.set_up]
        assert places == sorted(places)
        for command in [*case.set_up, case.test]:
            assert shell_answer(policy, role, command, root) == "allow", f"{role}: {command}"


@pytest.mark.parametrize(
    ("setting", "harmless"), [("fix", "--no-fix"), ("fix-only", "--no-fix-only")]
)
def test_a_reviewer_may_not_run_a_linter_that_is_set_to_fix(setting, harmless, make_folder, cli):
    root = make_folder(APP | {"shop/ruff.toml": f"{setting} = true\n", "docs/conf.py": "code\n"})
    assert cli("init", "--yes", root).code == 0
    policy = load_policy(str(root), layout.POLICY)
    for command in ("ruff check", "uv run ruff check shop/cart.py", "cd shop && ruff check ."):
        assert shell_answer(policy, "reviewer", command, root) == "deny"
    for command in (f"ruff check {harmless}", "ruff check --diff", "cd docs && ruff check"):
        assert shell_answer(policy, "reviewer", command, root) == "allow"


@pytest.mark.parametrize(
    "use", ["print(test_login())", "loop.run(test_login())", "for t in [test_login]: t()"]
)
def test_a_script_that_is_named_like_a_test_means_no_pytest(use, make_repo):
    script = f"def test_login():\n    pass\n{use}\n"
    repo = make_repo({"requirements.txt": "flask\n", "app.py": "code\n", "test_live.py": script})
    assert values(repo, "test_command") == values(repo, "test_framework") == []


@pytest.mark.parametrize(
    ("files", "arguments"),
    [
        ({}, " --extend-exclude=.venv"),
        ({".flake8": "[flake8]\nextend_exclude =\n  a,\n  b\n"}, " --extend-exclude=a,b,.venv"),
        ({"setup.cfg": "[flake8]\nexclude = .git,.venv/\n"}, ""),
        (run("flake8 shop"), " shop"),
    ],
)
def test_flake8_does_not_read_the_virtual_environment(files, arguments, make_repo):
    repo = make_repo(APP | {"requirements.txt": "flake8\n"} | files)
    assert typed(repo, "lint_command") == [f".venv/bin/flake8{arguments}"]


def test_a_large_committed_build_is_not_the_language(make_repo):
    bundles = {f"build/static/{number}.js": "code\n" for number in range(60)}
    assert values(make_repo(APP | bundles), "language") == ["python"]


def test_the_sample_never_replaces_a_env(make_folder):
    root = make_folder({".env.example": "A=sample"})
    subprocess.run(COPY_ENV, shell=True, cwd=root, check=True)
    assert (root / ".env").read_text() == "A=sample"
    (root / ".env").write_text("A=mine")
    subprocess.run(COPY_ENV, shell=True, cwd=root, check=True)
    assert (root / ".env").read_text() == "A=mine"


PRE_COMMIT = {".pre-commit-config.yaml": "repos: [{hooks: [{id: flake8}]}]\n"}
BIOME = run("biome ci .") | {"pnpm-lock.yaml": ""}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (node({}, "@biomejs/biome") | BIOME, "pnpm exec biome ci ."),
        (node({}) | BIOME, "npx --yes -p @biomejs/biome biome ci ."),
        (UV | PRE_COMMIT, "uvx pre-commit run --all-files"),
        (
            APP | PRE_COMMIT | {"requirements.txt": "pre_commit\n"},
            ".venv/bin/pre-commit run --all-files",
        ),
    ],
)
def test_no_tool_is_taken_to_be_global(files, expected, make_repo):
    assert typed(make_repo(files), "lint_command") == [expected]


def test_a_package_with_a_longer_name_is_not_the_tool(make_repo):
    tables = "dependencies = ['mypy-extensions']\n[dependency-groups]\nqa = ['mypy']\n"
    repo = make_repo(library(tables) | {"uv.lock": ""})
    assert typed(repo, "typecheck_command") == ["uv run --group qa mypy ."]
    assert "--group qa" in typed(repo, "init_command")[0]


def test_the_tools_of_other_commands_are_installed_after_those_of_the_tests(make_repo):
    repo = make_repo(APP | {"requirements-lint.txt": "ruff\n"})
    assert typed(repo, "lint_command") == [".venv/bin/ruff check ."]
    assert typed(repo, "init_command")[-1] == ".venv/bin/pip install -r requirements-lint.txt"


@pytest.mark.parametrize("in_ci", ["npx jest --ci", "npm run test:ci", "./gulp.js coverage"])
def test_a_service_is_found_however_ci_spells_the_tests(in_ci, make_repo):
    files = node({"test": "jest", "test:ci": "jest --coverage"}, "jest")
    files |= {"CONTRIBUTING.md": "Run `npm test`.\n"}
    files |= job(in_ci, services={"db": {"image": "postgres:16"}})
    assert values(make_repo(files), "test_prerequisite") == ["postgres"]


def test_a_database_is_optional_where_the_job_also_runs_on_sqlite(make_repo):
    matrix = {"matrix": {"db": ["sqlite", "postgres"]}}
    files = APP | job("pytest", services={"db": {"image": "postgres"}}, strategy=matrix)
    assert values(make_repo(files), "test_prerequisite") == []


def test_a_step_cites_the_line_of_ci(make_repo):
    (step,) = probe(make_repo(NPM | run("npm ci", "npm test"))).all("init_command")
    assert [each.path for each in step.evidence] == [
        ".github/workflows/ci.yml",
        "package-lock.json",
    ]


def test_candidates_are_explained_as_they_would_be_given(make_repo):
    repo = make_repo(APP | {"Makefile": "test:\n\tpytest\n"})
    assert [verdict.command for verdict in explain(repo, "test_command")] == [
        'PATH="$PWD/.venv/bin:$PATH" make test',
        ".venv/bin/pytest",
    ]


def test_a_service_that_only_one_of_the_jobs_has_is_optional(make_repo):
    cache = {"cache": {"image": "redis"}}
    (with_database,) = job("pytest", services=cache | {"db": {"image": "mysql"}}).values()
    files = APP | job("pytest", services=cache) | {".github/workflows/a.yml": with_database}
    assert values(make_repo(files), "test_prerequisite") == ["redis"]


@pytest.mark.parametrize(
    ("start", "expected"),
    [
        ("docker compose up -d", ["docker compose up"]),
        ("docker compose -f ci.yml up -d", []),
        ("cd tests && docker compose up -d --build", ["cd tests && docker compose up --build"]),
        ("cd shop && docker compose up -d", []),
    ],
)
def test_compose_is_named_only_if_the_bare_command_does_the_same(start, expected, make_repo):
    files = APP | {"compose.yaml": "", "tests/compose.yaml": ""} | run(start, "pytest")
    assert values(make_repo(files), "test_prerequisite") == expected


def test_a_tool_that_comes_with_a_package_of_devbox_starts_inside_it(make_repo):
    repo = make_repo(GO | {"devbox.json": '{"packages": ["go@1.23"]}'})
    assert typed(repo, "format_check_command") == ["devbox run -- gofmt -l ."]
