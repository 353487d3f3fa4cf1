"""An update while it is being decided: which roles stay, and how each conflict ends."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from agentteam import layout
from agentteam.configure import with_roles
from agentteam.pipeline import Inspection, propose
from agentteam.sync import outcome, sharing
from agentteam.sync.disk import plain
from agentteam.sync.item import Action, Conflict, Item
from agentteam.sync.records import RECORDS
from agentteam.team.own_agents import read_own_agent


def has_something_to_update(inspection: Inspection, *, adopt: bool) -> bool:
    """Return whether there is a team of ours, or there are agents that we are to take over."""
    if inspection.survey.has_team:
        return True
    return adopt and bool(inspection.survey.own_agents)


class PendingUpdate:
    """The proposal, and the decisions about it so far. Nothing here writes.

    A decision about a role renders the team again, so that all files agree.
    """

    def __init__(self, inspection: Inspection, *, adopt: bool) -> None:
        self.adopt = adopt
        # What was kept against the user's likely expectation, and why.
        self.remarks: list[str] = []
        # What each agent that is adopted may do from now on.
        self.grants: list[str] = []
        # The paths that stay as they are, so that the next update asks again.
        self.skipped: set[str] = set()
        # By path, what is done in place of the proposed item.
        self._decisions: dict[str, Item] = {}

        if adopt or inspection.taken_over:
            inspection = self._adopting(inspection)
        for name, agent in inspection.survey.own_agents.items():
            if name in inspection.restored and name not in inspection.taken_over:
                self.remarks.append(
                    f"Kept: {agent.path} is your own {name}. To take it over, pass --adopt."
                )
        self._render(inspection)

    def _adopting(self, inspection: Inspection) -> Inspection:
        """Return the inspection with the agents taken over, and note what the user is to read."""
        # This imports the guard, which other updates need not wait for.
        from agentteam.adopt import with_agents_to_adopt, with_derived_access

        if self.adopt:
            inspection, self.remarks = with_agents_to_adopt(inspection)
        # `add` has settled the access level already.
        inspection, self.grants = with_derived_access(inspection, may_widen=self.adopt)
        return inspection

    def _render(self, inspection: Inspection) -> None:
        # Propose first: if that raises, the update stays as it was.
        self.proposal = propose(inspection, adopt=self.adopt)
        self.inspection = inspection
        self._offers = sharing.offers(inspection.repo.root, self.proposal.plan.items)

    @property
    def items(self) -> list[Item]:
        """The proposed items, with the decisions so far in their place."""
        items = []
        for item in self.proposal.plan.items:
            if item.path not in self.skipped:
                item = self._offers.get(item.path, item)
                items.append(self._decisions.get(item.path, item))
        return items

    def is_decided(self, item: Item) -> bool:
        return item.path in self._decisions or item.path in self.skipped

    def adds_new_role(self, item: Item) -> bool:
        """Return whether the item adds a role, and not just a file of a role that the team has."""
        if item.action != Action.ADD or not item.role:
            return False
        return item.role not in self.inspection.survey.written_roles

    def drops_untriggered_role(self, item: Item) -> bool:
        """Return whether the item's role only lost its trigger, so that it could stay."""
        if item.action not in (Action.REMOVE, Action.RELEASE):
            return False
        left_out = item.role in self.inspection.config.without_roles
        deleted = item.role in self.inspection.survey.deleted_roles
        if left_out or deleted:
            return False
        return item.role in self.inspection.unselected_roles

    def keep_roles(self, roles: Sequence[str]) -> None:
        config = with_roles(self.inspection.config, added=roles)
        self._render(replace(self.inspection, config=config))

    def decline_role(self, role: str) -> None:
        """Leave the role out for good. Raise if a workflow cannot run without it."""
        config = with_roles(self.inspection.config, dropped=[role])
        self._render(replace(self.inspection, config=config))

    def shares_an_edit(self, item: Item) -> bool:
        """Return whether the item brings an edit from another client's copy of its role."""
        return item.path in self._offers

    def decline_shared_edit(self, item: Item) -> None:
        """Keep the other copy's edit out of this file for good."""
        del self._offers[item.path]

    def skip(self, item: Item) -> None:
        self.skipped.add(item.path)

    def remove(self, item: Item) -> None:
        """Remove the file even if it was edited, in which case its text is saved."""
        self._decisions[item.path] = as_removal(item)

    def release(self, item: Item) -> None:
        """Leave the file as it is, as the user's own from now on."""
        if item.action == Action.REMOVE:
            item = replace(item, action=Action.RELEASE, after=item.before)
        self._decisions[item.path] = item

    def resolve(self, item: Item, answers: Mapping[Conflict, str]) -> None:
        """End the item's conflicts with these texts. Raise if they make a broken file."""
        self._decisions[item.path] = outcome.settled(item, answers)

    def resolve_all(self, side: str) -> None:
        """End every conflict for one side, which is `mine` or `new`."""
        for item in self.items:
            answers = {}
            for conflict in item.conflicts:
                answers[conflict] = conflict.mine if side == "mine" else conflict.new
            if answers:
                self.resolve(item, answers)

    def accept_all(self, side: str | None) -> None:
        """Decide as `--yes` does. Without a side to take, conflicts stay open."""
        self.keep_edited_roles()
        self.hand_over_released_roles()
        if side:
            self.resolve_all(side)

    def keep_edited_roles(self) -> None:
        """Keep each role that lost its trigger, but that someone cared enough to edit."""
        reasons = {}
        for item in self.items:
            if item.action == Action.RELEASE and self.drops_untriggered_role(item):
                reasons[item.role] = item.reason

        for role, reason in reasons.items():
            self.remarks.append(
                f"Kept: {role} is no longer triggered ({reason}), but you edited it. "
                f"It stays on the team until you pass --without {role}."
            )
        if reasons:
            self.keep_roles(list(reasons))

    def hand_over_released_roles(self) -> None:
        """Put each edited role that leaves the team on the roster as the user's own agent."""
        released = {}
        for item in self.items:
            if item.action != Action.RELEASE or not item.home.startswith(f"{layout.AGENTS}/"):
                continue
            if agent := read_own_agent(item.path, plain(item.after or "")):
                released[agent.name] = agent

        if released:
            own_agents = {**self.inspection.survey.own_agents, **released}
            survey = replace(self.inspection.survey, own_agents=own_agents)
            self._render(replace(self.inspection, survey=survey))

    def final_items(self) -> list[Item]:
        """Return what is to be written, once everything has been decided."""
        items = self._with_current_text_of_deleted_roles(self.items)
        # Nothing is offered while a copy has a conflict, so the next update must still do that.
        undecided_roles = set()
        for item in self.proposal.plan.items:
            if item.role and (item.conflicts or item.path in self.skipped):
                undecided_roles.add(item.role)
        items += sharing.record_items(self.inspection.repo.root, items, undecided_roles)
        leaves_work = bool(self.skipped) or any(item.conflicts for item in items)
        if not leaves_work:
            return items
        # Keep the stored facts and version, since they still explain what stays pending.
        return [item for item in items if item.path not in RECORDS or item.before is None]

    def _with_current_text_of_deleted_roles(self, items: list[Item]) -> list[Item]:
        """Return the items, with each deleted role's saying whether our text for it has changed."""
        deleted = self.inspection.survey.deleted_roles
        if deleted <= self.inspection.restored:
            return items

        # A deleted role is not rendered with the team, so render a team that has it.
        files = propose(replace(self.inspection, restored=deleted)).files
        texts = {file.path: file.text for file in files}
        updated = []
        for item in items:
            if item.action == Action.STAYS_DELETED and item.home in texts:
                item = outcome.still_deleted(replace(item, generated=texts[item.home]))
            updated.append(item)
        return updated


def as_removal(item: Item) -> Item:
    """Return the item that removes a file which leaves the team, edited or not."""
    if item.action == Action.RELEASE and not item.original:
        return outcome.forced(item)
    return item
