"""What a library carries beside its roles, and what the proposal says of it."""

import pytest

from agentteam.team.grants import new_grants
from agentteam.team.library import Layer, load_library
from tests.support.libraries import config, policy, role_text
from tests.support.repos import snapshot, write_files
from tests.support.teams import append

CONFIG = ".agentteam/config.toml"


@pytest.fixture
def take(project, cli, tmp_path):
    """Give the project this version of its library."""

    def run(text, *flags):
        (tmp_path / "lib.yaml").write_text(text)
        return cli("init", project, "--yes", "--library", tmp_path / "lib.yaml", *flags)

    return run


def test_the_rule_for_every_role_is_in_each_prompt_once():
    texts = ["every_role: Be brief.", "roles: [{name: b, extends: coder}]\nevery_role: [Cite.]"]
    library = load_library([Layer(f"{n}.yaml", text) for n, text in enumerate(texts)])
    for role in library.roles.values():
        assert role.prompt_body.endswith("\n\nBe brief.\n\nCite.")
        assert role.prompt_body.count("Be brief.") == 1


def test_defaults_hold_until_the_repository_chooses(project, take, cli):
    take("")
    take("config: {clients: [claude, codex], models: {coder: opus, reviewer: opus}}")
    assert (project / ".codex/agents/coder.toml").exists()
    assert "model: opus" in role_text(project, "coder")

    cli("update", project, "--yes", "--model", "reviewer=haiku")
    assert config(project)["models"] == {"reviewer": "haiku"}
    text = (project / CONFIG).read_text()
    (project / CONFIG).write_text(f'clients = ["claude"]\n{text}')

    take("config: {clients: [claude, gemini], models: {coder: fable, reviewer: fable}}")
    assert "model: fable" in role_text(project, "coder")
    assert "model: haiku" in role_text(project, "reviewer")
    assert not (project / ".gemini").exists()


def test_a_table_of_the_config_is_merged_with_the_library_s(project, take):
    write_files(project, {CONFIG: "allow.reviewer.paths = ['notes/']"})
    take("config: {allow: {reviewer: {commands: [anvil lint], paths: [tmp/]}}}")
    grant = policy(project)["roles"]["reviewer"]
    assert (grant["commands"], grant["paths"]) == (["anvil lint"], ["notes/"])


@pytest.mark.parametrize(
    "flags",
    [
        ["--model", "haiku"],
        ["--model", "sonnet"],
        ["--model", "haiku", "--model", "coder=opus"],
        ["--workflow", "gated", "--no-hooks"],
    ],
)
def test_a_flag_beside_defaults_is_saved_as_it_was_meant(project, take, cli, flags):
    take("config: {workflows: [team, sliced], models: {default: haiku, coder: opus}}", *flags)
    before = snapshot(project)
    assert (cli("update", project, "--yes").code, snapshot(project)) == (0, before)


def test_catalogue_rules_reach_the_probe_and_the_policy(project, take, cli):
    write_files(project, {"anvil.toml": ""})
    result = take(
        """
        catalogue:
          tools:
            - programs: [anvil]
              rules: [{subcommands: [lint], does: [lint], any_arguments: true}]
              usual: [{run: anvil lint, when: [{file: anvil.toml}]}]
        """
    )
    assert "the guard gets a rule for anvil" in result.out
    assert "`anvil lint`" in role_text(project, "coder")

    write_files(project, {".agentteam/tools.yaml": "tools: [{programs: [tongs]}]"})
    cli("update", project, "--yes")
    tools = policy(project)["own_tools"]["tools"]
    assert [tool["programs"] for tool in tools] == [["tongs"], ["anvil"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("requires: soon", "lib.yaml:1: 'requires' must be a version"),
        ("requires: '>=0.100'", "lib.yaml:1: needs agentteam 0.100 or later"),
        ("config:\n  plugins: [x]", "lib.yaml:2: a library cannot set 'plugins'"),
        ("config:\n  models:\n    codr: opus", "lib.yaml:3: unknown role 'codr'"),
        ("catalogue:\n  tools:\n    - {programz: [a]}", "lib.yaml:3: an entry of 'tools' has the"),
        pytest.param(f"every_role: {'x' * 4001}", "the limit of 4,000", id="long rule"),
        pytest.param(f"catalogue: {'x' * 100_001}", "the limit of 100,000", id="long catalogue"),
        pytest.param(f"a: &a {'x' * 9999}\nb: [{'*a, ' * 999}]", "expands to more", id="aliases"),
    ],
)
def test_a_fault_is_named_at_its_line(take, text, message):
    result = take(text)
    assert result.code == 2, result.err
    assert message in result.err


