"""Spelling suggestions."""

from tests.retrieval.conftest import ask, found


def test_a_correction_is_offered_but_not_searched(terms, add):
    add(a="Herzinsuffizienz bei Asthma")
    for query, meant in {
        "Herzinsufizeinz": "Herzinsuffizienz",
        "atshma OR Fieber": "asthma OR Fieber",
        "Asthma": None,
        "Hepatitsi": None,
    }.items():
        assert ask(query)["did_you_mean"] == meant, query
    assert found("atshma") == []


def test_the_first_part_of_a_hyphenated_compound_is_not_respelled(terms, add, cli, tmp_path):
    (tmp_path / "hip.tsv").write_text("concept\tlang\tterm\nC30\tde\tHüfte\n", encoding="utf-8")
    cli("import_terminology", tmp_path / "hip.tsv")
    add(a="Die Hüfte")
    assert ask("Hüft-TEP")["did_you_mean"] is None
    assert ask("Hüfet-TEP")["did_you_mean"] == "Hüfte-TEP"
