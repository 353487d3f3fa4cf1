"""Whether the syntax tree of some Python code shows that it only reads.

Code can act only through a name that it is given: a built-in, or something that it imports. So the
harmless ones are listed here, with those methods of what they return that change a file.
"""

import ast
import builtins
import warnings

# fmt: off
_HARMLESS_BUILTINS = {
    "abs", "all", "any", "ascii", "bin", "bool", "bytearray", "bytes", "callable", "chr", "dict",
    "dir", "divmod", "enumerate", "exit", "filter", "float", "format", "frozenset", "hasattr",
    "hash", "hex", "id", "input", "int", "isinstance", "issubclass", "iter", "len", "list", "map",
    "max", "min", "next", "object", "oct", "ord", "pow", "print", "quit", "range", "repr",
    "reversed", "round", "set", "slice", "sorted", "str", "sum", "tuple", "zip", "_", "__name__",
}
# Nearly every public function and class of these is harmless.
_HARMLESS_MODULES = {
    "ast", "base64", "binascii", "bisect", "collections", "copy", "csv", "datetime", "decimal",
    "difflib", "fnmatch", "fractions", "functools", "glob", "hashlib", "heapq", "html",
    "html.parser", "ipaddress", "itertools", "json", "keyword", "math", "os.path", "pprint",
    "random", "re", "shlex", "statistics", "struct", "textwrap", "time", "tomli", "tomllib",
    "unicodedata", "urllib.parse", "uuid", "zlib",
}
_HARMLESS_MEMBERS = {
    "configparser": ("ConfigParser",),
    "importlib.metadata": ("version",),
    "io": ("BytesIO", "StringIO"),
    "operator": ("itemgetter",),
    "os": ("getcwd", "linesep", "listdir", "readlink", "scandir", "sep", "stat", "walk"),
    "pathlib": ("Path", "PurePath", "PurePosixPath", "PureWindowsPath"),
    "platform": ("machine", "platform", "python_version", "system"),
    "string": ("ascii_letters", "ascii_lowercase", "ascii_uppercase", "digits", "punctuation"),
    "sys": (
        "argv", "executable", "exit", "maxsize", "platform", "prefix", "stderr", "stdin", "stdout",
        "version", "version_info",
    ),
    "typing": ("Any", "Callable", "Dict", "Iterable", "List", "Optional", "Set", "Tuple", "Union"),
    "xml.etree.ElementTree": ("fromstring", "parse", "tostring"),
    "yaml": (
        "BaseLoader", "CSafeLoader", "SafeLoader", "YAMLError", "__version__", "dump", "load",
        "safe_dump", "safe_load", "safe_load_all",
    ),
}
# The exceptions among the functions of the harmless modules. `main` takes the command line.
_HARMFUL_MEMBERS = {"clock_settime", "clock_settime_ns", "expandvars", "main", "tool"}
# Through these, the harmless modules lead to others, as in `glob.os`.
_OTHER_MODULES = {
    "abc", "bltns", "builtins", "codecs", "contextlib", "copyreg", "enum", "genericpath", "io",
    "operator", "os", "parser", "posixpath", "sys", "types", "warnings",
}
# The methods of a path that change something. `replace` and `open` depend on their arguments.
_CHANGING_METHODS = {
    "chmod", "copy_into", "hardlink_to", "lchmod", "link_to", "mkdir", "move", "move_into",
    "rename", "rmdir", "symlink_to", "touch", "unlink", "write_bytes", "write_text",
}
# These lead to the interpreter's insides, as do names that start with an underscore.
_INSIDES = ("_", "ag_", "cr_", "f_", "gi_", "tb_")
_HARMLESS_SPECIAL_NAMES = ("__doc__", "__name__", "__version__")
# fmt: on


