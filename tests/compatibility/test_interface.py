"""A program that was written against release 0.1.0 keeps working."""

import io
import json
import shutil
from importlib.metadata import EntryPoint

import pytest

from agentteam import plugin
from agentteam.cli.arguments import parse_arguments
from agentteam.cli.main import main
from tests.compatibility.stored import field_types, fixture, replace_in

INTERFACE = fixture("interface")
TEAM_FOLDERS = ".agentteam .agents .claude .codex .cursor .gemini .github .opencode"


def test_every_command_and_flag_still_parses():
    for line in INTERFACE["command_lines"]:
        assert parse_arguments(line.split()), line  # It raises on whatever it does not know.


@pytest.mark.parametrize("line", ["--version", "--help", "init -h", "hook --help"])
def test_help_and_version_exit_with_0(line, capsys):
    with pytest.raises(SystemExit) as exit_info:
        main(line.split())
    assert exit_info.value.code == 0
    assert "agentteam" in capsys.readouterr().out


@pytest.mark.parametrize("call", INTERFACE["calls"], ids=lambda call: call["command"])
def test_a_call_has_the_same_exit_code_and_json_fields(shop, cli, call):
    if not call["has_team"]:
        for folder in TEAM_FOLDERS.split():
            shutil.rmtree(shop / folder)
    if "change" in call:
        replace_in(shop / call["change"]["path"], call["change"]["old"], call["change"]["new"])

    result = cli(*call["command"].split())

    assert result.code == call["exit_code"], result.err
    if "fields" not in call:
        return
    printed = json.loads(result.out)
    assert printed["schema"] == 1
    today = field_types([printed])
    for path, names in call["fields"].items():
        released = set(names.split())
        is_item_of_empty_list = path.endswith("[]") and path not in today
        if is_item_of_empty_list or ("absent" in released and path not in today):
            continue
        assert path in today
        if released != {"NoneType"}:  # A field that was only ever null shows no type.
            assert today[path] <= released | nullable(path), path


def nullable(path):
    """The release's docs allow null in these fields, whether or not a recorded call had one."""
    if path in ("$.files[].role", "$.findings[].path", "$.findings[].line"):
        return {"NoneType"}
    return set()


def test_the_console_script_s_entry_point_serves_the_hook(shop, monkeypatch, capsys):
    entry_point = EntryPoint("agentteam", "agentteam.cli.main:main", "console_scripts").load()
    event = {
        "hook_event_name": "PreToolUse",
        "session_id": "any",
        "agent_type": "reviewer",
        "tool_name": "Bash",
        "tool_input": {"command": "git push"},
    }
    monkeypatch.setattr("sys.argv", ["agentteam", "hook"])
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(event).encode())))
    assert entry_point() == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["hookSpecificOutput"]["permissionDecision"] == "deny"


def test_every_template_variable_and_filter_still_works(shop, cli):
    (shop / "CLAUDE.md").write_text("# Rules\n\n- Every change must come with a test.\n")
    expected = {
        "{{ test_command }}": "make test",
        "{{ typecheck_command }}": "cd src && shopctl types",
        "{{ all.lint_command | code | listed }}": "`shopctl lint` and `cd src && shopctl vet`",
        "{{ all.lint_command | length }}": "2",
        "{{ all.lint_command | first | upper }}": "SHOPCTL LINT",
        "{{ all.lint_command | last | lower }}": "cd src && shopctl vet",
        "{{ source.scan_command }}": "Shopfile",
        "{{ build_command | default('none', true) }}": "none",
        "{{ role.name }} {{ role.access }} {{ role.folders | length }}": "sampler check 0",
        "{{ commands('test_command') | listed }}": "make test",
        "{% for rule in rules %}{{ rule.file }}{{ rule.text | quoted }}{% endfor %}": "CLAUDE.md",
        "{% if commands() %}some{% endif %}{{ parts('lint_command') }}": "some",
    }
    lines = []
    for number, template in enumerate(expected):
        lines.append(f"Line {number}: {template} end\n\n")
    for kind in INTERFACE["fact_kinds"]:
        for name in (kind, f"all.{kind}", f"source.{kind}"):
            lines.append("{% if " + name + " %}{% endif %}")
    role = {"name": "sampler", "extends": "auditor", "tuning": "".join(lines)}
    (shop / ".agentteam/roles.yaml").write_text(json.dumps({"roles": [role]}))
    replace_in(shop / ".agentteam/config.toml", '"stocker"', '"sampler"')
    replace_in(shop / ".agentteam/config.toml", ', "hotfix"', "")

    result = cli("roles", "--show", "sampler")

    assert result.code == 0, result.err
    for number, text in enumerate(expected.values()):
        assert f"Line {number}: {text}" in result.out


def test_a_plugin_can_give_every_kind_of_fact():
    def probe(repo):
        for kind in INTERFACE["fact_kinds"]:
            yield plugin.Fact(kind, "a.md", (plugin.Evidence("a.md"),))

    facts = plugin.run_probe(probe, {"a.md": "Text.\n"})
    assert [fact.kind for fact in facts] == INTERFACE["fact_kinds"]


def test_the_plugin_api_is_whole():
    def probe(repo: plugin.Repo):
        assert repo.find("*.json", "*.toml") == ["a.json", "api/b.toml"]
        assert (repo.exists("a.json"), repo.exists("gone")) == (True, False)
        assert (repo.text("c.yaml"), repo.text("gone")) == ("n: 3\n", "")
        assert (repo.json("a.json"), repo.json("gone")) == ({"n": 1}, None)
        assert (repo.toml("api/b.toml"), repo.yaml("c.yaml")) == ({"n": 2}, {"n": "3"})
        repo.warn("A warning.")
        evidence = (plugin.Evidence(path="c.yaml", line=1),)
        yield plugin.Fact("lint_command", "tidy", evidence, "api", True)
        yield plugin.Fact(kind="ci", value="x", evidence=evidence, dir="gone", rewrites=False)
        yield plugin.Fact("ci", "unproven", (plugin.Evidence("gone"),))

    files = {"a.json": '{"n": 1}', "api/b.toml": "n = 2\n", "c.yaml": "n: 3\n"}
    (fact,) = plugin.run_probe(probe, files)
    assert (fact.kind, fact.value, fact.dir, fact.rewrites) == ("lint_command", "tidy", "api", True)
    assert [(each.path, each.line) for each in fact.evidence] == [("c.yaml", 1)]
