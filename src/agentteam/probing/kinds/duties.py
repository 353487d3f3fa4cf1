"""The kinds of fact about what a change has to come with, or has to leave alone."""

from agentteam.probing.kinds.model import Advice, Cost, Holds, Kind

KINDS = (
    Kind(
        "ui_components_dir",
        "UI components folder",
        Holds.PATH,
        "The folder that an app keeps its components in, where it has ten or more. Its `paths` "
        "are the app's files that make up the interface",
        advice=[
            Advice(["ui-reviewer"], Cost.BROKEN, ["The project's own components are in {value}."]),
            Advice(
                ["coder", "planner"],
                Cost.OFF_STYLE,
                ["Before you add a UI component, look for one in {value}."],
                at_most=2,
            ),
        ],
    ),
)
