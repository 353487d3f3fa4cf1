"""The public API for probe plugins. Nothing else in the package is promised to stay as it is.

A plugin is a function from a `Repo` to facts. It is registered in the entry point group
`agentteam.probes`.
"""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol

from agentteam.probing.engine import proven
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.plugins import checked_facts
from agentteam.repo.repo import Repo as _Repo

__all__ = ["Evidence", "Fact", "Repo", "run_probe"]


class Repo(Protocol):
    """The repository that a plugin looks at.

    Paths are from the root, with forward slashes. A missing or broken file reads as empty text or
    None.
    """

    def find(self, *patterns: str) -> list[str]:
        """Return the files that match a gitignore-style pattern, shallowest first.

        Vendored code and fixtures are left out.
        """

    def exists(self, path: str) -> bool: ...

    def text(self, path: str) -> str: ...

    def json(self, path: str) -> Any: ...

    def toml(self, path: str) -> Any: ...

    def yaml(self, path: str) -> Any:
        """Return the parsed file, in which every scalar is a string."""

    def warn(self, message: str) -> None: ...


def run_probe(probe: Callable[[Repo], Iterable[Fact]], files: Mapping[str, str]) -> list[Fact]:
    """Return the facts that agentteam would keep in a repository of these files. For tests."""
    with TemporaryDirectory() as folder:
        for name, text in files.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        repo = _Repo(Path(folder))

        return list(proven(repo, checked_facts(probe, repo)))
