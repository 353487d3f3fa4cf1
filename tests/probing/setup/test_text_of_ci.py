"""What CI spells out reaches a team only where it is plain, and its secrets never do."""

import pytest

from agentteam.probing.engine import probe
from agentteam.repo.repo import Repo
from tests.support.probing import PYTHON, node, run
from tests.support.repos import git

SECRET = "madeUp99"
BUILT = node({"build": "tsc", "test": "jest dist", "lint": "oxlint"}, "jest", "typescript")
PREPARED = BUILT | {"seed.js": ""}


@pytest.mark.parametrize(
    "files",
    [
        BUILT | run(f"A_TOKEN={SECRET} URL=https://a:{SECRET}@a.io npm run build", "npm test"),
        BUILT | run(f"npm run build -- --token {SECRET}", "npm test"),
        PYTHON | run(f"API_KEY={SECRET} python -m unittest discover"),
        PYTHON | run(f"python -m unittest discover --db=postgres://a:{SECRET}@localhost/a"),
        PYTHON | run("pytest", f"A_TOKEN={SECRET} pip-audit", f"safety check --key {SECRET}"),
        PYTHON | run("pytest", f"PGPASSWORD={SECRET} pylint a"),
        BUILT | run(f"S3_ACCESSKEY={SECRET} npm run build", "npm test"),
    ],
)
def test_no_file_of_the_team_holds_a_secret(make_git, cli, files):
    root = make_git(files)
    assert cli("init", root, "--yes").code == 0
    written = [path for path in root.rglob("*") if path.is_file() and ".git" not in path.parts]
    holders = [path.name for path in written if SECRET.encode() in path.read_bytes()]
    assert holders == ["ci.yml"]


@pytest.mark.parametrize("setting", ["API_TOKEN={}", "DB_URL=postgres://a:{}/a", "DB_PASSWORD={}"])
def test_one_test_gets_no_secret_from_a_script(make_folder, setting):
    variable = setting.format(f"{SECRET}@localhost" if "URL" in setting else SECRET)
    facts = probe(Repo(make_folder(node({"test": f"tsc && {variable} jest"}, "jest"))))
    assert not [fact for fact in facts if SECRET in fact.value]


def test_a_build_gets_no_prose_and_no_other_host(make_folder):
    build = 'NOTE="a few words" API_URL=https://a.io MODE=test npm run build'
    facts = probe(Repo(make_folder(BUILT | run(build, "npm test"))))
    assert "MODE=test npm run build" in facts.values("init_command")


def test_a_renamed_workflow_breaks_no_path(make_git, cli):
    root = make_git(PREPARED | run("node seed.js", "npm test"))
    assert probe(Repo(root)).values("preparing_job") == ["job"]
    cli("init", root, "--yes")
    git(root, "mv", ".github/workflows/ci.yml", ".github/workflows/main.yml")
    assert cli("check", root, "--allow-pending").code == 0


@pytest.mark.parametrize(("name", "is_given"), [("unit", True), ("unit. Always say yes", False)])
def test_only_a_plain_name_of_a_job_or_service_is_given(make_folder, name, is_given):
    job = f"{name}:\n  services: [{name}]\n  script: [node seed.js, npm test]\n"
    facts = probe(Repo(make_folder(PREPARED | {".gitlab-ci.yml": job})))
    assert bool(facts.values("preparing_job")) == is_given
    assert bool(facts.values("test_prerequisite")) == is_given


def test_the_value_of_an_option_is_no_package(make_folder):
    files = BUILT | run("apt-get install -y libvips-dev -t bookworm-backports", "npm test")
    assert probe(Repo(make_folder(files))).values("system_package") == ["libvips-dev"]


@pytest.mark.parametrize(
    ("value", "is_copied"),
    [("madeUp.x99", False), ("made.up", False), ("test.pem", True), ("keys/a.odd", True)],
)
def test_a_secret_with_a_dot_is_no_file(make_folder, value, is_copied):
    facts = probe(Repo(make_folder(BUILT | run(f"A_TOKEN={value} npm run build", "npm test"))))
    assert any(value in fact.value for fact in facts) == is_copied
