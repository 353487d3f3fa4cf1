"""What the guides for contributors say about generated files and the commands that write them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from agentteam.commands import effects
from agentteam.probing.commands.sources.advice import CODE_SPAN
from agentteam.probing.commands.sources.documents import Snippet, documented_snippets, is_readme
from agentteam.probing.commands.sources.pasting import as_pasted
from agentteam.probing.commands.tracing.shell_text import placed_commands
from agentteam.probing.commands.tracing.tracer import tracer
from agentteam.probing.extras.calls import Offer, is_offered, scripts_reached
from agentteam.repo.repo import Repo, join, per_repo

_MAX_WORDS = 4
_SAYS_REGENERATE = re.compile(r"(?i)\bre-?generat(e|es|ed)\b|generated (by|with|via) `")
_SAYS_WHEN = re.compile(
    r"(?i)\b(after|if you|when(ever)?)\b.{0,40}\b(chang|modif|edit)|` to (update|sync)\b"
)
_NAMED_FOR_IT = re.compile(r"(?<![a-z])((re|code)?gen(erate)?|sync)(?![a-z])")
# These are regenerated too, but not as a part of an everyday change.
_ANOTHER_DUTY = re.compile(
    r"(?i)snapshot|screenshot|golden|fixture|cassette|baseline|todo|lock|change-?log|releas"
    r"|constraints|authors|contributors|migrat|coverage|\bdelete"
)
_NO_GENERATOR = re.compile(r"(?<![a-z])(build|check|verify|clean|dev|serve|setup|install)(?![a-z])")
# "Never edit `a`, `b` or `c`", with no word between that would narrow it to a part of the files.
_FORBIDS_EDITING = re.compile(
    r"(?i)(?:never|do not|don\Wt) (?:manually |directly |hand-)?(?:edit|modify)\W{1,4}?"
    r"(?:(?:the )?generated files:? |files (?:in|under) )?((?:`[^`]+`(?:,? (?:or |and )?)?)+)"
)
_SAYS_GENERATED = re.compile(r"(?i)generated|automatically")
_WORDS = re.compile(r"(?<![\w./-])[\w./-]*\w")


class ToldCommand(NamedTuple):
    offer: Offer
    paths: frozenset[str]
    """The files and folders that the same line names."""


@per_repo
def told_commands(repo: Repo) -> list[ToldCommand]:
    """Return the project's own tasks and scripts that a guide gives for regenerating."""
    told = []
    for snippet in documented_snippets(repo):
        line = snippet.section.rpartition("\n")[2]
        if is_readme(snippet.evidence.path) or not _is_about_regenerating(snippet, line):
            continue
        if offer := _own_command(repo, snippet):
            words = _WORDS.findall(line.replace(snippet.text, ""))
            paths = {join(snippet.dir, word) for word in words if "/" in word or "." in word}
            told.append(ToldCommand(offer, frozenset(filter(repo.exists, paths))))
    return told


def _is_about_regenerating(snippet: Snippet, line: str) -> bool:
    # In a line of several statements, the words may be about another command.
    statements = [part for part in re.split(r"[.;] | • ", line) if snippet.text in part]
    heading = snippet.section.partition("\n")[0]
    if not statements or _ANOTHER_DUTY.search(statements[0]) or "releas" in heading.lower():
        return False
    if _SAYS_REGENERATE.search(statements[0]):
        return True
    return bool(_NAMED_FOR_IT.search(snippet.text) and _SAYS_WHEN.search(line))


def _own_command(repo: Repo, snippet: Snippet) -> Offer | None:
    commands = list(placed_commands(repo, snippet.text, snippet.dir))
    if len(commands) != 1 or _NO_GENERATOR.search(snippet.text):
        return None
    command, folder = commands[0]
    trace = tracer(repo).command(command.words, folder)
    if not is_offered(trace) or trace.doing(effects.TEST, effects.DOCS):
        return None
    is_own = bool(scripts_reached(repo, trace))
    pasted = as_pasted(repo, command, folder)
    if not is_own or not pasted or command.redirects or len(command.words) > _MAX_WORDS:
        return None
    return Offer(pasted, folder, snippet.evidence)


def paths_not_to_edit(repo: Repo) -> Iterator[tuple[str, str]]:
    """Yield each file or folder that a guide calls generated and forbids to edit, and the guide."""
    for guide in repo.find("/AGENTS.md", "/CLAUDE.md", "/CONTRIBUTING.md", "/.github/CONTRIB*.md"):
        for ban in _FORBIDS_EDITING.finditer(text := repo.text(guide)):
            statement = ban[0] + text[ban.end() :].partition("\n")[0].partition(". ")[0]
            if not _SAYS_GENERATED.search(statement) or _ANOTHER_DUTY.search(ban[1]):
                continue
            for name in CODE_SPAN.findall(ban[1]):
                path = join(".", name.rstrip("/*"))
                if path != "." and repo.exists(path):
                    yield path, guide
