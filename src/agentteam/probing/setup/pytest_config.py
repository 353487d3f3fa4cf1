"""The files that tell pytest what to collect, and how to import it."""

from agentteam.probing.projects.folders import below
from agentteam.repo.repo import Repo, join, per_repo

_CONFIGS = ("pytest.ini", ".pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg")
_MAX_CONFTESTS = 4

# The folder after such an option holds no tests to run.
OPTIONS_FOR_OTHER_PATHS = (
    "--cov",
    "--ignore",
    "--deselect",
    "--rootdir",
    "--basetemp",
    "--confcutdir",
)


def conftests(repo: Repo, folder: str) -> list[str]:
    """The outermost few conftest.py files at or below a folder."""
    paths = below(sorted(repo.find("conftest.py")), folder)
    return sorted(paths, key=lambda path: path.count("/"))[:_MAX_CONFTESTS]


@per_repo
def pytest_settings(repo: Repo, folder: str) -> str:
    """The text of all that may configure pytest in a folder."""
    paths = [join(folder, name) for name in _CONFIGS] + conftests(repo, folder)
    return "\n".join(repo.skim(path) for path in paths if repo.is_file(path))
