import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
README = ROOT / "README.md"
DOCS = sorted((ROOT / "docs").glob("*.md"))
# A Markdown link that is not to the web: its path and its anchor, of which either may be empty.
LOCAL_LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


def text_of(page):
    return page.read_text(encoding="utf-8")


def anchors_of(page):
    """The anchors that GitHub makes of the page's headings."""
    anchors = []
    for heading in re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE):
        anchors.append(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-"))
    return anchors


def test_the_command_reference_is_current():
    reference = runpy.run_path(str(ROOT / "scripts/cli_reference.py"))["reference"]()
    assert text_of(ROOT / "docs/cli.md") == reference + "\n", (
        "Run: python scripts/cli_reference.py > docs/cli.md"
    )


@pytest.mark.parametrize("page", [README, *DOCS], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in LOCAL_LINK.findall(text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            assert anchor in anchors_of(target)


def test_the_readme_lists_every_page():
    readme = text_of(README)
    assert [page.name for page in DOCS if f"(docs/{page.name})" not in readme] == []
