"""The MCP servers that a project shares through `.mcp.json`, and what sort each is."""

import re
from collections.abc import Iterator

from agentteam.probing.facts import Evidence, Fact
from agentteam.repo.parsers import as_map, as_strings, dig
from agentteam.repo.repo import Repo

_FILE = ".mcp.json"
_MAX_SERVERS = 12
# The name becomes part of a tool's name in an agent's frontmatter. There, `__` ends the server's
# name and `---` ends the frontmatter.
SERVER_NAME = re.compile(r"[A-Za-z0-9]{1,30}([_-][A-Za-z0-9]{1,30}){0,5}")
# Each sort, and the words that show it in a server's name, command or address. The first that fits
# counts.
_SORTS = {
    "playwright": ("@playwright/mcp", "mcp/playwright"),
    "chrome-devtools": ("chrome-devtools-mcp",),
    "documentation": ("context7", "deepwiki", "docs", "documentation", "knowledge", "gitmcp"),
    "live-system": (
        *("db", "database", "sql", "postgres", "postgresql", "mysql", "sqlite", "mongodb", "redis"),
        *("supabase", "neon", "dbhub", "bigquery", "snowflake", "clickhouse", "firebase", "prisma"),
        *("aws", "awslabs", "azure", "gcloud", "cloudflare", "vercel", "kubernetes", "stripe"),
    ),
    "tracker": (
        *("server-github", "github-mcp-server", "githubcopilot", "gitlab"),
        *("linear", "atlassian", "jira", "notion", "sentry"),
    ),
}


def find_mcp_servers(repo: Repo) -> Iterator[Fact]:
    servers = as_map(dig(repo.json(_FILE), "mcpServers"))
    for name in sorted(filter(SERVER_NAME.fullmatch, servers))[:_MAX_SERVERS]:
        words = [name]
        for key in ("command", "args", "url"):
            words += as_strings(dig(servers[name], key))
        yield Fact("mcp_server", name, (Evidence(_FILE),), detail=_sort_of(" ".join(words)))


def _sort_of(description: str) -> str:
    for sort, signs in _SORTS.items():
        for sign in signs:
            if re.search(rf"(?<![a-z]){re.escape(sign)}(?![a-z])", description.lower()):
                return sort
    return ""
