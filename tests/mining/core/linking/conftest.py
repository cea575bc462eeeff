import pytest

from tests.mining.core.linking.vocabularies import Linker


@pytest.fixture(scope="package")
def linker(tmp_path_factory):
    return Linker(tmp_path_factory.mktemp("linking"))
