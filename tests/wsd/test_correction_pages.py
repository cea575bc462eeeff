"""The forms that correct highlights, and the page for pasted text, as rendered."""

from accounts.models import AuditEntry
from tests.browsing import visit
from wsd.models import Annotation, Correction
from wsd.services import corrections

CRUSTACEA, HEART_FAILURE = "D003445", "D006333"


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


def test_pasted_text_outlasts_the_language_button_and_a_second_sending(portal, sign_in):
    text = "Quuxmeier: Krebs mit Metastasen unter Chemotherapie."
    form = visit(sign_in("clinician"), "/annotate/")
    form.submit("Find the concepts", text=text)
    page = form.submit("Find the concepts", text=text).submit("Deutsch")
    assert (page.texts("//textarea"), page.address) == ([text], "/annotate/")
    [anchor] = page.tree.xpath("//a[@data-place='de:11']/@href")
    [card] = page.texts(f"//*[@id='{anchor[1:]}']")
    assert "Erkrankung" in card and "Krebstier" in card
    assert "Quux" not in str(page.client.cookies)
    assert page.reload().texts("//h1") == page.texts("//h1") != form.texts("//h1")
    assert not page.reload().submit("English").tree.xpath("//*[@class='errorlist']")
    assert not any(b"Quux" in file.read_bytes() for file in portal.rglob("*") if file.is_file())
