"""Runners whose tasks are declared in code: Rake, sbt, Mix and Leiningen. No such list is ever complete."""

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
_RAKE_DECLARATION = rf"""(?m)^([ \t]*)(?:require ['"])?(namespace|task|multitask|{"|".join(_RAKE_LIBRARIES)})\b(.*)"""
_RUBY_NAME = r"""(?:\.new|\.create)?[ (]+[:'"]*(\w(?:[\w-]|:(?=\w))*)['"]?(.*)"""


def rake_tasks(repo: Repo, folder: str) -> Iterator[TaskList]:
    if not (rakefile := repo.locate(folder, *RAKE_FILES)):
        return
    start = "bundle exec rake" if repo.locate(folder, "Gemfile", "gems.rb") else "rake"
    extra = [
        path
        for place in ("rakelib", "tasks", "lib/tasks")
        for path in repo.under(join(folder, place))
    ]
    tasks: dict[str, Task] = {}
    for path in [rakefile, *[path for path in extra if path.endswith(".rake")][:40]]:
        for name, script, needs in _rake_declarations(repo.text(path)):
            if earlier := tasks.get(name):
                script, needs = f"{earlier.script}\n{script}"[:8000], (*earlier.needs, *needs)[:100]
            tasks[name] = Task(
                "rake", name, folder, f"{start} {name}", Evidence(path), script, needs
            )
    yield task_list("rake", rakefile, tasks.values(), complete=False, default=["default"])


def _rake_declarations(text: str) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    namespaces: list[tuple[int, str]] = []
    parts = re.split(_RAKE_DECLARATION, text)
    for indent, keyword, rest, body in zip(
        parts[1::4], parts[2::4], parts[3::4], parts[4::4], strict=True
    ):
        namespaces = [outer for outer in namespaces if outer[0] < len(indent)]
        named = re.match(_RUBY_NAME, rest)
        usual_name, script = _RAKE_LIBRARIES.get(keyword, ("", ""))
        name = named[1] if named else usual_name
        if keyword == "namespace":
            namespaces.append((len(indent), name))
        elif name:
            script = script or "\n".join(
                re.findall(r"""\b(?:sh|system)[ (]+['"]([^'"\n]+)""", rest + body)
            )
            listed = re.split(r"\bdo\b|[{#]", named[2])[0] if named else ""
            needs = [
                *re.findall(r"\w(?:[\w-]{1,}|:(?=\w))+", listed),
                *re.findall(r"""Task\[[:'"]([\w:]+)""", body),
            ]
            yield ":".join([*(outer for _, outer in namespaces), name]), script, tuple(needs)


def sbt_aliases(repo: Repo, folder: str) -> Iterator[TaskList]:
    path = join(folder, "build.sbt")
    aliases = re.findall(r'addCommandAlias\(\s*"([^"]+)",\s*"([^"]+)"', repo.text(path))
    yield from _aliases(
        "sbt", path, folder, {name: re.findall(r"[^;]+", steps) for name, steps in aliases}
    )


def mix_aliases(repo: Repo, folder: str) -> Iterator[TaskList]:
    path = join(folder, "mix.exs")
    after = re.split(r"defp? aliases\b", repo.text(path), maxsplit=1)[1:]
    block = re.split(r"\n *end\b", "".join(after)[:8000])[0]
    aliases = re.findall(r'([\w.]+)"?: *(\[[^\]]*\]|"[^"]*")', block)
    yield from _aliases(
        "mix", path, folder, {name: re.findall(r'"([^"]+)"', steps) for name, steps in aliases}
    )


def lein_aliases(repo: Repo, folder: str) -> Iterator[TaskList]:
    path = join(folder, "project.clj")
    aliases = re.findall(r'"([\w:-]+)"\s+\[("[^\]]*)\]', repo.text(path).partition(":aliases")[2])
    steps = {name: [" ".join(re.findall(r'"([^"]+)"', words))] for name, words in aliases}
    yield from _aliases("lein", path, folder, steps)


def _aliases(
    runner: str, path: str, folder: str, aliases: dict[str, list[str]]
) -> Iterator[TaskList]:
    scripts = {
        name: "\n".join(f"{runner} {step}" for step in steps) for name, steps in aliases.items()
    }
    if tasks := [
        Task(runner, name, folder, f"{runner} {name}", Evidence(path), text)
        for name, text in scripts.items()
    ]:
        yield task_list(runner, path, tasks, complete=False)
