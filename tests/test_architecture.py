"""The rules in docs/architecture.md that a program can check."""

import ast
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

SOURCE = Path(__file__).parent.parent / "src/agentteam"
MODULES = sorted(path.relative_to(SOURCE).as_posix() for path in SOURCE.rglob("*.py"))
# A layer imports from itself and from those before it. Top-level modules that are not named here
# come first.
LAYERS = [
    "repo",
    "commands",
    "claude_code",
    "runtime",
    "probing",
    "plugin",
    "team",
    "clients",
    "sync",
    "sources",
    "pipeline",
    "configure",
    "adopt",
    "update",
    "verify",
    "undo",
    "add",
    "checks",
    "context",
    "launch",
    "cli",
    "__main__",
]


def layer_number(name):
    if name in LAYERS:
        return LAYERS.index(name)
    return -1


@cache
def nodes(module):
    return list(ast.walk(ast.parse((SOURCE / module).read_bytes())))


def imports(module):
    """Every dotted name that the module imports, at its top or inside a function."""
    for node in nodes(module):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield alias.name
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield f"{node.module}.{alias.name}"


def module_of(name):
    """The file of ours that a dotted name is, or is defined in. None for another package's."""
    package, *parts = name.split(".")
    if package != "agentteam":
        return None
    while parts:
        path = "/".join(parts)
        for module in (f"{path}.py", f"{path}/__init__.py"):
            if module in MODULES:
                return module
        parts.pop()
    return "__init__.py"


def test_imports_run_one_way():
    upward = []
    for module in MODULES:
        own_layer = layer_number(Path(module).parts[0].removesuffix(".py"))
        for name in imports(module):
            if name.startswith("agentteam.") and layer_number(name.split(".")[1]) > own_layer:
                upward.append((module, name))
    assert upward == []


def test_no_modules_import_each_other():
    """Not through other modules either, nor by an import inside a function."""
    graph = TopologicalSorter()
    for module in MODULES:
        for name in imports(module):
            if imported := module_of(name):
                graph.add(module, imported)
    try:
        graph.prepare()
    except CycleError as error:
        pytest.fail(" is imported by ".join(error.args[1]))


def test_only_the_command_line_prints_or_asks():
    talking = set()
    for module in MODULES:
        if module.startswith("cli/"):
            continue
        for node in nodes(module):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("print", "input"):
                talking.add(module)
    assert talking <= {"runtime/hook.py"}


@pytest.mark.parametrize("library", ["yaml", "jinja2", "questionary", "markdown_it", "tomlkit"])
def test_the_hook_imports_no_costly_library(library):
    importers = []
    for module in MODULES:
        packages = {name.split(".")[0] for name in imports(module)}
        if module.startswith("runtime/") and library in packages:
            importers.append(module)
    assert importers == []
