"""What a team would expect to find, and did not."""

from agentteam.probing.facts import Facts

# Each gap, and the kinds of fact that would close it.
_EXPECTED = {
    "a test command": ("test_command",),
    "a lint command": ("lint_command",),
    "a type check": ("typecheck_command",),
    "CI": ("ci",),
    "a secret scanner": ("secret_scanner",),
    "a rules file": ("rules_file", "nested_rules_file", "convention_doc"),
    "a spec folder": ("spec_dir",),
    "a release flow": ("release_doc", "release_tool", "release_workflow", "release_command"),
}
# In other languages, the compiler is the type check or there is none to have.
_OPTIONALLY_TYPED = ("python", "typescript", "javascript", "php", "ruby")


def gaps(facts: Facts) -> list[str]:
    """The words for each expected thing that no fact shows."""
    language = facts.best("language")
    expects_types = language is not None and language.value in _OPTIONALLY_TYPED
    missing = []
    for gap, kinds in _EXPECTED.items():
        if "typecheck_command" in kinds and not expects_types:
            continue
        if not any(facts.best(kind) for kind in kinds):
            missing.append(gap)
    return missing
