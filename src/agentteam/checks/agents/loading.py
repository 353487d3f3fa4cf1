"""Why Claude Code would silently skip an agent file, or read only part of its frontmatter."""

import re
from collections.abc import Iterator

from agentteam.checks.finding import Finding
from agentteam.claude_code import frontmatter
from agentteam.claude_code.frontmatter import MAX_AGENT_BYTES, MAX_NAME_LENGTH, Frontmatter
from agentteam.claude_code.hook_shape import SHAPE, fatal_hook_fault
from agentteam.text import listed

_SKIPPED = "so Claude Code skips this agent"
# A line of `---` anywhere, with `name` or `description` among the next lines.
_LATE_FRONTMATTER = re.compile(
    r"^[ \t]*---[ \t]*\n(?:[\w#-].*\n){0,20}?(?:name|description):", re.MULTILINE
)
# A value with no quotes, and the comment that ` #` starts in it.
_COMMENT_IN_VALUE = re.compile(r"""[^:]+:\s+[^\s"'|>].*?\s(?P<comment>#.*)""")
_DASHES_FIX = r"Reword it, or write the dashes as \u002d\u002d\u002d inside double quotes."


def why_skipped(path: str, text: str) -> list[Finding]:
    """Each reason why the client skips the file. There is none for a file that loads."""
    if len(text.encode()) > MAX_AGENT_BYTES:
        message = f"the file is over 1 MiB, {_SKIPPED}"
        return [Finding("unreadable-agent", path, 1, message, "Shorten it.")]
    header = frontmatter.as_loaded(text)
    if header is None:
        return [_without_header(path, text)]
    faults = _header_faults(path, header)
    if faults and _ends_mid_line(header):
        written = frontmatter.as_written(text)
        # If the header is sound as its author meant it, then the stray dashes are the cause.
        if written and not _header_faults(path, written):
            message = f"`---` ends the frontmatter here, {_SKIPPED}"
            return [Finding("frontmatter-cut", path, _closing_line(header), message, _DASHES_FIX)]
    return faults


def what_is_cut(path: str, text: str, header: Frontmatter) -> Iterator[Finding]:
    """What the client does not see of the header of a file that loads."""
    if _ends_mid_line(header) and (written := frontmatter.as_written(text)):
        yield from _cut_by_dashes(path, header, written)
    yield from _cut_by_comment(path, header)


def _cut_by_dashes(path: str, loaded: Frontmatter, written: Frontmatter) -> Iterator[Finding]:
    line = _closing_line(loaded)
    lost = [f"`{field.key}`" for field in written.fields if not loaded.field(field.key)]
    if lost:
        message = f"`---` ends the frontmatter here, so Claude Code never sees {listed(lost)}"
        if "`tools`" in lost:
            message += ", and the agent gets every tool"
        yield Finding("frontmatter-cut", path, line, message, _DASHES_FIX)
        return
    for field in loaded.fields:
        if field.value != written.get(field.key):
            code = "description-cut" if field.key == "description" else "frontmatter-cut"
            message = f"`---` ends the frontmatter here, and cuts `{field.key}` short"
            yield Finding(code, path, line, message, _DASHES_FIX)
            return


def _cut_by_comment(path: str, header: Frontmatter) -> Iterator[Finding]:
    description = header.field("description")
    if description and (found := _COMMENT_IN_VALUE.match(description.raw)):
        comment = found["comment"].strip()
        if comment not in description.value:
            message = f"` #` starts a comment, so the description ends before '{comment[:40]}'"
            fix = "Put the description in quotes."
            yield Finding("description-cut", path, description.line, message, fix)


def _without_header(path: str, text: str) -> Finding:
    if re.match(r"---[ \t]*\n", text):
        message = f"the frontmatter is never closed, {_SKIPPED}"
        return Finding("broken-frontmatter", path, 1, message, "End it with a line of `---`.")
    if _LATE_FRONTMATTER.search(text):
        message = f"something comes before the frontmatter, {_SKIPPED}"
        fix = "Make `---` the very first line."
        return Finding("text-before-frontmatter", path, 1, message, fix)
    fix = (
        "Start it with `name` and `description` between two lines of `---`, "
        "or move it out of this folder."
    )
    return Finding("no-frontmatter", path, 1, f"the file has no frontmatter, {_SKIPPED}", fix)


def _header_faults(path: str, header: Frontmatter) -> list[Finding]:
    if error := header.error:
        if error.hint:  # A limit of ours, which the client may not share.
            return [Finding("broken-frontmatter", path, error.line, error.cause, error.hint)]
        fix = "Put a value that spans lines below `key: |`, indented; put any other in quotes."
        return [Finding("broken-frontmatter", path, error.line, f"{error.cause}, {_SKIPPED}", fix)]

    def bad(key: str, fault: str, fix: str) -> Finding:
        return Finding(f"bad-{key}", path, header.line_of(key), f"{fault}, {_SKIPPED}", fix)

    faults = []
    if fault := _name_fault(header):
        fix = "Give it a `name` of letters, digits and hyphens, such as `code-reviewer`."
        faults.append(bad("name", fault, fix))
    if fault := _text_fault(header, "description"):
        fix = "Say in `description`, in quotes, when to use the agent."
        faults.append(bad("description", fault, fix))
    if fault := fatal_hook_fault(header.get("hooks")):
        faults.append(bad("hooks", fault, SHAPE))
    return faults


def _name_fault(header: Frontmatter) -> str:
    if fault := _text_fault(header, "name"):
        return fault
    name = header.get("name")
    if ":" in name:
        return "`name` holds a colon"
    if name.startswith("-"):
        return "`name` starts with a hyphen"
    if len(name) > MAX_NAME_LENGTH:
        return f"`name` is longer than {MAX_NAME_LENGTH} characters"
    return ""


def _text_fault(header: Frontmatter, key: str) -> str:
    value = header.get(key)
    if value is None or value == "":
        return f"there is no `{key}`"
    if header.is_number(key):
        return f"`{key}` is a number"
    if not isinstance(value, str):
        return f"`{key}` is not text"
    return ""


def _ends_mid_line(header: Frontmatter) -> bool:
    """Whether the closing dashes stand inside a line, where the author did not mean an end."""
    return not header.head.removesuffix(header.closing).endswith("\n")


def _closing_line(header: Frontmatter) -> int:
    return header.head.removesuffix(header.closing).count("\n") + 1
