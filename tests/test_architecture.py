"""The rules in docs/architecture.md that a program can check."""

import ast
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
    "pipeline",
    "configure",
    "update",
    "checks",
    "context",
    "launch",
    "cli",
    "__main__",
]


def rank(name):
    return LAYERS.index(name) if name in LAYERS else -1


def nodes(module):
    return ast.walk(ast.parse((SOURCE / module).read_bytes()))


def imports(module):
    for node in nodes(module):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_run_one_way():
    upward = [
        (module, name)
        for module in MODULES
        for name in imports(module)
        if name.startswith("agentteam.")
        and rank(name.split(".")[1]) > rank(Path(module).parts[0].removesuffix(".py"))
    ]
    assert upward == []


def test_only_the_command_line_prints_or_asks():
    talking = {
        module
        for module in MODULES
        for node in nodes(module)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("print", "input")
    }
    assert {module for module in talking if not module.startswith("cli/")} <= {"runtime/hook.py"}


@pytest.mark.parametrize("library", ["yaml", "jinja2", "questionary", "markdown_it", "tomlkit"])
def test_the_hook_imports_no_costly_library(library):
    runtime = [module for module in MODULES if module.startswith("runtime/")]
    assert [
        module
        for module in runtime
        if any(name.split(".")[0] == library for name in imports(module))
    ] == []
