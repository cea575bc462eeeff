import pytest

from terminology.core.readers import read_concepts
from tests.terminology.files import write


@pytest.fixture
def read(tmp_path):
    """The records of some content, under a name that tells nothing."""
    return lambda content: list(read_concepts(write(tmp_path, "upload.dat", content)))


@pytest.fixture
def wordings(read):
    """Each wording of some content, followed by its meanings and its codes."""
    return lambda content: [
        (
            record.terms[0].text,
            *(text for _, text in record.meanings),
            *(link.targets[0] for link in record.links),
        )
        for record in read(content)
    ]
