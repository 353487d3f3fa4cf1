"""Where a build of the docs writes, and whether git would show that as a change."""

import re
from collections.abc import Iterator

from agentteam.commands import effects
from agentteam.probing.commands.tracing.trace import Trace, TracedCall
from agentteam.probing.projects.ignored import ignore_files, is_ignored
from agentteam.repo.parsers import as_text, dig
from agentteam.repo.repo import Repo, folder_of, join

_OUTPUT_OPTION = re.compile(r"--(?:out|output|output-path|output-dir|site-dir|dest-dir)[ =]+(\S+)")
_PLAIN_PATH = re.compile(r"[\w.][\w./-]*")
_SITE_DIR = re.compile(r"(?m)^site_dir: *[\"']?([^\s\"']+)")


def sphinx_output(repo: Repo, folder: str, source: str) -> str:
    """Return the first of the customary places for Sphinx's pages that git ignores."""
    above = folder_of(source)
    places = [f"{source}/_build", join(above, "build"), join(above, "_build"), f"{source}/build"]
    for place in [*places, "build"]:
        if not _shows_in_git(repo, join(folder, f"{place}/html")):
            return f"{place}/html"
    return f"{places[0]}/html"


def visible_output(repo: Repo, trace: Trace, script: str, folder: str) -> str:
    """Return a folder that the build is known to write and that git does not ignore, or nothing."""
    for here, output in _outputs(repo, trace, script, folder):
        if _PLAIN_PATH.fullmatch(output) and _shows_in_git(repo, join(here, output)):
            return join(here, output)
    return ""


def _outputs(repo: Repo, trace: Trace, script: str, folder: str) -> Iterator[tuple[str, str]]:
    """Yield each output, after the folder that it is relative to."""
    calls = trace.calls_doing(effects.DOCS)
    for call in calls:
        option = _OUTPUT_OPTION.search(" ".join(call.words))
        yield call.identity.dir, option[1] if option else _default_output(repo, call)
    if not calls and "cd " not in script:
        for output in _OUTPUT_OPTION.findall(script):
            yield folder, output


def _default_output(repo: Repo, call: TracedCall) -> str:
    """Return where a tool writes when it is not told, or nothing if that is not known."""
    folder = call.identity.dir
    if call.words == ("mkdocs", "build"):
        config = repo.locate(folder, "mkdocs.yml", "mkdocs.yaml")
        chosen = _SITE_DIR.search(repo.text(config)) if config else None
        return chosen[1] if chosen else "site"
    if call.words[0] != "typedoc" or not {"--options", "--json"}.isdisjoint(call.words):
        return ""
    if config := repo.locate(folder, "typedoc.json", "typedoc.jsonc"):
        return as_text(dig(repo.jsonc(config), "out"))
    has_other_config = repo.find("typedoc.*") or any(
        "typedocOptions" in repo.text(join(folder, name))
        for name in ("package.json", "tsconfig.json")
    )
    return "" if has_other_config else "docs"


def _shows_in_git(repo: Repo, output: str) -> bool:
    """Whether git would show a page that is written there as a change.

    Without any `.gitignore`, that is so only if the page is checked in.
    """
    if output.startswith("../"):
        return False
    page = f"{output}/index.html"
    if not ignore_files(repo, output):
        return repo.is_file(page)
    return not is_ignored(repo, page)
