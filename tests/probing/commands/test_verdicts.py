"""A check gives the verdict that CI gives, for each ecosystem, and never does harm."""

import random

import pytest

from agentteam.probing.commands.gate import without_harmful_checks
from agentteam.probing.engine import probe
from agentteam.probing.facts import Evidence, Fact
from agentteam.runtime.policy import parse_policy
from agentteam.team.commands_view import CHECK_KINDS
from tests.support.guarded import shell_answer
from tests.support.probing import GO, PYTHON, RUST, commands, node, run, sources, workflow

TOOLS = PYTHON | {"requirements.txt": "pytest\nmypy\nruff\nblack\n"}
CLIPPY = "cargo clippy --features e2e -- -D warnings"
GITLEAKS = "gitleaks dir . --redact --verbose"
ESLINT = node({"lint": "eslint ."}, "eslint")


@pytest.mark.parametrize(
    ("files", "kind", "expected"),
    [
        (RUST | run(CLIPPY), "lint", CLIPPY),
        (RUST | run(CLIPPY) | {"Makefile": "lint:\n\tcargo clippy\n"}, "lint", CLIPPY),
        (RUST | run(CLIPPY) | {"Makefile": f"lint:\n\t{CLIPPY}\n"}, "lint", "make lint"),
        (RUST | run("cargo clippy --target wasm32-wasi", CLIPPY), "lint", CLIPPY),
        (RUST | run("cargo +1.80 clippy --message-format json"), "lint", "cargo clippy"),
        (
            RUST | workflow({"run": "cargo clippy", "env": {"RUSTFLAGS": "-D warnings"}}),
            "lint",
            "cargo clippy -- -D warnings",
        ),
        (RUST | run("cargo test --features a -v"), "test", "cargo test --features a"),
        (RUST | run("cargo test --features a", "cargo test"), "test", "cargo test"),
        (GO | run("go test -v -tags sqlite ./..."), "test", "go test -tags sqlite ./..."),
        (TOOLS | run("pytest -m 'not live' --cov"), "test", "pytest -m 'not live'"),
        (TOOLS | run("mypy --strict a"), "typecheck", "mypy --strict a"),
        (
            TOOLS | run("mypy --strict a", "mypy --strict tests"),
            "typecheck",
            "mypy --strict a tests",
        ),
        (TOOLS | run("mypy --junit-xml out/a.xml a"), "typecheck", "mypy a"),
        (TOOLS | run("mypy --strict $PACKAGE"), "typecheck", "mypy ."),
        (
            PYTHON | run("mypy --strict a") | {"AGENTS.md": "Run `mypy a`."},
            "typecheck",
            "mypy --strict a",
        ),
        (TOOLS | {"Makefile": "format:\n\tblack a\n"}, "format_check", "black --check a"),
        (
            TOOLS | {"Makefile": "format:\n\tblack -l 100 --exclude tests a\n"},
            "format_check",
            "black --check -l 100 --exclude tests a",
        ),
        (GO | {"p/a.go": "", "Makefile": "fmt:\n\tgofmt -w p\n"}, "format_check", "gofmt -l p"),
        (TOOLS | run("ruff check --select I .", "ruff check a"), "lint", "ruff check a"),
        (TOOLS | run("ruff check --output-format=github a"), "lint", "ruff check a"),
        (TOOLS | run("ruff check --fix a"), "lint", "ruff check a"),
        (TOOLS | run("ruff check --select I --fix ."), "lint", "ruff check ."),
        (node({"fix:md": "eslint . --ext .md --fix"}, "eslint"), "lint", "npx eslint ."),
        (node({"lint": "eslint . --ext .ts --fix"}, "eslint"), "lint", "npx eslint . --ext .ts"),
        (
            TOOLS | run("ruff check a") | {"ruff.toml": "fix = true"},
            "lint",
            "ruff check a --no-fix",
        ),
        (
            TOOLS | workflow({"uses": "astral-sh/ruff-action@v3", "with": {"src": "a"}}),
            "lint",
            "ruff check a",
        ),
        (
            ESLINT | run("npm run lint -- --max-warnings 0"),
            "lint",
            "npm run lint -- --max-warnings 0",
        ),
        (
            node({}, "prettier") | {".prettierrc": ""} | run("npx prettier -c 'src/**/*.{js,ts}'"),
            "format_check",
            "npx prettier -c 'src/**/*.{js,ts}'",
        ),
    ],
)
def test_the_options_and_the_scope_are_kept(make_repo, files, kind, expected):
    assert commands(make_repo(files), kind) == [expected]


