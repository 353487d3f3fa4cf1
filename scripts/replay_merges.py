"""Replay the history of a role library against simulated edits.

    python scripts/replay_merges.py REPOSITORY LIBRARY

Each commit's change to a role meets each kind of edit once, and is merged by agentteam and by
`git merge-file`. The edits and the judging use none of agentteam's parsing, so that a fault in it
cannot hide itself. Exits 1 if a merge without a conflict has a fault.
"""

import argparse
import json
import re
import shlex
import subprocess
import tempfile
import textwrap
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from random import Random

import yaml

from agentteam.sync.merge.files import Merged, merge

SENTENCE_BREAK = re.compile(r"(?<=[a-z`)][.!?])\s+(?=[A-Z])")
ITEM_START = re.compile(r"^(?=[-*] |\d+\. )", re.MULTILINE)
# What stands between empty lines, or a whole fenced block.
BLOCK = re.compile(r"(?:^```.*?^```|[^\n]|\n(?!\n))+", re.DOTALL | re.MULTILINE)
CODE_HEADING_OR_TABLE = re.compile(r"```|^ *[#|]", re.MULTILINE)
# Those three, quotations, nested lists and indented code.
NOT_REWRAPPED = re.compile(r"```|^ *[#|>]|^ +(?:[-*]|\d+\.) |^ {4}", re.MULTILINE)
FEWEST_WORDS = 5  # A shorter sentence turns up inside others by chance.
OWN_SENTENCES = (
    "Never touch the billing folder without asking Priya first.",
    "Our staging database is reset every Friday at noon.",
    "Prefer the helpers in the toolbox package to new dependencies.",
    "Customer names must not appear in fixtures or screenshots.",
    "Migrations are numbered by hand, so look for a clash.",
    "The mobile app still calls the second version of the API.",
)


@dataclass(frozen=True)
class Case:
    name: str
    edit: str
    base: str
    mine: str
    new: str


def git(repository: str, *arguments: str) -> str:
    return subprocess.run(
        ["git", "-C", repository, *arguments], check=True, capture_output=True, text=True
    ).stdout


def changes(repository: str, library: str) -> Iterator[tuple[str, str, str]]:
    """Yield a name, and a role's agent file before and after a commit."""
    log = git(
        repository,
        "log",
        "--follow",
        "--format=%h",
        "--name-only",
        "--diff-filter=d",
        "--",
        library,
    )
    lines = [line for line in log.splitlines() if line]
    versions = []
    for commit, path in zip(lines[::2], lines[1::2], strict=True):
        try:
            versions.append((commit, agent_files(git(repository, "show", f"{commit}:{path}"))))
        except yaml.YAMLError:
            print(f"{commit}: skipped, as {path} is not YAML there")
    for (_, before), (commit, after) in pairwise(reversed(versions)):
        for role, text in after.items():
            if role in before and before[role] != text:
                yield f"{commit}-{role}", before[role], text


def agent_files(library: str) -> dict[str, str]:
    """Return the text of each role's agent file by its name, given the library's YAML."""
    files = {}
    for role in yaml.load(library, yaml.CSafeLoader)["roles"]:
        fields = {
            "name": role["name"],
            "description": json.dumps(role.get("description", "").strip(), ensure_ascii=False),
            "tools": ", ".join(role.get("tools") or ()),
            "model": role.get("model"),
        }
        head = "".join(f"{key}: {value}\n" for key, value in fields.items() if value)
        files[role["name"]] = f"---\n{head}---\n\n{role.get('prompt_body', '').strip()}\n"
    return files


