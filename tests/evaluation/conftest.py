import pytest
from django.utils import translation


@pytest.fixture(autouse=True)
def english():
    """A request leaves its language active, in which the next test's figures would be written."""
    with translation.override("en"):
        yield
