import pytest

from jobs.core.errors import FileError
from retrieval.core.results.topics import read_topics


@pytest.mark.parametrize("content", [b"1\ta b\r2\tc\r", b"1\ta b\t\r\n\t\r\n2\tc\t"])
def test_line_ends_and_empty_cells_do_not_change_the_topics(tmp_path, content):
    (tmp_path / "topics.tsv").write_bytes(content)
    assert read_topics(tmp_path / "topics.tsv") == {"1": "a b", "2": "c"}


def test_quotes_round_every_cell_are_no_phrase(tmp_path):
    (tmp_path / "topics.tsv").write_text('"1"\t"a ""b c"""\n2\t"b c"\n')
    assert read_topics(tmp_path / "topics.tsv") == {"1": 'a "b c"', "2": '"b c"'}


def test_a_third_column_is_refused(tmp_path):
    (tmp_path / "topics.tsv").write_text("1\ta\tnote\n")
    with pytest.raises(FileError, match="line 1: there is a third column"):
        read_topics(tmp_path / "topics.tsv")
