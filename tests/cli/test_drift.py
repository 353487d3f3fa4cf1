"""What moves a written team, what does not, and which of that fails `check --allow-pending`."""

import json

import pytest
import yaml

from agentteam import __version__, layout
from agentteam.probing.choices.truth import EXAMPLE_OF, STILL_TRUE
from agentteam.probing.facts import KINDS
from tests.support.repos import commit_all, git, snapshot, write_files
from tests.support.teams import CODER

PYTEST = "def test_a(): pass\n"
TOOLS = {"vitest": "1", "eslint": "9"}
TEST = "import { test } from 'vitest'\ntest('a', () => {})\n"


def package(**scripts):
    return json.dumps({"name": "a", "scripts": scripts, "devDependencies": TOOLS})


def files(pattern, count, text):
    return {pattern.format(number): text for number in range(count)}


def ci(command):
    job = f"jobs:\n  a:\n    runs-on: x\n    steps:\n      - run: {command}\n"
    return {".github/workflows/ci.yml": f"on: pull_request\n{job}"}


def npm_lock(tools):
    lock = {"packages": {"": {"devDependencies": tools}}}
    return {"package-lock.json": json.dumps(lock, indent=2)}


def uv_lock(version):
    entry = f'name = "a"\nversion = "{version}"\ndependencies = [{{ name = "mypy" }}]\n'
    return {"uv.lock": f"[[package]]\n{entry}"}


NODE = {
    "package.json": package(test="vitest run", lint="eslint ."),
    "package-lock.json": "{}",
    "eslint.config.js": "",
    "src/a.js": "",
    "test/a.test.js": TEST,
}
WORKSPACE = NODE | {
    "package.json": json.dumps({"workspaces": ["packages/*"], "scripts": {"test": "vitest run"}}),
    "packages/a/package.json": package(test="vitest run"),
    "packages/b/package.json": package(test="vitest run"),
    **files("packages/a/src/{}.js", 5, ""),
    **files("packages/b/src/{}.js", 3, ""),
}
PYTHON = {
    "pyproject.toml": "[project]\nname = 'a'\n[dependency-groups]\ndev = ['mypy']\n[tool.mypy]\n",
    "uv.lock": "",
    "a/__init__.py": "",
}
TWO_WAYS = NODE | {"Makefile": ".PHONY: test\ntest:\n\tnpx vitest run\n"} | ci("npm test")
SUPERTEST = {
    "package.json": NODE["package.json"].replace('"eslint":', '"supertest": "7", "eslint":')
}
API_TEST = f"import request from 'supertest'\n{TEST}"
VERSIONED = NODE["package.json"].replace('"name":', '"version": "1.2.0", "name":')
RULES = "- Never import `lodash` in `src/core`.\n- Never import `react` in `src/server`.\n"
PAGE = "# A page\n\nSome words.\n"


@pytest.fixture
def written(make_git, cli):
    """A repository with a team, and then with some files changed. None deletes a file."""

    def make(before, changes):
        root = make_git(before)
        assert cli("init", root, "--yes").code == 0
        commit_all(root, "team")
        for path, text in changes.items():
            if text is None:
                (root / path).unlink()
            else:
                write_files(root, {path: text})
        git(root, "add", "-A")
        return root

    return make


def found(cli, root, *flags):
    result = cli("check", root, "--format", "json", *flags)
    findings = json.loads(result.out)["findings"]
    return result.code, {(finding["code"], finding["severity"]) for finding in findings}


