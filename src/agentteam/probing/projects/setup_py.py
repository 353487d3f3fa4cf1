"""The lists of packages that a setup.py spells out, itself or in a variable. It is not run."""

import ast
import warnings


class SetupScript:
    def __init__(self, text: str) -> None:
        self._variables: dict[str, ast.expr] = {}
        self._arguments: dict[str, ast.expr] = {}
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(text)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return
        for node in ast.walk(tree):
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                self._variables.setdefault(node.targets[0].id, node.value)
            elif isinstance(node, ast.keyword) and node.arg:
                self._arguments[node.arg] = node.value

    def dependencies(self) -> list[str]:
        return self._strings_in(self._arguments.get("install_requires"))

    def extras(self) -> dict[str, list[str]]:
        table = self._arguments.get("extras_require")
        if isinstance(table, ast.Name):
            table = self._variables.get(table.id)
        found = {}
        if isinstance(table, ast.Dict):
            for key, value in zip(table.keys, table.values, strict=True):
                if isinstance(key, ast.Constant):
                    found[str(key.value)] = self._strings_in(value)
        return found

    def _strings_in(self, expression: ast.expr | None) -> list[str]:
        if expression is None:
            return []
        nodes = list(ast.walk(expression))
        names = {node.id for node in nodes if isinstance(node, ast.Name)}
        for name in sorted(names & self._variables.keys()):
            nodes += ast.walk(self._variables[name])
        strings = []
        for node in nodes:
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                strings.append(node.value)
        return strings
