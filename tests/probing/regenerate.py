"""Rewrite docs/detected.md and the facts of each sample. Read the diff afterwards.

    python -m tests.probing.regenerate

A sample is one file. `-- path --` starts each file of a small repository, and `== facts ==` starts
what is found in it.
"""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from agentteam.commands.catalogue import built_in
from agentteam.probing.engine import probe
from agentteam.repo.repo import Repo
from tests.probing.detected import PAGE, page
from tests.probing.kind_lists import current_texts
from tests.support.repos import write_files

SAMPLES = sorted((Path(__file__).parent / "samples").glob("*.txt"))
DIVIDER = "== facts ==\n"


def with_current_facts(sample):
    source = sample.read_text(encoding="utf-8").partition(DIVIDER)[0]
    _, *pieces = re.split(r"(?m)^-- (.+) --\n", source)
    with TemporaryDirectory() as folder:
        write_files(
            Path(folder),
            {name: text.encode() for name, text in zip(pieces[::2], pieces[1::2], strict=True)},
        )
        repo = Repo(Path(folder))
        lines = [*map(describe, probe(repo)), *(f"warning: {warning}" for warning in repo.warnings)]
    return source + DIVIDER + "".join(f"{line}\n" for line in lines)


def describe(fact):
    place = "" if fact.dir == "." else f" in {fact.dir}"
    remark = " (rewrites)" if fact.rewrites else ""
    return f"{fact.kind}{place}{remark}: {fact.value}"


if __name__ == "__main__":
    PAGE.write_text(page(built_in()), encoding="utf-8", newline="\n")
    for file, text in current_texts().items():
        file.write_text(text, encoding="utf-8", newline="\n")
    for sample in SAMPLES:
        sample.write_text(with_current_facts(sample), encoding="utf-8", newline="\n")
