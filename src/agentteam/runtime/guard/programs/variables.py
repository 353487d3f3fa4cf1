"""Which variables a role that only checks may set."""

import re

from agentteam.commands.catalogue import Catalogue, fits_any
from agentteam.commands.tool_model import ShellVariable
from agentteam.runtime.guard.effects import is_known

# As in `a[$(command)]`. Arithmetic on such a value would run the command.
_SUBSTITUTION_IN_INDEX = r"\[.*(\$\(|`)"
_MAX_VALUE = 10_000
# Stands for the PATH that the shell already has.
INHERITED_PATH = "/usr/bin"


def is_harmless_variable(catalogue: Catalogue, name: str, value: str, *, exported: bool) -> bool:
    """Whether a setting leaves unchanged what the script runs and writes."""
    if not name.isidentifier() or re.search(_SUBSTITUTION_IN_INDEX, value[:_MAX_VALUE]):
        return False
    if name == "PATH":
        return all(is_folder_of_tools(catalogue, folder) for folder in value.split(":"))
    for entry in catalogue.shell_variables:
        if describes(entry, name, value):
            return not entry.steers_shell
    # No program sees a variable of the script's own.
    return not exported


def is_folder_of_tools(catalogue: Catalogue, folder: str) -> bool:
    """Whether a program in this folder may be taken for the one that its name suggests."""
    if not is_known(folder):
        return False
    for entry in catalogue.shell_variables:
        # An entry that only fits PATH by a wildcard says nothing of folders.
        if "PATH" not in entry.names or not fits_any(folder, entry.values):
            continue
        return not entry.steers_shell and not fits_any(folder, entry.excluding)
    return False


def describes(entry: ShellVariable, name: str, value: str) -> bool:
    """Whether an entry of the catalogue is about this setting."""
    if not fits_any(name, entry.names) or fits_any(name, entry.excluding):
        return False
    for word in value.split():
        if not fits_any(word, entry.values) or fits_any(word, entry.excluding):
            return False
    return True
