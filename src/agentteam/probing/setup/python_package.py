"""Whether pip can install a Python project itself, or only what it depends on."""

from agentteam.probing.projects.python_sources import package_name
from agentteam.repo.parsers import dig
from agentteam.repo.repo import Repo, join, per_repo

# The folders that setuptools passes over when it looks for the one package of a project.
_NO_PACKAGES = {
    *("ci", "bin", "debian", "doc", "docs", "documentation", "manpages", "news", "newsfragments"),
    *("changelog", "test", "tests", "unit_test", "unit_tests", "example", "examples", "scripts"),
    *("tools", "util", "utils", "python", "build", "dist", "venv", "env", "requirements", "tasks"),
    *("fabfile", "site_scons", "benchmark", "benchmarks", "exercise", "exercises", "htmlcov"),
}


def is_installable(repo: Repo, folder: str) -> bool:
    """Whether the folder describes itself as a package."""
    pyproject = repo.toml(join(folder, "pyproject.toml"))
    if dig(pyproject, "project", "name") or dig(pyproject, "tool", "flit", "metadata"):
        return True
    has_metadata = "[metadata]" in repo.text(join(folder, "setup.cfg"))
    if has_metadata and dig(pyproject, "build-system"):
        return True
    return "setup(" in repo.text(join(folder, "setup.py"))


@per_repo
def build_would_fail(repo: Repo, folder: str) -> bool:
    """Whether the build backend cannot tell which code is the package.

    That is usual in an application, whose pyproject.toml only lists what it depends on.
    """
    pyproject = repo.toml(join(folder, "pyproject.toml"))
    name = dig(pyproject, "project", "name")
    if not isinstance(name, str):
        return False
    backend = str(dig(pyproject, "build-system", "build-backend") or "setuptools")
    if backend.startswith("hatchling"):
        is_told = dig(pyproject, "tool", "hatch", "build") or repo.locate(folder, "hatch.toml")
        return not is_told and not _has_module_named(repo, folder, name)
    if backend.startswith("setuptools"):
        settings = dig(pyproject, "tool", "setuptools")
        keys = ("packages", "py-modules", "package-dir")
        is_told = any(dig(settings, key) is not None for key in keys)
        if is_told or repo.locate(folder, "setup.py", "src"):
            return False
        if "[options" in repo.text(join(folder, "setup.cfg")):
            return False
        return len(_possible_packages(repo, folder)) > 1
    return False


def _has_module_named(repo: Repo, folder: str, name: str) -> bool:
    module = package_name(name).replace("-", "_")
    start = "/" if folder == "." else f"/{folder}/"
    places = (f"{module}.py", f"{module}/__init__.py", f"*/{module}/__init__.py")
    return bool(repo.find(*(start + place for place in places)))


def _possible_packages(repo: Repo, folder: str) -> set[str]:
    """Any folder with a name that Python can import counts, even one of pictures."""
    names = set()
    for path in repo.under(folder):
        name, slash, _ = path.removeprefix(f"{folder}/").partition("/")
        if slash and name.isidentifier() and not name.startswith("_"):
            names.add(name)
    return names - _NO_PACKAGES
