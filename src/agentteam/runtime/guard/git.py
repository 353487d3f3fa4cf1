"""git, by subcommand."""

import re
from collections.abc import Callable

from agentteam.runtime.guard.arguments import Arguments, row_for
from agentteam.runtime.guard.effects import (
    ANYTHING,
    BUMP,
    COMMIT,
    OUTWARD,
    READ,
    REMOVE,
    REWRITE,
    RUN,
    STAGE,
    SWITCH,
    UNCLEAR,
    WRITE,
    Effect,
    doing,
    is_known,
    on,
)
from agentteam.runtime.guard.file_commands import copy_effects
from agentteam.runtime.guard.viewers import search_reads

_GLOBAL_VALUED = "-C -c --git-dir --work-tree --namespace --config-env"
_PLAIN_GLOBALS = (
    "-C -c -P --no-pager --no-optional-locks --literal-pathspecs --version -v --help -h"
)
# Other settings may name a program to run.
_PLAIN_SETTING = (
    r"(?i)(color\.[\w.]+|core\.(quotepath|abbrev)|diff\.(renames|renamelimit|algorithm|context|noprefix)"
    r"|log\.(date|decorate|showsignature)|user\.(name|email)|(commit|tag)\.gpgsign|safe\.directory)=.*"
    r"|(core\.pager|pager\.\w+)=(cat|false|)"
)
_SHOW_CONTENT = "annotate blame cat-file diff diff-files diff-index diff-tree log merge-tree range-diff show whatchanged"
_SHOW_NAMES = """check-attr check-ignore check-ref-format cherry count-objects describe for-each-ref ls-files ls-remote
    ls-tree merge-base name-rev rev-list rev-parse shortlog show-branch show-ref status var verify-commit verify-tag
    version"""
_NO_CONTENT = "--stat --numstat --shortstat --name-only --name-status --quiet"
_KINDS = {
    "add stage update-index": STAGE,
    "commit": COMMIT,
    "push merge send-pack send-email http-push svn p4 flow": OUTWARD,
    "am cherry-pick rebase revert": f"{COMMIT} {REWRITE}",
    "commit-tree update-ref filter-branch filter-repo fast-import replace mktag": f"{COMMIT} {RUN}",
    "pull": f"{COMMIT} {SWITCH}",
    "read-tree checkout-index merge-file mergetool": REWRITE,
    "cliff": BUMP,
}
# Subcommands with their own verbs: those that look (`-` is none at all), then the effect of any other.
_VERBS = {
    "remote": f"- show get-url {RUN}",
    "stash": f"list show {REWRITE}",
    "worktree": f"list {RUN}",
    "submodule": f"- status summary {RUN}",
    "reflog": f"- show HEAD {RUN}",
    "notes": f"- list show {COMMIT}",
    "lfs": f"ls-files status env version {RUN}",
    "bisect": f"log {REWRITE}",
    "subtree": f"split {COMMIT}",
}
_LISTING_VALUED = "--contains --no-contains --merged --no-merged --points-at --sort --format"
_LISTING = f"""{_LISTING_VALUED} -l --list -a --all -r --remotes -v --verbose --verify --show-current -i --color
    --no-color --column --no-column -n -0 -1 -2 -3 -4 -5 -6 -7 -8 -9"""


def git_effects(words: list[str], cwd: str) -> list[Effect]:
    start = Arguments(words, _GLOBAL_VALUED, in_order=True)
    settings = start.values("-c")
    plain = start.only(_PLAIN_GLOBALS) and all(
        re.fullmatch(_PLAIN_SETTING, setting) for setting in settings
    )
    effects = [] if plain else doing(RUN)
    if not start.operands:
        return effects
    folder = ""
    for step in start.values("-C"):
        folder = step if step.startswith("/") or not folder else f"{folder}/{step}"
    name, *rest = start.operands
    where = folder if folder.startswith("/") else f"{cwd}/{folder}"
    found = _subcommand(name, rest, where)
    if found is None:
        found = _alias_effects(name, rest, settings, where)
    if folder:
        found = [
            e._replace(subject=f"{folder}/{e.subject}") if e.subject[:1] not in "/" else e
            for e in found
        ]
    return effects + found


