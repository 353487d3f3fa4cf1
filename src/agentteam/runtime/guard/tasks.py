"""Task runners and build tools, and what the name of a task says about it."""

import json
import os
import re

from agentteam.runtime.guard.arguments import Arguments, row_for
from agentteam.runtime.guard.effects import BUILD, CHECK, DOCS, OUTWARD, REWRITE, RUN

PACKAGE_MANAGERS = ("npm", "pnpm", "yarn", "bun")
_MANAGER_VALUED = "-C -w -F --dir --prefix --cwd --filter --workspace"
# Each row: the options that take a value, `|`, and the other options that change nothing about what a task does.
_RUNNERS = {
    "make gmake": "-C --directory | -j --jobs -k -s -n -B --silent --keep-going --no-print-directory",
    "just task rake poe invoke mage mise": "-d --dir | -v --verbose",
    "tox nox": "-e -s -m -f --session | -q -v -p -r -R --parallel --skip-missing-interpreters",
    "turbo": "-F --filter --concurrency | --continue --force --affected --parallel",
    "composer": "-d --working-dir | -n --no-interaction",
    "sbt": "| -v",
    "gradle gradlew": """-p -x --tests --project-dir --console | -q -i -s --info --quiet --stacktrace --continue
        --no-daemon --offline --rerun --rerun-tasks --parallel""",
    "mvn mvnw": """-pl -P -T -D --projects | -B -q -o -e -X -V --batch-mode --quiet --offline --also-make
        --no-transfer-progress""",
}
# The kind of a task is that of the first row to share a word with its name.
_NAME_WORDS = {
    OUTWARD: "deploy publish release push upload ship",
    REWRITE: "fix write update apply autofix autocorrect",
    RUN: "watch dev serve start ui open install setup clean generate gen bump init seed reset migrate prod live",
    CHECK: "test tests check checks lint typecheck types tsc verify vet clippy mypy pyright eslint spec pytest audit",
    DOCS: "docs doc javadoc",
    BUILD: "build dist package assemble compile",
}


def task_kind(name: str) -> str:
    parts = re.findall(r"[A-Z]?[a-z]+", name.rpartition(":")[2] if name.startswith(":") else name)
    words = [part.lower() for part in parts]
    kind = next((kind for kind, row in _NAME_WORDS.items() if set(words) & set(row.split())), RUN)
    # `build:release`, `release-notes` and `publishToMavenLocal` stay on this machine.
    if kind == OUTWARD and set(words) & {"build", "assemble", "test", "check", "lint", "dry", "local", "notes", "pre"}:
        return CHECK if words[0] in ("test", "check", "lint") else RUN
    if kind == OUTWARD and words[0] in ("compile", "bundle", "prepare", "install"):
        return RUN
    if kind == RUN and re.fullmatch(r"py(py)?[\d.]*|unit|type|typing", name):
        return CHECK
    return REWRITE if kind == RUN and words[-1:] in (["format"], ["fmt"]) else kind


def tasks_of(program: str, words: list[str]) -> tuple[list[str], bool] | None:
    """The tasks that a runner is asked for, and whether its other arguments are all plain."""
    row = row_for(_RUNNERS, program)
    if row is None:
        return None
    # `-j 4` and `-j` are both right, and `-am` is one option.
    words = [word for word in words if not re.fullmatch(r"(-j)?\d+|-am|-ntp", word)]
    arguments = Arguments(words, row.partition("|")[0])
    names = arguments.operands[: len(arguments.operands) - len(arguments.after_dashes)]
    names = names[1:] if names[:1] in (["run"], ["run-script"]) else names
    if program in ("tox", "nox"):
        names += [name for value in arguments.values("-e -s -m -f --session") for name in value.split(",")]
    if program in ("just", "poe", "invoke", "composer", "mise"):
        names = names[:1] + [name for name in names[1:] if name.isalpha() and task_kind(name) != RUN]
    if program in ("mvn", "mvnw", "gradle", "gradlew") and len(names) > 1:
        names = [name for name in names if name != "clean"]
    plain = arguments.only(row) and not arguments.hides_options and not any("=" in name for name in names)
    return [name for name in names if "=" not in name], plain


def manager_call(program: str, words: list[str]) -> tuple[str, list[str]]:
    """The folder that a package manager is pointed at, and its command without the options before it."""
    if program == "yarn" and words[:1] == ["workspace"]:
        words = words[2:]
    valued = _MANAGER_VALUED.replace("-w ", "") if program == "pnpm" else _MANAGER_VALUED
    arguments = Arguments(words, valued, in_order=True)
    rest = arguments.operands
    if rest[:1] in (["run"], ["run-script"]):
        rest = ["run", *Arguments(rest[1:], valued, in_order=True).operands]
    return "".join(arguments.values("-C --dir --prefix --cwd")[-1:]), rest


def script_text(folder: str, name: str) -> str | None:
    """The text of a script in a folder's package.json."""
    path = os.path.join(folder, "package.json")
    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            text = json.loads(file.read(1_000_000))["scripts"][name]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None
    return text if isinstance(text, str) else None
