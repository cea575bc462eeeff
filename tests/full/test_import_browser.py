"""The admin's journey with a spreadsheet, by clicking."""

from playwright.sync_api import expect

SHEET = """Station;Innere
Nr;Thema;Notiz
1;Das Zebra im Zoo;Es hat Fieber.
2;Das Okapi;Es hat Husten.
"""


def upload(page, file, text):
    file.write_text(text)
    page.locator("header summary").last.click()
    page.locator("header").get_by_role("link", name="Corpora").click()
    page.get_by_label("Corpus name").fill("zoo")
    page.get_by_label("Files").set_input_files(file)
    page.get_by_role("button", name="Upload and preview").click()


def confirm(page):
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.locator("#job")).to_have_attribute("data-state", "done", timeout=120_000)


def test_an_admin_matches_columns_imports_corrects_and_searches(admin_page, tmp_path):
    page, file = admin_page, tmp_path / "zoo.csv"
    upload(page, file, SHEET)
    for label, choice in [
        ("Header row", "2"),
        ("Document id", "id=Nr"),
        ("Title", "title=Thema"),
        ("Text", "text=Notiz"),
    ]:
        page.get_by_label(label, exact=True).select_option(choice)
        expect(page.locator(f"option[selected][value='{choice}']")).to_have_count(1)
        expect(page.locator(".htmx-settling")).to_have_count(0)
    expect(page.locator("#faults")).to_contain_text("above the header row")
    confirm(page)

    upload(page, file, SHEET.replace("Es hat Husten.", ""))
    expect(page.locator("#findings")).to_contain_text("0 new, 0 updated, 2 unchanged")
    page.get_by_label("Clear the fields").check()
    expect(page.locator("#findings")).to_contain_text("Cleared from stored documents: texts (1)")
    confirm(page)
    page.get_by_role("link", name="See the result").click()
    expect(page.get_by_role("row", name="Updated")).to_contain_text("1")

    page.get_by_role("link", name="MuchMore").first.click()
    page.get_by_label("Search the literature").fill("Zebra fever")
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Das Zebra im Zoo")).to_be_visible()
