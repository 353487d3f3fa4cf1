"""The Action and the example workflows: linted, and their shell steps run as a runner would."""

import os
import re
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
import yaml

from tests.support.conda import conda_program
from tests.support.libraries import AGENTS, PACKAGE, agent, head, publish, url
from tests.support.repos import commit_all, git, write_files
from tests.support.teams import substitute, switch_to_pnpm

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples/workflows"
ACTION = yaml.safe_load((ROOT / "action.yml").read_bytes())
OUR_ACTION = "OWNER/agentteam@REVISION"
BRANCH = "agentteam/update"
EXPRESSION = re.compile(r"\$\{\{ (.+?) \}\}")

# It makes a virtual environment whose pip installs the agentteam under test, with no network.
PYTHON = f"""#!/bin/sh
mkdir -p "$4/bin"
cat > "$4/bin/pip" <<END
#!/bin/sh
test -f "\\$3/pyproject.toml" && ln -s '{Path(sys.executable).with_name("agentteam")}' '$4/bin/'
END
chmod +x "$4/bin/pip"
"""
# It keeps the one pull request in a file.
GH = """#!/bin/bash
case "$2" in
  list) if [ -f "$HOME/pull-request" ]; then echo 7; fi ;;
  create) test ! -f "$HOME/pull-request" && cp "${@: -1}" "$HOME/pull-request" ;;
  edit) test "$3" = 7 && cp "${@: -1}" "$HOME/pull-request" ;;
  *) exit 1 ;;
esac
"""


class Runner:
    """Runs the steps of a job. Each job gets a new shallow clone of `origin`."""

    def __init__(self, home, origin):
        self.home = home
        self.origin = origin
        self.jobs = count()
        self.log = ""
        write_files(home, {"bin/python3": PYTHON, "bin/gh": GH})
        for program in (home / "bin").iterdir():
            program.chmod(0o755)

    def run(self, example, **inputs):
        """The exit code of the workflow's one job. `inputs` go to our action."""
        [job] = yaml.safe_load((EXAMPLES / example).read_bytes())["jobs"].values()
        self.temp = self.home / f"job{next(self.jobs)}"
        write_files(self.temp, {"path": ""})
        self.log = ""
        for step in job["steps"]:
            if step.get("uses") == OUR_ACTION:
                exit_code = self.run_action({**step.get("with", {}), **inputs})
            elif "uses" in step:
                git(self.temp, "clone", "-q", "--depth=1", self.origin.as_uri(), "work")
                exit_code = 0
            else:
                context = {"github.token": "t", "secrets.AGENTTEAM_LIBRARY_TOKEN": "t"}
                exit_code = self.run_shell(step, context, job["env"])
            if exit_code:
                return exit_code
        return 0

    def run_action(self, inputs):
        context = {}
        for name, declared in ACTION["inputs"].items():
            context[f"inputs.{name}"] = str(inputs.get(name, declared["default"])).lower()
        for step in ACTION["runs"]["steps"]:
            if exit_code := self.run_shell(step, context, {"GITHUB_ACTION_PATH": str(ROOT)}):
                return exit_code
        return 0

    def run_shell(self, step, context, variables):
        assert "${{" not in step["run"]  # A value there would be run as shell code.
        added_to_path = (self.temp / "path").read_text().split()
        env = {
            "PATH": os.pathsep.join([*added_to_path, f"{self.home}/bin", os.environ["PATH"]]),
            "HOME": str(self.home),
            "RUNNER_TEMP": str(self.temp),
            "GITHUB_PATH": str(self.temp / "path"),
            "GITHUB_REF_NAME": "main",
            **variables,
        }
        for name, value in step.get("env", {}).items():
            env[name] = EXPRESSION.sub(lambda found: context[found[1]], value)
        shell = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        done = subprocess.run(shell, cwd=self.temp / "work", env=env, capture_output=True)
        self.log += (done.stdout + done.stderr).decode()
        return done.returncode


@pytest.fixture
def company(make_git):
    return make_git(AGENTS)


@pytest.fixture
def origin(make_git, company, cli):
    root = make_git(PACKAGE)
    cli("init", root, "--yes", "--library", url(company))
    commit_all(root)
    return root


@pytest.fixture
def runner(tmp_path, origin):
    return Runner(tmp_path / "runner", origin)


def test_actionlint_passes(make_git):
    # As a local action, ours is checked too, and so are the inputs that the workflows give it.
    files = {"action.yml": (ROOT / "action.yml").read_bytes()}
    for example in EXAMPLES.iterdir():
        text = example.read_text().replace(OUR_ACTION, "./")
        files[f".github/workflows/{example.name}"] = text.encode()
    actionlint = conda_program("actionlint", "1.7.12", "actionlint")
    done = subprocess.run([actionlint], cwd=make_git(files), capture_output=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, b"")


def test_the_check_fails_on_what_is_untrue_and_not_on_what_is_pending(runner, origin, company):
    publish(origin, {"CONTRIBUTING.md": "# Contributing\n\nAlways write a test.\n"})
    assert runner.run("agentteam-check.yml") == 0, runner.log
    assert runner.run("agentteam-check.yml", **{"allow-pending": False}) == 1

    publish(company, {"agents/scribe.md": agent("scribe")})
    publish(origin, {".claude/agents/broken.md": "No frontmatter.\n"})
    assert runner.run("agentteam-check.yml", upstream=True, strict=True) == 1
    assert "::error file=.claude/agents/broken.md" in runner.log
    assert "library-outdated" in runner.log

    assert runner.run("agentteam-check.yml", strict="yes") == 2
    assert "'strict' must be true or false" in runner.log


def test_the_update_keeps_one_pull_request_and_never_overwrites_a_person(runner, origin, company):
    pull_request = runner.home / "pull-request"
    assert runner.run("agentteam-update.yml") == 0, runner.log
    assert not pull_request.exists()

    substitute(origin / ".claude/agents/dba.md", "an index", "a covering index")
    switch_to_pnpm(origin)
    commit_all(origin)
    main = head(origin)
    publish(company, {"agents/scribe.md": agent("scribe")})
    assert runner.run("agentteam-update.yml") == 0, runner.log
    assert "      - scribe joins the team with access code" in pull_request.read_text()
    on_branch = git(origin, "show", f"{BRANCH}:.claude/agents/dba.md")
    assert "a covering index" in on_branch
    assert "pnpm test" in on_branch

    publish(company, {"agents/dba.md": AGENTS["agents/dba.md"].replace("an index", "a key")})
    assert runner.run("agentteam-update.yml") == 0, runner.log
    assert "Conflict in .claude/agents/dba.md" in pull_request.read_text()
    assert head(origin) == main

    git(origin, "switch", "-q", BRANCH)
    settled = publish(origin, {"NOTES.md": "Settled by hand.\n"})
    git(origin, "switch", "-q", "main")
    assert runner.run("agentteam-update.yml") == 0, runner.log
    assert git(origin, "rev-parse", BRANCH).strip() == settled

    company.rename(company.with_name("moved"))
    assert runner.run("agentteam-update.yml") == 2
    assert "cannot be fetched" in runner.log
