"""Which variables a role that only checks may set."""

import re

from agentteam.commands.catalogue import Catalogue, fits_any
from agentteam.commands.tool_model import ShellVariable

# As in `a[$(command)]`. Arithmetic on such a value would run the command.
_SUBSTITUTION_IN_INDEX = r"\[.*(\$\(|`)"
_MAX_VALUE = 10_000


def is_harmless(catalogue: Catalogue, name: str, value: str, *, exported: bool) -> bool:
    """Whether a setting leaves unchanged what the script runs and writes."""
    if not name.isidentifier() or re.search(_SUBSTITUTION_IN_INDEX, value[:_MAX_VALUE]):
        return False
    for entry in catalogue.shell_variables:
        if describes(entry, name, value):
            return not entry.steers_shell
    # No program sees a variable of the script's own.
    return not exported


def describes(entry: ShellVariable, name: str, value: str) -> bool:
    """Whether an entry of the catalogue is about this setting."""
    if not fits_any(name, entry.names) or fits_any(name, entry.excluding):
        return False
    for word in value.split():
        if not fits_any(word, entry.values) or fits_any(word, entry.excluding):
            return False
    return True
