import shutil

import pytest

from tests.support.claude.events import Lead
from tests.support.claude.project import CHECKED, make_project


@pytest.fixture(scope="session")
def _project(tmp_path_factory):
    return make_project(tmp_path_factory.mktemp("template") / "shop")


@pytest.fixture
def shop(_project, tmp_path):
    """A repository with every workflow enabled."""
    return shutil.copytree(_project, tmp_path.resolve() / "shop")


@pytest.fixture(scope="session")
def checked_template(tmp_path_factory):
    return make_project(tmp_path_factory.mktemp("template") / "shop", files=CHECKED)


@pytest.fixture
def checked(checked_template, tmp_path):
    """The lead in a repository that has a check, and so a verify step in every workflow."""
    return Lead(shutil.copytree(checked_template, tmp_path.resolve() / "shop"))


@pytest.fixture
def lead(shop):
    return Lead(shop)