def test_the_reviewer_is_told_of_each_check_and_may_run_it(make_folder, cli):
    prettier = "npx prettier -c 'src/**/*.{js,ts}'"
    files = RUST | node({"lint": "eslint ."}, "prettier") | {".prettierrc": ""}
    root = make_folder(files | run(CLIPPY, prettier, "gitleaks detect"))
    cli("init", root, "--yes")
    prompt = (root / ".claude/agents/reviewer.md").read_text()
    policy = parse_policy((root / ".agentteam/policy.json").read_text())
    for command in (CLIPPY, "npm run lint", prettier, "cargo fmt --all --check"):
        assert f"`{command}`" in prompt
        assert shell_answer(policy, "reviewer", command, root) == "allow"
    assert shell_answer(policy, "reviewer", GITLEAKS, root) == "allow"
    assert shell_answer(policy, "reviewer", "cargo clippy --fix", root) == "deny"


@pytest.mark.parametrize("ci", [{}, run("ruff check --no-fix .")])
def test_ruff_that_only_fixes_is_no_check(make_repo, ci):
    files = PYTHON | ci | {"requirements.txt": "ruff\n", "ruff.toml": "fix-only = true\n"}
    assert commands(make_repo(files), "lint") == []


def test_hatch_is_not_given_its_deprecated_command(make_repo):
    repo = make_repo(PYTHON | {"hatch.toml": "[envs.default]\n", "ruff.toml": ""})
    assert commands(repo, "lint") + commands(repo, "format_check") == [
        "hatch check code",
        "hatch check fmt",
    ]


def test_each_ecosystem_of_a_folder_has_its_own_winner(make_repo):
    repo = make_repo(RUST | node({"test": "jest", "lint": "eslint ."}))
    assert commands(repo, "test") == ["npm test", "cargo test"]
    assert commands(repo, "lint") == ["npm run lint", "cargo clippy --all-targets"]
    assert len(commands(repo, "single_test")) == 2


@pytest.mark.parametrize("recipe", ["cargo test && npm test", "./run-everything"])
def test_a_task_that_may_serve_both_ecosystems_is_enough(make_repo, recipe):
    files = RUST | node({"test": "jest"}) | {"Makefile": f"test:\n\t{recipe}\n"}
    files |= run("make test") | {"AGENTS.md": "Run `make test`."}
    assert commands(make_repo(files), "test") == ["make test"]


def test_a_sliver_of_another_ecosystem_gets_no_usual_command(make_repo):
    repo = make_repo(RUST | node({"test": "jest"}) | sources("src", "js", 30))
    assert commands(repo, "test") == ["npm test"]


