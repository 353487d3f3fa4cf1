import pytest

from tests.support.guarded import make_project


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """Shared, since the guard changes nothing."""
    return make_project(tmp_path_factory.mktemp("project").resolve())
