"""The compiled built-in data: never stale in a checkout, and not parsed again at start-up."""

import math
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from agentteam import shipped
from agentteam.errors import AgentteamError
from agentteam.team import templates
from tests.support.probing import GO
from tests.support.repos import write_files

SOURCES = ["roles.yaml", "workflows.yaml", "probes/ci.yaml", "probes/tools/go.yaml", "src/a/b.py"]


@pytest.fixture
def checkout(make_folder, monkeypatch):
    """A small checkout. Its data, "count", is the number of times that it has been compiled."""
    root = make_folder(dict.fromkeys(SOURCES, "old"))
    compiler = SimpleNamespace(root=root, calls=0)

    def compile_shipped():
        compiler.calls += 1
        return compiler.calls

    compiler.compile_shipped = compile_shipped
    monkeypatch.setitem(sys.modules, "counting_compiler", compiler)
    monkeypatch.setitem(shipped.COMPILERS, "count", "counting_compiler")
    monkeypatch.setattr(shipped, "_CHECKOUT", str(root))
    monkeypatch.setattr(shipped, "_PACKAGE", str(root / "src"))
    monkeypatch.setattr(shipped, "_CACHE", str(root / "cache"))
    monkeypatch.setattr(shipped, "_SETTLED_BEFORE", math.inf)
    return compiler


def two_reads():
    return [shipped.compiled("count"), shipped.compiled("count")]


def test_an_unchanged_checkout_is_compiled_once(checkout):
    assert shipped.compiled("count") == 1
    write_files(checkout.root, {"src/a/__pycache__/b.pyc": "", "README.md": ""})
    assert shipped.compiled("count") == 1


@pytest.mark.parametrize("path", [*SOURCES, "probes/tools/added.yaml"])
def test_an_edited_or_added_source_is_compiled_again(checkout, path):
    assert shipped.compiled("count") == 1
    write_files(checkout.root, {path: "edited"})
    assert two_reads() == [2, 2]


def test_a_removed_source_is_compiled_again(checkout):
    assert shipped.compiled("count") == 1
    (checkout.root / "probes/tools/go.yaml").unlink()
    assert two_reads() == [2, 2]


def test_an_edit_that_keeps_the_size_and_the_date_is_noticed(checkout):
    file = checkout.root / "roles.yaml"
    before = file.stat()
    assert shipped.compiled("count") == 1
    while file.stat().st_ctime_ns == before.st_ctime_ns:  # Until the file system's clock ticks.
        file.write_text("new")
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert shipped.compiled("count") == 2


def test_an_edit_during_the_compiling_outdates_its_result(checkout):
    count = checkout.compile_shipped

    def edit_and_count():
        write_files(checkout.root, {"roles.yaml": "edited"})
        return count()

    checkout.compile_shipped = edit_and_count
    assert two_reads() == [1, 2]


def test_a_process_older_than_an_edit_caches_nothing(checkout, monkeypatch):
    edited_at = (checkout.root / "src/a/b.py").stat().st_mtime
    monkeypatch.setattr(shipped, "_SETTLED_BEFORE", edited_at - 1)
    assert two_reads() == [1, 2]


def test_a_checkout_that_cannot_be_written_to_still_works(checkout):
    write_files(checkout.root, {"cache": "A file in the folder's place stops even root."})
    assert two_reads() == [1, 2]


def test_a_cache_that_was_cut_short_is_replaced(checkout):
    assert shipped.compiled("count") == 1
    file = checkout.root / "cache/count"
    file.write_text(file.read_text()[:-1])
    assert two_reads() == [2, 2]


def test_readers_at_the_same_time_all_get_whole_data(checkout):
    data = ["row"] * 20_000
    checkout.compile_shipped = lambda: data
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(shipped.compiled, ["count"] * 16)) == [data] * 16
    assert os.listdir(checkout.root / "cache") == ["count"]


@pytest.fixture
def precompiled(monkeypatch):
    """Put this data in the place of the built-in templates."""

    def use(data):
        monkeypatch.setattr(shipped, "compiled", lambda name: data)
        templates._precompiled.cache_clear()

    yield use
    templates._precompiled.cache_clear()
    templates._compile.cache_clear()


def test_a_precompiled_template_runs_in_the_sandbox(precompiled):
    source = "{{ name.__class__.__name__ }}"
    precompiled(templates.precompile([source], ["name"]))
    with pytest.raises(AgentteamError, match="unsafe"):
        templates.render(source, {"name": "a"})


def test_precompiling_keeps_the_limits():
    with pytest.raises(AgentteamError, match="may not use arithmetic"):
        templates.precompile(["{{ 1 + 1 }}"], [])


def test_what_another_jinja_compiled_is_not_run(precompiled):
    precompiled({"jinja": "2.0", "python": {"{{ name }}!": "raise ImportError"}})
    assert templates.render("{{ name }}!", {"name": "a"}) == "a!"


def run_with_cache(folder, program, *arguments):
    """What a program prints in a new process that keeps its compiled data in `folder`."""
    set_up = (
        "import sys; from agentteam import shipped\n"
        f"shipped._CACHE = {str(folder)!r}; shipped._SETTLED_BEFORE = float('inf')\n"
    )
    command = [sys.executable, "-c", set_up + program, *arguments]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_reading_compiled_data_imports_nothing_costly(tmp_path):
    program = "assert shipped.compiled('rows'); print(*sys.modules)"
    assert "yaml" in run_with_cache(tmp_path, program).split()
    loaded = set(run_with_cache(tmp_path, program).split())
    bare = subprocess.check_output([sys.executable, "-c", "import sys; print(*sys.modules)"])
    added = loaded - set(bare.decode().split())
    assert added & {"pathlib", "typing", "hashlib", "yaml", "jinja2"} == set()


# Runs `init`, and prints a line for each shipped file that it opens and each template it parses.
WATCHED_INIT = """
import jinja2
from agentteam.cli.main import main

shipped_yaml = set()
for pattern in ("*.yaml", "probes/*.yaml", "probes/tools/*.yaml"):
    shipped_yaml.update(map(str, shipped.DATA.glob(pattern)))

def report_open(event, arguments):
    if event == "open" and str(arguments[0]) in shipped_yaml:
        print("PARSED YAML", arguments[0])

def report_parse(*arguments, parse=jinja2.Environment.parse):
    print("PARSED TEMPLATE")
    return parse(*arguments)

sys.addaudithook(report_open)
jinja2.Environment.parse = report_parse
sys.exit(main(["init", "--yes", sys.argv[1]]))
"""


def test_only_the_first_init_parses_shipped_yaml_and_templates(tmp_path, make_git):
    first = run_with_cache(tmp_path / "cache", WATCHED_INIT, make_git(GO))
    assert "PARSED YAML" in first
    assert "PARSED TEMPLATE" in first

    root = make_git(GO)
    assert "PARSED" not in run_with_cache(tmp_path / "cache", WATCHED_INIT, root)
    assert "go test ./..." in (root / ".claude/agents/coder.md").read_text()