@pytest.mark.parametrize(
    ("backends", "expected"),
    [("'pants.backend.python'", {"pants test ::", "go test ./..."}), ("", {"pants test ::"})],
)
def test_pants_replaces_only_the_tools_that_it_drives(make_repo, backends, expected):
    files = PYTHON | GO | {"pants.toml": f"[GLOBAL]\nbackend_packages = [{backends}]\n"}
    assert set(commands(make_repo(files), "test")) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({".gitleaks.toml": ""}, GITLEAKS),
        (workflow({"uses": "gitleaks/gitleaks-action@v2"}), GITLEAKS),
        ({"Makefile": "secrets:\n\tgitleaks git --pre-commit --staged\n"}, GITLEAKS),
        ({"Makefile": "secrets:\n\tgitleaks detect --no-git\n"}, "make secrets"),
        (run("gitleaks detect -c a.toml") | {"a.toml": ""}, f"{GITLEAKS} -c a.toml"),
        (run("trufflehog git file://."), "trufflehog filesystem . --no-verification --no-update"),
        (
            run("ggshield secret scan ci"),
            "ggshield secret scan path --recursive --yes --use-gitignore .",
        ),
    ],
)
def test_the_secret_scan_reads_the_files_and_not_the_commits(make_repo, files, expected):
    assert commands(make_repo(GO | files), "scan") == [expected]


@pytest.mark.parametrize(
    ("kind", "text", "rewrites"),
    [
        ("format_check_command", "uv run ruff format", None),
        ("lint_command", "A=1 npx eslint . --fix", None),
        ("test_command", "npx vitest", None),
        ("test_command", "npx jest -u", None),
        ("single_test_command", "pytest --pdb path/to/test_file.py", None),
        ("test_command", "black . && pytest", True),
        ("format_check_command", ".venv/bin/ruff format --check .", False),
        ("slow_test_command", "npx jest --watch", None),
        ("release_command", "npm publish", False),
    ],
)
def test_a_harmful_check_is_dropped_or_marked(make_repo, kind, text, rewrites):
    """`rewrites` is None where the command is dropped."""
    facts = without_harmful_checks(make_repo(PYTHON), [Fact(kind, text, (Evidence("a"),))])
    assert [fact.rewrites for fact in facts] == ([] if rewrites is None else [rewrites])


# Each tool, with the options that keep it from rewriting or watching, and those that make it.
SAFE_ONLY_WITH = {
    "ruff format": ["--check", "--diff"],
    "black": ["--check", "--diff"],
    "isort": ["--check-only", "--check"],
    "cargo fmt": ["--check"],
    "vitest": ["--run", "run"],
}
HARMFUL_WITH = {
    "ruff check": ["--fix", "--watch"],
    "eslint": ["--fix"],
    "prettier --check": ["--write"],
    "jest": ["--watch", "-u"],
    "pytest": ["--pdb"],
    "tsc --noEmit": ["--watch"],
    "cargo clippy": ["--fix"],
}
EVERY_CHECK = (*CHECK_KINDS, "single_test_command", "ci_check_command", "slow_test_command")
OPERANDS = ["", ".", "a", "<files>", "$FILES", "${{ matrix.path }}", "$(git ls-files)", "[path]"]


def random_command(chance):
    tool = chance.choice([*SAFE_ONLY_WITH, *HARMFUL_WITH])
    option = chance.choice(["", *(SAFE_ONLY_WITH | HARMFUL_WITH)[tool]])
    arguments = [option, chance.choice(OPERANDS)]
    if option.startswith("-") and chance.random() < 0.3:
        arguments.reverse()
    return " ".join([tool, *arguments]).strip()


@pytest.mark.parametrize("seed", range(40))
def test_no_check_rewrites_watches_or_waits(make_repo, seed):
    chance = random.Random(seed)
    files = TOOLS | RUST | node({}, "eslint", "prettier") | {"eslint.config.js": ""}
    files |= run(*(random_command(chance) for _ in range(4)))
    files["AGENTS.md"] = "".join(f"- Run `{random_command(chance)}`.\n" for _ in range(4))
    files["Makefile"] = f"other:\n\t{random_command(chance)}\n"
    checks = [fact for fact in probe(make_repo(files)) if fact.kind in EVERY_CHECK]
    assert checks
    for fact in checks:
        words = fact.value.split()
        for tool, options in SAFE_ONLY_WITH.items():
            if tool in fact.value:
                assert set(options).intersection(words), fact.value
        for tool, options in HARMFUL_WITH.items():
            if tool in fact.value:
                assert set(options).isdisjoint(words), fact.value
