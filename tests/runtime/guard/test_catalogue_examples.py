"""The examples of those entries of the catalogue that only the guard reads."""

import shlex

from agentteam.commands.catalogue import Catalogue
from agentteam.commands.model import CatalogueFile, record
from agentteam.commands.reading import shipped_files
from agentteam.runtime.guard.programs.arguments import getopt
from agentteam.runtime.guard.programs.files import file_effects
from agentteam.runtime.guard.programs.meaning import repository_rule
from agentteam.runtime.guard.programs.variables import describes

DATA = shipped_files()
CATALOGUE = Catalogue(*DATA.values())


def taken(entry, is_taken):
    """Those of an entry's examples, of both kinds, that it takes."""
    assert entry.not_match, f"{entry} has no example that does not match"
    return tuple(text for text in entry.match + entry.not_match if is_taken(entry, text))


def test_file_commands(tmp_path):
    def touches_the_file(files, text):
        first, *arguments = shlex.split(text)
        tool = CATALOGUE.tool(CATALOGUE.program_of(first))
        assert tool.files == files
        effects = file_effects(tool, arguments, str(tmp_path))
        return "a.txt" in [effect.subject for effect in effects]

    for tool in CATALOGUE.tools_with("files"):
        assert tool.files.match or tool.files.operands == "named"
        assert taken(tool.files, touches_the_file) == tool.files.match


def test_the_subcommands_of_git_and_the_forges():
    def decides(rule, text):
        program, *arguments = shlex.split(text)
        return repository_rule(CATALOGUE.tool(program), getopt(arguments).operands) == rule

    for tool in CATALOGUE.tools_with("repository_rules"):
        for rule in tool.repository_rules:
            assert rule.match
            assert taken(rule, decides) == rule.match


def test_shell_variables():
    def is_about(entry, text):
        return describes(entry, *text.split("=", 1))

    for entry in record(CatalogueFile, DATA["shell"]).shell_variables:
        assert entry.match
        assert taken(entry, is_about) == entry.match
