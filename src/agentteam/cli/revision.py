"""An update while it is being decided. A decision about a role renders the team again, so that all files agree."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from agentteam import layout
from agentteam.cli.choices import with_roles
from agentteam.pipeline import Inspection, propose
from agentteam.sync import outcome
from agentteam.sync.item import Action, Conflict, Item
from agentteam.sync.records import RECORDS


class PendingUpdate:
    def __init__(self, inspection: Inspection, *, adopt: bool) -> None:
        self.adopt = adopt
        self.decided: dict[str, Item | None] = {}
        """By path, what is done in place of the proposed item. None: nothing, so it stays pending."""
        self.remarks = [
            f"Kept: {path} is your own {name}. To take it over, pass --adopt."
            for name, path in inspection.survey.own_agents.items()
            if name in inspection.restored and not adopt
        ]
        if adopt:
            left_out = inspection.config.without_roles
            idle = [choice.role.name for choice in inspection.choices if not choice.selected]
            if kept := [
                name
                for name in idle
                if name in inspection.survey.own_agents and name not in left_out
            ]:
                inspection = replace(inspection, config=with_roles(inspection.config, kept, ()))
        self._render(inspection)

    def _render(self, inspection: Inspection) -> None:
        self.proposal = propose(inspection, adopt=self.adopt)
        self.inspection = inspection

    @property
    def items(self) -> list[Item]:
        decided = (self.decided.get(item.path, item) for item in self.proposal.plan.items)
        return [item for item in decided if item]

    def is_newcomer(self, item: Item) -> bool:
        """Whether the item adds a role, and not only one more file of a role that the team has."""
        return (
            item.action == Action.ADD
            and item.role != ""
            and item.role not in self.inspection.survey.written_roles
        )

    def is_leaver(self, item: Item) -> bool:
        """Whether the item's role is merely no longer triggered, so that it could stay on the team."""
        inspection = self.inspection
        if item.action not in (Action.REMOVE, Action.RELEASE):
            return False
        if (
            item.role in inspection.config.without_roles
            or item.role in inspection.survey.deleted_roles
        ):
            return False
        return any(
            choice.role.name == item.role and not choice.selected for choice in inspection.choices
        )

    def choose_roles(self, kept: Collection[str] = (), declined: Collection[str] = ()) -> None:
        config = with_roles(self.inspection.config, list(kept), list(declined))
        self._render(replace(self.inspection, config=config))

    def keep_edited_roles(self) -> None:
        edited = {
            item.role: item.reason
            for item in self.items
            if item.action == Action.RELEASE and self.is_leaver(item)
        }
        for role, reason in edited.items():
            self.remarks.append(
                f"Kept: {role} is no longer triggered ({reason}), but you edited it. "
                f"It stays on the team until you pass --without {role}."
            )
        if edited:
            self.choose_roles(kept=edited)

    def hand_over_released_roles(self) -> None:
        """An edited role that leaves the team is the user's own agent from now on, and the roster must know."""
        released = {
            item.role: item.path
            for item in self.items
            if item.action == Action.RELEASE and item.home.startswith(f"{layout.AGENTS}/")
        }
        if released:
            survey = self.inspection.survey
            self._render(
                replace(
                    self.inspection,
                    survey=replace(survey, own_agents={**survey.own_agents, **released}),
                )
            )

    def settle(self, item: Item, answers: Mapping[Conflict, str]) -> None:
        self.decided[item.path] = outcome.settled(item, answers)

    def settle_all(self, side: str) -> None:
        for item in self.items:
            if item.conflicts:
                self.settle(
                    item,
                    {each: each.mine if side == "mine" else each.new for each in item.conflicts},
                )

    def final_items(self) -> list[Item]:
        items = self._with_news_of_deleted_roles(self.items)
        if None in self.decided.values() or any(item.conflicts for item in items):
            # The old facts and version still explain what stays pending.
            return [item for item in items if item.path not in RECORDS or item.before is None]
        return items

    def _with_news_of_deleted_roles(self, items: list[Item]) -> list[Item]:
        """A deleted role is not rendered with the team, so it is rendered here to see whether its text has changed."""
        deleted = self.inspection.survey.deleted_roles
        if deleted <= self.inspection.restored:
            return items
        texts = {
            file.path: file.text
            for file in propose(replace(self.inspection, restored=deleted)).files
        }
        return [
            outcome.still_deleted(replace(item, generated=texts[item.home]))
            if item.action == Action.STAYS_DELETED and item.home in texts
            else item
            for item in items
        ]
