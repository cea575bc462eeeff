import csv

import pytest

from terminology.core.links.sssom import sssom_lines
from terminology.core.links.store import StoredLink
from terminology.core.records import LinkType, TermRecord
from terminology.core.thesaurus import Thesaurus


@pytest.mark.parametrize("separator", "\t;,")
def test_no_label_is_a_formula_whichever_separator_the_spreadsheet_assumes(separator):
    terms = (TermRecord("en", "=1+1; =2+2,@gout", preferred=True),)
    link = StoredLink("ATC:M04", LinkType.SAME, ("D006073",), "name", 1, terms)
    lines = sssom_lines([link], ["ATC"], (), Thesaurus.empty(), "1")
    cells = [cell.lstrip() for row in csv.reader(lines, delimiter=separator) for cell in row]
    assert any("2+2" in cell for cell in cells)
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
