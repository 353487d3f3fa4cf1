import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from agentteam.errors import AgentteamError
from agentteam.plugin import Evidence, Fact, run_probe
from agentteam.probing.engine import probe

EXAMPLE = Path(__file__).parent.parent / "examples/probe-plugin"
EARTHFILE = {"Earthfile": "VERSION 0.8\n\ntest:\n    RUN true\n"}


def test_the_example_installs_and_runs_only_when_the_config_names_it(tmp_path, make_git):
    target = tmp_path / "site"
    offline = [
        "--no-index",
        "--no-deps",
        "--no-build-isolation",
        "--no-cache-dir",
        "--disable-pip-version-check",
    ]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", *offline, "--target", target, EXAMPLE],
        check=True,
    )

    def found_test_commands(config):
        command = [
            sys.executable,
            "-Pm",
            "agentteam",
            "probe",
            "--json",
            make_git(EARTHFILE | config),
        ]
        output = subprocess.run(
            command, env=os.environ | {"PYTHONPATH": str(target)}, capture_output=True, check=True
        )
        return [
            fact for fact in json.loads(output.stdout)["facts"] if fact["kind"] == "test_command"
        ]

    assert found_test_commands({}) == []
    assert found_test_commands({".agentteam/config.toml": 'format = 1\nplugins = ["earthly"]'}) == [
        {
            "kind": "test_command",
            "value": "earthly +test",
            "dir": ".",
            "evidence": [{"path": "Earthfile", "line": 3}],
        }
    ]


def distribution(module, body):
    return {
        f"{module}.py": f"from agentteam.plugin import *\ndef probe(repo):\n    {body}\n",
        f"{module}-1.dist-info/METADATA": f"Name: {module}\nVersion: 1\n",
        f"{module}-1.dist-info/entry_points.txt": f"[agentteam.probes]\nours = {module}:probe\n",
    }


@pytest.mark.parametrize(
    ("module", "body", "message"),
    [
        ("crashes", "raise KeyError('a')", "the probe plugin 'ours' failed: KeyError: 'a'"),
        ("exits", "raise SystemExit(0)", "failed: SystemExit"),
        ("yields_text", "yield 'a'", "'a' is not a Fact"),
        ("invents_a_kind", "yield Fact('mood', 'a', ())", "'mood' is not a kind of fact"),
        ("cites_text", "yield Fact('ci', 'a', 'Earthfile')", "not a tuple of Evidence"),
    ],
)
def test_a_faulty_plugin_is_a_clear_error(
    module, body, message, make_folder, make_repo, monkeypatch
):
    monkeypatch.syspath_prepend(make_folder(distribution(module, body)))
    with pytest.raises(AgentteamError, match=message):
        probe(make_repo(EARTHFILE), plugins=["ours"])


def test_a_missing_plugin_is_a_clear_error(make_folder, make_repo, monkeypatch):
    monkeypatch.syspath_prepend(make_folder(distribution("fine", "return []")))
    with pytest.raises(
        AgentteamError, match=r"config\.toml: the probe plugin 'our' is not installed.*mean 'ours'"
    ):
        probe(make_repo(EARTHFILE), plugins=["our"])


def test_a_repository_cannot_bring_its_own_plugin(make_repo, monkeypatch):
    repo = make_repo(distribution("brought", "return []"))
    monkeypatch.syspath_prepend(repo.root)
    with pytest.raises(AgentteamError, match="not installed"):
        probe(repo, plugins=["ours"])


def test_run_probe_keeps_only_facts_that_cite_a_real_path():
    def plugin(repo):
        yield Fact("ci", repo.yaml("ci/a.yml")["name"], (Evidence("gone"), Evidence("ci/a.yml")))
        yield Fact("ci", "guessed", (Evidence("gone"),))

    assert run_probe(plugin, {"ci/a.yml": "name: ours"}) == [
        Fact("ci", "ours", (Evidence("ci/a.yml"),))
    ]
