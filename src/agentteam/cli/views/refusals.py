"""What the guard has refused, and what the config would have to say to allow it."""

from collections.abc import Iterator, Sequence

from agentteam import layout
from agentteam.runtime.guard.access.remedies import Remedy
from agentteam.runtime.refusal_log import RefusalCount
from agentteam.text import counted, one_line


def remedy_lines(role: str, remedy: Remedy) -> Iterator[str]:
    """Yield how to lift one refusal, if the config can."""
    if lines := remedy.config_lines(role):
        yield f"To allow it, put this in {layout.CONFIG} and run `agentteam update`:"
        yield from _indented(lines)


def refusal_lines(counts: Sequence[RefusalCount]) -> Iterator[str]:
    """Yield the commonest refusals, after an empty line. There is nothing if there are none."""
    if not counts:
        return
    yield ""
    yield "The guard's commonest refusals on this machine:"
    for role, remedy, times in counts:
        line = one_line(f"{role}, {counted(times, 'time')}: {remedy.what}")
        if remedy.key == "deny":
            line += f" (by [deny.{role}])"
        elif not remedy.key:
            line += " (no setting allows it)"
        yield f"  {line}"
        yield from _indented(remedy.config_lines(role))
    if any(remedy.config_lines(role) for role, remedy, _ in counts):
        yield f"To allow one, put its lines in {layout.CONFIG} and run `agentteam update`."


def refusal_json(count: RefusalCount) -> dict[str, object]:
    role, remedy, times = count
    return {"role": role, "what": remedy.what, "times": times, "config": remedy.config_lines(role)}


def _indented(lines: Sequence[str]) -> list[str]:
    return [f"    {one_line(line)}" for line in lines]
