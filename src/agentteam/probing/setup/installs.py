"""The command that installs one project's dependencies, by the catalogue."""

import json
import re
from collections.abc import Sequence

from agentteam.commands.model import Install
from agentteam.commands.options import Arguments
from agentteam.probing.choices.stored import stored_choices
from agentteam.probing.ci import all_steps
from agentteam.probing.commands.sources.placeholders import filled_in
from agentteam.probing.commands.sources.signs import SignScope, first_proof, matching_paths
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.known_tools import catalogue_of
from agentteam.probing.projects.components import Component, components
from agentteam.probing.projects.python_sources import PROJECT, offered, package_name, packages_in
from agentteam.probing.setup.lines import SetUpLine, words_after
from agentteam.repo.parsers import as_map, dig
from agentteam.repo.repo import Repo, join, per_repo

_PLAIN_VALUE = re.compile(r"\w[\w.,:-]*")
_RELEASE = r"(\d+(?:\.\d+)*)"
_FILES_THAT_INSTALL = (
    *("README.md", "CONTRIBUTING.md", "AGENTS.md", "CLAUDE.md"),
    *("Dockerfile", "vercel.json", "netlify.toml", "render.yaml"),
)
_NODE_TABLES = ("dependencies", "devDependencies")
# The lock files that are compared with their manifest. Only the project's own entry is read.
_COMPARED_LOCKS = {"npm": "package-lock.json", "uv": "uv.lock"}
# The entry of package-lock.json for the project itself.
_NPM_ROOT_ENTRY = re.compile(r'"packages":\s*\{\s*"":\s*')


def step(command: str, folder: str, *evidence: Evidence) -> Fact:
    """One command of the set-up."""
    return Fact("init_command", command, tuple(dict.fromkeys(evidence)), dir=folder)


def install_for(repo: Repo, project: Component) -> tuple[Install, str] | None:
    """The catalogue's first install that fits the project, and the file that shows it."""
    place = SignScope(repo, project)
    for install in catalogue_of(repo).installs:
        if install.ecosystem != project.ecosystem:
            continue
        if install.package_manager not in ("", project.package_manager):
            continue
        proof = project.package_manager_file
        if install.when:
            proof = first_proof(place, install.when)
        if proof and not first_proof(place, install.unless):
            return install, proof
    return None


def is_call_of(repo: Repo, install: Install, line: SetUpLine) -> bool:
    """Whether a line installs what the manifest lists, and not some package of its own."""
    rest = words_after(repo, line, install.commands)
    if rest is None:
        return False
    arguments = Arguments(rest, install.options)
    # A number or a variable is the value of some other option, as in `--python 3.12`.
    packages = [word for word in arguments.operands if not re.match(r"[\d$]", word)]
    return not packages and not arguments.has(["-g", "--global", "--version", "-v"])


def install_in(repo: Repo, line: SetUpLine) -> Install | None:
    """The catalogue's entry for a line that installs a project's dependencies."""
    for install in catalogue_of(repo).installs:
        if is_call_of(repo, install, line):
            return install
    return None


def install_step(
    repo: Repo, project: Component, ci_calls: Sequence[SetUpLine], more_options: Sequence[str] = ()
) -> Fact | None:
    """The project's install, with the options that CI's own line gives it."""
    found = install_for(repo, project)
    if found is None:
        return None
    install, proof = found
    command = install.run
    evidence = [Evidence(proof)]
    options: list[str] = []
    is_lock_trusted = not has_stale_lock(repo, project.folder, project.package_manager)
    for line in ci_calls:
        if line.dir == project.folder and is_call_of(repo, install, line):
            options = kept_options(repo, install, line)
            evidence.insert(0, line.evidence)
            if words_after(repo, line, install.forgiving) is not None:
                is_lock_trusted = False
            break
    else:
        options = lenient_options(repo, install, project.folder)
    if install.if_stale and not is_lock_trusted:
        command = install.if_stale
    options = [option for option in options if option not in command.split()]
    words = [filled_in(repo, command, project.folder, proof), *options, *more_options]
    return step(" ".join(dict.fromkeys(words)), project.folder, *evidence)


