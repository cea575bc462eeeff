from tests.browsing import visit
from tests.terminology.views.linked import FUROSEMIDE, home, linked_home, read_as, word_lists  # noqa: F401

PAGE = "/terminology/word-list/"


def words(page):
    return page.texts("//li//strong")


def test_an_admin_finds_an_entry_by_word_concept_or_kind(sign_in):
    page = visit(sign_in("admin"), PAGE)
    assert "model-labelled" in page.text and "semaglutide not in the terminology" in page.text
    assert words(page) == ["Lasix", "Ozempic", "Wassertablette"]
    for query in ("TABLETTE", "diuretics", "d004232"):
        assert words(page.submit("Filter", q=query)) == ["Wassertablette"]
    assert words(page.submit("Filter", kind="brand")) == ["Lasix", "Ozempic"]
    assert "No entry matches" in page.submit("Filter", blocked=True).text


def test_a_blocked_entry_is_no_longer_used_until_it_is_unblocked(sign_in):
    admin = sign_in("admin")
    page = visit(admin, PAGE).submit("Block Lasix").submit("Filter", blocked=True)
    assert words(page) == ["Lasix"] and read_as(admin, "Lasix") == []
    assert admin.get(f"/api/v1/concepts/{FUROSEMIDE}/").json()["brands"] == ["Harnofix"]
    assert words(page.submit("Unblock Lasix")) == [] and read_as(admin, "Lasix") == [FUROSEMIDE]


def test_only_admins_get_in(sign_in):
    curator = sign_in("curator")
    assert curator.get(PAGE).status_code == curator.post(PAGE).status_code == 403
