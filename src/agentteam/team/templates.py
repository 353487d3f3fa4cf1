"""Rendering a library's Jinja. A repository supplies it, so it is sandboxed and cannot run for long."""

from collections.abc import Iterable, Mapping
from functools import cache

import jinja2
from jinja2 import StrictUndefined, Template, TemplateError, TemplateSyntaxError, nodes
from jinja2.sandbox import SandboxedEnvironment

from agentteam import shipped
from agentteam.errors import AgentteamError, did_you_mean
from agentteam.text import code, listed, quoted

MAX_TEMPLATE_CHARACTERS = 8_000
MAX_OUTPUT_CHARACTERS = 20_000

# The sandbox stops access, not effort. Without arithmetic, assignment, macros, methods and nested loops, the work
# is bounded by the template's length.
_ALLOWED_NODES = (
    *(
        nodes.Template,
        nodes.Output,
        nodes.TemplateData,
        nodes.If,
        nodes.For,
        nodes.CondExpr,
        nodes.Name,
        nodes.Const,
    ),
    *(
        nodes.List,
        nodes.Tuple,
        nodes.Getattr,
        nodes.Getitem,
        nodes.Slice,
        nodes.Filter,
        nodes.Test,
        nodes.Call,
    ),
    *(nodes.And, nodes.Or, nodes.Not, nodes.Compare, nodes.Operand, nodes.Concat),
)
_KEPT_FILTERS = ("default", "first", "last", "length", "lower", "upper")


def _each(value: str | Iterable[str]) -> list[str]:
    return [value] if isinstance(value, str) else [str(item) for item in value]


@cache
def _environment() -> SandboxedEnvironment:
    environment = SandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined, optimized=False
    )
    environment.globals.clear()
    environment.filters = {name: environment.filters[name] for name in _KEPT_FILTERS} | {
        "code": lambda value: listed([code(item) for item in _each(value) if item]),
        "listed": lambda value: listed(_each(value)),
        "quoted": quoted,
    }
    return environment


def render(source: str, variables: Mapping[str, object]) -> str:
    """Raises an error whose line counts from the template's first."""
    try:
        output = ""
        for piece in _compile(source, tuple(variables)).generate(variables):
            output += piece
            if len(output) > MAX_OUTPUT_CHARACTERS:
                raise AgentteamError(
                    f"gives more than the limit of {MAX_OUTPUT_CHARACTERS:,} characters"
                )
    except TemplateSyntaxError as error:
        raise AgentteamError(
            f"is not valid Jinja: {str(error.message).rstrip('.')}", line=error.lineno
        ) from None
    except (
        TemplateError,
        TypeError,
        ValueError,
        AttributeError,
        RecursionError,
        SyntaxError,
    ) as error:
        raise AgentteamError(f"cannot be filled in: {error}") from None
    return output.strip()


def precompile(sources: Iterable[str], variables: Iterable[str]) -> dict[str, object]:
    """The Python that Jinja makes of each template, as plain data. Each is checked first."""
    names = tuple(variables)
    python = {source: _to_python(source, names) for source in sources}
    return {"jinja": jinja2.__version__, "python": python}


@cache
def _precompiled() -> Mapping[str, str]:
    """The Python for each built-in template. Empty if another version of Jinja made it."""
    data = shipped.compiled("templates")
    # Jinja's output calls its own internals. It is source text, so any Python can run it.
    if data["jinja"] != jinja2.__version__:
        return {}
    return dict(data["python"])


@cache
def _compile(source: str, variables: tuple[str, ...]) -> Template:
    """The template, bound to the sandbox whether or not the build compiled it."""
    python = _precompiled().get(source) or _to_python(source, variables)
    return Template.from_code(_environment(), compile(python, "<template>", "exec"), {})


def _to_python(source: str, variables: tuple[str, ...]) -> str:
    if len(source) > MAX_TEMPLATE_CHARACTERS:
        raise AgentteamError(f"is longer than the limit of {MAX_TEMPLATE_CHARACTERS:,} characters")
    tree = _environment().parse(source)
    _vet(tree, variables, in_loop=False)
    return _environment().compile(tree, raw=True)


def _vet(node: nodes.Node, variables: tuple[str, ...], *, in_loop: bool) -> None:
    if refused := _refused(node, in_loop):
        raise AgentteamError(
            f"may not use {refused}", line=node.lineno, hint="Use facts, filters, 'if' and 'for'."
        )
    if isinstance(node, nodes.Name) and node.ctx == "load" and node.name not in variables:
        raise AgentteamError(
            f"uses the unknown '{node.name}'",
            line=node.lineno,
            hint=did_you_mean(node.name, variables),
        )
    if isinstance(node, nodes.Filter) and node.name not in (filters := _environment().filters):
        cause = f"uses the unknown filter '{node.name}'"
        raise AgentteamError(cause, line=node.lineno, hint=did_you_mean(node.name, filters))
    if isinstance(node, nodes.For):
        targets = [node.target, *node.target.find_all(nodes.Name)]
        variables = (
            *variables,
            "loop",
            *(target.name for target in targets if isinstance(target, nodes.Name)),
        )
        in_loop = True
    for child in node.iter_child_nodes():
        _vet(child, variables, in_loop=in_loop)


def _refused(node: nodes.Node, in_loop: bool) -> str:
    if not isinstance(node, _ALLOWED_NODES):
        return "arithmetic" if isinstance(node, nodes.BinExpr) else f"Jinja's {type(node).__name__}"
    if isinstance(node, nodes.For) and (in_loop or node.recursive):
        return "a loop inside a loop"
    if isinstance(node, nodes.Call) and not isinstance(node.node, nodes.Name):
        return "a method"
    if isinstance(node, nodes.Filter) and sum(1 for _ in node.find_all(nodes.Filter)) > 3:
        return "more than four filters in a row"
    return ""
