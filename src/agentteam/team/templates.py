"""Rendering a library's Jinja. A repository can supply it, so it is sandboxed and bounded."""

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
MAX_FILTERS_IN_A_ROW = 4

# The sandbox limits what a template can reach, but not how long it runs. Without arithmetic,
# assignment, macros, methods and nested loops, the work is bounded by the template's length.
_ALLOWED_NODES = (
    # Text, `if` and `for`
    nodes.Template,
    nodes.Output,
    nodes.TemplateData,
    nodes.If,
    nodes.For,
    nodes.CondExpr,
    # Values
    nodes.Name,
    nodes.Const,
    nodes.List,
    nodes.Tuple,
    nodes.Getattr,
    nodes.Getitem,
    nodes.Slice,
    nodes.Filter,
    nodes.Test,
    nodes.Call,
    # Operators
    nodes.And,
    nodes.Or,
    nodes.Not,
    nodes.Compare,
    nodes.Operand,
    nodes.Concat,
)
_JINJA_FILTERS = ("default", "first", "last", "length", "lower", "upper")
# What a template can raise by misusing a value, or by nesting too deeply to compile.
_RENDER_ERRORS = (TemplateError, TypeError, ValueError, AttributeError, RecursionError, SyntaxError)


def render(source: str, variables: Mapping[str, object]) -> str:
    """The template, filled in. The line of an error counts from the template's first."""
    output = ""
    try:
        for piece in _compile(source, tuple(variables)).generate(variables):
            output += piece
            if len(output) > MAX_OUTPUT_CHARACTERS:
                cause = f"gives more than the limit of {MAX_OUTPUT_CHARACTERS:,} characters"
                raise AgentteamError(cause)
    except TemplateSyntaxError as error:
        cause = f"is not valid Jinja: {str(error.message).rstrip('.')}"
        raise AgentteamError(cause, line=error.lineno) from None
    except _RENDER_ERRORS as error:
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
    python = _precompiled().get(source)
    if python is None:
        python = _to_python(source, variables)
    return Template.from_code(_environment(), compile(python, "<template>", "exec"), {})


def _to_python(source: str, variables: tuple[str, ...]) -> str:
    """The Python source that Jinja makes of a template that keeps to our limits."""
    if len(source) > MAX_TEMPLATE_CHARACTERS:
        raise AgentteamError(f"is longer than the limit of {MAX_TEMPLATE_CHARACTERS:,} characters")
    tree = _environment().parse(source)
    _validate(tree, variables, in_loop=False)
    return _environment().compile(tree, raw=True)


def _validate(node: nodes.Node, variables: tuple[str, ...], *, in_loop: bool) -> None:
    """Raise an error if the node, or one inside it, is forbidden or uses an unknown name."""
    if forbidden := _forbidden_feature(node, in_loop):
        hint = "Use facts, filters, 'if' and 'for'."
        raise AgentteamError(f"may not use {forbidden}", line=node.lineno, hint=hint)
    if isinstance(node, nodes.Name) and node.ctx == "load" and node.name not in variables:
        hint = did_you_mean(node.name, variables)
        raise AgentteamError(f"uses the unknown '{node.name}'", line=node.lineno, hint=hint)
    if isinstance(node, nodes.Filter) and node.name not in _environment().filters:
        hint = did_you_mean(node.name, _environment().filters)
        raise AgentteamError(f"uses the unknown filter '{node.name}'", line=node.lineno, hint=hint)
    if isinstance(node, nodes.For):
        variables += _loop_variables(node)
        in_loop = True
    for child in node.iter_child_nodes():
        _validate(child, variables, in_loop=in_loop)


def _loop_variables(loop: nodes.For) -> tuple[str, ...]:
    """The names that `for a in` or `for a, b in` defines, with Jinja's own `loop`."""
    if isinstance(loop.target, nodes.Name):
        return ("loop", loop.target.name)
    return ("loop", *(target.name for target in loop.target.find_all(nodes.Name)))


def _forbidden_feature(node: nodes.Node, in_loop: bool) -> str:
    """The words for what the node does that a template may not. Empty if it is allowed."""
    if not isinstance(node, _ALLOWED_NODES):
        if isinstance(node, nodes.BinExpr):
            return "arithmetic"
        return f"Jinja's {type(node).__name__}"
    if isinstance(node, nodes.For) and (in_loop or node.recursive):
        return "a loop inside a loop"
    if isinstance(node, nodes.Call) and not isinstance(node.node, nodes.Name):
        return "a method"
    if isinstance(node, nodes.Filter):
        earlier_filters = list(node.find_all(nodes.Filter))
        if len(earlier_filters) >= MAX_FILTERS_IN_A_ROW:
            return "more than four filters in a row"
    return ""


@cache
def _environment() -> SandboxedEnvironment:
    environment = SandboxedEnvironment(
        trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined, optimized=False
    )
    environment.globals.clear()
    environment.filters = {name: environment.filters[name] for name in _JINJA_FILTERS}
    environment.filters.update(code=_code_filter, listed=_listed_filter, quoted=quoted)
    return environment


def _code_filter(value: str | Iterable[str]) -> str:
    return listed([code(item) for item in _as_texts(value) if item])


def _listed_filter(value: str | Iterable[str]) -> str:
    return listed(_as_texts(value))


def _as_texts(value: str | Iterable[str]) -> list[str]:
    if isinstance(value, str):
        return [value]
    return [str(item) for item in value]
