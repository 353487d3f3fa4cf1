"""A small repository to write a team for, and the things that happen to it afterwards."""

from tests.support.repos import write_files

CODER = ".claude/agents/coder.md"
REVIEWER = ".claude/agents/reviewer.md"
AUDITOR = ".claude/agents/auditor.md"
SCRIBE = ".claude/agents/scribe.md"
MANIFEST = ".claude/agent-team.md"
MY_RULE = "Never touch the billing folder."


def library(sentence="Keep the diary short."):
    """A role of the repository's own, so that a test can change the library's text."""
    return {
        ".agentteam/roles.yaml": f"""
            roles:
              - name: scribe
                description: Keeps the diary.
                include: auto
                triggers_on: [DIARY.md]
                tools: [Read, Write]
                prompt_body: |
                  Write down what happened.

                  {sentence}
            """
    }


PROJECT = {
    "package.json": '{"scripts": {"test": "jest"}}',
    "package-lock.json": "{}",
    "tests/a.test.js": 'test("a", () => {});\n',
    "DIARY.md": "",
    **library(),
}


def switch_to_pnpm(root):
    (root / "package-lock.json").unlink()
    write_files(root, {"pnpm-lock.yaml": "lockfileVersion: '9.0'\n"})


def append(file, text=MY_RULE):
    file.write_text(f"{file.read_text()}\n{text}\n")


def substitute(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def start_a_conflict(root):
    substitute(root / SCRIBE, "Keep the diary short.", "Keep the diary funny.")
    write_files(root, library("Keep the diary exact."))


def saved_texts(root):
    """The text of each saved copy, by the word that its name adds after `.md`."""
    texts = {}
    for path in root.glob(".agentteam/saved/**/*.md.*"):
        label, _, _ = path.suffix.removeprefix(".").partition("-")
        texts[label] = path.read_text()
    return texts


def hand_written(name, prompt="Look closely.", tools=None):
    """An agent of the user's own, by its path."""
    tools_line = f"tools: {tools}\n" if tools else ""
    text = f"---\nname: {name}\ndescription: Ours.\n{tools_line}---\n\n{prompt}\n"
    return {f".claude/agents/{name}.md": text.encode()}