def strings_if_only_reading(code: str) -> list[str] | None:
    """The strings in the code, which may name files. None unless it surely changes nothing."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Of a stray backslash, say.
            tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    if not _Code(tree).only_reads():
        return None
    strings = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            strings.append(node.value)
    return strings


class _Code:
    def __init__(self, tree: ast.AST) -> None:
        self._nodes = list(ast.walk(tree))
        self._parents: dict[ast.AST, ast.AST] = {}
        # Each imported name, with all that it may stand for: `{"ET": ["xml.etree.ElementTree"]}`.
        self._imported: dict[str, list[str]] = {}
        for node in self._nodes:
            for child in ast.iter_child_nodes(node):
                self._parents[child] = node
            if isinstance(node, ast.Import | ast.ImportFrom):
                self._note_import(node)

    def _note_import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            if isinstance(node, ast.ImportFrom):
                meaning = f"{node.module}.{alias.name}"
            elif alias.asname:
                meaning = alias.name
            else:
                meaning = alias.name.partition(".")[0]
            name = alias.asname or alias.name.partition(".")[0]
            self._imported.setdefault(name, []).append(meaning)

    def only_reads(self) -> bool:
        return all(map(self._is_harmless, self._nodes))

    def _is_harmless(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Import):
            return all(_is_module(alias.name) for alias in node.names)
        if isinstance(node, ast.ImportFrom):
            names = [f"{node.module}.{alias.name}" for alias in node.names]
            return not node.level and all(_is_module(name) or _is_member(name) for name in names)
        if isinstance(node, ast.Name):
            return self._is_harmless_name(node)
        if isinstance(node, ast.Attribute):
            return self._is_harmless_attribute(node)
        # A class pattern reads attributes by name, and a class of its own can redefine methods.
        return not isinstance(node, ast.MatchClass | ast.ClassDef)

    def _is_harmless_name(self, node: ast.Name) -> bool:
        name = node.id
        for meaning in self._imported.get(name, ()):
            if not self._leads_to_a_member(node, meaning):
                return False
        if name in _HARMLESS_BUILTINS or name.endswith(("Error", "Exception", "Iteration")):
            return True
        call = self._call_of(node)
        if name == "open":
            return call is not None and _opens_for_reading(call, mode_position=1)
        if name == "type":  # With three arguments it makes a class.
            return call is not None and len(call.args) == 1 and _has_plain_arguments(call)
        # Any other name is the code's own, or an error.
        return not name.startswith("__") and name != "help" and not hasattr(builtins, name)

    def _leads_to_a_member(self, node: ast.AST, meaning: str) -> bool:
        """Whether an imported name is used for a harmless member, and not handed around."""
        while not _is_member(meaning):
            parent = self._parents[node]
            if not isinstance(parent, ast.Attribute):
                return False
            meaning += f".{parent.attr}"
            node = parent
        # Under another name, we would not know the class of paths.
        return meaning != "pathlib.Path" or not isinstance(self._parents[node], ast.Assign)

    def _is_harmless_attribute(self, node: ast.Attribute) -> bool:
        name = node.attr
        if name.startswith(_INSIDES):
            return name in _HARMLESS_SPECIAL_NAMES
        call = self._call_of(node)
        if name == "write":  # An XML tree has this method too, and takes a path.
            return ast.unparse(node.value) in ("sys.stdout", "sys.stderr")
        if name in _CHANGING_METHODS or name in ("parser", "write_c14n"):
            return False
        if name not in ("open", "replace", "copy"):
            return True
        # Called on the class, as in `Path.replace(a, b)`, a method takes one argument more.
        if call is None or not _has_plain_arguments(call) or self._may_be_path_class(node.value):
            return False
        if name == "open":
            return _opens_for_reading(call, mode_position=0)
        # A path's `replace` and `copy` take a target. Those of a string and a dict do not.
        names_target = any(keyword.arg == "target" for keyword in call.keywords)
        return len(call.args) != 1 and not names_target

    def _may_be_path_class(self, node: ast.AST) -> bool:
        if isinstance(node, ast.Name):
            return node.id in self._imported
        if isinstance(node, ast.Call):
            return ast.unparse(node.func) == "type"
        return isinstance(node, ast.Attribute) and node.attr == "Path"

    def _call_of(self, node: ast.AST) -> ast.Call | None:
        parent = self._parents[node]
        if isinstance(parent, ast.Call) and parent.func is node:
            return parent
        return None


def _is_module(name: str) -> bool:
    return name in _HARMLESS_MODULES or name in _HARMLESS_MEMBERS


def _is_member(dotted_name: str) -> bool:
    """Whether it names a harmless function, class or value of a module."""
    module, _, name = dotted_name.rpartition(".")
    if name in _HARMLESS_MEMBERS.get(module, ()):
        return True
    if name in _HARMFUL_MEMBERS:
        return False
    is_public = name.isidentifier() and not name.startswith("_")
    leads_on = name in _OTHER_MODULES or _is_module(name) or _is_module(dotted_name)
    # `glob.glob` and `datetime.datetime` only share their module's name.
    is_namesake = name == module or (module, name) == ("datetime", "time")
    return module in _HARMLESS_MODULES and is_public and (is_namesake or not leads_on)


def _has_plain_arguments(call: ast.Call) -> bool:
    """Whether it has no `*arguments` or `**keywords`, which could hold anything."""
    if any(isinstance(argument, ast.Starred) for argument in call.args):
        return False
    return all(keyword.arg for keyword in call.keywords)


def _opens_for_reading(call: ast.Call, mode_position: int) -> bool:
    modes = call.args[mode_position : mode_position + 1]
    for keyword in call.keywords:
        if keyword.arg in ("mode", "opener"):
            modes.append(keyword.value)
    for mode in modes:
        if not isinstance(mode, ast.Constant) or mode.value not in ("r", "rb", "rt"):
            return False
    return _has_plain_arguments(call)
