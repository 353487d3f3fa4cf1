"""The kinds of fact about what a command needs beyond the set-up."""

from agentteam.probing.kinds.model import Advice, Cost, FactKind, Holds

_TESTS = ("test_command", "single_test_command", "package_test_command")
_CHECKS = (*_TESTS, "lint_command", "typecheck_command", "format_check_command")
_RUN_TESTS = (
    *("coder", "debugger", "tester", "release", "reviewer", "auditor", "spec-reviewer"),
    "test-runner",
)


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
        "test_equipment",
        "needed by some tests",
        Holds.NAME,
        "Docker or browsers, where the tests start them",
        advice=_for_who_runs_tests(
            "Some tests in {folder} need {value} installed.", "Some tests need {value} installed."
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
            "If tests fail for lack of set-up, see what CI's job {value} does first.",
            at_most=2,
        ),
        per_folder=True,
        needed_by=_TESTS,
    ),
)
