"""What the commands need beyond the set-up, and which roles are told of it."""

import pytest

from agentteam.probing.engine import probe
from agentteam.probing.facts import Evidence, Fact, Facts
from agentteam.team.advice import Lines
from agentteam.team.library import load_library
from tests.probing.setup.cases import APP, NPM, UV, job
from tests.probing.setup.test_needs import RAILS
from tests.support.probing import GO, JAVA, node, run, values, within, workflow

CRATE = {"Cargo.toml": "[package]\nname = 'shop'\n", "src/lib.rs": "#[test]\nfn a() {}\n"}
DATABASES = {"a": {"image": "postgres"}, "b": {"image": "mysql"}}
REDIS = {"c": {"image": "redis"}}
ACCOUNT = {"DB_HOST": "localhost", "DB_USER": "ci", "DB_PASSWORD": "hunter2"}
PINNED_TOX = {"tox.ini": "[testenv:lint]\nbasepython = python3.11\ncommands = ruff check .\n"}
MYSQL = {"config/database.yml": "test:\n  adapter: mysql2\n"}
IN_COMPOSE = "#!/bin/sh\nif docker compose version; then C='docker compose'; fi\n$C run tests\n"
ASKS_FOR_JQ = (
    "test:\n  just require jq\n  go test ./...\n"
    'require name:\n  n={{name}}; command -v "$n" || exit 1\n'
)
MAVEN_MODULE = {
    "pom.xml": "<project><modules><module>db</module></modules></project>",
    "db/pom.xml": "<project><groupId>org.testcontainers</groupId></project>",
    **within("db", JAVA),
}
FLAKE = {"flake.nix": "devShells.default = mkShell { packages = [ go ]; }"}


def make_test(*lines):
    return {"Makefile": "test:\n" + "".join(f"\t{line}\n" for line in lines)} | run("make test")