def _subcommand(name: str, words: list[str], cwd: str) -> list[Effect] | None:
    if words in (["--help"], ["-h"]):
        return []
    if name in _SHOW_CONTENT.split() or name in _SHOW_NAMES.split():
        return _looking(name, words)
    if name in _SPECIAL:
        return _SPECIAL[name](words)
    if name == "mv":
        return copy_effects("mv", words, cwd)
    if name == "commit":
        return doing(COMMIT) + on(
            READ, Arguments(words, "-m -F --message --file").values("-F --file")
        )
    if name in ("merge", "rebase", "cherry-pick", "revert", "am") and words == ["--abort"]:
        return doing(REWRITE)
    if kinds := row_for(_KINDS, name):
        return [Effect(kind, "") for kind in kinds.split()]
    return _verb_effects(name, words) if name in _VERBS else None


def _verb_effects(name: str, words: list[str]) -> list[Effect]:
    *looking, otherwise = _VERBS[name].split()
    arguments = Arguments(words, "-n -m")
    verb = arguments.operands[0] if arguments.operands else "-"
    if verb in looking:
        return _looking(name, words)
    if name == "stash" and arguments.has("-a --all"):
        return on(REMOVE, ["."])
    pushes = verb == "push" or (verb == "foreach" and "git push" in " ".join(words))
    return doing(OUTWARD if pushes and name != "stash" else otherwise)


def _alias_effects(name: str, words: list[str], settings: list[str], cwd: str) -> list[Effect]:
    """An alias is never trusted to be harmless, but it may turn out to be a push."""
    given = dict(setting.partition("=")[::2] for setting in settings).get(f"alias.{name}")
    text = given or _configured_alias(name, cwd)
    steps = re.findall(r"\bgit +([^;&|\n]+)", text) if text.startswith("!") else [text]
    expanded = [step.split() + words for step in steps if step.strip()]
    return [
        effect for first, *rest in expanded for effect in _subcommand(first, rest, cwd) or []
    ] + doing(RUN)


def _configured_alias(name: str, cwd: str) -> str:
    import subprocess

    from agentteam.repo.git import find_program

    if (
        not re.fullmatch(r"[\w-]+", name, re.ASCII)
        or not is_known(cwd)
        or not (git := find_program("git"))
    ):
        return ""
    try:
        command = [git, "-C", cwd, "config", "--get", f"alias.{name}"]
        return subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=5
        ).stdout.strip()
    except (OSError, subprocess.TimeoutExpired):
        return ""


def _looking(name: str, words: list[str]) -> list[Effect]:
    arguments = Arguments(words, "-S -G -L -n --grep --author --format --since --until")
    effects = (
        on(WRITE, Arguments(words, "--output").values("--output"))
        + doing(UNCLEAR) * arguments.hides_options
    )
    if arguments.has("--upload-pack --exec") or (name == "ls-remote" and arguments.has("-u")):
        effects += doing(RUN)
    patch = arguments.has("-p -u -U -L --patch --unified --word-diff")
    if name in _SHOW_CONTENT.split() and (
        patch or not (name == "log" or arguments.has(_NO_CONTENT))
    ):
        paths = [
            word
            for word in arguments.operands + arguments.values("-L")
            if not word.startswith((":!", ":^", ":(e"))
        ]
        effects += on(READ, [path.rpartition(":")[2] for path in paths])
    return effects


def _grep(words: list[str]) -> list[Effect]:
    arguments = Arguments(words, "-e -f -m -A -B -C --max-depth")
    arguments.operands = [
        word for word in arguments.operands if not word.startswith((":!", ":^", ":(e"))
    ]
    runs = arguments.has("-O --open-files-in-pager") or arguments.hides_options
    return search_reads(arguments) + doing(RUN) * runs


def _lists(arguments: Arguments) -> bool:
    filtered = arguments.has("-l --list --contains --no-contains --merged --no-merged --points-at")
    return (
        arguments.only(_LISTING)
        and not arguments.hides_options
        and (filtered or not arguments.operands)
    )


