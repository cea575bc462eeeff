import os

import pytest

from corpus.core.files.opening import digest_files, read_head
from jobs.core.errors import FileError


@pytest.fixture
def pipe(tmp_path):
    os.mkfifo(path := tmp_path / "a.csv")
    return path


@pytest.mark.parametrize("look", [read_head, lambda path: digest_files([path])])
def test_no_importer_uses_up_the_beginning_of_a_pipe(pipe, look):
    with pytest.raises(FileError, match="it is a pipe"):
        look(pipe)
