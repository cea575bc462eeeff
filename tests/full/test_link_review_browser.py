from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from terminology.models import LinkDecision
from tests.terminology.views.linked import FUROSEMIDE, home, linked_home, word_lists  # noqa: F401


def test_links_are_reviewed_by_keyboard_on_pages_that_fit_a_phone(admin_page, server):
    page = admin_page
    paths = (
        "links/",
        "terminology/word-list/",
        f"concepts/{FUROSEMIDE}/",
        "concepts/ICD-10-GM:I50/",
    )
    for width in (390, 1280):
        page.set_viewport_size({"width": width, "height": 900})
        for path in paths:
            page.goto(f"{server.url}/{path}")
            assert page.evaluate("document.documentElement.scrollWidth") <= width, path
            assert [fault["id"] for fault in Axe().run(page).response["violations"]] == [], path

    page.goto(f"{server.url}/links/")
    page.keyboard.type("arru")
    expect(page.locator("#review-status")).to_contain_text("Undone: Stauungsbein", timeout=30_000)
    expect(page.locator(".proposal.current label")).to_have_text("Stauungsbein")
    decided = dict(LinkDecision.objects.values_list("label", "accepted"))
    assert decided == {"Urate disease": True, "Zipperlein": False}
