"""Why a task that is named for releasing may not be how the project releases."""

from agentteam.commands.effects import BUILD, PUBLISH
from agentteam.probing.automation.releasing import find_release_workflows
from agentteam.probing.commands.ranking.contender import Contender, task_name, tools_of
from agentteam.probing.commands.tracing.trace import GUESSED, all_are
from agentteam.probing.guides.landmarks import release_guides
from agentteam.probing.projects.components import parts, product_components

# Such as `twine upload`, which unlike a release tool sets no version and makes no tag.
_UPLOADING = (" upload", " push", " publish", "goreleaser")


def doubt_about_release(contender: Contender) -> str | None:
    """Return the objection to a release task that no guide vouches for, if there is one."""
    repo = contender.repo
    if contender.job != PUBLISH or contender.candidate.mentions:
        return None
    if release_guides(repo):
        return None  # Another objection asks whether the guide names it.
    largest = [project.folder for project in product_components(repo)[:1]]
    if parts(repo) and contender.dir not in (".", *largest):
        return "releases only a lesser part"
    tools = tools_of(contender.work)
    if all_are(GUESSED, contender.work) and tools == {task_name(contender.candidate)}:
        return "shows only by its name that it releases"
    if all_are(GUESSED, contender.work) and contender.trace.doing(BUILD) and len(tools) > 1:
        return "only builds what is released"
    if all(tool.endswith(_UPLOADING) for tool in tools) and any(find_release_workflows(repo)):
        return "only uploads, and CI publishes"
    return None
