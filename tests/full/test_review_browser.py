import pytest
from playwright.sync_api import expect

from mining.models import Proposal
from mining.services import proposals
from tests.mining.proposed import ASCITES, proposed, states

TERMS = ["Bleichsucht", "Haut", "Blutmangels", "Wassersucht", "Eins", "Zwei", "Drei"]


@pytest.fixture
def queue(admin_page, server):
    proposals.store("de", [proposed(term, frequency=99 - n) for n, term in enumerate(TERMS)])
    admin_page.goto(f"{server.url}/review/")
    return admin_page


def test_a_curator_works_through_the_queue_by_keyboard(queue):
    keys, status = queue.keyboard, queue.locator("#review-status")
    current = queue.locator(".proposal.current .proposal-term")

    keys.type("arru")
    expect(status).to_have_text("Undone: Blutmangels")
    expect(current).to_have_text("Blutmangels")

    keys.press("e")
    expect(queue.get_by_label("Term, in dictionary form")).to_be_focused()
    keys.press("Backspace")
    keys.press("Enter")
    expect(status).to_have_text("Accepted: Blutmangel")
    expect(current).to_have_text("Wassersucht")

    keys.press("m")
    expect(queue.get_by_label("Another concept")).to_be_focused()
    keys.type("aszi")
    expect(queue.get_by_role("radio", name="Ascites")).to_be_checked()
    keys.press("Enter")
    expect(status).to_have_text("Accepted: Wassersucht")

    keys.type("xjjxr")
    expect(status).to_have_text("Rejected: 2 terms")
    expect(current).to_have_text("Zwei")
    assert states() == {
        **dict.fromkeys(["Bleichsucht", "Blutmangel", "Wassersucht"], "accepted"),
        **dict.fromkeys(["Haut", "Eins", "Drei"], "rejected"),
        "Zwei": "open",
    }
    assert Proposal.objects.get(term="Wassersucht").concept == ASCITES


def test_a_decision_that_is_not_saved_comes_back_with_a_warning(queue):
    queue.context.set_offline(True)
    queue.keyboard.press("a")
    expect(queue.locator("#review-status")).to_contain_text("did not go through")
    expect(queue.locator(".proposal:visible")).to_have_count(len(TERMS))

    queue.context.set_offline(False)
    queue.get_by_role("button", name="Accept", exact=True).first.click()
    expect(queue.locator("#review-status")).to_have_text("Accepted: Bleichsucht")
