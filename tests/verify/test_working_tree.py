"""`agentteam verify` in the user's own files."""

import json
import socket
import sys

import pytest

from agentteam.runtime.runs.store import Store
from agentteam.runtime.snapshots import Snapshots
from agentteam.runtime.verification import Check, load_verification
from tests.support.repos import git, write_files
from tests.support.terminal import ENTER, unwrapped

PYTHON = f"{sys.executable} -S"


def stored(root):
    return load_verification(Store(str(root)), Snapshots(root).take())


def test_a_pass_is_recorded_for_this_tree_only(project, cli):
    root = project("true", "cd web && test -f b.txt", files={"web/b.txt": ""})
    done = cli("verify", root / "web", "--yes")
    assert done.code == 0
    assert "2 of 2 checks passed." in done.out
    assert stored(root).passed
    assert not stored(root).not_run([Check("true"), Check("test -f b.txt", "web")])
    assert git(root, "status", "--short") == ""
    write_files(root, {"a.txt": "edited"})
    assert stored(root) is None


@pytest.mark.parametrize(
    ("command", "outcome", "advice"),
    [
        ("echo 'a.py:1: unused import'; exit 1", "findings", "It exited with 1. Fix what it"),
        ("cd nowhere && true", "findings", "There is no folder nowhere."),
        ("no-such-program", "missing_tool", "`no-such-program` is missing. Install it"),
        (f"{PYTHON} -c 'import no_such_module'", "missing_tool", "`no_such_module` is missing"),
        (f"{PYTHON} -c 'import os; os.environ[\"NO_KEY\"]'", "missing_variable", "`NO_KEY` is not"),
        ("echo ${NO_KEY:?}", "missing_variable", "`NO_KEY` is not set. Set it"),
        (f"{PYTHON} -c '{{}}[\"NO_KEY\"]'", "findings", "Fix what it reports"),
        ("echo b > a.txt", "rewrote", "It changed a.txt. Read `git diff`"),
        ("echo b > a.txt; exit 1", "rewrote", "It changed a.txt."),
        ("sleep 300", "timed_out", "raise --timeout"),
    ],
)
def test_each_outcome_says_what_to_do(project, cli, command, outcome, advice):
    root = project(command)
    tree = Snapshots(root).take()
    done = cli("verify", root, "--yes", "--timeout", 1 if outcome == "timed_out" else 60)
    assert done.code == 1
    assert advice in unwrapped(done.out)
    record = load_verification(Store(str(root)), tree)
    assert not record.passed
    assert record.results[0].outcome == outcome
    assert (root / record.results[0].log).is_file()


def test_a_service_that_is_down(project, cli):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # It never listens.
        script = f"import socket; socket.create_connection({ours.getsockname()})"
        root = project(f"{PYTHON} connect.py", files={"connect.py": script})
        done = cli("verify", root, "--yes")
    assert stored(root).results[0].outcome == "service_down"
    assert "Start it or check the network" in unwrapped(done.out)


def test_a_real_test_failure_is_not_taken_for_a_missing_tool(project, cli):
    test = """
        import os, unittest
        class Test(unittest.TestCase):
            def test_it(self):
                self.assertEqual(os.system("no-such-program"), 0)
    """
    root = project(f"{PYTHON} -m unittest", files={"test_it.py": test})
    assert "not found" in cli("verify", root, "--yes").out
    assert stored(root).results[0].outcome == "findings"


@pytest.mark.parametrize("module", ["helper.py", "helper/tool.py"])
def test_a_module_that_the_change_deleted_is_the_authors_fault(project, cli, module):
    root = project(f"{PYTHON} -c 'import helper'", files={module: ""})
    git(root, "rm", "-q", module)
    cli("verify", root, "--yes")
    assert stored(root).results[0].outcome == "findings"


def test_a_change_that_a_later_check_puts_back_is_no_pass(project, cli):
    root = project("touch new.py", "rm new.py")
    done = cli("verify", root, "--yes")
    assert "new.py changed while the checks ran" in done.err
    assert not stored(root).passed


def test_a_report_that_is_not_ignored_leaves_no_passing_record(project, cli):
    root = project("echo x > junit.xml")
    done = cli("verify", root, "--yes", "--json")
    data = json.loads(done.out)
    assert (done.code, data["passed"], data["changed"]) == (0, False, ["junit.xml"])
    assert "add it to .gitignore" in done.err
    assert stored(root) is None


def test_the_json(project, cli):
    done = cli("verify", project("true", "printf '\\033[1mbad'; exit 3"), "--yes", "--json")
    data = json.loads(done.out)
    assert (done.code, data["schema"], data["ran"], data["passed"]) == (1, 1, True, False)
    found = [(each["outcome"], each["exit_code"], each["output"]) for each in data["results"]]
    assert found == [("passed", 0, ""), ("findings", 3, "bad")]


