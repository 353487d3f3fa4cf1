"""How the code behind a test command reads an environment variable."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from agentteam.probing.extras.calls import scripts_of
from agentteam.probing.projects.folders import below
from agentteam.probing.projects.languages import language_of
from agentteam.probing.setup.services import falls_back_to_sqlite
from agentteam.probing.setup.suites import Suite
from agentteam.probing.testing.files import test_files
from agentteam.probing.testing.sampling import stable_sample
from agentteam.repo.repo import Repo, join, per_repo

ENV_SAMPLES = (
    *(".env.example", ".env.sample", ".env.template", ".env.dist", ".env-example", ".env_example"),
    *(".env-sample", "env.example", "env.sample", "env.template", "example.env", "sample.env"),
    ".example.env",
)
_MAX_SETTINGS = 80
_MAX_TESTS = 40
# Where projects read their environment. To search all of the code would take too long.
_SETTINGS = (
    *("*settings*", "*config*", "env*", "*.env.*", "conftest.py", "*helper*", "*setup*"),
    *("common.*", "db.*", "database.*", "*.prisma"),
)
_SETTINGS_IN_NO_LANGUAGE = ("database.yml", ".prisma")
# These give the tests values of the project's own.
_RUNNER_SETTINGS = ("pytest.ini", "pyproject.toml", "setup.cfg", "phpunit.xml", "phpunit.xml.dist")
_TAKES_DATABASE_URL = re.compile(r"env\.db(_url)?\(\)|dj_database_url\.config\(\)")
# What a test sets for itself says nothing of what the others need.
_SETS_FOR_ONE_TEST = re.compile(r"(?i)(set|stub|put_?)env\(|env(iron)?(\.\w+|\[\S{1,80}\]) =(?!=)")
_COMMENT = re.compile(r"(?m)^[ \t]*(#|//|\*).*")

# In these patterns, `NAME` stands for the variable.
_LOOKUP = r"""(?:
      (?i: env[\w.:!]{0,40} | \bconfig ) (?: \(\s* | \[ | _name= ) ["']NAME["']  # getenv("A")
    | \benv\.NAME\b
)"""
# These stop the program if the variable is not set. The last is a field of a schema for settings.
_INSISTS = r"""(?mx)
      (?: \benviron\[ | \b(?:env(?:\.(?!get|var)\w+)? | ENV\.fetch | fetch_env! | config)\( )
      \s* ["']NAME["']
    | ^[ ]+ (?i:NAME): [ ] (?: [\w.]+$ | z\. | Joi\. )
"""
_READS = rf"""(?mx)
      {_LOOKUP} (?! (?: .*\n ){{0,3}} .* (?i: \bskip ) )  # a test that skips does without it
    | \$[{{(]?NAME\b
"""
_HAS_DEFAULT = rf"""(?mx)
      {_LOOKUP} \s* , \s* (?! None\b | nil\b | null\b | cast= | environ_ | \) ) \S
    | {_LOOKUP} (?: (?<=["']) [)\]] )?
      \s* (?: \|\| | \?\? | \?: | or\b | \{{ | \.unwrap_or | =(?!=) ) (?! \s* raise )
    | \$\{{NAME:?[-=]
    | ^[ ]+ (?i:NAME): .* (?: [ ]=[ ] (?! .*["']NAME ) | \.default\( | \.optional\( )
"""
_SETS = r"""(?m)(^|\[)[ \t]*(export |["']|D:)?NAME( *[?:])?=(?!$)|name="NAME" value"""


@dataclass
class VariableReads:
    """Looks at the tests' scripts, the settings in their languages, and a sample of the tests."""

    suite: Suite
    languages: Sequence[str]

    def is_used(self, name: str) -> bool:
        """Whether the code reads the variable, and has no value of its own for it."""
        return self.is_required(name) or (self.is_read(name) and not self.has_default(name))

    def is_required(self, name: str) -> bool:
        """Whether the code stops without the variable."""
        return _is_in(self._code, _INSISTS, name) and not self.has_default(name)

    def has_default(self, name: str) -> bool:
        """Whether the project has a value that people run with. CI's may need CI's machine."""
        if self.suite.test.repo.is_file(join(self.suite.test.dir, ".env.test")):
            return True
        if name == "DATABASE_URL" and falls_back_to_sqlite(self.suite):
            return True
        return _is_in(self._code, _HAS_DEFAULT, name) or _is_in(self._settings, _SETS, name)

    def is_read(self, name: str) -> bool:
        # Frameworks know these two names without being told.
        if name == "DATABASE_URL" and self._has_no_other_database():
            return True
        if name == "DJANGO_SECRET_KEY" and _is_in(self._code, r"NAME = [\w.]+Value", "SECRET_KEY"):
            return True
        return _is_in(self._code, _READS, name) or self._is_sampled_for_tests(name)

    def _is_sampled_for_tests(self, name: str) -> bool:
        """Whether it is named for the tests, and the sample of `.env` asks people to set it."""
        test = self.suite.test
        sample = test.repo.locate(test.dir, *ENV_SAMPLES)
        if not sample or "TEST" not in name.split("_"):
            return False
        return _is_in([test.repo.text(sample)], r"(?m)^(export )?NAME=", name)

    def _has_no_other_database(self) -> bool:
        test = self.suite.test
        if test.repo.is_file(join(test.dir, "bin/rails")):
            return not test.repo.is_file(join(test.dir, "config/database.yml"))
        return any(map(_TAKES_DATABASE_URL.search, self._code))

    @cached_property
    def _code(self) -> list[str]:
        test = self.suite.test
        settings = below(sorted(filter(self._is_own, test.repo.find(*_SETTINGS))), test.dir)
        shallowest = sorted(settings, key=lambda path: path.count("/"))[:_MAX_SETTINGS]
        tests = list(filter(self._is_own, test_files(test.repo, test.dir)))
        texts = [*scripts_of(test), *map(test.repo.skim, shallowest)]
        for path in stable_sample(tests, _MAX_TESTS):
            texts.append(_SETS_FOR_ONE_TEST.sub("", test.repo.skim(path)))
        return [_COMMENT.sub("", text) for text in texts]

    @cached_property
    def _settings(self) -> list[str]:
        test = self.suite.test
        paths = [join(test.dir, name) for name in _RUNNER_SETTINGS]
        if test.candidate.task:
            paths.append(test.candidate.task.evidence.path)
        return [test.repo.text(path) for path in paths]

    def _is_own(self, path: str) -> bool:
        return language_of(path) in self.languages or path.endswith(_SETTINGS_IN_NO_LANGUAGE)


@per_repo
def variable_reads(repo: Repo, suite: Suite, languages: tuple[str, ...]) -> VariableReads:
    """One reader serves all of a suite's commands, since it reads over a hundred files."""
    return VariableReads(suite, languages)


def _is_in(texts: Sequence[str], pattern: str, name: str) -> bool:
    naming = [text for text in texts if name in text or name.lower() in text]
    return any(re.search(pattern.replace("NAME", name), text) for text in naming)
