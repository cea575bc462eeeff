import re

import pytest
from lxml import etree

from mining.core.proposals import export
from terminology.core.readers.term_table import read_term_table


@pytest.mark.parametrize("text", ["=1+1", "-itis", "@a", "+a", "a;=1", 'a,"=1"', '"Öl', "IL-6 = a"])
def test_no_cell_is_a_formula_and_each_reads_back_as_it_was(text, tmp_path):
    table = export.term_table([export.AcceptedTerm("=D1", "de", text, text, 0.5)])
    assert not re.search(r'[\t\n,;]["\s]*[=+\-@]', table.decode())
    (tmp_path / "terms.tsv").write_bytes(table)
    [record] = read_term_table(tmp_path / "terms.tsv")
    assert (record.id, [term.text for term in record.terms]) == ("=D1", [text])


def test_tbx_has_one_entry_with_a_valid_id_for_each_concept():
    rows = [("HP:1", "fr", "a"), ("HP_1", "de", "b"), ("HP:1", "de", "<c> &\uffff")]
    root = etree.fromstring(export.tbx(export.AcceptedTerm(*row, "", 1) for row in rows))
    assert root.tag == "{urn:iso:std:iso:30042:ed-2}tbx"
    entries = root.findall("{*}text/{*}body/{*}conceptEntry")
    assert [entry.get("id") for entry in entries] == ["c-HP_3A_1", "c-HP_5F_1"]
    terms = entries[0].findall("{*}langSec/{*}termSec/{*}term")
    assert [term.text for term in terms] == ["<c> &", "a"]
