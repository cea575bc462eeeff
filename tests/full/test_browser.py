import json

from playwright.sync_api import expect

TEXT = "𝛽 Zebra finding:\r\nascites and heart failure in <b>Sjo\u0308gren's syndrome</b>."


def test_an_admin_uploads_searches_in_german_and_reads_an_english_hit(admin_page, server, tmp_path):
    page = admin_page
    record = {"id": "z1", "lang": "en", "title": "A zebra with heart failure", "text": TEXT}
    (tmp_path / "ward.jsonl").write_text(json.dumps(record))
    page.goto(f"{server.url}/corpora/")
    page.get_by_label("Corpus name").fill("ward")
    page.get_by_label("Files").set_input_files(tmp_path / "ward.jsonl")
    page.get_by_role("button", name="Upload and preview").click()
    expect(page.locator(".samples")).to_contain_text("A zebra with heart failure")
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#job")).to_have_attribute("data-state", "done", timeout=120_000)

    page.goto(server.url)
    page.get_by_label("Search the literature").fill("Herzinsuffizienz Aszites")
    page.keyboard.press("Enter")
    hit = page.get_by_role("link", name="A zebra with heart failure")
    expect(hit.locator("mark")).to_have_text(["heart failure"])
    hit.click()
    highlights = page.locator(".prose a.mention")
    expect(highlights).to_have_text(["ascites", "heart failure", "Sjo\u0308gren's syndrome"])
    highlights.nth(1).click()
    expect(page.locator("#cards")).to_contain_text("Herzinsuffizienz")
    assert server.json("/api/v1/search/?q=zebra")["count"] == 0
