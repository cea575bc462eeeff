"""The curator's journey, pasted text and a refused synonym, by clicking."""

from playwright.sync_api import expect

from mining.services import decisions, proposals
from terminology.models import LocalTerm
from tests.mining.proposed import ASCITES, ids, proposed, states
from wsd.models import Correction

STORY = "Quuxmeier hat Krebs mit Metastasen unter Chemotherapie."


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def open_from_menu(page, name):
    page.locator("header summary").click()
    click(page, name, "link")


def test_a_curator_reviews_terms_and_corrects_a_highlight(admin_page, sign_in):
    page, terms = admin_page, ["Bleichsucht", "Haut", "Blutmangel"]
    proposals.store("de", [proposed(term, frequency=9 - n) for n, term in enumerate(terms)])
    open_from_menu(page, "Review mined terms")
    status = page.locator("#review-status")
    click(page, "Accept")
    expect(status).to_have_text("Accepted: Bleichsucht")
    click(page, "Reject")
    expect(status).to_have_text("Rejected: Haut")
    page.get_by_role("button", name="Undo").dblclick(delay=150)
    expect(status).to_have_text("Undone: Haut")

    click(page, "Edit or move", "link")
    page.get_by_label("Term, in dictionary form").fill("blasse Haut")
    decisions.correct(sign_in("curator", "anna").user, *ids("Haut"), "Wassersucht", ASCITES)
    click(page, "Save and accept")
    expect(page.get_by_role("alert")).to_contain_text("as “Wassersucht” for Ascites (anna)")
    click(page, "Cancel", "link")
    expect(page.locator(".proposal:visible")).to_have_count(1)
    assert states() == {"Bleichsucht": "accepted", "Wassersucht": "accepted", "Blutmangel": "open"}

    open_from_menu(page, "Search")
    page.locator("main [name=q]").first.fill("Asthma")
    page.keyboard.press("Enter")
    page.locator("main h3 a").first.click()
    page.locator("a.mention").first.click()
    card = page.locator("#cards .mention-card").first
    card.get_by_text("Correct this").click()
    card.get_by_label("Concept").fill("Ascites")
    click(card, "Save")
    expect(page.locator("#in-force")).to_contain_text("Ascites")
    click(page, "Undo")
    expect(page.get_by_text("The correction is withdrawn.")).to_be_visible()
    assert not Correction.objects.exists()


def test_a_pasted_text_stays_with_its_tab_and_a_refusal_is_in_view(admin_page):
    page, addresses = admin_page, []
    page.on("request", lambda request: addresses.append(request.url))
    open_from_menu(page, "Annotate a text")
    text = page.locator("textarea")
    text.fill(STORY)
    click(page, "Find the concepts")
    click(page, "Krebs", "link")
    click(page.locator("#cards"), "Neoplasms", "link")
    page.wait_for_url("**/concepts/**")
    page.go_back()
    expect(text).to_have_value(STORY)
    expect(page.locator("#annotated .prose")).to_have_text(STORY)
    click(page, "Deutsch")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(text).to_have_value(STORY)
    click(page, "Krebs", "link")
    expect(page.locator("#cards")).to_contain_text("Andere Bedeutungen")
    click(page, "English")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    assert "Quux" not in str([addresses, page.context.cookies()])

    open_from_menu(page, "Terminology")
    synonyms = page.locator("#synonyms")
    synonyms.get_by_label("Term").fill("Luftnot")
    synonyms.get_by_label("Concept").fill("Unbekannt")
    click(page, "Add synonym")
    expect(page.get_by_text("No concept has the id or name")).to_be_in_viewport(ratio=1)
    assert not LocalTerm.objects.exists()

    open_from_menu(page, "Annotate a text")
    expect(text).to_have_value("")
    text.fill(STORY)
    page.locator("header summary").click()
    click(page, "Sign out")
    expect(page.locator("header summary")).to_have_text("Menu")
    page.go_back()
    expect(page.get_by_role("heading", name="Annotate a text")).to_be_visible()
    page.wait_for_load_state()
    expect(text).to_have_value("")
