"""The faults in the output of a check that succeeds whatever it finds, as `gofmt -l` does."""

import os
import re
from collections import Counter

_BARE_FILE_NAME = r"(?:[A-Z]:)?[^\s:]+\.[a-z]+"


def printed_faults(output: str, folder: str) -> Counter[str]:
    """Return the lines that are a file's name, and the changed lines of a diff.

    That leaves out what else gets printed, such as a task's recipe or a tool's download.
    """
    faults: Counter[str] = Counter()
    file_of_diff = ""
    for line in output.splitlines():
        if line.startswith("+++ "):
            file_of_diff = line.partition("\t")[0]  # A time may follow the name.
            faults[file_of_diff] += 1
        elif file_of_diff and line.startswith(("+", "-")) and not line.startswith("--- "):
            faults[f"{file_of_diff} {line}"] += 1
        elif re.fullmatch(_BARE_FILE_NAME, line) or os.path.isfile(os.path.join(folder, line)):
            faults[line] += 1
    return faults
