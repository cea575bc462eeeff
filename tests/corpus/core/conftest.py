import pytest

from tests.corpus.samples import read_documents, saved


@pytest.fixture
def read(tmp_path):
    return lambda files, **mapped: list(read_documents(saved(tmp_path, files), mapped))


@pytest.fixture
def read_file(tmp_path):
    return lambda name, content: list(read_documents(saved(tmp_path, {name: content})))


@pytest.fixture
def text_of(read_file):
    def text(name, content):
        [record] = read_file(name, content)
        return record.versions[0].text

    return text
