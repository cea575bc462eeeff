import pytest

from corpus.models import Corpus
from evaluation.models import GoldSet, Label, Labelling, Occurrence, Result
from evaluation.services import erasure
from jobs.models import Job
from jobs.queue import enqueue
from tests.browsing import visit
from tests.evaluation.pages import evaluated, upload, written

COLD, COMMON_COLD = "D003080", "D003139"
BUTTONS = {COLD: COLD, COMMON_COLD: COMMON_COLD, "": "Unspecified"}
CLOSE = "Close the labelling and make the set"


@pytest.fixture
def people(portal, sign_in):
    return [sign_in("researcher", name) for name in ("first", "second", "third")]


def draw(client, name):
    form = visit(client, "/gold-sets/").follow("Labelling")
    return form.submit("Draw the sample", name=name, lang="en", terms=1, per_term=4)


def label(client, *concepts):
    page = visit(client, "/labelling/").follow("colds").follow("Label the next occurrence")
    for concept in concepts:
        page = page.submit(BUTTONS[concept])
    return page


def test_people_settle_their_differences_and_agreement_stays_blind(people, work, tmp_path):
    first, second, third = people
    draw(first, "colds")
    work()
    early = label(first, COLD, COLD, COMMON_COLD, COMMON_COLD)
    assert "no occurrence yet that two or more" in early.reload().submit("End blind").text
    blind = label(second, COLD, COMMON_COLD, COMMON_COLD, "")
    relabelling, api = blind.follow("cold"), f"/api/v1/labellings/{Labelling.objects.get().pk}"
    assert "first" not in blind.text + relabelling.text
    assert second.get(f"{api}/disputes/").json()["results"] == []
    assert second.post(f"{api}/adjudication/").status_code == 403
    agreement = blind.texts("//table//td")
    for button in ("End blind labelling", "Delete", CLOSE):
        assert "is now “first: 4, second: 4”" in early.submit(button).text

    page = early.reload().submit("End blind labelling")
    assert "Not settled: 2 of 2." in page.text and "second: Common Cold" in page.text
    assert "no label can be given or changed" in relabelling.submit(COMMON_COLD).text
    onlooker = visit(third, page.address).follow("Settle")
    assert onlooker.tree.xpath("//fieldset[@disabled]")
    assert onlooker.submit(COLD).status == 403
    late = page.follow("Settle")
    done = blind.reload().follow("Settle").submit(COMMON_COLD).submit("Unspecified")
    assert "Every difference is settled." in done.text
    assert "Settled by was “–” and is now “second”" in late.submit(COLD).text
    assert done.reload().texts("//table//td") == agreement
    disputes = first.get(f"{api}/disputes/").json()["results"]
    assert [one["settled"] for one in disputes] == [COMMON_COLD, "unspecified"]
    change = {"occurrence": disputes[1]["id"], "choice": COLD}
    assert first.post(f"{api}/settlements/", change).status_code == 204

    made = page.reload().submit(CLOSE)
    assert "agreed: 2. Settled by adjudication: 2." in made.text
    golds = [item.gold for item in GoldSet.objects.get(name="colds").content()]
    assert golds == [COLD, COMMON_COLD, COMMON_COLD, COLD]
    download = written(tmp_path / "colds.jsonl", made.follow("Download").content)
    copy = upload(third, "Upload sense instances", name="copy", files=download)
    assert "It belongs to the corpus starter" in copy.text
    assert GoldSet.objects.get(name="copy").entries.exclude(document=None).count() == 4
    assert "closed" in first.post(f"{api}/settlements/", change).text
    assert "made already" in first.post(f"{api}/gold-set/").text
    assert "colds is deleted." in page.reload().submit("Delete").text
    assert not Label.objects.exists() and made.reload().status == 200


def test_a_name_is_refused_at_the_start_and_never_at_the_end(people, work):
    first, second, _ = people
    senses = GoldSet.objects.filter(kind="senses")
    assert "already a gold set called" in draw(first, senses.get().name.upper()).text
    draw(first, "colds")
    draw(second, "Colds")
    work()
    assert Job.objects.last().error == "There is already a labelling called colds."
    senses.update(name="colds")
    label(second, COLD)
    page = label(first, COLD).follow("colds")
    assert page.submit(CLOSE).texts("//h1") == ["colds (2)"]
    assert Labelling.objects.get().closed


def test_a_deleted_document_leaves_no_word_in_samples_sets_and_runs(people, work, monkeypatch):
    monkeypatch.setattr("evaluation.measuring.retrieval.MODELS", ["bm25"])
    first, second, _ = people
    GoldSet.objects.exclude(kind="retrieval").delete()
    draw(first, "colds")
    work()
    label(second, *[COLD] * 4)
    label(first, *[COLD] * 4).submit(CLOSE)
    dashboards = [evaluated(first, tab) for tab in ("Senses", "Retrieval", "Corpus")]
    figures = list(Result.objects.values_list("measured"))

    def stored():
        return str([list(model.objects.values()) for model in (GoldSet, Occurrence, Result)])

    document = Occurrence.objects.first().source
    words = [document.external_id, *(version.title for version in document.versions)]
    assert all(word in stored() for word in words)
    others = Occurrence.objects.exclude(source=document).count()
    enqueue("delete_document", "Delete", document=document.pk)
    work()
    assert not [word for word in words if word in stored()]
    assert GoldSet.objects.get(name="colds").size == others > 0
    for page in dashboards:
        for link in page.tree.xpath("//table//a/@href")[:2]:
            assert visit(first, link).status == 200

    Corpus.objects.all().delete()
    erasure.erase([document.corpus_id])
    assert "sample-" not in stored() and not GoldSet.objects.exists()
    assert list(Result.objects.values_list("measured")) == figures
