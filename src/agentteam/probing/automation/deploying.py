"""The settings by which a project deploys itself. Many only ship a sample for self-hosters."""

from collections.abc import Iterator
from typing import NamedTuple

from agentteam.probing.automation.uses import automation
from agentteam.probing.facts import Evidence, Fact
from agentteam.probing.guides.contributing import guide_texts
from agentteam.repo.repo import Repo


class _Deployer(NamedTuple):
    config: str
    commands: tuple[str, ...]


_DEPLOYERS = (
    _Deployer("config/deploy.yml", ("kamal deploy",)),
    _Deployer("config/deploy.rb", ("cap production deploy",)),
    _Deployer("fly.toml", ("fly deploy", "flyctl deploy")),
    _Deployer("serverless.yml", ("serverless deploy", "sls deploy")),
)


def find_deploy_configs(repo: Repo) -> Iterator[Fact]:
    """Yield each config whose tool CI or a task runs, or that a guide for contributors names."""
    for config, commands in _DEPLOYERS:
        if not repo.is_file(config):
            continue
        guides = "\n".join(guide_texts(repo).values())
        if automation(repo).running(commands) or any(
            each in guides for each in (config, *commands)
        ):
            yield Fact("deploy_config", config, (Evidence(config),))
