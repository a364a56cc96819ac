import pytest
from harness import CORPUS, Perfkit

pytest.register_assert_rewrite(
    "browser", "history_support", "rust_workspace", "view_inputs", "weather"
)


@pytest.fixture
def perfkit(tmp_path):
    """Runs the built command in the test's own folder."""
    return Perfkit(tmp_path)


@pytest.fixture(scope="session")
def corpus():
    if not CORPUS.is_dir():
        pytest.skip("there is no corpus beside the checkout")
    return CORPUS
