"""`agentteam verify --fresh` and `--save`. Package managers are small shell scripts here."""

import json
import tomllib
from pathlib import Path

import pytest

from agentteam.commands.catalogue import built_in
from agentteam.repo.repo import Repo
from agentteam.runtime.verification import Check
from agentteam.verify import saving
from agentteam.verify.clone import fresh_environment
from agentteam.verify.repairs import repairs
from tests.support.repos import add_submodule, commit_all, git, write_files

CONFIG = ".agentteam/config.toml"
PYPROJECT = """
    [project]
    name = "app"
    optional-dependencies = {all = ["pytest", "rich"], testing = ["PyTest>=8"]}
    [dependency-groups]
    dev = ["ruff"]
"""


def config_of(root):
    return tomllib.loads((root / CONFIG).read_text(encoding="utf-8-sig"))


def fresh(cli, root, *flags):
    done = cli("verify", root, "--fresh", "--yes", "--json", *flags)
    return done.code, json.loads(done.out)


def test_the_clone_has_the_commit_the_set_up_in_order_and_a_new_shell_for_each(make_git, cli):
    config = """
        [facts]
        init_command = ["export SET=1; echo one > steps", "cd web && echo two >> ../steps"]
        test_command = "echo $SET $(cat steps a.txt) $(ls -A); pwd; exit 1"
    """
    root = make_git({CONFIG: config, "a.txt": "old", "web/b": "", ".gitignore": ".env"})
    write_files(root, {"a.txt": "new", ".env": ""})
    done = cli("verify", root, "--fresh", "--yes", "--json")
    listing, folder = json.loads(done.out)["results"][0]["output"].split("\n")
    assert listing.startswith("one two old ")
    assert ".env" not in listing
    assert not Path(folder).exists()
    assert "will not have your uncommitted changes to a.txt" in done.err
    assert git(root, "status", "--short") == " M a.txt\n"
    assert not list(root.glob(".agentteam/runs/verify/results/*"))


def test_the_clone_has_the_submodules_and_cannot_push(project, make_git, cli):
    root = project("test -f lib/inner.txt", "! git push origin HEAD:refs/heads/pushed")
    source = make_git({"inner.txt": ""})
    add_submodule(root, source, "lib")
    commit_all(root)
    assert fresh(cli, root)[0] == 0


def test_nothing_stays_activated(tmp_path):
    write_files(tmp_path, {"other/pyvenv.cfg": ""})
    activated = [f"{tmp_path}/{name}/bin" for name in ("env", "other", "conda", "app/node_modules")]
    before = {
        "PATH": ":".join([*activated, "/usr/bin"]),
        "VIRTUAL_ENV": f"{tmp_path}/env",
        "CONDA_PREFIX": f"{tmp_path}/conda",
        "PYTHONPATH": "src",
        "DATABASE_URL": "kept",
    }
    after = fresh_environment(before, tmp_path / "app", tmp_path / "scratch/clone/app")
    kept = {name: after[name] for name in before if name in after}
    assert kept == {"PATH": "/usr/bin", "DATABASE_URL": "kept"}
    assert after["PIP_REQUIRE_VIRTUALENV"] == "1"


