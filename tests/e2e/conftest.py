import pytest

from tests.e2e.programs import CHECKOUT


@pytest.fixture(scope="session")
def upstream():
    """The folder of the vendors' real CRDs, which the project does not ship."""
    folder = CHECKOUT.parent / "shared" / "upstream"
    if not folder.is_dir():
        pytest.skip(f"the vendors' CRDs are not in {folder}")
    return folder
