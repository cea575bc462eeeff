from corpus.models import Erasure
from jobs.models import Artefact
from mining import translations
from terminology import coindexing
from tests.browsing import visit
from tests.privacy.searching_bytes import files_holding
from tests.privacy.ward import ASTHMA, SCLEROSIS, STENOSIS, import_rows, letters, read
from wsd import sense_model


def taught():
    """Which of the models know the letters."""
    [first], [second] = read("Quuxmeier MS"), read("Blorfmann MS")
    assert (first["concept"], second["concept"]) == (SCLEROSIS, STENOSIS) or first == second
    known = {
        "senses": first["evidence"] == ["Quuxmeier"],
        "abbreviations": "HFL" in sense_model.current().inventory.senses,
        "translations": translations.current().translate("quuxmeier", "de", "en"),
        "headings": coindexing.current().partners(STENOSIS).get(ASTHMA),
    }
    return {name for name, knows in known.items() if knows}


def test_private_letters_teach_only_by_choice_and_leave_no_trace(
    portal, cli, tmp_path, sign_in, work, as_large_home
):
    as_large_home()
    builds = dict(Artefact.objects.values_list("name", "folder"))
    import_rows(cli, tmp_path, "ward", letters())
    assert dict(Artefact.objects.values_list("name", "folder")) == builds
    assert taught() == set()
    admin = sign_in("admin")
    assert admin.get("/api/v1/search/", {"q": "Quuxmeier MS"}).json()["count"] == 3

    corpora = visit(admin, "/corpora/")
    corpora.follow("Settings", near="ward").submit("Save", learn_while_private=True)
    work()
    assert taught() == {"senses", "abbreviations", "translations", "headings"}
    corpora.follow("Settings", near="ward").submit("Save", learn_while_private=False)
    assert taught() == set()

    holding = " ".join(files_holding(portal, "uuxmei"))
    assert all(part in holding for part in ("sqlite3", "senses/", "translations-de/", "index/"))
    corpora.follow("Delete", near="ward").submit("Delete the corpus")
    work()
    assert files_holding(portal, "uuxmei", "lorfman", "nzwock") == []
    assert not Erasure.objects.exists()
    assert read("MS relapse with optic neuritis")[0]["concept"] == SCLEROSIS
