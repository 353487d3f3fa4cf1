"""Where the built-in roles, workflows and probe rows are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# A wheel carries the data inside the package. An editable install reads it from the checkout.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent
