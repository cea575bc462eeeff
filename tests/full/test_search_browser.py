import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.processes import muchmore, serving

TERMS = """concept\tlang\tterm
X1\ten\tZebra Finch
X1\tde\tZebrafink
X1\ten\tZEB
X2\ten\tZebrafish
X2\tde\tZebrabärbling
X2\ten\tZEB
"""
DOCUMENTS = [
    {"id": "1", "lang": "en", "title": "The song of the zebra finch", "year": 2019},
    {"id": "2", "lang": "de", "title": "Der Zebrafink im Labor", "year": 2021},
    {"id": "3", "lang": "en", "title": "Heart failure in zebrafish", "year": 2021},
]
# Milliseconds for a server's first answer, which loads the dictionaries.
COLD = 60_000
PHONE = {"width": 390, "height": 700}


@pytest.fixture
def zoo(portal, tmp_path):
    (tmp_path / "terms.tsv").write_text(TERMS, encoding="utf-8")
    (tmp_path / "zoo.jsonl").write_text("\n".join(map(json.dumps, DOCUMENTS)))
    muchmore(portal, "import_terminology", tmp_path / "terms.tsv")
    muchmore(portal, "import_corpus", "zoo", tmp_path / "zoo.jsonl", "--public")
    with serving(portal) as server:
        yield server.url


def full_matches(page):
    return page.locator(".hit:not(.partial) h3")


def test_a_sense_is_changed_and_hits_are_filtered_on_a_phone_without_javascript(page, zoo):
    phone = page.context.browser.new_page(locale="en", viewport=PHONE, java_script_enabled=False)
    phone.goto(f"{zoo}/?q=ZEB&lang=en")
    expect(full_matches(phone).first).to_be_in_viewport()
    senses = phone.get_by_role("group", name="“ZEB” can mean")
    senses.get_by_role("link", name="Zebrafish").click()
    expect(full_matches(phone)).to_have_text(["Heart failure in zebrafish"])
    senses.get_by_role("link", name="Zebra Finch").click()
    expect(full_matches(phone)).to_have_count(2)

    german = phone.get_by_role("link", name="German 1")
    expect(german).to_be_hidden()
    phone.get_by_text("Filters and options").click()
    german.click()
    expect(full_matches(phone)).to_have_text(["Der Zebrafink im Labor"])
    phone.get_by_role("link", name="Remove “German”").click()
    expect(full_matches(phone)).to_have_count(2)


def test_a_concept_is_completed_by_keyboard_and_its_hits_are_filtered(page, zoo):
    page.goto(zoo)
    box = page.get_by_role("combobox", name="Search the literature")
    box.fill("zebra")
    expect(page.get_by_role("option")).to_contain_text(["Zebra Finch", "Zebrafish"], timeout=COLD)
    box.press("Escape")
    expect(box).to_have_attribute("aria-expanded", "false")
    expect(box).to_have_value("zebra")
    box.press("ArrowDown")
    expect(box).to_have_attribute("aria-expanded", "true")
    for key in ("ArrowDown", "ArrowDown", "ArrowUp"):
        box.press(key)
    expect(page.get_by_role("option", selected=True)).to_contain_text("Zebrafink")
    with page.expect_navigation():
        box.press("Enter")
    expect(full_matches(page)).to_have_count(2)
    page.get_by_role("link", name="2019 1").click()
    expect(full_matches(page)).to_have_text(["The song of the zebra finch"])
    full_matches(page).get_by_role("link").click()
    expect(page.locator("#similar")).to_contain_text("Der Zebrafink im Labor", timeout=COLD)


def test_no_page_has_a_serious_accessibility_fault(page, zoo):
    paths = ("/", "/?q=ZEB+heart+failure&language=en", "/documents/zoo/3/", "/concepts/X1/")
    faults = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        for path in paths:
            page.goto(zoo + path, wait_until="networkidle")
            if path == "/":
                page.get_by_role("combobox").fill("zebra")
                expect(page.get_by_role("option")).to_have_count(2, timeout=COLD)
                page.keyboard.press("ArrowDown")
            faults += [
                (scheme, path, violation["id"], violation["nodes"][0]["html"])
                for violation in Axe().run(page).response["violations"]
                if violation["impact"] in ("serious", "critical")
            ]
    assert faults == []