class Person:
    """Edits one agent file."""

    def __init__(self, text: str, random: Random) -> None:
        head, _, body = text.partition("\n---\n")
        self.head = head.split("\n")
        self.blocks = [block.strip("\n") for block in BLOCK.findall(body.strip())]
        self.random = random
        self.to_say = random.sample(OWN_SENTENCES, len(OWN_SENTENCES))

    @property
    def text(self) -> str:
        return "\n".join([*self.head, "---", "", "\n\n".join(filter(None, self.blocks)), ""])

    def change_prose(self, change: Callable[[str], str]) -> None:
        """Change one paragraph or list item, each as likely as the next."""
        blocks = [ITEM_START.split(block) for block in self.blocks]
        places = []
        for parts in blocks:
            if CODE_HEADING_OR_TABLE.search("".join(parts)):
                continue
            for number, part in enumerate(parts):
                if part.strip():
                    places.append((parts, number))
        if not places:
            return
        parts, number = self.random.choice(places)
        parts[number] = change(parts[number].rstrip("\n"))
        if parts[number]:
            parts[number] += "\n"
        self.blocks = ["".join(parts).rstrip("\n") for parts in blocks]

    def append_a_section(self) -> None:
        self.blocks += ["## House rules", f"- {self.to_say.pop()}\n- {self.to_say.pop()}"]

    def append_a_paragraph(self) -> None:
        self.blocks.append(self.to_say.pop())

    def insert_a_paragraph(self) -> None:
        self.blocks.insert(self.random.randrange(len(self.blocks)), self.to_say.pop())

    def add_a_sentence(self) -> None:
        def add(prose: str) -> str:
            if prose[-1] not in ".!?:":
                prose += "."
            return f"{prose} {self.to_say.pop()}"

        self.change_prose(add)

    def add_a_list_item(self) -> None:
        self.change_prose(lambda prose: f"{prose}\n- {self.to_say.pop()}")

    def reword_a_sentence(self) -> None:
        def reword(prose: str) -> str:
            words = list(re.finditer(r"(?<= )[a-z]{3,}(?= )", prose))
            if not words:
                return prose
            word = self.random.choice(words)
            return f"{prose[: word.start()]}quite frankly{prose[word.end() :]}"

        self.change_prose(reword)

    def delete_a_block(self) -> None:
        self.change_prose(lambda _: "")

    def move_a_block(self) -> None:
        block = self.blocks.pop(self.random.randrange(len(self.blocks)))
        self.blocks.insert(self.random.randint(0, len(self.blocks)), block)

    def rewrap(self) -> None:
        def wrapped(prose: str) -> str:
            indent = "  " if ITEM_START.match(prose) else ""
            lines = textwrap.wrap(
                " ".join(prose.split()), 100, break_long_words=False, break_on_hyphens=False
            )
            return f"\n{indent}".join(lines)

        for number, block in enumerate(self.blocks):
            if not NOT_REWRAPPED.search(block):
                parts = [wrapped(part) for part in ITEM_START.split(block) if part]
                self.blocks[number] = "\n".join(parts)

    def change_fields(self) -> None:
        head = []
        for line in self.head:
            if line.startswith("tools:"):
                head.append(f"{line}, NotebookRead")
            elif not line.startswith("model:"):
                head.append(line)
        self.head = [*head, "model: inherit", "color: red"]

    def make_three_edits(self) -> None:
        single_edits = [edit for edit in EDITS if edit is not Person.make_three_edits]
        for edit in self.random.sample(single_edits, 3):
            edit(self)


EDITS = (
    Person.append_a_section,
    Person.append_a_paragraph,
    Person.insert_a_paragraph,
    Person.add_a_sentence,
    Person.add_a_list_item,
    Person.reword_a_sentence,
    Person.delete_a_block,
    Person.move_a_block,
    Person.rewrap,
    Person.change_fields,
    Person.make_three_edits,
)


def simulated(repository: str, library: str, seed: int) -> Iterator[Case]:
    for name, base, new in changes(repository, library):
        for edit in EDITS:
            person = Person(base, Random(f"{seed} {name} {edit.__name__}"))
            edit(person)
            yield Case(
                f"{name}-{edit.__name__}", edit.__name__.replace("_", " "), base, person.text, new
            )


def formatted(cases: list[Case], formatter: str) -> list[Case]:
    """Return the cases after a formatter has run on the person's version of each."""
    with tempfile.TemporaryDirectory() as folder:
        for case in cases:
            Path(folder, f"{case.name}.md").write_text(case.mine, encoding="utf-8")
        subprocess.run(
            [*shlex.split(formatter), "."], cwd=folder, check=True, stdout=subprocess.DEVNULL
        )
        results = []
        for case in cases:
            mine = Path(folder, f"{case.name}.md").read_text(encoding="utf-8")
            results.append(replace(case, mine=mine))
        return results


def write_versions(case: Case, folder: Path) -> list[Path]:
    paths = [folder / f"{case.name}.{version}" for version in ("mine", "base", "new")]
    for path, text in zip(paths, (case.mine, case.base, case.new), strict=True):
        path.write_text(text, encoding="utf-8")
    return paths