def test_a_version_that_is_old_enough_is_accepted(take):
    assert take("requires: 0.2").code == 0


WORKFLOW = "workflows: [{name: w, description: d, steps: [%s]}]"
HOOK = "{PreToolUse: [{matcher: Bash, hooks: [{type: command, command: ./log.sh}]}]}"


@pytest.mark.parametrize(
    ("old", "new", "sentences"),
    [
        ("", "roles: [{name: coder, append: More., model: opus, access: docs}]", []),
        ("", "every_role: Be brief.", []),
        (
            "",
            "roles: [{name: reviewer, access: code}]",
            ["reviewer gets access code, where it had check", "reviewer gets Edit and Write"],
        ),
        ("", "roles: [{name: coder, disallowedTools: []}]", ["coder is no longer denied Agent"]),
        (
            "",
            f"roles: [{{name: critic, hooks: {HOOK}, permissionMode: bypassPermissions}}]",
            [
                "critic runs a hook on PreToolUse of Bash: `./log.sh`",
                "critic gets permissionMode: `bypassPermissions`",
            ],
        ),
        (
            f"roles: [{{name: coder, hooks: {HOOK}}}]",
            "roles: [{name: coder, mcpServers: [db]}]",
            [
                "coder no longer runs the hook on PreToolUse of Bash: `./log.sh`",
                "coder uses the MCP server `db`",
            ],
        ),
        (
            "config: {hooks: true}",
            "config: {allow: {coder: {commit: true}}}",
            [
                'the config\'s allow.coder defaults to `{"commit": true}`',
                "the config's hooks no longer defaults to `true`",
            ],
        ),
        (
            WORKFLOW % "{role: coder}, {role: critic, gate: true}",
            WORKFLOW % "{role: coder}",
            ["the w workflow no longer needs the verdict of critic"],
        ),
        (
            "",
            WORKFLOW % "{role: coder}, {verify: [./gate.sh]}",
            ["the w workflow runs `./gate.sh`"],
        ),
    ],
)
def test_only_what_is_newly_allowed_is_shown(old, new, sentences):
    before, after = (load_library([Layer("lib.yaml", text)]) for text in (old, new))
    assert new_grants(before, after, team_before=[], team_after=["coder", "reviewer"]) == sentences


def test_the_proposal_shows_it_before_anything_is_written(project, take, cli, tmp_path):
    take("")
    before = snapshot(project)
    append(tmp_path / "lib.yaml", "roles: [{name: reviewer, access: code}]")
    result = cli("update", project, "--upgrade")
    assert (result.code, snapshot(project)) == (2, before)
    assert "reviewer gets access code, where it had check" in result.out


@pytest.mark.parametrize("model", ["glm-4.6", "deepseek-chat", "kimi-k2", "gpt-5"])
def test_a_gateway_s_model_is_accepted_with_a_warning(project, cli, model):
    result = cli("init", project, "--yes", "--model", model)
    assert result.code == 0
    assert f"'{model}' is not one of Claude's models" in result.err
    assert model in role_text(project, "coder")
    assert cli("check", project, "--strict").code == 0


@pytest.mark.parametrize("model", ["sonet", "opus4", "sonnet-4.5", "claude-sonnet", "glm 4", "4"])
def test_a_near_miss_of_an_alias_is_still_an_error(project, cli, model):
    result = cli("init", project, "--yes", "--model", model)
    assert result.code == 2
    assert f"unknown model '{model}'" in result.err


def test_a_role_that_joins_another_is_named_once_for_all_workflows():
    joining = load_library([Layer("a.yaml", "roles: [{name: critic, joins: reviewer}]")])
    alone = load_library()
    team = {"team_before": ["critic"], "team_after": ["critic"]}
    assert new_grants(alone, joining, **team) == ["critic works beside reviewer in every workflow"]
    assert "critic no longer works beside reviewer" in new_grants(joining, alone, **team)