def _branch(words: list[str]) -> list[Effect]:
    arguments = Arguments(words, _LISTING_VALUED)
    return [] if _lists(arguments) else doing(RUN if arguments.options else STAGE)


def _tag(words: list[str]) -> list[Effect]:
    arguments = Arguments(words, _LISTING_VALUED)
    return [] if _lists(arguments) or words[:1] in (["-v"], ["--verify"]) else doing(OUTWARD)


def _config(words: list[str]) -> list[Effect]:
    arguments = Arguments(words, "-f --file --type --default")
    plain = arguments.only("--global --local --system --bool --int --type --default --show-origin")
    asks = arguments.operands[:1] in (["get"], ["list"]) or (plain and len(arguments.operands) == 1)
    if (asks and arguments.operands != ["edit"]) or arguments.has(
        "-l --list --get --get-all --get-regexp"
    ):
        return on(READ, arguments.values("-f --file")) + doing(UNCLEAR) * arguments.hides_options
    return on(WRITE, arguments.values("-f --file") or [".git/config"])


def _fetch(words: list[str]) -> list[Effect]:
    arguments = Arguments(words, "--depth --deepen")
    plain = arguments.only(
        "--all --tags -t --prune -p -q --quiet -v --depth --deepen --unshallow --dry-run --no-tags"
    )
    return (
        [] if plain and not any(":" in word or ANYTHING in word for word in words) else doing(RUN)
    )


def _checkout(words: list[str]) -> list[Effect]:
    arguments = Arguments(words, "-b -c")
    if arguments.after_dashes or "." in arguments.operands:
        return on(WRITE, arguments.after_dashes or ["."])
    if arguments.options and arguments.only("-b -c") and not arguments.operands:
        return doing(STAGE)
    return doing(SWITCH if arguments.only("-b -c -q --detach --track") else REWRITE) + on(
        WRITE, arguments.operands[1:]
    )


def _restore(words: list[str]) -> list[Effect]:
    arguments = Arguments(words, "-s --source")
    if arguments.has("-S --staged") and not arguments.has("-W --worktree"):
        return doing(STAGE)
    return on(WRITE, arguments.operands) or doing(REWRITE)


def _reset(words: list[str]) -> list[Effect]:
    arguments = Arguments(words)
    moves = any(
        re.search(r"[~^]\d*$|^origin/|^[\da-f]{7,40}$", word) for word in arguments.operands[:1]
    )
    history = doing(COMMIT) * (moves and len(arguments.operands) == 1)
    return history + (on(WRITE, ["."]) if arguments.has("--hard --merge --keep") else doing(STAGE))


def _rm(words: list[str]) -> list[Effect]:
    arguments = Arguments(words)
    return (
        doing(STAGE)
        if arguments.has("--cached")
        else on(REMOVE, arguments.operands) or doing(REWRITE)
    )


def _clean(words: list[str]) -> list[Effect]:
    arguments = Arguments(words, "-e --exclude")
    return [] if arguments.has("-n --dry-run") else on(REMOVE, arguments.operands or ["."])


def _apply(words: list[str]) -> list[Effect]:
    arguments = Arguments(words)
    return (
        []
        if arguments.options and arguments.only("--check --stat --numstat --summary")
        else doing(REWRITE)
    )


def _symbolic_ref(words: list[str]) -> list[Effect]:
    arguments = Arguments(words)
    return (
        [] if arguments.only("--short -q --quiet") and len(arguments.operands) == 1 else doing(RUN)
    )


_SPECIAL: dict[str, Callable[[list[str]], list[Effect]]] = {
    "apply": _apply,
    "branch": _branch,
    "checkout": _checkout,
    "clean": _clean,
    "config": _config,
    "fetch": _fetch,
    "grep": _grep,
    "reset": _reset,
    "restore": _restore,
    "rm": _rm,
    "switch": _checkout,
    "symbolic-ref": _symbolic_ref,
    "tag": _tag,
}
