"""A variable of CI's reaches a command, or is asked for, only if the tests cannot do without it."""

import pytest

from tests.probing.setup.cases import APP, NPM, PYTEST, job
from tests.support.probing import RUBY, typed, values

ACCOUNT = {"DB_USER": "ci", "DB_PASSWORD": "hunter2"}


def reading(*names):
    return {"shop/settings.py": "".join(f'os.environ["{name}"]\n' for name in names)}


@pytest.mark.parametrize(
    ("code", "is_copied"),
    [
        ('MODE = os.environ["MODE"]', True),
        ('MODE = env(\n    "MODE", None\n)', True),
        ("class Settings(BaseSettings):\n    mode: str\n", True),
        ("", False),
        ('if os.getenv("MODE"):\n    use_the_build()', False),
        ('# os.environ["MODE"]', False),
        ('os.getenv(\n    "MODE", "slow"\n)', False),
        ('os.getenv("MODE") or "slow"', False),
        ('os.environ["MODE"] = "slow"', False),
        ('if not os.getenv("MODE"):\n    pytest.skip()', False),
        ('class Settings(BaseSettings):\n    MODE: str = "slow"\n', False),
    ],
)
def test_a_variable_is_copied_if_it_is_read_without_a_default(code, is_copied, make_repo):
    repo = make_repo(APP | {"shop/settings.py": code} | job("pytest", env={"MODE": "fast"}))
    assert typed(repo, "test_command") == [f"MODE=fast {PYTEST}" if is_copied else PYTEST]


def test_a_value_in_the_settings_of_the_runner_is_a_default(make_repo):
    files = APP | reading("MODE") | {"pytest.ini": "[pytest]\nenv =\n  MODE=slow\n"}
    assert typed(make_repo(files | job("pytest", env={"MODE": "fast"})), "test_command") == [PYTEST]


def test_what_one_test_sets_for_itself_is_no_default(make_repo):
    files = APP | reading("MODE") | {"tests/test_b.py": 'def test_b(): os.environ["MODE"] = "a"'}
    repo = make_repo(files | job("pytest", env={"MODE": "fast"}))
    assert typed(repo, "test_command") == [f"MODE=fast {PYTEST}"]


@pytest.mark.parametrize(("folder", "start"), [("shop", "PYTHONPATH=shop "), ("elsewhere", "")])
def test_an_import_path_must_be_in_the_clone(folder, start, make_repo):
    repo = make_repo(APP | reading("PYTHONPATH") | job("pytest", env={"PYTHONPATH": folder}))
    assert typed(repo, "test_command") == [start + PYTEST]


def test_a_variable_stays_with_its_own_ecosystem(make_repo):
    ci = job("pytest", "npm test", env={"MODE": "fast", "NODE_ENV": "test"})
    repo = make_repo(APP | NPM | reading("MODE") | ci)
    assert set(typed(repo, "test_command")) == {f"MODE=fast {PYTEST}", "NODE_ENV=test npm test"}


def test_rails_needs_an_address_where_it_has_no_settings_for_a_database(make_repo):
    files = RUBY | {"bin/rails": ""} | job("bin/rails test", env={"DATABASE_URL": "sqlite3:a"})
    assert typed(make_repo(files), "test_command") == ["DATABASE_URL=sqlite3:a bin/rails test"]


@pytest.mark.parametrize(
    ("name", "in_ci", "given"),
    [
        ("SECRET_KEY", "for-ci", "placeholder"),
        ("SECRET_KEY_BASE", "0123abcd" * 8, "0" * 64),
        ("APP_KEY", "base64:" + "Ab1" * 7 + "/b=", "base64:placeholderplaceholderp="),
        ("STRIPE_KEY", "dummy-key", "placeholder"),
        ("USE_TOKEN", "true", "true"),
        ("TOKEN_LIMIT", "500", "500"),
        ("PRIVATE_KEY", "tests/keys/rsa2048.pem", "tests/keys/rsa2048.pem"),
    ],
)
def test_a_key_has_a_stand_in_where_any_value_will_do(name, in_ci, given, make_repo):
    for in_job in (job("pytest", env={name: in_ci}), job(f"{name}={in_ci} pytest")):
        repo = make_repo(APP | reading(name) | in_job)
        assert typed(repo, "test_command") == [f"{name}={given} {PYTEST}"]


@pytest.mark.parametrize("name", ["API_TOKEN_V2", "PRIVATE_KEY_B64", "SMTP_PW", "APP_SALT"])
def test_a_value_that_looks_like_a_key_is_withheld_if_its_name_hints_at_one(make_repo, name):
    repo = make_repo(APP | reading(name) | job("pytest", env={name: "Ab1" * 7}))
    assert typed(repo, "test_command") == [PYTEST]
    assert values(repo, "test_variable") == [name]


def test_the_key_of_a_service_is_asked_for_and_not_made_up(make_repo):
    for in_job in (job("pytest", env={"VAULT_TOKEN": "root"}), job("VAULT_TOKEN=root pytest")):
        repo = make_repo(APP | reading("VAULT_TOKEN") | in_job)
        assert typed(repo, "test_command") == [PYTEST]
        assert values(repo, "test_variable") == ["VAULT_TOKEN"]


@pytest.mark.parametrize(
    ("files", "env", "expected"),
    [
        (reading(*ACCOUNT), ACCOUNT, list(ACCOUNT)),
        (reading("DB_URLS"), {"DB_URLS": "a://b, c://d"}, ["DB_URLS"]),
        (reading("DB_URL"), {"DB_URL": "redis://localhost"}, []),
        ({}, ACCOUNT, []),
        ({"config.py": 'getenv("DB_USER")'}, ACCOUNT, ["DB_USER"]),
        ({"config.py": 'connect(getenv("DB_USER")) or skip()'}, ACCOUNT, []),
        ({"config.py": 'getenv("S3_KEY")'}, {"S3_KEY": "${{ secrets.S3_KEY }}"}, []),
        (reading(*ACCOUNT) | {"config.py": 'getenv("DB", "sqlite")'}, ACCOUNT | {"DB": "pg"}, []),
    ],
)
def test_an_account_is_asked_for_if_the_tests_require_it(files, env, expected, make_repo):
    assert values(make_repo(APP | files | job("pytest", env=env)), "test_variable") == expected


@pytest.mark.parametrize(
    ("name", "sample", "is_asked_for"),
    [
        ("TEST_DATABASE_URL", "export TEST_DATABASE_URL=\n", True),
        ("TEST_DATABASE_URL", "# TEST_DATABASE_URL=\n", False),
        ("QUEUE_URL", "QUEUE_URL=\n", False),
    ],
)
def test_a_sample_shows_that_the_tests_read_their_own_setting(
    name, sample, is_asked_for, make_repo
):
    in_ci = job("pytest", env={name: "postgres://ci:hunter2@localhost/a"})
    repo = make_repo(APP | {".env.sample": sample} | in_ci)
    assert values(repo, "test_variable") == ([name] if is_asked_for else [])


@pytest.mark.parametrize(("other", "is_copied"), [("0", True), ("1", False)])
def test_a_variable_that_two_branches_set_differently_is_not_copied(make_repo, other, is_copied):
    branches = f"""if [ -n "$OLD" ]; then
      echo "MODE={other}" >> $GITHUB_ENV
    else
      echo "MODE=0" >> $GITHUB_ENV
    fi"""
    repo = make_repo(APP | reading("MODE") | job(branches, "pytest"))
    assert typed(repo, "test_command")[0].startswith("MODE=") == is_copied
