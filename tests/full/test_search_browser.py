import json

import pytest
import rispy
from axe_playwright_python.sync_playwright import Axe
from django.contrib.auth.hashers import PBKDF2PasswordHasher, make_password
from django.contrib.auth.models import User
from playwright.sync_api import expect

from corpus.models import Corpus
from tests.processes import muchmore, serving

TERMS = """concept\tlang\tterm
X1\ten\tZebra Finch
X1\tde\tZebrafink
X1\ten\tZEB
X2\ten\tZebrafish
X2\tde\tZebrabärbling
X2\ten\tZEB
X1\ten\tStripy
X2\ten\tStripy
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

    page.goto(zoo)
    box.fill("strip")
    page.get_by_role("option", name="Zebrafish").click()
    expect(full_matches(page)).to_have_text(["Heart failure in zebrafish"])
    expect(box).to_have_value("Stripy")


def test_a_clinician_picks_a_sense_reads_exports_saves_and_sees_what_is_new(
    page, zoo, portal, tmp_path
):
    def click(name, role="link"):
        with page.expect_navigation():
            page.get_by_role(role, name=name).first.click()

    # The server does not know the tests' quick hasher.
    password = make_password("a long password", hasher=PBKDF2PasswordHasher())
    User.objects.create(username="clinician", password=password)
    later = {"id": "4", "lang": "de", "title": "Der Zebrafink singt"}
    (tmp_path / "later.jsonl").write_text(json.dumps(later))
    muchmore(portal, "import_corpus", "later", tmp_path / "later.jsonl")
    page.goto(zoo)
    box = page.get_by_role("combobox")
    box.fill("ZEB")
    box.press("Enter")
    click("Zebra Finch")
    expect(box).to_have_value("ZEB")
    click("Search", "button")
    expect(full_matches(page)).to_have_count(2)

    for key in ("Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(full_matches(page).first.get_by_role("link")).to_be_focused()
    click("The song of the zebra finch")
    expect(page.locator("#similar")).to_contain_text("Der Zebrafink im Labor", timeout=COLD)
    expect(page).to_have_title("The song of the zebra finch · MuchMore")
    expect(page.locator("article mark")).to_have_text(["zebra finch"])
    page.get_by_role("link", name="zebra finch", exact=True).click()
    expect(page.locator("#cards")).to_contain_text("Zebrafink")
    click("Results for “ZEB”")

    with page.expect_download() as download:
        page.get_by_role("link", name="RIS").click()
    cited = rispy.loads(download.value.path().read_text(encoding="utf-8"))
    assert sorted(record["id"] for record in cited) == ["1", "2"]

    click("Sign in to save this search")
    page.get_by_label("Username").fill("clinician")
    page.get_by_label("Password").fill("a long password")
    click("Sign in", "button")
    click("Save this search", "button")
    Corpus.objects.filter(name="later").update(public=True)
    click("In your saved searches")
    expect(page.get_by_role("link", name="ZEB (Zebra Finch)")).to_be_visible()
    click("Show 1 new match", "button")
    expect(full_matches(page)).to_have_text([later["title"]])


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
            if path.startswith("/documents/"):
                expect(page.locator(".mention.negated")).to_have_css("border-style", "dashed")
            faults += [
                (scheme, path, violation["id"], violation["nodes"][0]["html"])
                for violation in Axe().run(page).response["violations"]
                if violation["impact"] in ("serious", "critical")
            ]
    assert faults == []
