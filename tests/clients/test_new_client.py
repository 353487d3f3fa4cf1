"""A client is one module. Everything else that knows of clients follows from it."""

import sys

import pytest

from agentteam import footprints
from agentteam.clients import others
from agentteam.clients.render import known_clients, team_paths
from agentteam.probing.guides.agent_setup import find_launchers
from agentteam.repo import noise
from tests.clients.teams import PROJECT, init

ACME = """\
from agentteam.clients.client import Client

CLIENT = Client(
    name="acme",
    title="Acme",
    programs=("acme-chat",),
    markers=(".acme",),
    agents_folder=".acme/crew",
    agent_text=lambda member, team: member.prompt,
    skill_folders=(".acme/playbooks",),
    read_only=lambda team: "read-only is only requested",
    first_step="Restart Acme.",
)
"""


def forget_clients():
    footprints.client_modules.cache_clear()
    noise._agent_setup_pattern.cache_clear()


@pytest.fixture
def acme(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("clients")
    (folder / "acme.py").write_text(ACME)
    monkeypatch.setattr(others, "__path__", [*others.__path__, str(folder)])
    forget_clients()
    yield
    sys.modules.pop(f"{others.__name__}.acme", None)
    forget_clients()


@pytest.mark.usefixtures("acme")
class TestANewClient:
    def test_is_listed(self):
        assert known_clients()["acme"].title == "Acme"
        assert "acme-chat" in footprints.client_programs()

    def test_is_written(self, cli, make_folder):
        root = make_folder(PROJECT)

        result = init(cli, root, ["acme"])

        assert "npm test" in (root / ".acme/crew/coder.md").read_text()
        assert (root / ".acme/playbooks/agent-team/SKILL.md").is_file()
        assert "Restart Acme." in result.out

    def test_has_its_team_files_guarded(self):
        assert [path for path in team_paths() if path.startswith(".acme")] == [
            ".acme/crew",
            ".acme/playbooks/agent-team*",
            ".acme/playbooks/fact-check",
        ]

    def test_has_its_agents_and_skills_taken_as_noise(self, make_repo):
        paths = ["app.py", ".acme/crew/tool.py", "web/.acme/playbooks/lint/run.py"]

        assert make_repo(dict.fromkeys(paths, "")).find("*.py") == ["app.py"]

    def test_is_found_in_a_launcher(self, make_repo):
        repo = make_repo({"Makefile": "chat:\n\tacme-chat --resume\n"})

        assert [fact.value for fact in find_launchers(repo)] == ["make chat"]


def test_each_client_is_found_by_the_name_of_its_module():
    assert [client.name for client in known_clients().values()] == list(known_clients())


def test_the_shared_skills_are_among_the_team_paths():
    assert {".agents/skills/agent-team*", ".agents/skills/fact-check"} <= set(team_paths())
    assert ".github" not in team_paths()
