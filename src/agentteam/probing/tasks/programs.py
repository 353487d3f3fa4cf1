"""Runners whose tasks are declared in code, so that no list of them is ever complete."""

import re
from collections.abc import Iterator

from agentteam.probing.facts import Evidence
from agentteam.probing.tasks.model import Task, TaskList, task_list
from agentteam.repo.repo import Repo, join

RAKE_FILES = ("Rakefile", "Rakefile.rb")

# A task that a library defines: its usual name, and what it comes down to.
_RAKE_LIBRARIES = {
    "Rake::TestTask": ("test", "minitest"),
    "Minitest::TestTask": ("test", "minitest"),
    "RSpec::Core::RakeTask": ("spec", "rspec"),
    "RuboCop::RakeTask": ("rubocop", "rubocop"),
    "Cucumber::Rake::Task": ("cucumber", "cucumber"),
    "YARD::Rake::YardocTask": ("yard", "yard doc"),
    "standard/rake": ("standard", "standardrb"),
    "bundler/gem_tasks": ("release", "gem push"),
}
_RAKE_KEYWORDS = "|".join(["namespace", "task", "multitask", *_RAKE_LIBRARIES])
# The indentation, the keyword and the rest of the line.
_RAKE_DECLARATION = re.compile(rf"""(?m)^([ \t]*)(?:require ['"])?({_RAKE_KEYWORDS})\b(.*)""")
# The name after a keyword, as a symbol, a string or a hash key, and what follows it.
# A bare `do` opens the block of a task that keeps its usual name.
_RAKE_NAME = re.compile(
    r"""(?:\.new|\.create)?[ (]+(?!do(?![\w:-]))[:'"]*(\w(?:[\w-]|:(?=\w))*)['"]?(.*)"""
)
_RAKE_SHELL_CALL = re.compile(r"""\b(?:sh|system)[ (]+['"]([^'"\n]+)""")
_RAKE_BLOCK_OR_COMMENT = re.compile(r"\bdo\b|[{#]")
_RAKE_PREREQUISITE = re.compile(r"\w(?:[\w-]+|:(?=\w))+")
_RAKE_INVOKED = re.compile(r"""Task\[[:'"]([\w:]+)""")

_SBT_ALIAS = re.compile(r'addCommandAlias\(\s*"([^"]+)",\s*"([^"]+)"')
_MIX_ALIAS = re.compile(r'([\w.]+)"?: *(\[[^\]]*\]|"[^"]*")')
_LEIN_ALIAS = re.compile(r'"([\w:-]+)"\s+\[("[^\]]*)\]')
_STRING = re.compile(r'"([^"]+)"')

_MAX_RAKE_FILES = 40
_MAX_TEXT = 8000
_MAX_NEEDS = 100


def rake_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    rakefile = repo.locate(folder, *RAKE_FILES)
    if rakefile is None:
        return
    start = "bundle exec rake" if repo.locate(folder, "Gemfile", "gems.rb") else "rake"
    more_files = []
    for place in ("rakelib", "tasks", "lib/tasks"):
        more_files += [path for path in repo.under(join(folder, place)) if path.endswith(".rake")]
    tasks: dict[str, Task] = {}
    for path in [rakefile, *more_files[:_MAX_RAKE_FILES]]:
        for name, script, needs in _rake_declarations(repo.text(path)):
            # A second declaration adds to the first.
            if earlier := tasks.get(name):
                script = f"{earlier.script}\n{script}"[:_MAX_TEXT]
                needs = (earlier.needs + needs)[:_MAX_NEEDS]
            invocation = f"{start} {name}"
            tasks[name] = Task("rake", name, folder, invocation, Evidence(path), script, needs)
    yield task_list("rake", rakefile, tasks.values(), complete=False, default=["default"])


def _rake_declarations(text: str) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    """The full name, the script and the prerequisites of each task."""
    namespaces: list[tuple[int, str]] = []  # Those that are open, each with its indentation.
    task_indent: int | None = None  # Of the task whose body is still open.
    pieces = _RAKE_DECLARATION.split(text)
    for position in range(1, len(pieces), 4):
        indent, keyword, rest, body = pieces[position : position + 4]
        while namespaces and namespaces[-1][0] >= len(indent):
            namespaces.pop()
        # A task that another's body declares does not exist until that one runs.
        if keyword in _RAKE_LIBRARIES and task_indent is not None and len(indent) > task_indent:
            continue
        is_open = keyword == "task" and rest.endswith(" do") and f"\n{indent}end" not in body
        task_indent = len(indent) if is_open else None
        name, script = _RAKE_LIBRARIES.get(keyword, ("", ""))
        prerequisites = ""
        if named := _RAKE_NAME.match(rest):
            name = named[1]
            prerequisites = _RAKE_BLOCK_OR_COMMENT.split(named[2])[0]
        if keyword == "namespace":
            namespaces.append((len(indent), name))
        elif name:
            if not script:
                script = "\n".join(_RAKE_SHELL_CALL.findall(rest + body))
            needs = _RAKE_PREREQUISITE.findall(prerequisites) + _RAKE_INVOKED.findall(body)
            prefix = "".join(f"{namespace}:" for _, namespace in namespaces)
            yield prefix + name, script, tuple(needs)


def sbt_aliases(repo: Repo, folder: str) -> Iterator[TaskList]:
    path = join(folder, "build.sbt")
    aliases = {}
    for name, steps in _SBT_ALIAS.findall(repo.text(path)):
        aliases[name] = re.findall(r"[^;]+", steps)
    yield from _alias_tasks("sbt", path, folder, aliases)


def mix_aliases(repo: Repo, folder: str) -> Iterator[TaskList]:
    path = join(folder, "mix.exs")
    text = repo.text(path)
    function = re.search(r"defp? aliases\b", text)
    if function is None:
        return
    body = re.split(r"\n *end\b", text[function.end() : function.end() + _MAX_TEXT])[0]
    aliases = {name: _STRING.findall(steps) for name, steps in _MIX_ALIAS.findall(body)}
    yield from _alias_tasks("mix", path, folder, aliases)


def lein_aliases(repo: Repo, folder: str) -> Iterator[TaskList]:
    path = join(folder, "project.clj")
    aliases = {}
    for name, words in _LEIN_ALIAS.findall(repo.text(path).partition(":aliases")[2]):
        aliases[name] = [" ".join(_STRING.findall(words))]
    yield from _alias_tasks("lein", path, folder, aliases)


def _alias_tasks(
    runner: str, path: str, folder: str, aliases: dict[str, list[str]]
) -> Iterator[TaskList]:
    """The aliases as tasks. Each step of an alias is a call of the runner itself."""
    tasks = []
    for name, steps in aliases.items():
        script = "\n".join(f"{runner} {step}" for step in steps)
        tasks.append(Task(runner, name, folder, f"{runner} {name}", Evidence(path), script))
    if tasks:
        yield task_list(runner, path, tasks, complete=False)
