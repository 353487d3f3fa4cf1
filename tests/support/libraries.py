"""A small company library, and ways to look at what it made of a repository."""

import json
import tomllib

from tests.support.repos import commit_all, git, write_files

PACKAGE = {
    "package.json": '{"scripts": {"test": "jest"}}',
    "package-lock.json": "{}",
    "a.test.js": 'test("a", () => {});\n',
}


def agent(name, body="Do the job.", *fields):
    """The text of an agent file. Each of `fields` is a line of its frontmatter."""
    header = "\n".join([f"name: {name}", f"description: Is the {name}.", *fields])
    return f"---\n{header}\n---\n\n{body}\n"


AGENTS = {
    "README.md": "# Our agents\n",
    "library.yaml": "every_role: Never log card numbers.\n",
    "agents/dba.md": agent(
        "dba", "Check each migration.\n\nAsk for an index.", "tools: Read, Bash"
    ),
}


def publish(library, files):
    """Commit the files to the library, and return the commit."""
    write_files(library, files)
    commit_all(library)
    return head(library)


def head(repository):
    return git(repository, "rev-parse", "HEAD").strip()


def url(repository):
    return f"git+{repository.as_uri()}"


def role_text(root, name):
    return (root / f".claude/agents/{name}.md").read_text()


def config(root):
    return tomllib.loads((root / ".agentteam/config.toml").read_text())


def policy(root):
    return json.loads((root / ".agentteam/policy.json").read_text())