def git_conflicts(case: Case) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        paths = write_versions(case, Path(folder))
        return subprocess.run(["git", "merge-file", "--quiet", *paths]).returncode != 0


def words(text: str) -> str:
    """Return the bare words with a space around each, so that a search finds only whole ones."""
    return f" {' '.join(re.findall(r'[A-Za-z]+', text))} "


def sentences(text: str) -> set[str]:
    """Return the sentences of the body, as bare words."""
    body = text.partition("\n---\n")[2]
    blocks = re.split(r"\n\n|^ *(?:[-*]|\d+\.) |^#.*|\|", body, flags=re.MULTILINE)
    found = set()
    for block in blocks:
        found.update(map(words, SENTENCE_BREAK.split(block)))
    return {each for each in found if len(each.split()) >= FEWEST_WORDS}


def faults(case: Case, result: Merged) -> Iterator[tuple[str, str]]:
    """Yield each fault with its text. Frontmatter is judged by words, and the body by sentences."""
    heads = []
    bodies = []
    for text in (case.base, case.mine, case.new, result.text):
        head, _, body = text.partition("\n---\n")
        heads.append(words(head))
        bodies.append(words(body))
    reported = words(" ".join(result.notes))
    head_words = set(map(words, " ".join(heads).split()))
    yield from miscounted(head_words, heads, reported)
    all_sentences = sentences(case.base) | sentences(case.mine) | sentences(case.new)
    yield from miscounted(all_sentences, bodies, reported)


def miscounted(pieces: set[str], texts: list[str], reported: str) -> Iterator[tuple[str, str]]:
    """Yield each fault with its piece. `texts` are the base, mine, the new and the merged one.

    Each piece should be there as often as the two sides' changes to the base add up to.
    """
    for sentence in sorted(pieces):
        # A lookahead, since two copies in a row share the space between them.
        base, mine, new, merged = (len(re.findall(f"(?={sentence})", text)) for text in texts)
        if not merged and mine and (new or not base):
            yield "lost", sentence
        elif not merged and new and not base and sentence not in reported:
            yield "dropped in silence", sentence
        elif merged > max(mine, new, mine + new - base):
            yield "doubled", sentence
        elif merged and base and not (mine and new) and len(sentence.split()) >= FEWEST_WORDS:
            yield "deleted, but still there", sentence


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", help="a git repository, which may be bare")
    parser.add_argument("library", help="the library's path in it today; renames are followed")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--formatter", help="a command to run on the folder of edited files: 'prettier --write'"
    )
    parser.add_argument(
        "--keep", type=Path, help="a folder for the texts of each merge with a conflict or a fault"
    )
    arguments = parser.parse_args()

    cases = list(simulated(arguments.repository, arguments.library, arguments.seed))
    if not cases:
        parser.error(f"no commit changes a role in {arguments.library}")
    if arguments.formatter:
        cases = formatted(cases, arguments.formatter)
    our_conflicts = Counter[str]()
    conflicts_of_git = Counter[str]()
    faulty = 0
    for case in cases:
        result = merge("role.md", case.base, case.mine, case.new)
        found = [] if result.conflicts else list(faults(case, result))
        our_conflicts[case.edit] += bool(result.conflicts)
        conflicts_of_git[case.edit] += git_conflicts(case)
        faulty += bool(found)
        for fault, sentence in found:
            print(f"{case.name}: {fault}:{sentence}")
        if arguments.keep and (found or result.conflicts):
            arguments.keep.mkdir(parents=True, exist_ok=True)
            write_versions(case, arguments.keep)

    print(f"{len(cases) // len(EDITS)} changes, {len(cases)} merges, {faulty} with a fault\n")
    print(f"{'Conflicts':20}{'agentteam':>10}{'git':>8}")
    for edit in our_conflicts:
        print(f"{edit:20}{our_conflicts[edit]:10}{conflicts_of_git[edit]:8}")
    our_share = our_conflicts.total() / len(cases)
    share_of_git = conflicts_of_git.total() / len(cases)
    print(f"{'all':20}{our_share:10.1%}{share_of_git:8.1%}")
    return 1 if faulty else 0


if __name__ == "__main__":
    raise SystemExit(main())