def lenient_options(repo: Repo, install: Install, folder: str) -> list[str]:
    """The lenient options that its CI, docs or deployment install it with: it may need them."""
    found = []
    starts = "|".join(map(re.escape, install.commands))
    for option in install.lenient_options:
        call = re.compile(rf"\b({starts})( +--[\w=-]+)* +{re.escape(option)}(?! +\w)")
        paths = [join(place, name) for place in (folder, ".") for name in _FILES_THAT_INSTALL]
        texts = [repo.skim(path) for path in paths if repo.is_file(path)]
        texts += [one.run for one in all_steps(repo) if one.dir == folder]
        if any(map(call.search, texts)):
            found.append(option)
    return found


def kept_options(repo: Repo, install: Install, line: SetUpLine) -> list[str]:
    """Those of a line's options that decide what is installed, each with its value."""
    kept = []
    arguments = Arguments(words_after(repo, line, install.commands) or (), install.options)
    for option in arguments.options:
        if option.name in install.options.flags and not option.value:
            kept.append(option.name)
        elif option.name in install.options.takes_value and _PLAIN_VALUE.fullmatch(option.value):
            kept.append(f"{option.name} {option.value}")
    return kept


def has_lock_file(repo: Repo, folder: str, ecosystem: str) -> bool:
    names = catalogue_of(repo).ecosystems[ecosystem].lock_files
    return any(matching_paths(repo, folder, name) for name in names)


@per_repo
def has_stale_lock(repo: Repo, folder: str, manager: str) -> bool:
    """Whether the lock file plainly differs from the manifest, or did when the team was written.

    A lock is often stale for a commit or two, and the commands for that work afterwards too.
    """
    if manager not in _COMPARED_LOCKS:
        return False
    lock = join(folder, _COMPARED_LOCKS[manager])
    if not repo.is_file(lock):
        return False
    if lock in stored_choices(repo).stale_locks:
        return True
    if manager == "npm":
        return _npm_lock_differs(repo, folder)
    return _uv_lock_differs(repo, folder)


def stale_locks(repo: Repo) -> set[str]:
    """The lock files that count as stale."""
    locks = set()
    for project in components(repo):
        if has_stale_lock(repo, project.folder, project.package_manager):
            locks.add(join(project.folder, _COMPARED_LOCKS[project.package_manager]))
    return locks


def _npm_lock_differs(repo: Repo, folder: str) -> bool:
    text = repo.skim(join(folder, "package-lock.json"))
    start = _NPM_ROOT_ENTRY.search(text)
    if not start:
        return False
    try:
        locked, _ = json.JSONDecoder().raw_decode(text, start.end())
    except (ValueError, RecursionError):
        return False
    manifest = repo.json(join(folder, "package.json"))
    return any(as_map(dig(manifest, name)) != as_map(dig(locked, name)) for name in _NODE_TABLES)


def _uv_lock_differs(repo: Repo, folder: str) -> bool:
    project = dig(repo.toml(join(folder, "pyproject.toml")), "project")
    heading = f'[[package]]\nname = "{package_name(str(dig(project, "name")))}"\n'
    _, found, rest = repo.skim(join(folder, "uv.lock")).partition(heading)
    if not found:
        return False
    entry = rest.partition("[[package]]")[0]
    # uv spells what follows the numbers in its own way, such as `.dev0` for `.dev`.
    locked_version = re.match(rf'version = "{_RELEASE}', entry)
    version = re.match(_RELEASE, str(dig(project, "version")))
    if locked_version and version and locked_version[1] != version[1]:
        return True
    listed = [source for source in offered(repo, folder) if source.kind != "requirements"]
    locked = re.findall(r'\{ name = "([^"]+)"', entry)
    return not packages_in(repo, folder, [PROJECT, *listed]).issubset(locked)
