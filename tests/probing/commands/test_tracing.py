"""What a command comes down to, given the catalogue, the tools' own configs and the docs."""

import pytest

from agentteam.probing.commands.probe import explain
from agentteam.probing.commands.sources.documents import documented_snippets
from agentteam.probing.commands.sources.placeholders import filled_in
from agentteam.probing.commands.tracing.tracer import tracer
from tests.support.probing import GO, PYTHON, commands, node, within, workflow

NX = '{"targetDefaults": {"lint": {"options": %s}}}'
NX_WORKSPACE = {"package.json": '{"workspaces": ["a"]}'} | node({"lint": "oxlint"}, folder="a")


@pytest.mark.parametrize(
    ("files", "command", "rewrites"),
    [
        ({"ruff.toml": "fix = true\n"}, "ruff check .", True),
        ({".ruff.toml": "fix = true\n"}, "ruff check .", True),
        ({"pyproject.toml": "[tool.ruff]\nfix = true\n"}, "ruff check .", True),
        ({"ruff.toml": "fix = true\n", "a/a.py": ""}, "cd a && ruff check .", True),
        ({"ruff.toml": "fix = true\n"}, "ruff check --no-fix", False),
        ({"ruff.toml": "fix = true\n"}, "ruff format --check", False),
        ({"ruff.toml": "fix = false\n"}, "ruff check .", False),
        ({".golangci.yml": "issues:\n  fix: true\n"}, "golangci-lint run", True),
        ({".golangci.toml": "[issues]\nfix = true\n"}, "golangci-lint run", True),
        ({".golangci.yml": "issues:\n  fix: true\n"}, "golangci-lint run --fix=false", False),
        (NX_WORKSPACE | {"nx.json": NX % '{"fix": true}'}, "nx run-many -t lint", True),
        (NX_WORKSPACE | {"nx.json": NX % '{"args": ["--fix"]}'}, "nx run-many -t lint", True),
        (NX_WORKSPACE | {"nx.json": NX % '{"fix": false}'}, "nx run-many -t lint", False),
    ],
)
def test_a_config_can_make_a_linter_rewrite(make_repo, files, command, rewrites):
    assert tracer(make_repo(files)).script(command, ".").has("rewrite") == rewrites


def test_a_task_that_fixes_by_its_config_is_not_the_linter(make_repo):
    files = {".golangci.yml": "issues:\n  fix: true\n", "Makefile": "lint:\n\tgolangci-lint run\n"}
    assert commands(make_repo(GO | files), "lint") == ["golangci-lint run --fix=false"]


def test_tsc_checks_types_where_it_emits_nothing(make_repo):
    config = '{"compilerOptions": {"noEmit": true}} // Vite builds.'
    repo = make_repo(node({"types": "tsc"}) | {"tsconfig.json": config})
    assert commands(repo, "typecheck") == ["npm run types"]


def test_vitest_needs_no_option_where_its_config_stops_the_watching(make_repo):
    config = "export default {test: {watch:false}}"
    repo = make_repo(node({"test": "vitest"}) | {"vite.config.ts": config})
    assert commands(repo, "test") == ["npm test"]


@pytest.mark.parametrize(
    ("command", "jobs"),
    [
        ("npm pack", []),
        ("docker build .", []),
        ("python -m build", ["build"]),
        ("go run ./cmd/build", []),
        ("node --test", ["test"]),
        ("uv run --odd-option value pytest", ["test"]),
        ("bash -ec 'flake8 && pytest'", ["lint", "test"]),
        ("concurrently -k 'oxlint .' 'jest --ci'", ["lint", "test"]),
        ("pnpm jest --ci", ["test"]),
        ("zig build check test", ["test"]),
    ],
)
def test_the_jobs_of_a_command(make_repo, command, jobs):
    trace = tracer(make_repo({})).script(command, ".")
    assert [work.job for work in trace.work] == jobs


@pytest.mark.parametrize("name", ["lint:html", "lint:package"])
def test_a_vague_word_does_not_change_what_a_name_suggests(make_repo, name):
    trace = tracer(make_repo(node({name: "odd"}))).script(f"npm run {name}", ".")
    assert [work.job for work in trace.work] == ["lint"]


def test_pants_gets_its_commands(make_repo):
    config = '[GLOBAL]\nbackend_packages = ["pants.backend.python.typecheck.mypy"]\n'
    files = {"pants.toml": config, "requirements.txt": "pytest\nruff\nmypy\n"}
    repo = make_repo(PYTHON | files | within("libs/b", PYTHON))
    assert commands(repo, "test") == ["pants test ::"]
    assert commands(repo, "lint") == ["pants lint ::"]
    assert commands(repo, "typecheck") == ["pants check ::"]
    assert commands(repo, "build") == ["pants package ::"]
    assert commands(repo, "single_test") == ["pants test path/to/test_file.py"]


