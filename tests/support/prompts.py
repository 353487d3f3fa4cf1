"""What a role is told, given a repository or a few facts."""

from agentteam import pipeline
from agentteam.probing.engine import probe
from agentteam.probing.facts import Evidence, Fact
from agentteam.team.library import load_library
from agentteam.team.model import Config
from agentteam.team.tuning import Tuning


def fact(kind, value, **more):
    """A fact whose evidence does not matter."""
    return Fact(kind, value, (Evidence("source"),), **more)


def told(repo, role):
    """The section "For this repo" of a built-in role, whether or not the team would have it."""
    return Tuning(load_library().roles[role], probe(repo), Config()).section()


def prompt_of(repo, role):
    """The whole prompt of a member of the repository's team."""
    members = pipeline.team_for(pipeline.inspect(str(repo.root))).members
    return next(member.prompt for member in members if member.role.name == role)
