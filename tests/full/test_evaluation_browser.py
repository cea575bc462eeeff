import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from evaluation.models import Result


def test_a_researcher_goes_from_a_figure_down_to_an_error(admin_page, server):
    page = admin_page
    page.goto(f"{server.url}/evaluation/senses/")
    expect(page.get_by_role("heading", name="Not run yet")).to_be_visible()
    page.get_by_role("button", name="Run this evaluation").click()
    page.locator("a[href^='/evaluation/runs/']").click(timeout=120_000)

    page.get_by_role("row", name="Baseline: first sense").first.get_by_role("link").first.click()
    error = page.locator(".case").first
    expect(error.get_by_text("Wrong")).to_be_visible()
    expect(error.locator("blockquote mark")).to_be_visible()
    expect(error.locator("dt")).to_contain_text(["Chosen", "Gold"])

    page.get_by_role("button", name="Paired test").click()
    expect(page.get_by_text("A wins 0, loses")).to_be_visible()


@pytest.mark.parametrize(("width", "scheme"), [(390, "dark"), (1280, "light")])
def test_the_dashboards_are_accessible_and_fit_the_screen(admin_page, server, cli, width, scheme):
    page = admin_page
    cli("evaluate", "--only", "corpus", "--only", "senses", "--only", "annotation")
    first, second = Result.objects.filter(system__in=["first-sense", "random"], lang="de")
    result = f"results/{first.pk}/"
    page.set_viewport_size({"width": width, "height": 900})
    page.emulate_media(color_scheme=scheme)
    paths = ("", "corpus/", "senses/", "annotation/", "mining/", result)
    for path in (*paths, f"{result}compare/?against={second.pk}"):
        page.goto(f"{server.url}/evaluation/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        assert [fault["id"] for fault in Axe().run(page).response["violations"]] == [], path