@pytest.mark.parametrize(
    ("file", "check", "missing", "expected"),
    [
        ("pnpm-lock.yaml", Check("CI=1 biome ci .", "web"), "biome", ["CI=1 pnpm exec biome ci ."]),
        ("pnpm-lock.yaml", Check("pnpm test"), "vitest", []),
        ("pnpm-lock.yaml", Check("biome ci && tsc"), "biome", []),
        ("Pipfile", Check("pre-commit run"), "pre-commit", ["pipenv run pre-commit run"]),
        ("Gemfile", Check("rspec"), "rspec", ["bundle exec rspec"]),
        (
            ".venv/bin/python",
            Check("python -m unittest", "web"),
            "yaml",
            ["../.venv/bin/python -m unittest", "python3 -m unittest"],
        ),
        (
            "poetry.lock",
            Check("make test"),
            "ruff",
            ["poetry run make test", "poetry install --with dev; poetry run make test"],
        ),
        (
            "uv.lock",
            Check("uv run --frozen pytest -k 'a b'"),
            "pytest",
            [
                "uv run --frozen python -m pytest -k 'a b'",
                "uv run --frozen python3 -m pytest -k 'a b'",
                "uv sync --inexact --frozen --extra testing; uv run --frozen pytest -k 'a b'",
            ],
        ),
    ],
)
def test_the_repairs(make_folder, file, check, missing, expected):
    root = make_folder({file: "", "pyproject.toml": PYPROJECT, "web/a": ""})
    found = []
    for repair in repairs(built_in(), Repo(root), root, check, missing):
        steps = filter(None, [repair.set_up, repair.check])
        found.append("; ".join(step.command for step in steps))
    assert found == expected


def test_a_task_that_also_runs_the_tests_is_no_runner_up_for_the_linter(make_git, cli):
    makefile = "lint:\n\tgo vet ./...\nci:\n\tgo vet ./...\n\tgo test ./...\n"
    root = make_git({"Makefile": makefile, "go.mod": "module a", "a.go": "package a"})
    plan = json.loads(cli("verify", root, "--fresh", "--json").out)
    assert {"command": "make lint", "dir": "."} in plan["commands"]
    assert plan["runners_up"] == [{"command": "go vet ./...", "dir": "."}]


def test_a_failed_set_up_is_blamed_and_a_failed_repair_is_not_repeated(make_git, cli, programs):
    programs(uv="""test "$1" = run && echo 'error: Failed to spawn: `pytest`'; exit 2""")
    config = """
        [facts]
        init_command = "uv sync"
        test_command = ["uv run pytest", "uv run pytest e2e"]
    """
    root = make_git({CONFIG: config, "pyproject.toml": PYPROJECT, "uv.lock": ""})
    done = cli("verify", root, "--fresh", "--yes")
    assert "`pytest` is missing. That may come from the failed set-up." in done.out
    assert done.out.count("--extra testing") == 1


def test_a_repair_is_saved_and_then_works_by_itself(make_git, cli, programs):
    programs(
        uv="""case "$*" in
          *"--extra testing") mkdir .venv;;
          "run pytest") test -d .venv || { echo 'error: Failed to spawn: `pytest`'; exit 2; };;
        esac"""
    )
    config = (
        '\ufeff# Ours.\r\n[facts]\r\ninit_command = "uv sync"  # Why.\r\n'
        'test_command = "pytest"\r\nsingle_test_command = "pytest path/to/test.py"\r\n'
        'lint_command = ""\r\n'
    )
    root = make_git({CONFIG: config.encode(), "pyproject.toml": PYPROJECT, "uv.lock": ""})
    done = cli("verify", root, "--fresh", "--yes")
    assert "`uv run pytest` ran in place of `pytest`." in done.out
    assert (root / CONFIG).read_bytes() == config.encode()

    assert fresh(cli, root, "--save")[1]["saved"]
    saved = config.replace('"pytest', '"uv run pytest').replace(
        '"uv sync"', '["uv sync", "uv sync --inexact --frozen --extra testing"]'
    )
    assert (root / CONFIG).read_bytes().startswith(saved.encode())
    code, data = fresh(cli, root, "--save")
    assert (code, data["saved"], data["results"][0]["in_place_of"]) == (0, False, None)