STEADY = {
    "a rival gains a mention": (TWO_WAYS, ci("make test")),
    "a package outgrows another": (WORKSPACE, files("packages/b/src/new{}.js", 30, "")),
    "a language outgrows another": (
        NODE | files("src/{}.js", 6, "") | files("src/{}.ts", 5, ""),
        files("src/new{}.ts", 5, ""),
    ),
    "a test folder outgrows another": (
        NODE | files("test/{}.test.js", 4, TEST) | files("spec/{}.test.js", 3, TEST),
        files("spec/new{}.test.js", 5, TEST),
    ),
    "a role's trigger is only partly met": (
        NODE | files("src/{}.js", 12, "") | files("docs/{}.md", 12, PAGE),
        files("docs/{}.md", 11, None),
    ),
    "the test that showed a library is deleted": (
        NODE
        | SUPERTEST
        | files("test/api{}.test.js", 2, API_TEST)
        | files("test/{}.test.js", 4, TEST),
        {"test/api0.test.js": None},
    ),
    "a few files lack the licence header": (
        NODE | files("src/{}.js", 10, "// SPDX-License-Identifier: MIT\n"),
        {"src/0.js": None} | files("src/new{}.js", 3, "export {}\n"),
    ),
    "a stale lock file is brought up to date": (
        PYTHON
        | {"pyproject.toml": PYTHON["pyproject.toml"].replace("'a'", "'a'\nversion = '2'")}
        | uv_lock(1),
        uv_lock(2),
    ),
    "tests start to be named another way": (
        NODE | files("test/{}.spec.js", 8, TEST),
        files("test/new{}.test.js", 5, TEST),
    ),
    "npm's stale lock file is brought up to date": (NODE | npm_lock({}), npm_lock(TOOLS)),
    "no sampled test needs python -m any more": (
        {
            "requirements.txt": "pytest\n",
            "shop.py": "",
            "tests/test_z.py": f"import shop\n{PYTEST}",
        },
        files("tests/test_{}.py", 9, PYTEST),
    ),
    "the version is raised before the changelog lists it": (
        NODE | {"package.json": VERSIONED, "CHANGELOG.md": "# Changes\n\n## 1.2.0\n\n- More.\n"},
        {"package.json": VERSIONED.replace("1.2.0", "1.3.0")},
    ),
    "a rule is written above the quoted ones": (
        NODE | {"CLAUDE.md": RULES},
        {"CLAUDE.md": "- Never import `axios` in `src/api`.\n" + RULES},
    ),
}


@pytest.mark.parametrize("case", STEADY)
def test_what_is_still_true_stays_until_it_is_chosen_afresh(written, cli, case):
    root = written(*STEADY[case])
    before = snapshot(root / ".claude")
    assert found(cli, root, "--strict") == (0, set())
    assert cli("update", root, "--yes").code == 0
    assert snapshot(root / ".claude") == before

    assert cli("update", root, "--yes", "--afresh").code == 0
    assert snapshot(root / ".claude") != before
    assert found(cli, root, "--strict") == (0, set())


MINOR = {
    "a skill": (NODE, {".claude/skills/ship/SKILL.md": "---\nname: ship\ndescription: a\n---\n"}),
    "a package": (
        WORKSPACE,
        {"packages/c/package.json": package(test="jest"), "packages/c/src/a.js": ""},
    ),
}


@pytest.mark.parametrize("case", MINOR)
def test_what_no_role_depends_on_is_no_drift_but_an_update_takes_it(written, cli, case):
    root = written(*MINOR[case])
    before = (root / layout.MANIFEST).read_text()
    assert found(cli, root, "--strict") == (0, set())
    cli("update", root, "--yes")
    assert (root / layout.MANIFEST).read_text() != before
    assert found(cli, root, "--strict") == (0, set())


WITH_TSC = package(test="vitest run", lint="eslint .", tsc="tsc").replace(
    '"eslint":', '"typescript": "5", "eslint":'
)
PENDING = {
    "a new check": (NODE, {"package.json": WITH_TSC}),
    "a check that CI no longer demands": (NODE | ci("npx manypkg check"), ci("npm test")),
    "a new role": (NODE, files("docs/{}.md", 12, PAGE)),
    "an order to use the rival": (TWO_WAYS, {"AGENTS.md": "Always use `make test`.\n"}),
}


