"""A guide's warnings, orders and asides."""

import pytest

from tests.support.probing import GO, PYTHON, RUST, commands, node, run, values

GO_TEST = "go test ./..."
# By points alone, this task loses to the usual command.
WEAK_TASK = {"Makefile": f"verify:\n\t{GO_TEST}\n"}


def guide(text, name="AGENTS.md"):
    return {name: f"# Notes\n\n{text}\n"}


@pytest.mark.parametrize(
    "text",
    [
        "Plain `go test` will not work.",
        "Using plain `go test ./...` won't work!",
        "**Never** run `go vet`, `go test`, or `go build` directly -- they miss flags.",
        "Running `go test ./...` or `go vet` directly skips the configuration.",
        "Do not run\n`go test ./...`, since it needs flags.",
        "The e2e tests need a server too - plain `go test` won't work.",
        "Avoid `go test ./...`.",
        "Use `make other` instead of `go test ./...`.",
        "Run `make other`, not `go test`.",
        "`go test ./...` should not be used.",
        "Never run:\n\n- `go vet ./...`\n- `go test ./...`",
        "```sh\n# Wrong\ngo test ./...\n```",
        "```sh\ngo test ./...  # does not work\n```",
        "Don't do this:\n\n```sh\ngo test ./...\n```",
    ],
)
def test_a_warning_vetoes_even_what_ci_runs(make_repo, text):
    repo = make_repo(GO | WEAK_TASK | run(GO_TEST) | guide(text))
    assert commands(repo, "test") == ["make verify"]


def test_one_test_is_not_run_with_a_forbidden_tool_either(make_repo):
    files = GO | guide("Never run `go test` directly.")
    files["justfile"] = f"test:\n  {GO_TEST}\n"
    assert values(make_repo(files), "single_test_command") == []
    files["justfile"] += f"test-one name:\n  {GO_TEST} -run {{{{name}}}}\n"
    assert values(make_repo(files), "single_test_command") == ["just test-one TestName"]


@pytest.mark.parametrize(
    "text",
    [
        "Never run `go test ./...` as root.",
        "If you do not run `go test ./...`, CI will.",
        "`go test ./...` will not work without a database.",
        "On Windows, `go test` does not work.",
        "Do not forget to run `go test ./...`.",
        "Do not push without `go test ./...`.",
        "Never run `go test ./... -update`.",
        "If `go test ./...` fails, fix it.",
        "For a quick look, use `go vet` instead of `go test`.",
        "```sh\n# Don't\ngo vet\n# Do\ngo test ./...\n```",
        "Wrong:\n\n```sh\ngo vet\n```\n\n```sh\ngo test ./...\n```",
    ],
)
def test_what_only_looks_like_a_warning(make_repo, text):
    assert commands(make_repo(GO | WEAK_TASK | guide(text)), "test") == [GO_TEST]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Do not call `pytest` directly, use `make verify`.", "make verify"),
        ("Never run bare `pytest`; use `uv run pytest` or `make verify`.", "uv run pytest"),
        ("Never run `pytest` directly.", "uv run pytest"),
    ],
)
def test_whether_a_wrapper_is_a_direct_call(make_repo, text, expected):
    files = PYTHON | {"uv.lock": "", "Makefile": "verify:\n\tuv run pytest\n"}
    assert commands(make_repo(files | guide(text)), "test") == [expected]


def test_a_task_is_vetoed_in_any_spelling(make_repo):
    files = node({"test": "jest", "test:unit": "jest"}) | guide("Never run `npm run test`.")
    assert commands(make_repo(files), "test") == ["npm run test:unit"]


def test_the_longer_command_that_a_warning_recommends_stays(make_repo):
    files = RUST | {"Cargo.toml": "[workspace]\n"}
    files |= guide("Use `cargo test --workspace`, not `cargo test`.")
    assert commands(make_repo(files), "test") == ["cargo test --workspace"]


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("Always use `make verify`.", "CLAUDE.md", "make verify"),
        ("You MUST run `make verify` before you commit.", "AGENTS.md", "make verify"),
        ("**Always use `make` commands.**", "CONTRIBUTING.md", "make verify"),
        ("Always use `make ver*`.", ".github/copilot-instructions.md", "make verify"),
        ("Always run `make verify` when you change the schema.", "AGENTS.md", GO_TEST),
        ("## Testing\n\nAlways use `make verify`.", "README.md", GO_TEST),
    ],
)
def test_always_in_a_rules_file_wins(make_repo, text, name, expected):
    repo = make_repo(GO | WEAK_TASK | run(GO_TEST) | guide(text, name))
    assert commands(repo, "test") == [expected]


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Build the docs with `cargo doc`.", True),
        ("- Docs: `cargo doc`", True),
        ("| Docs | `cargo doc` |", True),
        ("Build the docs (`cargo doc`).", True),
        ("- `api/` has the types (see them with `cargo doc`)", False),
        ("CI does more (e.g. `cargo doc`).", False),
        ("Use the fork (`someone/typedoc`).", False),
        ("- Never edit `target`\n- `cargo doc` builds the docs", True),
        ("You can also run `cargo doc`.", False),
        ("Comments end up in the output of `cargo doc`.", False),
    ],
)
def test_an_aside_is_no_recommendation(make_repo, text, counts):
    assert commands(make_repo(RUST | guide(text)), "docs") == (["cargo doc"] if counts else [])


def test_the_runner_of_one_member_is_not_that_of_the_workspace(make_repo):
    files = node({}, workspaces=["test/*"]) | guide("Run `node --test <file>` there.")
    files |= {"test/b/package.json": "{}", "test/b/a.test.js": "import test from 'node:test'\n"}
    assert commands(make_repo(files), "test") == []


@pytest.mark.parametrize("operand", ["<files>", "[paths]", "$FILES", "{file}"])
def test_the_option_before_a_placeholder_stays(make_repo, operand):
    repo = make_repo(PYTHON | guide(f"Run `ruff format --check {operand}`."))
    (command,) = commands(repo, "format_check")
    assert command.endswith("ruff format --check .")


@pytest.mark.parametrize(
    ("text", "expected"),
    [("Use `npm run lint` instead of `npx eslint`.", []), ("", ["npx eslint --fix ."])],
)
def test_no_fix_is_composed_from_a_forbidden_call(make_repo, text, expected):
    files = node({"lint": "eslint ."}, "eslint") | run("npm run lint") | guide(text)
    assert values(make_repo(files), "fix_command") == expected
