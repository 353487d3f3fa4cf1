import pytest

from agentteam.runtime.guard.programs.python_syntax import strings_if_only_reading


@pytest.mark.parametrize(
    "code",
    [
        "import sys, json; [print(json.loads(line)['a']) for line in sys.stdin]",
        "import os, glob\nfor f in glob.glob(os.path.expanduser('~/*')): print(open(f).read())",
        "from pathlib import Path; print(Path('a').read_text().replace('a', 'b'))",
        "import yaml\nwith open('a', 'r', encoding='utf-8') as f: print(yaml.safe_load(f))",
        "import xml.etree.ElementTree as ET; print(ET.parse('a').getroot().tag)",
        "from collections import Counter; print(Counter('ab').most_common(), type(1).__name__)",
        "import datetime; print(datetime.datetime.now().replace(microsecond=0))",
        "import re, sys\ndef n(t): return len(re.findall('\\d', t))\nsys.stdout.write(str(n('1')))",
        "try:\n    print({}.copy()['a'])\nexcept KeyError as e:\n    print(f'{e!r}')",
    ],
)
def test_code_that_only_reads(code):
    assert strings_if_only_reading(code) is not None


@pytest.mark.parametrize(
    "code",
    [
        "open('a', 'w')",
        "open('a', mode='r+')",
        "m = 'w'; open('a', m)",
        "open(*['a', 'w'])",
        "o = open; o('a', 'w')",
        "import os; os.remove('a')",
        "import os; o = os; o.remove('a')",
        "import os.path; os.path.os.remove('a')",
        "import os; print(os.environ)",
        "from os import system",
        "from json import *",
        "import json as j, os as j; j.remove('a')",
        "import glob; glob.os.remove('a')",
        "import json; json.codecs.open('a', 'w')",
        "import subprocess",
        "import json; json.tool.main()",
        "import time; time.clock_settime(0, 0)",
        "import yaml; yaml.load('a', yaml.UnsafeLoader)",
        "from pathlib import Path; P = Path; P.replace(Path('a'), 'b')",
        "from pathlib import Path; type(Path('a')).replace(Path('a'), 'b')",
        "import app",
        "from pathlib import Path; Path('a').write_text('')",
        "from pathlib import Path; Path('a').open('w')",
        "from pathlib import Path; Path('a').replace('b')",
        "from pathlib import Path; Path.replace(Path('a'), 'b')",
        "from pathlib import Path; list(map(Path.unlink, [Path('a')]))",
        "import xml.etree.ElementTree as ET; ET.parse('a').write('b')",
        "import yaml; yaml.unsafe_load('a')",
        "import sys; sys.modules['os']",
        "exec('1')",
        "getattr(1, 'real')",
        "__import__('os')",
        "().__class__",
        "print(",
    ],
)
def test_code_that_may_do_more(code):
    assert strings_if_only_reading(code) is None


def test_the_strings_are_given_back():
    assert strings_if_only_reading("print(open('a.txt').read(1))") == ["a.txt"]