@pytest.mark.parametrize("case", PENDING)
def test_a_real_change_arrives_and_may_be_allowed_to_wait(written, cli, case):
    root = written(*PENDING[case])
    assert found(cli, root) == (1, {("update-pending", "error")})
    assert found(cli, root, "--allow-pending") == (0, {("update-pending", "warning")})
    cli("update", root, "--yes")
    assert found(cli, root, "--strict") == (0, set())


UNTRUE = {
    "a script": (NODE, {"package.json": package(test="vitest run")}),
    "the package manager": (NODE, {"package-lock.json": None, "pnpm-lock.yaml": ""}),
    "a tool": (PYTHON, {"pyproject.toml": "[project]\nname = 'a'\n"}),
    "a file that a command reads": (
        {"requirements.txt": "pytest\n", "requirements-dev.txt": "ruff\n", "test_a.py": ""},
        {"requirements-dev.txt": None, "requirements.txt": "pytest\nruff\n"},
    ),
    "a folder": (NODE, {"test/a.test.js": None, "spec/a.test.js": TEST}),
}


@pytest.mark.parametrize("by_older_version", [False, True])
@pytest.mark.parametrize("case", UNTRUE)
def test_what_is_gone_is_an_error_whoever_wrote_the_team(written, cli, case, by_older_version):
    root = written(*UNTRUE[case])
    if by_older_version:
        version = root / ".agentteam/base/version"
        version.write_text(version.read_text().replace(__version__, "0.0.1"))
        (root / layout.CHOICES).unlink()
    code, findings = found(cli, root, "--allow-pending")
    assert code == 1
    assert ("update-pending", "error") in findings
    cli("update", root, "--yes")
    assert found(cli, root, "--strict") == (0, set())


def test_a_framework_goes_although_the_manifest_still_has_its_name(written, cli):
    with_jest = {"scripts": {"test": "jest"}, "devDependencies": {"jest": "29"}}
    with_vitest = {
        "scripts": {"test": "vitest run"},
        "devDependencies": {"vitest": "1", "@testing-library/jest-dom": "6"},
    }
    before = {"package.json": json.dumps(with_jest), "test/a.test.js": "test('a', () => {})\n"}
    root = written(before, {"package.json": json.dumps(with_vitest), "test/a.test.js": TEST})
    cli("update", root, "--yes")
    assert "- Test framework: `vitest`\n" in (root / layout.MANIFEST).read_text()


def test_a_task_that_is_gone_is_told_once_for_a_file(written, cli):
    root = written(*UNTRUE["a script"])
    assert found(cli, root, "--allow-pending")[1] == {
        ("update-pending", "error"),
        ("update-pending", "warning"),
    }


@pytest.mark.parametrize("has_stored_choices", [True, False])
def test_a_trailing_comma_changes_nothing_and_is_named(written, cli, has_stored_choices):
    root = written(NODE, {"package.json": NODE["package.json"][:-1] + ",}"})
    if not has_stored_choices:
        (root / layout.CHOICES).unlink()
    before = snapshot(root)
    result = cli("update", root, "--yes")
    assert result.code == 2
    assert "package.json:1" in result.err
    assert snapshot(root) == before
    assert found(cli, root) == (1, {("unreadable-source", "error")})
    assert found(cli, root, "--allow-pending") == (0, {("unreadable-source", "warning")})

    assert cli("update", root, "--yes", "--afresh").code == 0
    write_files(root, files("docs/{}.md", 12, PAGE))
    assert cli("update", root, "--yes").code == 0


def test_damaged_or_doubled_choices_do_no_harm(written, cli):
    root = written(TWO_WAYS, ci("make test"))
    text = (root / layout.CHOICES).read_text()
    planted = '{"kind": "fix_command", "value": "rm -r src"}\n{"kind": 1}\n[]\n'
    planted += '{"kind": "test_file_name", "value": "[[/**", "evidence": "package.json"}\n'
    with (root / layout.BASES / "facts").open("a") as facts:
        facts.write("generated_files: [[/**\n")
    damaged = f"\ufeff<<<<<<< a\n{text}=======\n{text}{planted}".replace("\n", "\r\n")
    (root / layout.CHOICES).write_bytes(damaged.encode())
    assert found(cli, root, "--strict") == (0, set())


