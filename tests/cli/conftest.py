import pytest

from tests.support.teams import PROJECT


@pytest.fixture
def team(make_git, cli):
    """A repository for which `init` has written a team."""
    root = make_git(PROJECT)
    assert cli("init", root, "--yes").code == 0
    return root
