from tests.e2e.conftest import pytest_runtest_call  # noqa: F401