def test_a_task_that_only_has_the_name_is_shown_as_out(make_repo):
    (verdict,) = explain(make_repo(node({"test": "echo soon"})), "test_command")
    assert (verdict.score, verdict.reasons) == (None, ("does not do what its name says",))


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("AGENTS.md", "````md\n```\n````\n\nRun `make a`, or\nmake b\n", [("make a", 5)]),
        ("AGENTS.md", "<!--\nRun `make a`.\n-->\n", []),
        ("AGENTS.md", "> ```sh\n> $ make a # all\n> ```\n", [("make a", 2)]),
        ("AGENTS.md", "\ufeff- Test:\r\n\r\n  ```\r\n  make a\r\n  ```\r\n", [("make a", 4)]),
        ("AGENTS.md", "| To | Run |\n|-|-|\n| test | `make a` |\n", [("make a", 3)]),
        ("README.md", "Usage\n---\n`make a`\n\nTests\n---\n`make b`\n", [("make b", 7)]),
        ("README.rst", "Use\n===\n\n    make a\n\nTest\n====\n\n    make b\n", [("make b", 9)]),
    ],
)
def test_the_code_that_a_document_shows(make_repo, path, text, expected):
    snippets = documented_snippets(make_repo({path: text}))
    assert [(one.text, one.evidence.line) for one in snippets if "make" in one.text] == expected


def test_the_nearest_config_hides_one_above(make_repo):
    repo = make_repo({"ruff.toml": "fix = true\n", "a/ruff.toml": "line-length = 80\n"})
    assert not tracer(repo).script("ruff check .", "a").has("rewrite")


@pytest.mark.parametrize(
    ("script", "is_missing"),
    [("scripts/seed.sh; jest", True), ('if [ -n "$SEED" ]; then scripts/seed.sh; fi; jest', False)],
)
def test_what_runs_only_on_a_condition_may_be_absent(make_repo, script, is_missing):
    assert tracer(make_repo({})).script(script, ".").has("calls_missing") == is_missing


def test_a_script_that_sets_ci_does_not_watch(make_repo):
    assert commands(make_repo(node({"test": "CI=true react-scripts test"})), "test") == ["npm test"]


@pytest.mark.parametrize(("pattern", "rewrites"), [("lint:*", False), ("lint:**", True)])
def test_only_two_stars_go_past_a_colon(make_repo, pattern, rewrites):
    repo = make_repo(node({"lint:js": "oxlint", "lint:js:fix": "oxlint --fix"}))
    assert tracer(repo).script(f"run-s '{pattern}'", ".").has("rewrite") == rewrites


def test_a_cd_in_the_docs_holds_to_the_end_of_its_block(make_repo):
    text = "```\ncd web\nmake a\n```\n\n```\nmake b\n```\n"
    snippets = documented_snippets(make_repo({"AGENTS.md": text, "web/a.js": ""}))
    assert {one.text: one.dir for one in snippets} == {
        "cd web": ".",
        "make a": "web",
        "make b": ".",
    }


@pytest.mark.parametrize(
    ("event", "lint"), [("push", "revive ./..."), ("schedule", "go vet ./...")]
)
def test_only_a_workflow_that_checks_changes_counts(make_repo, event, lint):
    repo = make_repo(GO | workflow({"run": "revive ./..."}, on=event))
    assert commands(repo, "lint") == [lint]


@pytest.mark.parametrize(("default", "option"), [("OFF", " -DBUILD_TESTS=ON"), ("ON", "")])
def test_cmake_turns_on_only_the_tests_that_are_off(make_repo, default, option):
    repo = make_repo({"CMakeLists.txt": f'option(BUILD_TESTS "Build the tests" {default})\n'})
    assert filled_in(repo, "cmake -B build{test_option}", ".") == f"cmake -B build{option}"


@pytest.mark.parametrize(("wanted", "option"), [("OFF", " -DA_DEVELOPING=ON"), ("ON", "")])
def test_cmake_turns_on_what_the_tests_depend_on(make_repo, wanted, option):
    text = f'option(A_DEVELOPING "" {wanted})\noption(A_DOCS "" OFF)\n'
    text += 'cmake_dependent_option(A_BUILD_TESTING "" ON "A_DEVELOPING;NOT WIN32" OFF)\n'
    repo = make_repo({"CMakeLists.txt": text})
    assert filled_in(repo, "cmake -B build{test_option}", ".") == f"cmake -B build{option}"


@pytest.mark.parametrize(("ignored", "expected"), [("tests/all.mjs", ["npm test"]), ("", [])])
def test_a_script_that_git_ignores_is_not_missing(make_repo, ignored, expected):
    files = node({"test": "odd list-tests && node tests/all.mjs"}) | {".gitignore": ignored}
    assert commands(make_repo(files), "test") == expected


def test_an_ignored_script_that_nothing_writes_is_missing(make_repo):
    files = GO | {"Makefile": "test:\n\t./scripts/own.sh\n", ".gitignore": "own.sh\n"}
    assert commands(make_repo(files), "test") == ["go test ./..."]


@pytest.mark.parametrize(
    ("task", "watches"), [("serve-specs", True), ("watch-tests", True), ("serve-and-test", False)]
)
def test_the_first_word_of_a_subcommand_shows_a_watcher(make_repo, task, watches):
    assert tracer(make_repo({})).script(f"gulp {task}", ".").has("watch") == watches
