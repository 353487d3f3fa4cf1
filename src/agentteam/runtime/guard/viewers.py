"""Programs that only look, and the options with which they do more."""

import re

from agentteam.runtime.guard.arguments import Arguments, row_for
from agentteam.runtime.guard.effects import READ, REWRITE, RUN, UNCLEAR, WRITE, Effect, doing, on

# No argument makes these change anything or show a file's content.
_HARMLESS = """: [ [[ (( basename break cal continue df dirname du echo exit expr false getconf groups id locale ls
    nproc printenv printf ps pgrep pwd readlink realpath return seq shift sleep stat test tr true tty type uname
    uptime wait wc whereis which whoami cksum md5 md5sum sha1sum sha256sum sha512sum shasum
    get-childitem gci dir get-item get-location get-command test-path resolve-path measure-object select-object
    sort-object format-list format-table out-string write-output write-host"""
# These show the files that they are given.
_PRINTERS = """cat cmp colrm column comm cut diff expand fmt fold head hexdump join nl od paste pr rev strings tac tail
    unexpand zcat get-content gc"""

_GREP_VALUED = """-e -f -m -A -B -C -d -D --regexp --file --max-count --include --exclude --exclude-dir --context
    --after-context --before-context"""
_RG_VALUED = """-e -f -m -A -B -C -g -t -T -r -j -M -E -d --regexp --file --max-count --glob --iglob --type --type-not
    --replace --context --max-depth --sort --color --pre"""
# Their first operand is a pattern. The row lists the options that take a value.
_SEARCHERS = {
    "grep egrep fgrep zgrep": _GREP_VALUED,
    "rg": _RG_VALUED,
    "ag ack": "-A -B -C -G -m --ignore",
    "select-string sls": "-Pattern -Path",
    "jq yq gojq": "-f --from-file --indent -o -p --output-format",
}
# Programs that look unless they have one of these options.
_UNLESS = {
    "rg ag ack bat": "--pre --hostname-bin --pager --output --generate-config-file",
    "fd fdfind": "-x -X --exec --exec-batch",
    "yq": "-i --inplace --in-place -s --split-exp",
    "date": "-s --set",
    "file": "-C --compile",
    "tree": "-o -R",
    "sort": "--compress-program",
    "cloc tokei scc": "-o --out --output --report-file --extract-with --strip-comments --sql --found --ignored",
    "uniq xxd json.tool base64 jq gojq grep egrep fgrep zgrep select-string sls": "",
}
_NAMES_ONLY = "fd fdfind date file tree cloc tokei scc"
# The options of each program that take a value. `-o` names the output, and so does a second operand of uniq and xxd.
_FILTERS = {
    "sort": "-o -k -t -S -T --output --key --field-separator",
    "base64": "-o -w --output",
    "uniq": "-f -s -w",
    "json.tool": "--indent",
    "xxd": "-c -g -l -s -n",
}


def viewer_effects(program: str, words: list[str]) -> list[Effect] | None:
    if program in _HARMLESS.split():
        return (
            doing(UNCLEAR)
            if program == "printf" and words[:1] and words[0].startswith("-v")
            else []
        )
    if program in _PRINTERS.split():
        arguments = Arguments(words)
        return on(READ, arguments.operands + arguments.values("--from-file --to-file"))
    risky = row_for(_UNLESS, program)
    if risky is None:
        return None
    searching = row_for(_SEARCHERS, program)
    arguments = Arguments(words, searching or _FILTERS.get(program, ""))
    effects = search_reads(arguments) if searching else _filter_effects(program, arguments)
    if program == "yq" and arguments.has("-i --inplace --in-place"):
        return effects + (on(WRITE, arguments.operands[1:]) or doing(REWRITE))
    if arguments.has(risky):
        return effects + doing(RUN)
    return (
        effects + doing(UNCLEAR)
        if arguments.hides_options and (risky or program in _FILTERS)
        else effects
    )


def search_reads(arguments: Arguments) -> list[Effect]:
    """The files whose lines a search may show. A list of names shows none."""
    if {"-l", "--files", "--files-with-matches"}.intersection(
        name for name, _ in arguments.options
    ):
        return []
    has_pattern = arguments.has("-e -f --regexp --from-file -Pattern")
    globs = [
        glob for glob in arguments.values("--include -g --glob --iglob") if not glob.startswith("!")
    ]
    files = arguments.operands[0 if has_pattern else 1 :] + arguments.values("-f -Path")
    return on(READ, files + [name for glob in globs for name in names_like(glob)])


def names_like(glob: str) -> list[str]:
    """A typical name that a glob matches: `.env` for `**/.env*`."""
    return [re.sub(r"\*+/?", "", glob)]


def _filter_effects(program: str, arguments: Arguments) -> list[Effect]:
    if program in _NAMES_ONLY.split():
        return []
    if program in ("uniq", "xxd", "json.tool"):
        return on(READ, arguments.operands[:1]) + on(WRITE, arguments.operands[1:])
    return on(READ, arguments.operands) + on(WRITE, arguments.values("-o --output"))
