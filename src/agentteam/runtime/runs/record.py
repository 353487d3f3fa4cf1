"""A run as run.json holds it. A record that is not what we write must never read as approved."""

from types import UnionType
from typing import Any, get_args, get_origin

from agentteam.runtime.runs import run as names
from agentteam.runtime.runs.run import Attempt, Run

FORMAT = 1

# What release 0.1.0 wrote. A record needs these keys, and any other has a default.
_RUN_KEYS_OF_0_1 = (
    *("command", "task", "started", "state", "results", "rounds", "granted", "all_rounds"),
    *("current_pass", "passes", "watched_from", "tree", "claims", "notices", "reminded_at"),
)
_ATTEMPT_KEYS_OF_0_1 = ("outcome", "teammate", "report", "reminders", "saw_change")
# The keys of a step that release 0.1.0 stores in a run, but does not act on.
_NEWER_STEP_KEYS = ("checks", "finds_checks", "when")

_STATES = (names.OPEN, names.FINISHED, names.ABANDONED)
_ROLE_RESULTS = (names.APPROVE, *names.OBJECTIONS, names.DONE, names.OVERRULED)
_VERIFY_RESULTS = (names.PASSED, names.FAILED, names.COULD_NOT_START, names.OVERRULED)
_CHECK_KEYS = ("command", "dir", "outcome", "log", "detail", "result")
# In seconds since 1970. `status` shows the start as a date, and could not for a much later one.
_LATEST_TIME = 1e11


def to_json(run: Run) -> dict[str, Any]:
    data = {"format": FORMAT, **_fields(run)}
    data["attempts"] = [_fields(attempt) for attempt in run.attempts]
    return data


def from_json(data: dict[str, Any]) -> Run:
    """The stored run. Raises KeyError, TypeError, ValueError or AttributeError for other data."""
    if data["format"] != FORMAT:
        raise ValueError(f"format {data['format']}")
    is_from_0_1 = "base" not in data
    if is_from_0_1:
        for step in data["definition"]["steps"]:
            for key in _NEWER_STEP_KEYS:
                step.pop(key, None)

    run = Run(data["id"], data["session"], data["workflow"], data["definition"])
    _fill(run, data, required=_RUN_KEYS_OF_0_1 if is_from_0_1 else tuple(Run.__annotations__))
    require_type(data["attempts"], list[dict[str, Any]])
    for stored in data["attempts"]:
        attempt = Attempt(stored["agent"], stored["role"], stored["step"])
        _fill(attempt, stored, required=_ATTEMPT_KEYS_OF_0_1)
        run.attempts.append(attempt)

    for part in (run, run.plan, *run.plan.steps, *run.attempts):
        for key, expected in type(part).__annotations__.items():
            require_type(getattr(part, key), expected)
    if not _is_consistent(run):
        raise ValueError("its parts do not fit together")
    return run


def has_type(value: object, expected: Any) -> bool:
    """Whether a value from JSON has the type of an annotation, such as `list[str] | None`."""
    if expected is Any:
        return True
    origin = get_origin(expected)
    arguments = get_args(expected)
    if origin is UnionType:
        return any(has_type(value, choice) for choice in arguments)
    if origin is list:
        return isinstance(value, list) and all(has_type(item, arguments[0]) for item in value)
    if origin is dict:
        return isinstance(value, dict) and all(has_type(v, arguments[1]) for v in value.values())
    if expected is float:
        return type(value) in (int, float)
    return type(value) is expected


def require_type(value: Any, expected: Any) -> Any:
    """The value, if it has that type. If not, this raises TypeError."""
    if not has_type(value, expected):
        raise TypeError(f"expected {expected}")
    return value


def _fields(part: Run | Attempt) -> dict[str, Any]:
    return {key: getattr(part, key) for key in type(part).__annotations__}


def _fill(part: Run | Attempt, data: dict[str, Any], required: tuple[str, ...]) -> None:
    for key in type(part).__annotations__:
        if key in data or key in required:
            setattr(part, key, data[key])


def _is_consistent(run: Run) -> bool:
    """Whether each value is one that we write, and each index is that of a step."""
    steps = run.plan.steps
    if not steps or run.state not in _STATES or not 0 <= run.watched_from <= len(steps):
        return False
    if not 0 <= run.started < _LATEST_TIME:
        return False
    if not len(steps) == len(run.results) == len(run.skipped) == len(run.owed):
        return False
    for step, results, skipped in zip(steps, run.results, run.skipped, strict=True):
        known_results = _VERIFY_RESULTS if step.is_verify else _ROLE_RESULTS
        if not set(results.values()) <= set(known_results) or not set(skipped) <= step.when.keys():
            return False
        if any(check.keys() != {"command", "dir"} for check in step.checks):
            return False
    for check in run.checks:
        if not all(isinstance(check.get(key), str) for key in _CHECK_KEYS):
            return False
        if not isinstance(check.get("already_failed"), bool):
            return False
    # These become arguments of git, and the names of files.
    snapshots = (run.start_tree, run.start_head, run.base, run.pass_base, run.tree, run.judged_tree)
    if not all(name.isalnum() for name in (*snapshots, run.start_commit) if name):
        return False
    return all(0 <= attempt.step < len(steps) for attempt in run.attempts)
