import pytest

from tests.browsing import visit
from tests.terminology.views.linked import (  # noqa: F401
    FAILURE,
    FUROSEMIDE,
    GOUT,
    home,
    linked_home,
    read_as,
    word_lists,
)

API = "/api/v1/links/"


@pytest.fixture
def curator(sign_in):
    return sign_in("curator")


def subjects(page):
    return page.texts("//li//label/strong")


def test_the_queue_shows_both_sides_and_can_be_filtered(curator):
    page = visit(curator, "/").follow("Review links")
    assert subjects(page) == ["Urate disease", "Zipperlein", "Stauungsbein"]
    code, wording, combination = page.texts("//li[contains(@class, 'proposal')]")
    for words in ("M10", "Uratleiden", "ICD-10-GM", "is the same as Gout", "0.80", "mapping"):
        assert words in code
    assert "The file says: Gicht" in wording and "ward.tsv" in wording
    assert "is a combination of Edema (Ödem)" in combination and "Heart Failure" in combination

    assert subjects(page.submit("Filter", vocabulary="ICD-10-GM")) == ["Urate disease"]
    assert subjects(page.submit("Filter", vocabulary="ward.tsv", type="same")) == ["Zipperlein"]
    sure = page.submit("Filter", q="pumpschwäche")
    assert "No link here matches" in sure.text and "In use 1" in sure.text
    assert subjects(visit(curator, "/links/?state=x&type=y&page=x")) == subjects(page)


def test_an_accepted_link_is_used_at_once_and_decisions_are_undone_in_turn(curator):
    assert read_as(curator, "Zipperlein") == []
    page = visit(curator, "/links/").submit("Accept", near="Zipperlein")
    assert "Accepted: Zipperlein → Gout" in page.text
    assert read_as(curator, "Zipperlein") == [GOUT]

    accepted = page.follow("Accepted")
    assert "Accepted curator" in accepted.text
    page = accepted.submit("Reject", near="Zipperlein")
    assert read_as(curator, "Zipperlein") == []
    page = page.submit("Undo")
    assert subjects(page) == ["Zipperlein"]
    assert "Zipperlein" in subjects(page.submit("Undo").follow("To review"))


def test_a_sure_link_is_found_from_its_concept_rejected_and_reopened(curator):
    page = visit(curator, f"/concepts/{FAILURE}/").follow("Review links", near="Codes")
    page = page.submit("Reject", near="Weak pump")
    assert read_as(curator, "Pumpschwäche") == []
    assert "I50" not in visit(curator, f"/concepts/{FAILURE}/").text
    page.follow("Rejected").submit("Reopen", near="Weak pump")
    assert read_as(curator, "Pumpschwäche") == [FAILURE]


def test_a_colleagues_decision_is_not_overruled_unseen(curator, sign_in):
    page = visit(curator, "/links/")
    visit(sign_in("curator", "other"), "/links/").submit("Reject", near="Zipperlein")
    page = page.submit("Accept selected", ids=page.tree.xpath("//input[@name='ids']/@value"))
    assert "Accepted: 2 links" in page.text and "1 link was left as it is" in page.text
    assert subjects(page.follow("Rejected")) == ["Zipperlein"]


def test_the_api_lists_decides_and_says_how_to_take_back(curator):
    def decide(action, *keys):
        return curator.post(f"{API}decide/", {"action": action, "keys": keys}, "application/json")

    [entry] = curator.get(API, {"vocabulary": "ICD-10-GM", "lang": "de"}).json()["results"]
    link, key = entry["link"], entry["link"]["key"]
    assert (link["code"], link["name"], link["targets"][0]["id"]) == ("M10", "Uratleiden", GOUT)
    assert (entry["state"], entry["decided_by"]) == ("waiting", None)
    assert decide("accept", key, "lost").json() == {"changed": {key: "reopen"}, "left": ["lost"]}
    assert decide("accept", key).json() == {"changed": {}, "left": []}
    assert decide("reject", key).json()["changed"] == {key: "accept"}
    entry = curator.get(f"{API}{key}/").json()
    assert (entry["state"], entry["decided_by"]) == ("rejected", "curator")
    assert decide("delete", key).status_code == curator.get(f"{API}?state=x").status_code == 400
    assert curator.get(f"{API}0/").status_code == 404


def test_page_and_command_export_the_same_links_in_use(curator, cli):
    page = visit(curator, "/links/").submit("Accept", near="Uratleiden")
    exported = page.follow("Export as SSSOM").content.decode()
    assert exported == cli("export_links")
    assert f"ICD-10-GM:M10\tUrate disease\tskos:exactMatch\tmesh:{GOUT}" in exported
    assert "Harnofix" in exported and "Zipperlein" not in exported


def test_only_curators_review(sign_in):
    researcher = sign_in("researcher")
    for address in ("/links/", API, f"{API}export/"):
        assert researcher.get(address).status_code == 403
    for address in ("/links/decide/", "/links/undo/", f"{API}decide/"):
        assert researcher.post(address).status_code == 403


@pytest.mark.usefixtures("home")
def test_a_drug_shows_its_brands_and_class_and_the_class_its_drugs(client):
    page = visit(client, f"/concepts/{FUROSEMIDE}/")
    assert "Brands Harnofix · Lasix" in page.text.replace("BrandsH", "Brands H")
    assert page.text.count("Diuretics") == 1
    assert "Furosemide" in page.follow("Diuretics", near="Drug classes").texts("//section//a")
    drug = client.get(f"/api/v1/concepts/{FUROSEMIDE}/").json()
    assert drug["brands"] == ["Harnofix", "Lasix"]
    [group] = drug["drug_classes"]
    assert client.get(f"/api/v1/concepts/{group['id']}/").json()["drugs"][0]["id"] == FUROSEMIDE


@pytest.mark.usefixtures("home")
def test_a_concept_and_its_code_lead_to_each_other(client):
    code = visit(client, f"/concepts/{FAILURE}/").follow("I50 Weak pump")
    assert "I50 is the same as Heart Failure" in code.text and "Review links" not in code.text
    assert "Gout in heart failure" in code.follow("Search for this concept").text
    below = code.follow("Unspecified")
    assert "no link of its own" in below.text and "Gout in heart failure" in below.text
    assert "no link in use" in visit(client, "/concepts/ICD-10-GM:M10/").text
    [link] = client.get(f"/api/v1/concepts/{FAILURE}/").json()["codes"]
    assert client.get(f"/api/v1/concepts/{link['subject']}/").json()["linked_to"] == [link]
