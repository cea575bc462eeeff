from accounts.models import AuditEntry
from tests.browsing import visit
from tests.wsd.conftest import highlights
from wsd.models import Annotation, Correction
from wsd.services import corrections

ASTHMA, HEART_FAILURE, CRUSTACEA = "D001249", "D006333", "D003445"


def listed(page, name):
    return page.texts(f"//*[@id='{name}']/li/span/q")


def test_a_card_acts_only_on_the_text_and_the_concept_that_it_showed(add, sign_in):
    address = add("Fieber bei Krebs mit Metastasen.", "--public", id="Quux").get_absolute_url()
    anna, ben = (visit(sign_in("curator", name), address) for name in ("anna", "ben"))
    card = anna.follow("Fieber")
    assert "Give a concept" in card.submit("Save", concept=" ").text
    assert not Correction.objects.exists()

    late = ben.follow("Krebs")
    anna.follow("Krebs").submit("Choose")
    assert "anna has since set “Krebs” to" in late.submit("Remove the highlight").text
    assert Correction.objects.get().concept == CRUSTACEA

    add("Husten bei Krebs mit Metastasen.", "--public", id="Quux")
    assert "imported again" in card.submit("Save", concept=HEART_FAILURE).text
    assert "imported again" in ben.submit("Add", words="Fieber", concept=HEART_FAILURE).text
    body = {"corpus": "notes", "document": "Quux", "lang": "de", "start": 0, "end": 6}
    body |= {"words": "Fieber", "concept": None}
    assert (
        "now hold “Husten”"
        in ben.client.post("/api/v1/corrections/", body, "application/json").text
    )

    correction = Correction.objects.get()
    for _ in range(2):
        corrections.withdraw(ben.client.user, correction)
    trail = AuditEntry.objects.filter(username__in=["anna", "ben"])
    assert [entry.subject for entry in trail] == [f"correction {correction.pk} in notes"] * 2


def test_corrections_that_do_not_apply_are_listed_apart_with_what_can_be_done(add, sign_in):
    document = add("Eine müde Pumpe macht sich bemerkbar. Dazu kommt noch Fieber.", "--public")
    page = visit(sign_in("curator"), document.get_absolute_url())
    for concept in ("Asthma", HEART_FAILURE):
        page = page.submit("Add", words="müde Pumpe", concept=concept)
    page = page.follow("Fieber").submit("Remove the highlight")
    assert listed(page, "in-force") == ["müde Pumpe", "Fieber"]
    assert "A later correction of the same words applies" in page.text
    page.submit("Discard")

    add("Die müde Pumpe erholt sich.", "--public")
    page = page.reload()
    assert (listed(page, "in-force"), listed(page, "switched-off")) == (
        [],
        ["müde Pumpe", "Fieber"],
    )
    rows = page.client.get("/api/v1/corrections/").json()["results"]
    assert [row["standing"] for row in rows] == ["text_changed"] * 2
    page = page.submit("Apply it there").submit("Discard")
    assert (listed(page, "in-force"), listed(page, "switched-off")) == (["müde Pumpe"], [])
    assert "Set by a curator" in page.follow("müde Pumpe").text

    Correction.objects.update(concept="gone")
    Annotation.objects.all().delete()
    page = page.reload()
    assert "not in the terminology" in page.text and "müde Pumpe" not in page.texts("//a")


def hits(client, query):
    return client.get("/api/v1/search/", {"q": query, "corpus": "notes"}).json()["count"]


def test_a_correction_reaches_search_survives_changes_and_can_be_undone(add, sign_in, work):
    document = add("Luftnot? Asthma und eine müde Pumpe.", "--public")
    curator = sign_in("curator")
    page = visit(curator, document.get_absolute_url())
    page = page.submit("Add", words="müde Pumpe", concept="Herzinsuffizienz")
    page = page.follow("Asthma").submit("Remove the highlight")
    assert highlights(page.content.decode())[-1:] == ["müde Pumpe"]
    work()
    assert (hits(curator, "heart failure"), hits(curator, "bronchial asthma")) == (1, 0)

    Annotation.objects.all().delete()
    add("Asthma seit Jahren. Luftnot? Asthma und eine müde Pumpe.", "--public")
    [version] = curator.get(f"/api/v1{document.get_absolute_url()}").json()["versions"]
    kept = [(m["start"], m["concept"]) for m in version["mentions"]]
    assert (0, ASTHMA) in kept
    assert (29, ASTHMA) not in kept
    assert (45, HEART_FAILURE) in kept

    page.reload().submit("Undo", near="müde Pumpe")
    work()
    assert hits(curator, "heart failure") == 0


def test_typed_words_mean_whole_words_and_the_curator_keeps_the_search(add, sign_in):
    document = add("Die Pumpenzeit. Die Pumpe ist\u00a0müde.", "--public")
    address = f"{document.get_absolute_url()}?q=Pumpe&page=2"
    page = visit(sign_in("curator"), address)
    for words in ("Pumpe", "ist müde"):
        page = page.submit("Add", words=words, concept=HEART_FAILURE)
        assert page.address == f"{address}&lang=de"
    assert [made.start for made in Correction.objects.order_by("pk")] == [20, 26]
    assert corrections.place_of(document, "de", "Pumpe", occurrence=0) == (4, 9)
    assert page.texts("//*[@id='in-force']//a") == ["Heart Failure"] * 2
