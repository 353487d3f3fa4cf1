from dataclasses import replace

import pytest

from agentteam.clients.file import File
from agentteam.clients.render import known_clients
from agentteam.errors import AgentteamError
from agentteam.sync import bases
from agentteam.sync.plan import build_plan
from agentteam.sync.survey import Survey, survey
from agentteam.sync.writer import apply
from agentteam.team.model import OwnAgent
from tests.support.repos import snapshot, write_files


def agent(folder, name="a", body="Go.", suffix=".md"):
    return File(
        f"{folder}/agents/{name}{suffix}", f"---\nname: {name}\ndescription: x\n---\n{body}\n", name
    )


def codex(body="Go."):
    return File(".codex/agents/a.toml", f'name = "a"\ndeveloper_instructions = "{body}"\n', "a")


def sync(root, *files):
    plan = build_plan(root, files)
    apply(root, plan.items)
    return {item.path: item.action for item in plan.items if item.action != "record"}


def test_the_survey_tells_ours_from_theirs(make_folder):
    root = make_folder(
        {
            ".claude/agents/.old/x.md": agent(".claude", "mine").text,
            ".claude/agents/README.md": "Hi",
        }
    )
    assert not survey(root).has_team
    sync(root, agent(".claude"), agent(".claude", "b"), agent(".cursor"), agent(".cursor", "b"))
    (root / ".cursor/agents/a.md").unlink()
    (root / ".claude/agents/b.md").unlink()
    mine = OwnAgent("mine", ".claude/agents/.old/x.md", prompt="Go.\n")
    assert survey(root) == Survey(True, {"mine": mine}, {"a", "b"}, {"b"})


def test_other_clients_files_are_followed_and_dropped_like_claudes(make_folder):
    root = make_folder({})
    skill, copilot = (
        File(".agents/skills/s/SKILL.md", "Go.\n"),
        agent(".github", suffix=".agent.md"),
    )
    sync(root, codex(), copilot, skill)
    (root / codex().path).rename(root / ".codex/agents/moved.toml")
    write_files(root, {copilot.path: copilot.text + "\nMine.\n"})
    assert sync(root, codex("Stop.")) == {
        ".codex/agents/moved.toml": "change",
        copilot.path: "release",
        skill.path: "remove",
    }
    assert sync(root) == {".codex/agents/moved.toml": "remove"}
    assert [path for path in snapshot(root) if "agents/" in path] == [copilot.path]


def test_a_file_that_cannot_be_read_is_kept(make_folder):
    root = make_folder({agent(".claude").path: b"caf\xe9"})
    assert sync(root, agent(".claude")) == {agent(".claude").path: "keep"}


def test_two_paths_to_one_file_are_written_once(make_folder):
    root = make_folder({".claude/skills/x": ""})
    (root / ".agents").symlink_to(".claude")
    files = [File(f"{folder}/skills/s/SKILL.md", "Go.\n") for folder in (".claude", ".agents")]
    assert list(sync(root, *files).values()) == ["add", "keep"]


def test_a_base_cannot_name_a_project_file_for_removal(make_folder):
    root = make_folder({"main.py": "x\n", ".agentteam/base/main.py.base": "x\n"})
    assert sync(root) == {}


def test_an_upgrade_shows_until_the_next_update(make_folder):
    root = make_folder({})
    sync(root, agent(".claude"))
    write_files(root, {".agentteam/base/version": "format 1\nagentteam 0.0.9\nagentteam 0.0.10\n"})
    plan = build_plan(root, [agent(".claude")])
    assert (plan.written_by, plan.upgraded, plan.pending) == ("0.0.10", True, [])
    apply(root, plan.items)
    assert not build_plan(root, [agent(".claude")]).upgraded


def test_bases_in_a_newer_format_are_refused(make_folder):
    with pytest.raises(AgentteamError, match="newer agentteam"):
        build_plan(make_folder({".agentteam/base/version": "format 2\n"}), [])


def test_a_file_that_a_stopped_run_was_adding_does_not_count_as_deleted(make_folder):
    file = agent(".claude")
    root = make_folder({f".agentteam/base/{file.path}.base.pending": file.text})
    assert sync(root, file) == {file.path: "add"}
    assert (root / file.path).read_text() == file.text


@pytest.mark.parametrize(
    ("on_disk", "action"),
    [('{\n  "a": 1\n}\n', "unchanged"), ('{"a": 2}\n', "change"), ("{", "change")],
)
def test_a_data_file_is_rewritten_only_if_its_data_differs(make_folder, on_disk, action):
    policy = File(".agentteam/policy.json", '{"a": 1}\n', merged=False)
    assert sync(make_folder({policy.path: on_disk}), policy) == {policy.path: action}


def test_adopting_takes_over_a_role_but_no_skill(make_folder):
    role = agent(".claude")
    skill = File(".claude/skills/s/SKILL.md", "Go.\n")
    root = make_folder({role.path: agent(".claude", body="Mine.").text, skill.path: "Mine.\n"})
    actions = {item.path: item.action for item in build_plan(root, [role, skill], adopt=True).items}
    assert actions[role.path] == "adopt"
    assert actions[skill.path] == "keep"


def test_a_reason_names_the_section_and_not_a_line_of_its_code(make_folder):
    root = make_folder({})
    sync(root, agent(".claude", body="## Steps\n\n```sh\n## Build\nmake\n```"))
    new = agent(".claude", body="## Steps\n\n```sh\n## Build\nmake all\n```")
    assert [item.reason for item in build_plan(root, [new]).pending] == ['"Steps" changed']


def test_a_client_with_unusual_folders_is_updated_like_the_others(make_folder, monkeypatch):
    client = replace(
        known_clients()["cursor"], agents_folder=".acme/crew", skill_folders=(".acme/playbooks",)
    )
    monkeypatch.setattr(bases, "known_clients", lambda: {"acme": client})
    role = File(client.agent_path("a"), "Go.\n", "a")
    skill = File(".acme/playbooks/s/SKILL.md", "Go.\n")
    root = make_folder({})
    sync(root, role, skill)
    assert sync(root, replace(role, text="Stop.\n")) == {role.path: "change", skill.path: "remove"}
