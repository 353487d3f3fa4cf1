"""The build step that puts the compiled data and the JSON schemas into the wheel."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileShippedData(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.output = TemporaryDirectory()
        if version == "editable":
            return  # A checkout compiles on first use.

        # The compilers are the code that is being built, whatever version is installed.
        root = Path(self.root)
        sys.path.insert(0, str(root / "src"))
        from agentteam import shipped

        included = build_data["force_include"]
        for name in shipped.COMPILERS:
            file = Path(self.output.name, f"{name}.json")
            file.write_text(shipped.compile_to_json(name), encoding="ascii")
            included[str(file)] = f"agentteam/data/compiled/{file.name}"
        for schema in sorted(root.glob("*.schema.json")):
            included[str(schema)] = f"agentteam/data/{schema.name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.output.cleanup()