@pytest.mark.parametrize("flags", [[], ["--json"], ["--fresh", "--save"]])
def test_without_consent_nothing_runs(project, cli, tmp_path, flags):
    done = cli("verify", project(f"touch {tmp_path}/ran"), *flags)
    assert done.code == 2
    assert f"touch {tmp_path}/ran" in done.out
    assert "Pass --yes" in done.err
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(("answer", "code"), [("y", 0), ("", 2)])
def test_a_terminal_asks_first(project, in_terminal, answer, code):
    root = project("until test -e .git/go; do sleep 0.05; done")
    with in_terminal(root, "verify") as terminal:
        terminal.wait_for("Run them?")
        assert "until test -e" in terminal.text
        terminal.send(answer, ENTER)
        if answer:
            terminal.wait_for("Running until test")
        (root / ".git/go").touch()
        assert terminal.exit_code() == code
    assert (stored(root) is not None) == bool(answer)


@pytest.mark.parametrize("value", [None, "[]", '""', "false", '[" "]'])
def test_no_checks_is_no_pass(make_git, cli, value):
    config = {".agentteam/config.toml": f"[verify]\ncommands = {value}\n"}
    root = make_git(config if value else {"a.txt": ""})
    done = cli("verify", root, "--yes")
    assert done.code == 2
    assert "under [verify]" in done.err
    assert stored(root) is None


@pytest.mark.parametrize(
    ("table", "flags", "message"),
    [
        ("command = 'x'", [], "Did you mean 'commands'?"),
        ("timeout = 0", [], "must be 1 or more"),
        ("timeout = 99999999999", [], "at most 86,400"),
        ("", ["--timeout", "0"], "from 1 to"),
        ("", ["--save"], "Add --fresh"),
        ("commands = 'true'", ["--fresh"], "no commit to clone"),
    ],
)
def test_bad_input_is_named(make_folder, cli, table, flags, message):
    root = make_folder({".agentteam/config.toml": f"[verify]\n{table}\n"})
    done = cli("verify", root, "--yes", *flags)
    assert done.code == 2
    assert message in done.err


def test_a_check_that_rewrites_runs_only_if_the_config_chooses_it(make_folder, cli, programs):
    programs(**{"pytest": "true", "pre-commit": "touch ../ran"})
    config = """
        facts = {test_command = "pytest", lint_command = "pre-commit run"}
        verify.rewrites = ["pre-commit run"]
    """
    root = make_folder({".agentteam/config.toml": config})
    done = cli("verify", root, "--yes", "--json")
    assert done.code == 0
    assert json.loads(done.out)["skipped"] == [{"command": "pre-commit run", "dir": "."}]
    assert not (root.parent / "ran").exists()
    write_files(root, {".agentteam/config.toml": f'{config}verify.commands = "pre-commit run"'})
    assert cli("verify", root, "--yes").code == 0
    assert (root.parent / "ran").exists()


def test_init_suggests_it_and_remove_clears_up_after_it(make_git, cli):
    root = make_git({".agentteam/config.toml": "facts.test_command = \"printf '\\\\377'\""})
    assert cli("init", root, "--yes").out.endswith("agentteam verify\n")
    assert cli("verify", root, "--yes").code == 0
    assert cli("remove", root, "--yes").code == 0
    assert not (root / ".agentteam/runs/snapshots").exists()
    assert not (root / ".agentteam/runs/verify").exists()


@pytest.mark.parametrize("command", ["gofmt -l .", "make check", "sh style.sh"])
@pytest.mark.parametrize(
    ("output", "code"),
    [
        ("", 0),
        ("go: downloading example.org/a v1.0.0", 0),
        ("a.go", 1),
        ("my folder/b.go", 1),
        ("--- a.go.orig\\n+++ a.go\\n-a\\n+b", 1),
    ],
)
def test_a_check_that_only_prints_is_judged_by_its_output(
    project, programs, cli, command, output, code
):
    files = {
        "Makefile": "check: format\nformat:\n\tgofmt -l a.go\n",
        "style.sh": "set -x\ngofmt -l a.go\n",
        "a.go": "",
        "my folder/b.go": "",
    }
    root = project(command, files=files)
    programs(gofmt=f"printf '%b\\n' '{output}'")
    done = cli("verify", root, "--yes")
    assert done.code == code
    assert stored(root).passed == (code == 0)
    assert ("but lists faults" in unwrapped(done.out)) == (code == 1)


def test_another_check_may_print_the_names_of_files(project, cli):
    assert cli("verify", project("echo a.txt"), "--yes").code == 0
