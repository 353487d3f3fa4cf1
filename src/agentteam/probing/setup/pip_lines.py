"""Reading and writing the arguments of `pip install`."""

import posixpath
import re
import shlex
from collections.abc import Sequence

from agentteam.commands.options import Arguments
from agentteam.commands.tool_model import Options
from agentteam.probing.projects.python_sources import PROJECT, Source, extras_in, offered
from agentteam.repo.repo import Repo, join

_REQUIREMENTS = ("-r", "--requirement", "--requirements")
_CONSTRAINTS = ("-c", "--constraint", "--constraints")
_EDITABLE = ("-e", "--editable")
_OTHERS_WITH_A_VALUE = (
    *("-i", "--index-url", "--extra-index-url", "-f", "--find-links", "--trusted-host"),
    *("--python", "-p", "--resolution", "--upgrade-strategy", "--progress-bar", "--cache-dir"),
    *("--no-binary", "--only-binary", "-C", "--config-settings", "--timeout", "--retries"),
)
_SELECTING = (*_REQUIREMENTS, *_CONSTRAINTS, *_EDITABLE, "--group", "--extra")
_FLAGS = (
    *("-U", "--upgrade", "--user", "--system", "-q", "--quiet", "-v", "--pre", "--no-deps"),
    *("--no-cache-dir", "--force-reinstall", "--break-system-packages", "--all-extras"),
)
_OPTIONS = Options(takes_value=(*_SELECTING, *_OTHERS_WITH_A_VALUE), flags=_FLAGS)
# A folder with some extras, as in `.[test]` and `./api`.
_LOCAL_PROJECT = re.compile(r"(\.[\w./-]*|[\w.-]+/[\w./-]*)(?:\[([\w, .-]*)\])?")
# A package of the index, perhaps with extras and versions. No address and no file.
_PACKAGE = re.compile(r"[A-Za-z][\w-]*(\.[a-z]\w+)*(\[[\w,-]+\])?([<>=~!]+\d[\w<>=~!.,*]*)?")


def asked_for(repo: Repo, words: Sequence[str], run_in: str, folder: str) -> list[Source]:
    """What the words after `pip install` ask for, as far as a fresh clone has it.

    The line is run in `run_in`, and serves the project in `folder`.
    """
    arguments = Arguments(words, _OPTIONS)
    sources = []
    for path in arguments.values(_REQUIREMENTS):
        if path.endswith("pyproject.toml"):
            sources.append(PROJECT)
        elif repo.is_file(join(run_in, path)):
            sources.append(Source("requirements", join(run_in, path)))
    for path in arguments.values(_CONSTRAINTS):
        if repo.is_file(join(run_in, path)):
            sources.append(Source("constraints", join(run_in, path)))
    for operand in [*arguments.values(_EDITABLE), *_sure_operands(arguments)]:
        local = _LOCAL_PROJECT.fullmatch(operand)
        if local and join(run_in, local[1]) == folder:
            sources += [PROJECT, *extras_in(local[2] or "")]
        elif local and repo.is_folder(join(run_in, local[1])):
            extras = f"[{local[2]}]" if local[2] else ""
            sources.append(Source("folder", join(run_in, local[1]) + extras))
        elif _PACKAGE.fullmatch(operand) and not operand.endswith((".whl", ".gz", ".txt")):
            sources.append(Source("package", operand))
    sources += [Source("group", name) for name in arguments.values(["--group"])]
    sources += [Source("extra", name) for name in arguments.values(["--extra"])]
    if arguments.has(["--all-extras"]):
        sources += [source for source in offered(repo, folder) if source.kind == "extra"]
    return sources


def _sure_operands(arguments: Arguments) -> list[str]:
    """The operands, less a name after an unknown option: it may be that option's value."""
    unsure = {option.position + 1 for option in arguments.unknown_options if not option.value}
    operands = []
    for position, operand in zip(arguments.operand_positions, arguments.operands, strict=True):
        if position not in unsure or operand.startswith("."):
            operands.append(operand)
    return operands


def pip_arguments(sources: Sequence[Source], folder: str) -> str:
    """The arguments that install the sources from the project's folder.

    The project is always editable, or its tests would run on the code as it was at the set-up.
    """
    words = []
    extras = [source.name for source in sources if source.kind == "extra"]
    if extras:
        words += ["-e", f".[{','.join(extras)}]"]
    elif PROJECT in sources:
        words += ["-e", "."]
    for source in sources:
        if source.kind == "requirements":
            words += ["-r", relative(source.name, folder)]
        elif source.kind == "constraints":
            words += ["-c", relative(source.name, folder)]
        elif source.kind == "folder":
            words += ["-e", posixpath.join(".", relative(source.name, folder))]
        elif source.kind == "group":
            words += ["--group", source.name]
        elif source.kind == "package":
            words.append(source.name)
    return shlex.join(words)


def relative(path: str, folder: str) -> str:
    """A path from the root, as it is typed in a folder."""
    return posixpath.relpath(f"/{path}", f"/{folder}")
