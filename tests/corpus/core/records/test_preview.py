import gzip

import pytest

from corpus.core.records import preview
from corpus.core.records.choices import Choices
from tests.corpus.core.readers.test_pubmed import article, pubmed
from tests.corpus.samples import RIS, saved, zipped


@pytest.mark.parametrize(
    "files",
    [
        {"a.xml.gz": gzip.compress(pubmed(article() * 300).encode())},
        {"a.ris": (RIS * 50).encode("utf-16")},
        {"a.csv": "id,text\n" + "".join(f'{n},"ü,\nb\nc"\n' for n in range(2000))},
        {"a.zip": zipped({"s.de-en.de": "Übelkeit\n" * 2000, "s.de-en.en": "nausea\n" * 2000})},
    ],
)
@pytest.mark.parametrize("size", [5000, 5003, 5007])
def test_a_large_file_is_previewed_from_its_beginning(tmp_path, monkeypatch, files, size):
    monkeypatch.setattr(preview, "EXCERPT_BYTES", size)
    found = preview.preview_files(saved(tmp_path, files), Choices())
    assert (found.complete, found.error, found.faults) == (False, "", [])
    assert 0 < found.records < 1000
