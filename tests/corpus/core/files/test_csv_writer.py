import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.core.files.csv_writer import write_csv


def cells(file, separator):
    lines = io.StringIO(file.decode("utf-8-sig"), newline="")
    return [cell for row in csv.reader(lines, delimiter=separator) for cell in row]


@pytest.mark.parametrize("written_with", ",\t")
@given(texts=st.lists(st.text("a=+-@ ,;\t\n\"'", min_size=1, max_size=6), min_size=1, max_size=3))
def test_no_text_is_a_formula_whichever_separator_the_spreadsheet_assumes(written_with, texts):
    file = write_csv([texts], written_with)
    for assumed in {written_with, ";"}:
        assert not [cell for cell in cells(file, assumed) if cell.lstrip()[:1] in tuple("=+-@")]
    assert [cell.replace("\u200b", "") for cell in cells(file, written_with)] == texts


def test_numbers_and_signs_inside_a_text_stay_as_they_are():
    row = ["Größe", "p = 0.05, -3 to +4", -0.5]
    assert cells(write_csv([row]), ",") == ["Größe", "p = 0.05, -3 to +4", "-0.5"]
