"""Plain data as YAML that `parse_yaml` reads back, and that people can read in a diff."""

from typing import Any

import yaml

from agentteam.repo.yaml_reader import YamlMap

_NEVER_WRAP = 1_000_000


# Not the C dumper: it escapes other characters, and the bytes must be the same on every machine.
class _Dumper(yaml.SafeDumper):
    pass


def _represent_text(dumper: _Dumper, text: str) -> yaml.Node:
    style = "|" if "\n" in text else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style=style)


_Dumper.add_representer(str, _represent_text)
_Dumper.add_representer(YamlMap, _Dumper.represent_dict)


def to_yaml(data: Any) -> str:
    """Return the data with its keys in their order, and each text of several lines as a block."""
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=_NEVER_WRAP)