@pytest.mark.parametrize(
    ("files", "kind", "expected"),
    [
        (APP | job("pytest", services=DATABASES), "test_service", ["postgres", "mysql"]),
        (APP | job("pytest", services={"a": {"image": "redis"}}), "test_service", []),
        (APP | job({"uses": "a/redis-action@v1"}, "pytest"), "test_prerequisite", ["redis"]),
        (APP | run("docker run -d -p 1:1 mongo:7", "pytest"), "test_prerequisite", ["mongo"]),
        (APP | run("sudo apt-get install -y git libvips", "pytest"), "system_package", ["libvips"]),
        (APP | job({"uses": "a/setup-ffmpeg@v3"}, "pytest"), "system_package", ["ffmpeg"]),
        (
            node({"test": "vitest run && playwright test"}, "vitest") | run("npm test"),
            "test_equipment",
            ["Playwright browsers"],
        ),
        (
            GO
            | {"go.mod": "module shop\nrequire github.com/testcontainers/testcontainers-go v1\n"},
            "test_equipment",
            ["Docker"],
        ),
        (CRATE | make_test("cargo nextest run"), "separate_tool", ["cargo-nextest"]),
        (
            CRATE
            | make_test("cargo test", "cargo xtask")
            | {".cargo/config.toml": "[alias]\nxtask = 'run'\n"},
            "separate_tool",
            [],
        ),
        (
            GO
            | run("just test")
            | {"justfile": "test:\n  go test ./...\n  {{ f(\n  a_b, '') }}\n"},
            "separate_tool",
            ["just"],
        ),
        (GO | make_test("rm -f a", "go test ./... | prettytest"), "separate_tool", ["prettytest"]),
        (
            GO | make_test("which pretty || true", "go test ./... | pretty"),
            "separate_tool",
            [],
        ),
        (
            GO | make_test("command -v jq || { echo install jq; exit 1; }", "go test ./..."),
            "separate_tool",
            ["jq"],
        ),
        (APP | PINNED_TOX | run("tox -e lint"), "separate_tool", ["python3.11", "uv"]),
        (GO | {"mise.toml": "[tools]\ngo = '1'\n"}, "separate_tool", ["mise"]),
        (GO | FLAKE | run("nix develop -c go test ./..."), "separate_tool", ["nix"]),
        (GO | FLAKE | {".envrc": "use flake"} | run("go test ./..."), "init_command", []),
        (APP | job("pytest", services=DATABASES | REDIS), "test_prerequisite", []),
        (
            APP
            | {"Makefile": "up:\n\tdocker compose -f ci.yml up -d\n"}
            | run("make up", "pytest"),
            "test_prerequisite",
            ["make up"],
        ),
        (
            CRATE
            | {"CONTRIBUTING.md": "Run `cargo test`.\n"}
            | run("sudo apt install libvips", "cargo nextest run"),
            "system_package",
            ["libvips"],
        ),
        (
            APP | job({"name": "Add protoc to PATH", "run": "echo x >> $GITHUB_PATH"}, "pytest"),
            "system_package",
            ["protoc"],
        ),
        (
            GO
            | make_test("go generate ./...", "go test ./...")
            | {"main.go": "//go:generate protoc a.proto\n//go:generate go run ./gen\n"},
            "separate_tool",
            ["protoc"],
        ),
        (GO | run("just test") | {"justfile": ASKS_FOR_JQ}, "separate_tool", ["just", "jq"]),
        (NPM | {"CONTRIBUTING.md": "The tests need `docker`.\n"}, "test_equipment", ["Docker"]),
        (NPM | {"README.rst": "Docker is required to run tests.\n"}, "test_equipment", ["Docker"]),
        (NPM | {"README.md": "Docker is required to run the app.\n"}, "test_equipment", []),
        (
            GO | {"Makefile": "Q=$(if $V,,@)\nlint:\n\t$Q revive ./...\n"} | run("make lint"),
            "separate_tool",
            ["revive"],
        ),
        (NPM | {"README.md": "No Docker is needed to run the tests.\n"}, "test_equipment", []),
        (MAVEN_MODULE, "test_equipment", ["Docker"]),
        (NPM | {"CONTRIBUTING.md": "The image needs Docker.\n"}, "test_equipment", []),
        (APP | run("./test.sh") | {"test.sh": IN_COMPOSE}, "test_equipment", ["Docker"]),
        (
            RAILS | MYSQL | run("docker compose run a bundle exec rspec"),
            "test_prerequisite",
            ["mysql"],
        ),
        (
            CRATE
            | {"a/Cargo.toml": "[package]\nname = 'a'\n", ".gitmodules": "path = data\n"}
            | job({"uses": "actions/checkout@v4", "with": {"submodules": True}}, "cargo test")
            | workflow(
                {"uses": "actions/checkout@v4"},
                {"run": "cargo test --manifest-path a/Cargo.toml"},
                name="other",
            ),
            "init_command",
            ["git submodule update --init --recursive"],
        ),
        (
            NPM | job("npm test", env={"S3_SECRET": "a"}) | {"config.js": "use(env.S3_SECRET)\n"},
            "test_variable",
            [],
        ),
        (
            NPM
            | job("npm test", env={"DB_URL": "sqlite::memory:"})
            | {"config.js": "use(env.DB_URL)\nuse(env.DB_URL || 'a')\n"},
            "test_command",
            ["DB_URL=sqlite::memory: npm test"],
        ),
        (
            NPM | job("npm test", env={"SHOP_ENV": "test", "TESTING": "1", "MODE": "test"}),
            "test_command",
            ["SHOP_ENV=test TESTING=1 npm test"],
        ),
        (
            NPM
            | job("npm test", env={"SEND_MAIL": "false", "UNREAD": "false"})
            | {"config.js": "use(env.SEND_MAIL ?? true)\n"},
            "test_command",
            ["SEND_MAIL=false npm test"],
        ),
        (
            APP
            | workflow({"run": "python tools/fetch.py"}, {"run": "pytest"})
            | {".gitlab-ci.yml": "test:\n  script: [python tools/fetch.py, pytest]\n"},
            "preparing_job",
            ["job"],
        ),
    ],
)
def test_a_need_is_named(files, kind, expected, make_repo):
    assert values(make_repo(files), kind) == expected


