"""The kinds of fact about what a command needs beyond the set-up."""

from agentteam.probing.kinds.model import Advice, Cost, FactKind, Holds

_TESTS = ("test_command", "single_test_command", "package_test_command")
_CHECKS = (*_TESTS, "lint_command", "typecheck_command", "format_check_command")
_RUN_TESTS = (
    *("coder", "debugger", "tester", "release", "reviewer", "auditor", "spec-reviewer"),
    "test-runner",
)
# Without the workflow's path, since renaming that file would fail `check`.
_SEE_THE_JOB = "for lack of set-up, see what CI's job {value} does first."


def _for_who_runs_tests(*wordings: str, at_most: int = 6) -> list[Advice]:
    return [Advice(_RUN_TESTS, Cost.STUCK, wordings, at_most=at_most)]


KINDS = (
    FactKind(
        "separate_tool",
        "installed separately",
        Holds.CODE,
        "A program that a command starts, and that neither the set-up nor the language's tools "
        "bring. Its `detail` lists the kinds of those commands",
        advice=[
            Advice(
                [*_RUN_TESTS, "documenter"],
                Cost.STUCK,
                ["{value} must be installed separately: report a command that cannot start."],
                at_most=12,
            )
        ],
        needed_by=_CHECKS,
    ),
    FactKind(
        "test_prerequisite",
        "needed by the tests",
        Holds.CODE,
        "What must be running before the tests",
        advice=_for_who_runs_tests("The tests need {value} running."),
        per_folder=True,
        needed_by=_TESTS,
        for_lead=True,
    ),
    FactKind(
        "test_service",
        "service for some tests",
        Holds.CODE,
        "One of several servers that CI runs the tests against, together or in turn",
        advice=_for_who_runs_tests("CI tests against {value}: you may need one or all running."),
        needed_by=_TESTS,
    ),
    FactKind(
        "likely_service",
        "service that tests may need",
        Holds.CODE,
        "A server of CI's other tests or of a compose file, where no job is known to run the tests",
        advice=_for_who_runs_tests(
            "The tests may need {value} running: see {file}.",
            "The tests may need {value} running.",
            at_most=4,
        ),
        needed_by=_TESTS,
    ),
    FactKind(
        "test_equipment",
        "needed by some tests",
        Holds.NAME,
        "Docker, browsers or a display, where the tests start them",
        advice=_for_who_runs_tests(
            "Some tests in {folder} need {value}.", "Some tests need {value}."
        ),
        needed_by=_TESTS,
    ),
    FactKind(
        "test_variable",
        "variable that CI sets",
        Holds.CODE,
        "A server or account that CI gives the tests in a variable, whose value suits only CI",
        advice=_for_who_runs_tests(
            "The tests may need your own {value}: see what CI sets in {file}.",
            "The tests may need your own {value}: see what CI sets.",
        ),
        needed_by=_TESTS,
    ),
    FactKind(
        "system_package",
        "system package",
        Holds.CODE,
        "A package of the system that CI installs before the tests",
        advice=_for_who_runs_tests("The tests may need {value}, which CI installs."),
        needed_by=_TESTS,
    ),
    FactKind(
        "preparing_job",
        "CI job that prepares more",
        Holds.CODE,
        "A CI job that prepares something for the tests which neither the set-up nor another "
        "fact covers",
        advice=_for_who_runs_tests(
            f"If tests in {{folder}} fail {_SEE_THE_JOB}",
            f"If tests fail {_SEE_THE_JOB}",
            at_most=2,
        ),
        per_folder=True,
        needed_by=_TESTS,
    ),
    FactKind(
        "check_preparing_job",
        "CI job that prepares a check",
        Holds.CODE,
        "The same for the linter, the type checker or the docs. Its `detail` is the command's kind",
        advice=[
            Advice([*_RUN_TESTS, "documenter"], Cost.STUCK, [f"If a check fails {_SEE_THE_JOB}"], 2)
        ],
        per_folder=True,
        needed_by=_CHECKS,
    ),
)
