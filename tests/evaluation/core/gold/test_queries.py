import pytest

from evaluation.core.gold.files import read_queries
from evaluation.core.gold.items import GoldQuery
from jobs.core.errors import UserError
from tests.evaluation.pages import written


@pytest.mark.parametrize(
    "content",
    [
        "kind\tlang\tquery\tconcepts\tnames\nlay\tde\tÜbelkeit, Gicht\tD1/D2|D3\tA / B\n",
        "Unsere Liste\r\n\r\nKonzepte;Sprache;Anfrage;Art\r\nD1 / D2 | MESH:D3;Deutsch;"
        "Übelkeit, Gicht;Lay\r\n;;;\r\n".encode("cp1252"),
        '{"kind": "lay", "lang": "de", "query": "Übelkeit, Gicht", "concepts": "D1/D2|D3"}',
    ],
)
def test_queries_read_alike_however_they_were_saved(tmp_path, content):
    expected = GoldQuery("Übelkeit, Gicht", (("D1", "D2"), ("D3",)), "lay", "de")
    assert read_queries([written(tmp_path / "queries.txt", content)]) == [expected]


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        ("query\tconcepts\nGicht\tD1\n\tD2\n", "line 3: the query is empty"),
        ("query\tconcepts\nGicht\t\n", "line 2: the concepts must be ids"),
        ("query\tconcepts\nGicht\tD1, D2\n", "line 2: the concepts must be ids"),
        ("query\tconcepts\tlang\nGicht\tD1\tward\n", "“ward” is not a language"),
        ("query\tnames\nGicht\tGout\n", "no header row names these columns: concepts"),
        ("query\tconcepts\n", "hold no query"),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, content, fault):
    with pytest.raises(UserError, match=fault):
        read_queries([written(tmp_path / "queries.tsv", content)])