@pytest.mark.parametrize(
    ("pytest_script", "is_taken"),
    [("true", True), ("echo '1 failed in 0.1s'; exit 1", True), ("echo no config; exit 1", False)],
)
def test_a_runner_up_is_taken_if_it_is_seen_to_start(
    make_git, cli, programs, pytest_script, is_taken
):
    programs(pytest=pytest_script)
    link_pytest = 'mkdir -p .venv/bin && ln -s "$(command -v pytest)" .venv/bin/'
    root = make_git(
        {
            "Makefile": ".PHONY: test\ntest:\n\tno-such-program\n\tpytest\n",
            "pyproject.toml": '[project]\nname = "a"\ndependencies = ["pytest"]\n',
            "tests/test_a.py": "def test_a(): pass\n",
            CONFIG: f"facts.init_command = '{link_pytest}'\n",
        }
    )
    _, data = fresh(cli, root, "--save")
    assert data["commands"] == [{"command": 'PATH="$PWD/.venv/bin:$PATH" make test', "dir": "."}]
    assert data["saved"] == is_taken
    if is_taken:
        assert data["results"][0]["command"] in [each["command"] for each in data["runners_up"]]
        assert config_of(root)["facts"]["test_command"] == data["results"][0]["command"]


def test_the_roles_are_told_what_is_red_slow_or_rewrites(make_git, cli, programs, monkeypatch):
    monkeypatch.setattr(saving, "SLOW_SECONDS", 0)
    programs(pytest="exit 1", ruff="echo fixed > a.py", mypy='test "$(cat a.py)" = old')
    config = 'facts = {test_command="pytest", lint_command="ruff check", typecheck_command="mypy"}'
    root = make_git({CONFIG: config, "a.py": "old"})
    cli("init", root, "--yes")
    code, data = fresh(cli, root, "--save")
    assert code == 1
    assert [each["outcome"] for each in data["results"]] == ["findings", "rewrote", "passed"]
    assert config_of(root)["verify"] == {
        "red": ["pytest"],
        "slow": ["pytest", "ruff check", "mypy"],
        "rewrites": ["ruff check"],
    }

    assert cli("update", root, "--yes").code == 0
    coder = (root / ".claude/agents/coder.md").read_text()
    assert "Already failing on a clean checkout: `pytest`." in coder
    assert "read `git diff` afterwards: `ruff check`." in coder
    reviewer = (root / ".claude/agents/reviewer.md").read_text()
    assert "time limit: `pytest` and `mypy`." in reviewer
    assert "ruff" not in reviewer
    policy = json.loads((root / ".agentteam/policy.json").read_text())
    assert ["rewrite", ".", "ruff check"] in policy["commands"]
    assert "fails on a clean checkout too" in " ".join(cli("verify", root, "--yes").out.split())
    assert (root / "a.py").read_text() == "old"

    monkeypatch.setattr(saving, "SLOW_SECONDS", 600)
    programs(pytest="true", ruff="true")
    fresh(cli, root, "--save")
    assert config_of(root)["verify"] == {"rewrites": ["ruff check"]}


def test_a_probed_check_that_rewrites_keeps_its_mark_when_it_is_saved(make_git, cli, programs):
    programs(**{"pre-commit": "true", "uvx": "true"})
    hooks = "repos: [{hooks: [{id: flake8}, {id: end-of-file-fixer}]}]"
    files = {".pre-commit-config.yaml": hooks, "a.py": "", CONFIG: 'facts.init_command = ""'}
    root = make_git(files)
    assert "every check may rewrite files" in cli("verify", root, "--yes").err
    assert fresh(cli, root, "--save")[0] == 0
    saved = config_of(root)
    assert saved["verify"] == {"rewrites": [saved["facts"]["lint_command"]]}


def test_after_a_failed_set_up_nothing_is_called_red(make_git, cli):
    root = make_git({CONFIG: 'facts = {init_command = "false", test_command = "false"}'})
    done = cli("verify", root, "--fresh", "--save", "--yes")
    assert done.code == 1
    assert "The set-up failed." in done.out
    assert "nothing new to save" in done.out


def test_tests_that_fail_beside_a_missing_module_are_not_called_red(make_git, cli):
    output = "ModuleNotFoundError: No module named 'yaml'\nFAILED (failures=3, errors=34)"
    root = make_git({CONFIG: 'facts.test_command = "cat output; exit 1"', "output": output})
    done = cli("verify", root, "--fresh", "--save", "--yes")
    assert "look at the set-up before you blame the code" in " ".join(done.out.split())
    assert "nothing new to save" in done.out
