"""These tests run the real Claude Code with a scripted model, to show what the hooks do there."""

import pytest

from tests.support.claude.client import claude_in
from tests.support.claude.project import make_project


@pytest.fixture
def claude(tmp_path):
    with claude_in(tmp_path / "client") as client:
        yield client


@pytest.fixture
def root(tmp_path):
    return make_project(tmp_path / "shop")