@pytest.mark.parametrize(
    ("earlier", "prepares"),
    [
        ("python tools/fetch_corpus.py", True),
        ("docker compose -f ci.yml up -d", True),
        ("pip install -e .", False),
        ("corepack enable", False),
        ("python --version && ruff check .", False),
        ("sudo apt-get install -y libvips", False),
    ],
)
def test_the_job_is_named_only_if_it_prepares_more(earlier, prepares, make_repo):
    assert bool(values(make_repo(APP | run(earlier, "pytest")), "preparing_job")) == prepares


@pytest.mark.parametrize(
    "in_ci",
    [
        job("npm test", env=ACCOUNT),
        job("npm test", env={"DB_URL": "mysql://ci:hunter2@localhost/a"}),
        run("DB_PASSWORD=hunter2 npm test"),
        run("npm test", "DB_PASSWORD=hunter2 API_KEY=hunter2 npx eslint ."),
    ],
)
def test_no_fact_has_a_credential_of_ci(in_ci, make_repo):
    facts = probe(make_repo(node({"test": "jest"}, "jest", "eslint") | in_ci))
    assert [fact for fact in facts if "hunter2" in fact.value + fact.to_run] == []


def test_a_job_that_only_installs_is_not_named(make_repo):
    assert values(make_repo(NPM | run("npm ci", "npm test")), "preparing_job") == []


def test_a_tool_stays_for_the_commands_that_the_config_leaves(make_repo):
    repo = make_repo(CRATE | make_test("cargo nextest run"))
    (tool,) = probe(repo, overrides={"test_command": []}).all("separate_tool")
    assert tool.detail == "single_test_command"


def told(name, max_words=200):
    shown = (Evidence("Makefile"),)
    facts = [
        Fact("test_command", "make test", shown),
        Fact("docs_command", "mdbook build", shown),
        Fact("test_prerequisite", "redis", shown),
        Fact("separate_tool", "mdbook", shown, detail="docs_command"),
    ]
    return Lines(load_library().roles[name], name, Facts(facts), may_commit=False).within(max_words)


@pytest.mark.parametrize("name", ["coder", "reviewer", "auditor", "tester", "release"])
def test_a_role_gets_the_needs_of_its_own_commands(name):
    assert "`redis`" in told(name)
    assert "mdbook" not in told(name)


def test_the_documenter_gets_the_needs_of_the_docs():
    assert "`mdbook` must be installed" in told("documenter")
    assert "redis" not in told("documenter")


@pytest.mark.parametrize("has_docs", [True, False])
def test_the_documenter_gets_the_set_up_only_with_a_command(has_docs):
    shown = (Evidence("package.json"),)
    facts = [Fact("init_command", "npm ci", shown)]
    if has_docs:
        facts.append(Fact("docs_command", "npm run docs", shown))
    lines = Lines(load_library().roles["documenter"], "documenter", Facts(facts), may_commit=False)
    assert ("npm ci" in lines.within(200)) == has_docs


def test_no_budget_keeps_a_command_without_its_need():
    for max_words in range(1, 15):
        text = told("coder", max_words)
        assert ("make test" in text) == ("redis" in text)
    assert "make test" in told("coder", 14)  # Or no budget above would have kept either.


@pytest.mark.parametrize(
    ("settings", "expected"), [("theme: material", []), ("", ["uv run mkdocs build"])]
)
def test_uv_does_not_build_a_site_whose_theme_nothing_lists(make_repo, settings, expected):
    files = UV | {"mkdocs.yml": f"site_name: a\n{settings}\n", "docs/index.md": "# A\n"}
    assert values(make_repo(files | {".gitignore": "site/\n"}), "docs_command") == expected
