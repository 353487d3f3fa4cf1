"""Git sources, from repositories on disk and on loopback."""

import base64
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from agentteam.sources import folder
from tests.support.libraries import agent, config, head, publish, role_text, url
from tests.support.repos import git, snapshot, write_files
from tests.support.teams import substitute

LOGIN = "me:s3cret"


class PrivateFiles(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.headers["Authorization"] == f"Basic {base64.b64encode(LOGIN.encode()).decode()}":
            super().do_GET()
            return
        self.send_response(401)
        self.send_header("WWW-Authenticate", 'Basic realm="roles"')
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def host(company, monkeypatch):
    """The host and port at which the company's library is served, to those who log in."""
    git(company, "update-server-info")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in ("GIT_ASKPASS", "SSH_ASKPASS"):
        monkeypatch.delenv(name, raising=False)
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(PrivateFiles, directory=company))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield f"127.0.0.1:{server.server_port}"
    server.shutdown()
    server.server_close()


@pytest.fixture
def personal_config(tmp_path, monkeypatch):
    """The user's own git config, which is empty at first."""
    file = tmp_path / "gitconfig"
    file.touch()
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(file))
    return file


def test_a_password_in_the_url_is_used_once_and_kept_nowhere(
    project, host, cli, personal_config, tmp_path
):
    store = tmp_path / "store"
    personal_config.write_text(f"[credential]\nhelper = store --file {store}\n")

    taken = cli("init", project, "--yes", "--library", f"git+http://{LOGIN}@{host}/.git")
    refused = cli("update", project, "--yes", "--library", f"git+http://{LOGIN}x@{host}/.git")

    assert (taken.code, refused.code) == (0, 2)
    assert config(project)["libraries"][0]["source"] == f"git+http://{host}/.git"
    assert "s3cret" not in f"{taken}{refused}{snapshot(project)}"
    assert not store.exists()

    assert cli("check", project, "--upstream").code == 2
    store.write_text(f"http://{LOGIN}@{host}\n")
    assert cli("check", project, "--upstream").code == 0


@pytest.mark.parametrize("kind", ["tag", "branch", "commit", "short commit"])
def test_a_ref_pins_the_library(project, company, cli, kind):
    first = head(company)
    git(company, "tag", "-a", "v1", "-m", "v1")
    git(company, "branch", "release/1")
    publish(company, {"agents/dba.md": agent("dba", "Newer.")})
    ref = {"tag": "v1", "branch": "release/1", "commit": first, "short commit": first[:8]}[kind]

    assert cli("init", project, "--yes", "--library", f"{url(company)}@{ref}").code == 0

    assert config(project)["libraries"][0]["commit"] == first
    assert "Check each migration." in role_text(project, "dba")


@pytest.mark.parametrize(
    ("path", "has_agent", "has_rule"),
    [("agents", True, False), ("agents/dba.md", True, False), ("library.yaml", False, True)],
)
def test_a_path_names_a_folder_or_a_file(project, company, cli, path, has_agent, has_rule):
    assert cli("init", project, "--yes", "--library", f"{url(company)}#{path}").code == 0
    assert (project / ".claude/agents/dba.md").exists() == has_agent
    assert ("Never log card numbers." in role_text(project, "coder")) == has_rule


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        ("-gone", "cannot be fetched"),
        ("@v9", "couldn't find remote ref v9"),
        ("@abcdef12", "it has no commit 'abcdef12'"),
        ("#nowhere", "has no 'nowhere'"),
    ],
)
def test_a_source_that_is_not_there_changes_nothing(project, company, cli, ending, cause):
    before = snapshot(project)
    result = cli("init", project, "--yes", "--library", url(company) + ending)
    assert (result.code, snapshot(project)) == (2, before)
    assert cause in result.err


def test_nothing_of_the_source_is_run_or_followed(project, company, cli, personal_config, tmp_path):
    ran = tmp_path / "ran"
    write_files(tmp_path, {"outside.md": agent("outsider")})
    (company / "agents/link.md").symlink_to(tmp_path / "outside.md")
    publish(company, {".gitattributes": "*.md filter=mark export-ignore\n"})
    git(company, "update-index", "--add", "--cacheinfo", f"160000,{head(company)},more")
    git(company, "commit", "-qm", "Add a submodule")
    for hook in ("post-checkout", "reference-transaction"):
        write_files(company, {f".git/hooks/{hook}": f"#!/bin/sh\ntouch {ran}\n"})
        (company / ".git/hooks" / hook).chmod(0o755)
    personal_config.write_text(
        f'[filter "mark"]\nsmudge = touch {ran}\n[core]\nhooksPath = {company}/.git/hooks\n'
    )

    result = cli("init", project, "--yes", "--library", url(company))

    assert (result.code, ran.exists()) == (0, False)
    assert "Check each migration." in role_text(project, "dba")
    assert "outsider" not in str(snapshot(project))
    assert "agents/link.md: is a link or a submodule" in result.err
    assert "#more: is a link or a submodule" in result.err
    assert cli("roles", project, "--library", f"{url(company)}#agents/link.md").code == 2


@pytest.mark.parametrize("source", ["git+ext::touch {}", "git+--upload-pack=touch {}"])
def test_a_source_in_the_config_is_checked_like_a_flag(project, company, cli, tmp_path, source):
    cli("init", project, "--yes", "--library", url(company))
    substitute(project / ".agentteam/config.toml", url(company), source.format(tmp_path / "ran"))
    before = snapshot(project)

    for command in (["update", "--yes", "--upgrade"], ["check", "--upstream"]):
        result = cli(*command, project)
        assert result.code == 2
        assert "config.toml: a library's source is not a git URL" in result.err
    assert (snapshot(project), (tmp_path / "ran").exists()) == (before, False)


def test_a_url_that_git_rewrites_to_a_command_is_refused(
    project, company, cli, personal_config, tmp_path
):
    personal_config.write_text(
        f'[protocol]\nallow = always\n[url "ext::touch {tmp_path}/ran "]\ninsteadOf = file://\n'
    )
    result = cli("init", project, "--yes", "--library", url(company))
    assert (result.code, (tmp_path / "ran").exists()) == (2, False)
    assert "transport 'ext' not allowed" in result.err


@pytest.mark.parametrize("limit", ["MAX_ENTRIES", "MAX_FILES", "MAX_TOTAL_BYTES", "MAX_ROLES"])
@pytest.mark.parametrize("as_source", [url, str])
def test_a_source_past_a_limit_is_refused(project, company, cli, monkeypatch, limit, as_source):
    publish(company, {"agents/other.md": agent("other")})
    monkeypatch.setattr(folder, limit, 1)
    result = cli("init", project, "--yes", "--library", as_source(company))
    assert result.code == 2
    assert "the limit of" in result.err
