"""Inputs for the tests of the views."""

import pytest
from harness import need, run

SOURCE = """
pub mod first { #[inline(never)] pub fn sum(x: &[u32]) -> u32 { x.iter().sum() } }
pub mod second { #[inline(never)] pub fn show(x: u32) -> String { x.to_string() } }
"""


@pytest.fixture(scope="session")
def optimized_build(tmp_path_factory):
    """rustc's profile, with arguments, of the crate `demo` in several codegen units."""
    folder = tmp_path_factory.mktemp("optimized_build")
    (folder / "demo.rs").write_text(SOURCE)
    run(
        *(need("rustc"), "demo.rs", "--crate-name", "demo", "--crate-type=lib"),
        *("-O", "-Ccodegen-units=4", "-Zself-profile", "-Zself-profile-events=default,args"),
        env={"RUSTC_BOOTSTRAP": "1"},
        cwd=folder,
    )
    return next(folder.glob("*.mm_profdata"))
