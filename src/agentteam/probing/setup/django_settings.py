"""The settings module that the tests of a Django project must be given."""

import re

from agentteam.probing.setup.pytest_config import pytest_settings
from agentteam.probing.setup.suites import Suite
from agentteam.repo.repo import Repo, join

DJANGO_SETTINGS = "DJANGO_SETTINGS_MODULE"
_NAMED_SETTINGS = re.compile(rf"(?:--settings[ =]|{DJANGO_SETTINGS}\W{{1,4}})(\w+(?:\.\w+)*)")
_SETS_UP_DJANGO = re.compile(rf"{DJANGO_SETTINGS}|--ds\b|settings\.configure")
_SETTINGS_MODULES = ("test*.py", "dev*.py", "local.py")


def django_settings(suite: Suite) -> str:
    """The settings module for the tests, where manage.py names none or CI names another."""
    repo = suite.test.repo
    work = suite.test.work[0]
    manage = repo.text(join(work.dir, "manage.py"))
    task = suite.test.candidate.task
    if not manage or _NAMED_SETTINGS.search(task.script if task else suite.test.candidate.command):
        return ""
    modules = []
    for job in suite.jobs:
        modules += _NAMED_SETTINGS.findall(job.step.run)
    if work.tool.startswith("manage.py") and DJANGO_SETTINGS not in manage:
        for mention in suite.documented_runs:
            modules += _NAMED_SETTINGS.findall(mention.section)
        modules += _settings_by_name(repo, work.dir)
    # pytest-django does not look into manage.py for the settings.
    if work.tool == "pytest" and not _SETS_UP_DJANGO.search(pytest_settings(repo, work.dir)):
        modules += _NAMED_SETTINGS.findall(manage)
    for module in modules:
        if repo.is_file(join(work.dir, module.replace(".", "/") + ".py")):
            return str(module)
    return ""


def _settings_by_name(repo: Repo, folder: str) -> list[str]:
    """The modules of a `settings` package that are named for tests or development."""
    modules = []
    start = "" if folder == "." else f"{folder}/"
    for pattern in _SETTINGS_MODULES:
        for path in repo.find(f"/{start}*/settings/{pattern}", f"/{start}settings/{pattern}"):
            modules.append(path.removeprefix(start).removesuffix(".py").replace("/", "."))
    return modules