def test_choices_over_the_limit_are_refused_with_a_way_out(written, cli):
    root = written(NODE, {layout.CHOICES: "\n" * 3 * 1024 * 1024})
    result = cli("update", root, "--yes")
    assert result.code == 2
    assert "delete it" in result.err
    (root / layout.CHOICES).unlink()
    assert cli("update", root, "--yes").code == 0


def test_each_test_of_truth_is_for_a_kind_that_exists():
    assert STILL_TRUE.keys() | EXAMPLE_OF.keys() <= KINDS.keys()


def test_one_latin_1_byte_costs_no_fact(make_git, cli):
    root = make_git({"go.mod": "module a\n", "a_test.go": "func TestA() {}\n"})
    (root / "Makefile").write_bytes(b"# caf\xe9\ntest:\n\tgo test ./...\n")
    cli("init", root, "--yes")
    assert "`make test`" in (root / CODER).read_text()


def agent(header="", body=""):
    return {".claude/agents/a.md": f"---\nname: a\ndescription: a\n{header}---\n{body}\n"}


@pytest.mark.parametrize("path", ["docs/old/plan.md", "docs/old/"])
def test_a_missing_path_is_an_error_only_if_git_once_had_it(make_git, cli, path):
    assert found(cli, make_git(agent(body=f"Lies `{path}`."))) == (0, {("missing-path", "warning")})
    root = make_git(agent(body=f"Lies `{path}`.") | {"docs/old/plan.md": PAGE})
    git(root, "rm", "-qr", "docs")
    assert found(cli, root) == (1, {("missing-path", "error")})
    commit_all(root, "gone")
    assert found(cli, root, "--allow-pending") == (1, {("missing-path", "error")})


@pytest.mark.parametrize(
    ("command", "is_missing"),
    [
        ("./tools/gone.sh", True),
        ('"$CLAUDE_PROJECT_DIR"/.claude/hooks/gone.sh --strict', True),
        ("python3 ${CLAUDE_PROJECT_DIR}/gone.py", True),
        ("bash tools/here.sh", False),
        ("test -x tools/gone.sh && tools/gone.sh", False),
        ("~/hooks/mine.sh", False),
        ("jq -r .a", False),
    ],
)
def test_a_hook_whose_script_is_missing(make_git, cli, command, is_missing):
    hooks = {"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": command}]}]}}
    root = make_git(agent(yaml.safe_dump(hooks)) | {"tools/here.sh": ""})
    assert (("missing-path", "error") in found(cli, root)[1]) == is_missing


@pytest.mark.parametrize("skill", [".claude/skills/docs/SKILL.md", ".claude/commands/docs.md"])
def test_a_page_that_a_skill_hands_to_a_general_agent_need_not_load(make_git, cli, skill):
    page = ".claude/agents/writer.md"
    project = agent() | {page: PAGE}
    assert found(cli, make_git(project | {skill: f"Have it read {page}."})) == (0, set())
    assert found(cli, make_git(project | {skill: "Start the writer agent."}))[0] == 1


def test_a_preloaded_skill_that_is_missing(make_git, cli):
    assert found(cli, make_git(agent("skills: [house-style]\n"))) == (
        0,
        {("ignored-field", "warning")},
    )
    assert found(cli, make_git(agent("skills: [plugin:style]\n"))) == (0, set())


def test_the_pre_commit_hook_runs_once_for_a_commit(pytestconfig):
    (hook,) = yaml.safe_load((pytestconfig.rootpath / ".pre-commit-hooks.yaml").read_text())
    assert hook["stages"] == ["pre-commit", "pre-merge-commit", "manual"]
