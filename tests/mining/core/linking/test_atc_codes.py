import pytest

from tests.mining.core.linking.vocabularies import atc


@pytest.mark.parametrize(
    ("de", "en", "expected"),
    [
        ("Torasemid", "", "same Torsemide"),
        ("", "metformin, combinations", "narrower Metformin"),
        ("Metformin und Sitagliptin", "", "combination Metformin + Sitagliptin"),
        ("", "sitagliptin phosphate", "narrower Sitagliptin"),
    ],
)
def test_a_code_finds_its_substances(linker, de, en, expected):
    assert linker.sure(atc("X01AA01", de, en)) == [expected]


def test_an_inhibitor_is_not_its_target(linker):
    assert linker.links(atc("X01AA", en="Aldose reductase inhibitors")) == []


def test_an_unknown_substance_falls_under_its_class(linker):
    records = atc("X03", "Diuretika"), atc("X03AA01", en="pissamide")
    assert linker.sure(*records) == ["narrower Diuretics"]


def test_a_group_is_the_class_that_its_drugs_belong_to(linker):
    names = "torasemide", "furosemide", "bumetanide"
    drugs = [atc(f"X03CA0{n}", en=name) for n, name in enumerate(names)]
    assert linker.sure(*drugs, atc("X03CA", en="Loop agents")) == ["narrower Diuretics"]
