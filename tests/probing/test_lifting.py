"""A command that is taken out of CI keeps what makes it work there."""

import pytest

from tests.support.probing import values, workflow

CRATE = {"Cargo.toml": "[package]\nname = 'shop'\n", "src/lib.rs": "#[test]\nfn a() {}\n"}
NIGHTLY = {"uses": "dtolnay/rust-toolchain@nightly"}
PINNED = {"uses": "dtolnay/rust-toolchain@v1", "with": {"toolchain": "nightly-2025-01-02"}}


@pytest.mark.parametrize(
    ("files", "install", "expected"),
    [
        ({}, NIGHTLY, "cargo +nightly doc"),
        ({}, PINNED, "cargo +nightly-2025-01-02 doc"),
        ({}, {"run": "rustup default nightly"}, "cargo +nightly doc"),
        ({}, {"uses": "dtolnay/rust-toolchain@stable"}, "cargo doc"),
        ({"rust-toolchain": "1.80\n"}, NIGHTLY, "cargo doc"),
    ],
)
def test_a_check_keeps_the_nightly_toolchain_of_its_job(files, install, expected, make_repo):
    repo = make_repo(CRATE | files | workflow(install, {"run": "cargo doc"}, on="pull_request"))
    assert values(repo, "ci_check_command") == [expected]
