import pytest

from tests.support.libraries import AGENTS, PACKAGE


@pytest.fixture
def project(make_git):
    """A repository without a team."""
    return make_git(PACKAGE)


@pytest.fixture
def company(make_git):
    """A git repository of Markdown agents, with a rule for every role."""
    return make_git(AGENTS)
