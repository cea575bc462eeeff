import pytest

from jobs import artefacts
from jobs.models import Artefact
from jobs.queue import enqueue
from linguistics.lemmas import word_norm
from mining import translations
from mining.services import alignment, translation_corrections

NOUNS = {"wound": "Wunde", "cough": "Husten", "skin": "Haut", "pain": "Schmerz", "eye": "Auge"}
VERBS = {"heals": "heilt", "stays": "bleibt", "itches": "juckt", "grows": "wächst"}


@pytest.fixture
def add_text(home, cli, tmp_path):
    def add(name, nouns=NOUNS):
        for side, lang in enumerate(("en", "de")):
            lines = [f"{n[side]} {v[side]}.\n" for n in nouns.items() for v in VERBS.items()]
            (tmp_path / f"{name}.en-de.{lang}").write_text("".join(lines))
        cli("import_corpus", name, *sorted(tmp_path.glob(f"{name}.*")), "--public")

    return add


def best(word, source, target):
    found = translations.current().translate(word_norm(word, source), source, target)
    return found[0][0] if found else None


def table_folder():
    return Artefact.objects.get(name="translations-de").folder


def test_an_empty_home_translates_nothing(home):
    assert translations.current().translate("wunde", "de", "en") == []


def test_words_translate_in_both_directions(add_text):
    add_text("ward")
    assert best("Wunden", "de", "en") == "wound"
    assert best("skin", "en", "de") == "haut"
    assert best("Haut", "de", "fr") is None


def test_the_terminologys_names_teach_words_too(portal, add_text):
    add_text("ward")
    assert best("Herzinfarkt", "de", "en") or best("Myokardinfarkt", "de", "en")


def test_a_large_table_outlasts_a_small_change_but_not_a_lost_corpus(add_text, as_large_home, work):
    add_text("ward")
    add_text("clinic", {"tooth": "Zahn"})
    as_large_home()
    before = table_folder()
    add_text("surgery", {"knee": "Knie"})
    assert table_folder() == before
    enqueue("delete_corpus", "Delete", name="clinic")
    work()
    assert best("Zahn", "de", "en") is None
    assert best("Knie", "de", "en") == word_norm("knee", "en")


def test_counting_in_batches_gives_the_same_table_and_leaves_nothing(add_text, monkeypatch, home):
    monkeypatch.setattr("mining.core.alignment.shards.BLOCK_CELLS", 16)
    monkeypatch.setattr("mining.core.alignment.shards.BLOCKS_PER_SHARD", 3)
    add_text("ward")
    alone = translations.current().translate("wunde", "de", "en")
    Artefact.objects.filter(name="translations-de").delete()
    monkeypatch.setattr(alignment, "PAIRS_WORTH_SPREADING", 1)
    add_text("ward")
    assert artefacts.stamp_of("translations-de")
    assert translations.current().translate("wunde", "de", "en") == alone
    assert not list((home / "artefacts").glob("alignment*"))


def test_a_correction_outlasts_relearning(add_text):
    add_text("ward")
    translation_corrections.correct(None, "Wunde", "de", "lesion", instead_of="wounds")
    before = table_folder()
    add_text("clinic", {"wound": "Wunde", "tooth": "Zahn"})
    assert table_folder() != before
    assert [each.word for each in translation_corrections.look_up("Wunden", "de")] == ["lesion"]
