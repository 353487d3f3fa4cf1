"""`check --upstream`: the libraries whose sources have changed since they were copied."""

from collections.abc import Iterator

from agentteam import layout
from agentteam.checks.finding import Finding
from agentteam.pipeline import Inspection
from agentteam.sources.libraries import what_changed, without_a_source
from agentteam.sources.stack import saved_stack, upgraded_stack
from agentteam.text import line_with


def outdated_libraries(inspection: Inspection) -> Iterator[Finding]:
    """Yield a finding for each library with a newer version. Raise if one cannot be reached."""
    root = inspection.repo.root
    saved = saved_stack(root, inspection.config_source)
    for warning in without_a_source(saved):
        inspection.repo.warn(warning)

    for old, new in zip(saved, upgraded_stack(root, saved), strict=True):
        if new.snapshot and new.record.digest != (old.record.digest or old.digest):
            source = new.record.source
            message = f"the library {source} has {what_changed(old.record, new.record)}"
            line = line_with(old.record.source, inspection.config_source)
            fix = "Run `agentteam update --upgrade`."
            yield Finding("library-outdated", layout.CONFIG, line, message, fix, source)
