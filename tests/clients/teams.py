"""A small repository, and the flags that give it a team for any clients."""

from agentteam.clients.render import known_clients

OTHERS = [name for name in known_clients() if name != "claude"]
EVERY_WORKFLOW = ("--workflow", "sliced", "--workflow", "research", "--workflow", "gated")
PROJECT = {
    "package.json": '{"name": "shop", "scripts": {"test": "vitest run", "lint": "eslint ."}}',
    "package-lock.json": "{}",
    "src/cart.js": "export const total = 0;\n",
    "tests/cart.test.js": "test('total', () => {});\n",
    "CONTRIBUTING.md": "# Contributing\n\n- Never round a price before the total.\n",
}
# Text that one client or another would fill in, run or choke on.
LIVE_TEXT = 'Keep ${HOME} and ${DIR}_old, !`echo ran`, {{cwd}}, """ and C:\\temp\\new.'
WITH_LIVE_TEXT = {
    ".agentteam/roles.yaml": f"roles:\n  - name: reviewer\n    append: |\n      {LIVE_TEXT}\n"
}


def for_clients(*names):
    return [word for name in names for word in ("--client", name)]


def init(cli, root, clients, *flags):
    result = cli("init", root, "--yes", *for_clients(*clients), *flags)
    assert result.code == 0, result.err
    return result


def agent_file(root, client, role):
    return root / known_clients()[client].agent_path(role)


def roles_of(root, client):
    return {
        file.name.partition(".")[0]
        for file in (root / known_clients()[client].agents_folder).iterdir()
    }
