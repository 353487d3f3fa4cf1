"""Task runners and build tools, and what the name of a task says about it."""

import re

from agentteam.runtime.guard.arguments import Arguments, row_for
from agentteam.runtime.guard.effects import BUILD, CHECK, DOCS, OUTWARD, REWRITE, RUN

# Each row: the options that take a value, `|`, and the other options that change nothing about what a task does.
_RUNNERS = {
    "make gmake": "-C --directory | -j --jobs -k -s -n -B --silent --keep-going --no-print-directory",
    "just task rake poe invoke mage mise": "-d --dir | -v --verbose",
    "tox nox": "-e -s -m -f --session | -q -v -p -r -R --parallel --skip-missing-interpreters",
    "turbo": "-F --filter --concurrency | --continue --force --affected --parallel",
    "nx": "-t -p --target --targets --projects --base --head --exclude | --all --parallel --skip-nx-cache",
    "composer": "-d --working-dir | -n --no-interaction",
    "sbt": "| -v",
    "gradle gradlew": """-p -x --tests --project-dir --console | -q -i -s --info --quiet --stacktrace --continue
        --no-daemon --offline --rerun --rerun-tasks --parallel""",
    "mvn mvnw": """-pl -P -T -D --projects | -B -q -o -e -X -V --batch-mode --quiet --offline --also-make
        --no-transfer-progress""",
}
_JVM_RUNNERS = ("mvn", "mvnw", "gradle", "gradlew", "sbt")
# Listing is harmless, and compiling is these languages' type check.
_JVM_CHECKS = r"(.*[:/])?(compile([A-Z]\w*)?|classes|tasks|projects|dependencies)|dependency:(tree|list|analyze)"
# The kind of a task is that of the first row to share a word with its name.
_NAME_WORDS = {
    OUTWARD: "deploy publish release push upload ship",
    REWRITE: "fix write update apply autofix autocorrect",
    RUN: "watch dev serve start ui open install setup clean generate gen bump init seed reset migrate prod live",
    CHECK: """test tests check checks lint typecheck types tsc verify validate vet clippy mypy pyright eslint spec
        pytest audit""",
    DOCS: "docs doc javadoc html",
    BUILD: "build dist package assemble compile",
}
# `build:release`, `release-notes`, `publishToMavenLocal` and `db:push` stay on this machine.
_LOCAL_WORDS = {"build", "assemble", "test", "check", "lint", "dry", "local", "notes", "pre", "db"}
# So do the steps of Android's release variant, such as `kaptReleaseKotlin`.
_LOCAL_VERBS = (
    "compile",
    "bundle",
    "prepare",
    "install",
    "generate",
    "process",
    "package",
    "minify",
    "kapt",
    "ksp",
)


def task_kind(name: str, runner: str = "") -> str:
    if name == "help" or (runner in _JVM_RUNNERS and re.fullmatch(_JVM_CHECKS, name)):
        return CHECK
    parts = re.findall(r"[A-Z]?[a-z]+", name.rpartition(":")[2] if name.startswith(":") else name)
    words = [part.lower() for part in parts]
    kind = next((kind for kind, row in _NAME_WORDS.items() if set(words) & set(row.split())), RUN)
    if kind == OUTWARD and (_LOCAL_WORDS.intersection(words) or words[0] in _LOCAL_VERBS):
        return CHECK if words[0] in ("test", "check", "lint") else RUN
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
        names += [
            name for value in arguments.values("-e -s -m -f --session") for name in value.split(",")
        ]
    if program == "nx":
        targets = [
            name for value in arguments.values("-t --target --targets") for name in value.split(",")
        ]
        names = (
            targets + names[1:]
            if targets
            else [name.partition(":")[2] or name for name in names[:1]]
        )
    if program in ("just", "poe", "invoke", "composer", "mise"):
        names = names[:1] + [
            name for name in names[1:] if name.isalpha() and task_kind(name) != RUN
        ]
    if program in _JVM_RUNNERS and len(names) > 1:
        names = [name for name in names if name != "clean"]
    plain = (
        arguments.only(row)
        and not arguments.hides_options
        and not any("=" in name for name in names)
    )
    return [name for name in names if "=" not in name], plain
