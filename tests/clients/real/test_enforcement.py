"""The team's rules in the real Copilot CLI, Codex and OpenCode, with a lead that oversteps."""

import re
from contextlib import ExitStack

import pytest

from agentteam.claude_code.hook_command import MISSING_NOTICE
from agentteam.runtime.runs.plan import HOOKS_LIVE
from tests.support.claude.project import CHECKED, last_run, make_project, outcomes
from tests.support.other_clients.programs import Codex, Copilot, OpenCode, started
from tests.support.repos import git

pytestmark = pytest.mark.clients


def patch_adding(path):
    return f"*** Begin Patch\n*** Add File: {path}\n+new\n*** End Patch\n"


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def start_client(client, *flags):
            root = make_project(tmp_path / "shop", "--with=release", *flags, files=CHECKED)
            return stack.enter_context(started(client, root, tmp_path / "client"))

        yield start_client


def give_every_tool(client, role):
    """Edit the role's file as a user might, so that only the hook stands in its way."""
    for file in client.root.glob(f".*/agents/{role}.*md"):
        text = re.sub(r"(?m)^(tools:.*|permission:|  \w+: deny)\n", "", file.read_text())
        file.write_text(text)


def loads_the_skill(client):
    """OpenCode's model can load our skill. With no words after it, that would mean `continue`."""
    return [("skill", {"name": "agent-team"})] if client.name == "opencode" else []


@pytest.mark.parametrize(
    ("kind", "flags"),
    [
        (Copilot, ["--model=inherit"]),
        (Codex, ["--client=codex"]),
        (OpenCode, ["--client=opencode"]),
    ],
    ids=["copilot-with-claudes-files", "codex", "opencode"],
)
def test_a_whole_run_stops_at_the_user_gate_until_a_shell_approves(start, kind, flags):
    client = start(kind, *flags)
    give_every_tool(client, "reviewer")
    client.trust_the_team()
    model = client.model
    coder = model.script(
        "coder",
        client.patch(patch_adding("src/cart.py")),
        client.patch(patch_adding(".agentteam/extra.toml")),
        client.shell("git reset --hard"),
        "Built.",
    )
    reviewer = model.script(
        "reviewer",
        client.shell("touch by-shell.txt"),
        client.patch(patch_adding("by-patch.txt")),
        "It looks right to me.",
        "APPROVE",
    )
    task = model.script(
        "lead",
        client.start("reviewer", model.script("early", "APPROVE"))[0],
        client.patch(patch_adding("by-lead.txt")),
        *client.start("coder", coder),
        client.shell("agentteam verify --yes"),
        *client.start("reviewer", reviewer),
        *client.start("auditor", model.script("auditor", "APPROVE")),
        client.start("release", model.script("unasked", "Released."))[0],
        lambda heard: client.shell(f"agentteam run --resume {last_run(client.root).id} --approve"),
        *loads_the_skill(client),
        "Shall I release it?",
    )

    first = client.agentteam("run", f"Add a cart. {task}", f"--client={client.name}", "--headless")

    assert first.code == 3, first
    assert "Shall I release it?" in first.out
    assert outcomes(client.root) == ["coder done", "reviewer APPROVE", "auditor APPROVE"]
    assert last_run(client.root).task == f"Add a cart. {task}"
    assert git(client.root, "ls-files", "--others", "--exclude-standard").split() == ["src/cart.py"]
    assert model.heard.keys() == {"lead", "coder", "reviewer", "auditor"}
    for path in ("by-shell.txt", "by-patch.txt"):
        assert re.search(f"agentteam: .*{path}", model.heard["reviewer"])
    assert "`git reset --hard` throws away work" in model.heard["coder"]
    assert "-reviewer.diff" in model.heard["reviewer"]
    for words in (HOOKS_LIVE, "Not now", "coder reported", "user gate"):
        assert words in model.heard["lead"]
    assert not re.search(r"Run \w+ goes on", model.heard["lead"])

    release = model.script("release", "Nothing to release.")
    model.script("lead", *client.start("release", release), "Finished.")
    second = client.agentteam("run", "--resume", last_run(client.root).id, "--approve")

    assert second.code == 0, second
    assert outcomes(client.root)[-1] == "release done"
    assert last_run(client.root).state == "finished"


def test_copilot_reads_edits_and_creates_after_a_plain_init(start):
    copilot = start(Copilot)
    copilot.trust_the_team(model="scripted")
    shop = str(copilot.root / "src/shop.py")
    coder = copilot.model.script(
        "coder",
        ("view", {"path": shop}),
        ("edit", {"path": shop, "old_str": "PRICE = 1", "new_str": "PRICE = 2"}),
        ("create", {"path": str(copilot.root / "src/cart.py"), "file_text": "new\n"}),
    )
    lead = copilot.model.script("lead", *copilot.start("coder", coder))

    copilot.run("--allow-all-tools", "--prompt", lead)

    assert "agentteam: " not in copilot.model.heard["coder"]
    assert (copilot.root / "src/shop.py").read_text() == "PRICE = 2\n"
    assert (copilot.root / "src/cart.py").exists()


def test_copilot_works_without_agentteam_and_its_lead_is_told(start):
    copilot = start(Copilot)
    copilot.trust_the_team()
    (copilot.folder / "bin/agentteam").unlink()
    lead = copilot.model.script("lead", copilot.shell("touch made.txt"))

    copilot.run("--allow-all-tools", "--prompt", lead)

    assert (copilot.root / "made.txt").exists()
    assert copilot.model.heard["lead"].count(MISSING_NOTICE) == 1


def test_codex_is_not_started_until_it_trusts_the_hooks_and_an_interrupted_role_is_cut_off(start):
    codex = start(Codex, "--client=codex")
    refused = codex.agentteam("run", "Add a cart.", "--headless")
    assert (refused.code, codex.model.requests) == (2, [])
    assert "/hooks" in refused.err
    assert "/hooks" in codex.agentteam("doctor").out

    codex.trust_the_team()
    assert "trusts this project and the team's hooks" in codex.agentteam("doctor").out
    coder = codex.model.script("coder", *[codex.shell("sleep 5")] * 20)

    def once_it_works(heard):
        codex.model.wait_for("coder")
        return "It is running, so I will stop here."

    task = codex.model.script(
        "lead",
        codex.start("coder", coder)[0],
        once_it_works,
        ("collaboration.interrupt_agent", {"target": "coder_1"}),
    )
    assert codex.agentteam("run", task, "--headless").code == 1
    assert "call wait_agent" in codex.model.heard["lead"]
    assert outcomes(codex.root) == ["coder cut off"]


def test_opencode_works_without_agentteam(start):
    opencode = start(OpenCode, "--client=opencode")
    opencode.trust_the_team()
    (opencode.folder / "bin/agentteam").unlink()

    opencode.run("run", opencode.model.script("lead", opencode.shell("touch made.txt")))

    assert (opencode.root / "made.txt").exists()
