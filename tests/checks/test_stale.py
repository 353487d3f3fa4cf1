import pytest

from agentteam.checks.stale.prompts import stale_references
from agentteam.repo.repo import Repo
from tests.support.probing import node

FILES = node({"test": "jest", "db:migrate": "knex"}) | {
    "pnpm-lock.yaml": "",
    "Makefile": "lint:\n\teslint .\n",
    "docs/guide.md": "",
    "web/scripts/build.sh": "",
    ".gitignore": "docs/out/\n",
}
TABLE = "\n\n| Job | Command |\n| --- | --- |\n| Tests | `make test` |"
STALE = {
    f"Do not guess a command.{TABLE}": "missing-task",
    f"Do not invent commands; use these:{TABLE}": "missing-task",
    "Never edit these:\n\n- `docs/schema.md`": "missing-path",
    "Read `docs/schema.md` first.": "missing-path",
    "Follow [the rules](docs/rules.md).": "missing-path",
    "CI (`.gitlab-ci.yml`) runs the gates.": "missing-path",
    "Run `bash scripts/gate.sh`.": "missing-path",
    "Run `pnpm run migrate`.": "missing-task",
    "Run `make test`.": "missing-task",
    "Run `just test`.": "missing-task",
    "Before you report:\n\n```sh\nmake lint && make docs\n```": "missing-task",
    "Run `npm install`.": "wrong-package-manager",
    "Run `yarn test`.": "wrong-package-manager",
    "Run `make test`, and then `pnpm test`.": "missing-task",
    "Run this:\n\n````sh\nmake docs\n````": "missing-task",
}
SOUND = [
    f"Do not run any of these commands.{TABLE}",
    f"Never run:{TABLE}",
    "Read `docs/guide.md:12`, then run `pnpm test`, `pnpm db:migrate` and `make lint`.",
    "In the web folder, run `scripts/build.sh`.",
    "Write your report to `docs/report.md`.",
    "Read `docs/schema.md` if it exists.",
    "`.gitlab-ci.yml` was removed.",
    "Never run `npm install`.",
    "Run the suite, e.g. `make test`.",
    "Run `make test` or `just test`.",
    "Run `make <target>` on `src/path/to/file.js`.",
    "The site is in `docs/out/index.html`.",
    "Branch from `origin/main`, and call `api/v1/users`.",
    "Run `npm install -g typescript`.",
    "Run `pnpm eslint .`.",
    "The plan has:\n\n```\ntask definitions\n```",
    "For Rust run `cargo test`. For Node run `npm test`.",
    "For Elixir run `mix test`. For Node run `npm test`.",
    "For Ruby run `bundle exec rspec`. For Node run `npm test`.",
    "For Java run `./gradlew test`. For Node run `npm test`.",
    "The page has:\n\n````md\n```sh\nmake docs\n```\n````",
]


@pytest.fixture
def found(make_git):
    return lambda text: list(stale_references(Repo(make_git(FILES)), {"a.md": text}))


@pytest.mark.parametrize("text", STALE)
def test_what_is_not_there_is_found(found, text):
    assert [finding.code for finding in found(text)] == [STALE[text]]


@pytest.mark.parametrize("text", SOUND)
def test_in_doubt_nothing_is_said(found, text):
    assert found(text) == []


def test_a_finding_has_its_line_and_the_likely_name(found):
    (finding,) = found("---\nname: a\n---\n\nFirst this.\nThen run\n`pnpm run migrate`.\n")
    assert (finding.line, finding.fix) == (7, "Did you mean `pnpm run db:migrate`?")
