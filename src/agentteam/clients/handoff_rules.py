"""The rules that the lead follows in every workflow."""

from agentteam import layout
from agentteam.runtime.runs.plan import APPROVAL_HEADER
from agentteam.team.model import Team
from agentteam.text import code, listed

_RULES = """\
- **Delegate.** The lead never edits during a run, nor does any agent that has no step. Between \
delegations it may use the project's slash commands. A small change may skip the team: make it \
without starting a workflow.
- **Hand over everything.** Each task gets a fresh role that has not seen the conversation. Its \
prompt carries the goal, the paths to read, earlier reports and, on a retry, the exact error.
- **Wait.** Start a step only when the one before it has reported. Do not poll.
- **Gates.** A gate's verdict is its report's last line: `APPROVE`, `REQUEST-CHANGES` or \
`REJECT`. An approval with a condition is none. Where several agents share a gate, the worst \
verdict wins. A check that cannot start goes to the user. Otherwise anything but approval sends \
the work back to its author, and the gates start over. Do not show a gate its earlier findings: \
let it judge afresh, then compare.
- **Approvals expire.** An approval belongs to the tree it saw. A later change voids it, \
release's own edits aside. A report without a verdict, or one cut off by its turn cap, is no \
approval; ask the user before you resume that role.
- **User gates.** Show what there is to decide and what agreeing allows, such as a push by the \
next role. Then ask, and wait. If you cannot ask, stop there. Do the same for a correction round \
past the cap.
- **Consent.** Start and replace roles without asking. Ask before a push, tag, merge, message to \
the outside, new scope, or edit to a role file or the role library; once the user agrees, the \
lead may do it.
"""
_CLAUDE_RULES = f"""\
- **In Claude Code.** The hook saves each report under `{layout.RUNS}/`: pass it on by path. A \
role in the background reports by itself, so end your turn. At a user gate use AskUserQuestion: \
one question with the header `{APPROVAL_HEADER}`, where the label of each option that agrees \
starts with `Approve`. The user may instead type the workflow's command followed by `approve`, by \
`approve anyway` to overrule a gate, or by `abandon` to end the run.
- **Teammates.** With agent teams switched on, a role may run as a teammate, named after its role \
(`reviewer`, then `reviewer-2`). A gate may start early to read in, but only a verdict given in \
its turn counts: message it when that comes. Idle is normal. Before shutting one down, check that \
it is at a clean stop, and ask it if not. Replace one between tasks, through a checkpoint report: \
always above 85% of its context, rarely below 60%, never mid-task. A new scope gets a new team. A \
broken role file gets the smallest fix, with consent, and then a new teammate.
"""
_OTHER_CLIENT_RULES = """\
- **Outside Claude Code.** Where hooks are live, they save each report, give each gate its diff \
and say how the user opens a gate. Otherwise put reports in the next role's prompt, give a role \
that has no shell the diff, the names of new files and the results of the checks, and compare \
`git status` before and after a gate. Start each role without your history (in Codex, \
`fork_turns` is `none`). In Codex a workflow starts with `$` in place of `/`.
"""


def handoff_rules(team: Team) -> str:
    """The rules as a Markdown list."""
    config = team.config
    rules = _RULES
    if "claude" in config.clients:
        rules += _CLAUDE_RULES
    if any(client != "claude" for client in config.clients):
        rules += _OTHER_CLIENT_RULES
    if config.related_repos:
        related = listed([code(path) for path in config.related_repos])
        rules += (
            f"- **Other repositories.** A task may also change {related}. Their rules files are "
            "not loaded: tell each role to read the one where it works. If one has none, ask the "
            "user to draft it with `agentteam context`.\n"
        )
    if config.out_of_scope_repos:
        excluded = listed([code(path) for path in config.out_of_scope_repos], "or")
        rules += f"- **Out of scope.** Nobody changes {excluded}.\n"
    return rules
