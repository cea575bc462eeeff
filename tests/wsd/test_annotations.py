from jobs.queue import request_refresh
from terminology.models import LocalTerm
from tests.wsd.conftest import highlights
from wsd.models import Annotation

HEART_FAILURE = "D006333"


def test_search_and_highlights_follow_change_deletion_and_return(add, client, sign_in, work):
    def found(query):
        return client.get("/api/v1/search/", {"q": query, "corpus": "notes"}).json().get("count", 0)

    url = add("Asthma", "--public").get_absolute_url()
    assert (found("asthma"), found("fever")) == (1, 0)
    add("Fieber", "--public")
    assert (found("asthma"), found("fever")) == (0, 1)
    assert highlights(client.get(url).text) == ["Fieber"]
    sign_in("admin").delete("/api/v1/corpora/notes/")
    work()
    assert (found("fever"), client.get(url).status_code) == (0, 404)
    add("Fieber", "--public")
    assert found("fever") == 1


def test_a_new_term_redoes_only_the_documents_that_contain_it(add, work, client, as_large_home):
    document = add("Eine Pumpschwäche.", "--public")
    as_large_home()
    Annotation.objects.update(edition="untouched")
    LocalTerm.objects.create(concept=HEART_FAILURE, lang="de", text="Pumpschwäche")
    request_refresh()
    work()
    assert [row.pk for row in Annotation.objects.exclude(edition="untouched")] == [document.pk]
    assert highlights(client.get(document.get_absolute_url()).text) == ["Pumpschwäche"]
