from playwright.sync_api import expect


def test_a_double_click_shows_the_one_token_and_a_reload_makes_no_other(admin_page, server):
    page = admin_page
    page.goto(f"{server.url}/tokens/")
    page.get_by_label("What is it for?").fill("nightly")
    page.get_by_role("button", name="Create a token").dblclick()
    expect(page.locator(".secret")).to_contain_text("mm_")
    page.reload()
    expect(page.locator("main")).to_contain_text("already sent")
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)
