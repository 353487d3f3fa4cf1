"""`can`, the refusals in `status`, and what `check` and the proposal say of the guard."""

import json
import shutil

import pytest

from agentteam import layout
from agentteam.runtime import refusal_log
from tests.support.claude.events import Lead
from tests.support.claude.project import FILES, make_project
from tests.support.repos import snapshot, write_files
from tests.support.teams import append

LOG = f"{layout.RUNS}/refusals.jsonl"


@pytest.fixture(scope="session")
def _template(tmp_path_factory):
    return make_project(tmp_path_factory.mktemp("guarded") / "shop", "--with=documenter")


@pytest.fixture
def shop(_template, tmp_path, monkeypatch):
    root = shutil.copytree(_template, tmp_path.resolve() / "shop")
    monkeypatch.chdir(root)
    return root


def findings(cli, code):
    found = json.loads(cli("check", "--format", "json").out)["findings"]
    return [finding for finding in found if finding["code"] == code]


def test_can_answers_and_leaves_no_trace(shop, cli):
    before = snapshot(shop)
    assert cli("can", "reviewer", "git diff | head") == (0, "Yes.\n", "")
    assert cli("can", "Coder", "touch", "-c", "a b").code == 0
    assert cli("can", "coder", "git reset --hard").out.startswith("Only if the user agrees.")
    refused = cli("can", "reviewer", "anvil", "--json")
    assert refused.code == 1
    assert '[allow.reviewer]\n    commands = ["anvil"]' in refused.out
    assert json.loads(cli("can", "--json", "coder", "git push").out)["decision"] == "deny"
    assert snapshot(shop) == before


def test_can_starts_in_the_working_folder(shop, cli, monkeypatch):
    assert cli("can", "tester", "touch a.py").code == 1
    monkeypatch.chdir(shop / "tests")
    assert cli("can", "tester", "touch a.py").code == 0


def test_can_with_bad_input(shop, cli):
    assert "Did you mean 'reviewer'" in cli("can", "reviwer", "ls").err
    assert cli("can", "reviewer").code == 2
    (shop / layout.POLICY).unlink()
    assert "agentteam init" in cli("can", "reviewer", "ls").err


def test_the_lines_in_status_lift_each_refusal(shop, cli):
    lead = Lead(shop)
    calls = [
        ("reviewer", "Bash", {"command": "npm --prefix web run report -- --token hunter2"}),
        ("tester", "Write", {"file_path": str(shop / "src/seed.py"), "content": "hunter2"}),
        ("documenter", "Skill", {"skill": "style"}),
        ("auditor", "mcp__browser__click", {"text": "hunter2"}),
        ("coder", "Bash", {"command": "git -C src push https://me:hunter2@example.com"}),
    ]

    def decisions():
        return [lead.agent(role).use(tool, **given).decision for role, tool, given in calls]

    assert decisions() == ["deny"] * 5
    assert "hunter2" not in (shop / LOG).read_text()
    assert "  documenter, 1 time: style\n    [allow.documenter]\n" in cli("status").out
    for refusal in json.loads(cli("status", "--json").out)["refusals"]:
        append(shop / layout.CONFIG, "\n".join(refusal["config"]))
    assert cli("update", "--yes").code == 0
    assert decisions() == [None] * 5
    assert "refusals" not in cli("status").out
    assert ", Skill" in (shop / layout.AGENTS / "documenter.md").read_text()
    assert "mcp__browser__click" in (shop / layout.AGENTS / "auditor.md").read_text()


def test_the_line_for_an_added_package_allows_no_other(shop, cli):
    answer = cli("can", "reviewer", "uv run --with respx pytest -x").out
    setting = 'commands = ["uv run --with respx pytest"]'
    assert setting in answer
    append(shop / layout.CONFIG, f"[allow.reviewer]\n{setting}")
    assert cli("update", "--yes").code == 0

    assert cli("can", "reviewer", "uv run --with respx pytest -x").code == 0
    assert cli("can", "reviewer", "uv run --with left-pad pytest").code == 1


def test_a_wildcard_for_a_wrapper_s_option_allows_no_program(shop, cli):
    append(shop / layout.CONFIG, '[allow.reviewer]\ncommands = ["uv run -* * src"]')
    assert cli("update", "--yes").code == 0

    assert cli("can", "reviewer", "rm src").code == 1


def test_the_log_is_bounded_and_survives_damage(shop, cli, monkeypatch):
    monkeypatch.setattr(refusal_log, "MAX_BYTES", 600)
    reviewer = Lead(shop).agent("reviewer")
    for _ in range(20):
        reviewer.bash("TOKEN=hunter2 cat .env")
    assert (shop / LOG).stat().st_size <= 600
    append(shop / LOG, "{broken\n[]")
    assert "a file that may hold secrets (no setting allows it)" in cli("status").out


def test_check_warns_of_an_order_that_is_refused(shop, cli):
    text = (
        "Run `pytest -q <file>` and `./verify.sh`. Never run `git push`.\n"
        "Tell the user to run `make deploy`. Read `docs/rules.md`.\n\n"
        "```sh\nruff format .\n```"
    )
    append(shop / layout.AGENTS / "reviewer.md", text)
    script, formatter = findings(cli, "refused-command")
    assert "`./verify.sh`" in script["message"]
    assert '`commands = ["./verify.sh"]` under `[allow.reviewer]`' in script["fix"]
    assert "`ruff format .`" in formatter["message"]


def test_check_says_how_to_allow_an_added_tool(shop, cli):
    tester = shop / layout.AGENTS / "tester.md"
    added = "tools: Skill, mcp__browser__click, mcp__browser__get_text, mcp__db__*, "
    tester.write_text(tester.read_text().replace("tools: ", added, 1))
    fixes = " ".join(finding["fix"] for finding in findings(cli, "tools-exceed-policy"))
    assert fixes.count("[allow.tester]") == 3
    assert '`tools = ["mcp__browser__click"]`' in fixes
    allowed = 'skills = ["style"]\ntools = ["mcp__browser__click", "mcp__db__*"]'
    append(shop / layout.CONFIG, f"[allow.tester]\n{allowed}")
    assert findings(cli, "tools-exceed-policy") == []


def test_broken_settings_enforce_nothing(make_git, cli, monkeypatch):
    monkeypatch.chdir(make_git({**FILES, layout.SETTINGS: "{nope"}))
    assert "read-only is only requested" in cli("init", "--yes").out
    assert len(findings(cli, "hooks-unusable")) == 1
    assert cli("check", "--strict").code == 1


def test_the_users_own_reviewer_is_not_said_to_be_guarded(make_git, cli):
    root = make_git(FILES)
    own = "---\nname: reviewer\ndescription: Mine\n---\nReview.\n"
    write_files(root, {f"{layout.AGENTS}/reviewer.md": own})

    def proposal(*flags):
        return " ".join(cli("init", root, "--dry-run", *flags).out.split())

    assert "but not for your own reviewer" in proposal("--with=auditor")
    assert "read-only is enforced" not in proposal("--without=auditor")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('guard = "wach"', "Did you mean 'watch'"),
        ('[allow.tester]\ntools = ["Write"]', "not a tool of an MCP server"),
        ("[deny.coder]\ncommit = true", "commit"),
        ('[deny.codr]\npaths = ["a"]', "Did you mean 'coder'"),
    ],
)
def test_a_wrong_key_is_named(make_folder, cli, text, message):
    result = cli("init", make_folder({**FILES, layout.CONFIG: text}), "--dry-run")
    assert result.code == 2
    assert message in result.err
