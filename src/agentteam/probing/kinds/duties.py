"""The kinds of fact about what a change has to come with, or has to leave alone."""

from agentteam.probing.kinds.model import Advice, Cost, FactKind, Holds

KINDS = (
    FactKind(
        "ui_components_dir",
        "UI components folder",
        Holds.PATH,
        "The folder that an app keeps its components in, where it has ten or more. Its `paths` "
        "are the app's files that make up the interface. Its `detail` is `not shared` where it is "
        "only a widget's folder or the app's whole source, and no role is sent to it",
        advice=[
            Advice(
                ["ui-reviewer"],
                Cost.BROKEN,
                ["The project's own components are in {value}."],
                unless_detail=True,
            ),
            Advice(
                ["coder", "planner"],
                Cost.OFF_STYLE,
                ["Before you add a UI component, look for one in {value}."],
                unless_detail=True,
                at_most=2,
            ),
        ],
    ),
    FactKind(
        "changelog_fragments",
        "changelog fragments",
        Holds.PATH,
        "The folder that gets a small file for each change. `detail` is what its tool calls one",
        advice=[
            Advice(
                ["coder", "reviewer", "documenter", "release"],
                Cost.SENT_BACK,
                [
                    "A change that users will notice needs a {detail} in {value}, not a changelog "
                    "edit.",
                    "A change that users will notice needs a file in {value}.",
                ],
                at_most=1,
            )
        ],
    ),
    FactKind(
        "changelog_entry",
        "changelog kept by hand",
        Holds.PATH,
        "A changelog that CI or the pull request template demands an entry in, or that over a "
        "fifth of recent code changes added to",
        advice=[
            Advice(
                ["coder", "reviewer", "documenter", "release"],
                Cost.SENT_BACK,
                [
                    "A change to {folder} that users will notice needs an entry in {value}.",
                    "A change that users will notice needs an entry in {value}.",
                ],
            )
        ],
    ),
    FactKind(
        "generated_changelog",
        "generated changelog",
        Holds.PATH,
        "A changelog that a release tool writes, and that people leave alone. `detail` is the tool",
        advice=[
            Advice(
                ["coder", "documenter", "release"],
                Cost.SENT_BACK,
                ["Do not edit {value}: {detail} writes it.", "Do not edit {value} by hand."],
            )
        ],
    ),
    FactKind(
        "commit_convention",
        "commit subjects",
        Holds.NAME,
        "The shape that a tool demands of commit subjects, or that over 70% of recent ones have. "
        "`detail` is an example",
        advice=[
            Advice(
                ["release"],
                Cost.SENT_BACK,
                ["Commit subjects use {value}, as in {detail}.", "Commit subjects use {value}."],
                at_most=1,
                to_committers=True,
            )
        ],
        for_lead=True,
    ),
    FactKind(
        "commit_sign_off",
        "commit sign-off",
        Holds.CODE,
        "The option of `git commit` that the project demands, for its certificate of origin",
        advice=[
            Advice(
                ["release"],
                Cost.SENT_BACK,
                ["Every commit needs {value}: ask the user before you sign in their name."],
                to_committers=True,
            )
        ],
        for_lead=True,
    ),
    FactKind(
        "commit_order",
        "order to commit",
        Holds.PATH,
        "A rules file that tells agents to commit their work. The proposal names the clash",
    ),
    FactKind(
        "pull_request_title",
        "pull request titles",
        Holds.NAME,
        "The shape that CI demands of a pull request's title",
        advice=[Advice(["release"], Cost.SENT_BACK, ["A pull request's title must use {value}."])],
        for_lead=True,
    ),
    FactKind(
        "pull_request_template",
        "pull request template",
        Holds.PATH,
        "What the description of a pull request starts from",
        advice=[
            Advice(["release"], Cost.OFF_STYLE, ["For a pull request, fill in {value}."], at_most=1)
        ],
        for_lead=True,
    ),
)
