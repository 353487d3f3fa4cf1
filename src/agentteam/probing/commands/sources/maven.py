"""How far Maven has to go to run all of a project's tests."""

from agentteam.commands import effects
from agentteam.probing.commands.sources.mentions import mentions
from agentteam.repo.repo import Repo, join


def phase_with_all_tests(repo: Repo, folder: str) -> str:
    """Return `verify` where CI goes that far and `test` may fall short, or else `test`.

    Failsafe's tests run after packaging, and a module may need the jar of another.
    """
    pom = repo.text(join(folder, "pom.xml"))
    if "maven-failsafe-plugin" not in pom and "<module>" not in pom:
        return "test"
    for mention in mentions(repo):
        call = mention.trace.identity
        goes_on = call.program == "mvn" and ("verify" in call.names or "install" in call.names)
        if mention.step and call.dir == folder and goes_on and mention.trace.doing(effects.TEST):
            return "verify"
    return "test"
