import pytest

from tests.terminology.files import GERMAN, MESH, write


@pytest.fixture
def imported(cli, tmp_path):
    """A home with four descriptors and German names for two of them."""
    files = write(tmp_path, "desc2026.xml", MESH), write(tmp_path, "german.tsv", GERMAN)
    cli("import_terminology", *files)
    return files
