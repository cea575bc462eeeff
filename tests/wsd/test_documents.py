import json
import re
from html import unescape
from urllib.parse import urlencode

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from jobs.queue import request_refresh
from terminology.models import LocalTerm
from tests.wsd.conftest import highlights, write_rows
from wsd.core.formats.highlights import cut
from wsd.core.mentions import Mention
from wsd.models import Annotation
from wsd.views.pages import MAX_PREPARED_CARDS

ASTHMA, HEART_FAILURE, LEUKEMIA, AML = "D001249", "D006333", "D007938", "D015470"


def test_the_page_shows_the_text_once_and_reaches_a_nested_concept(add, client):
    url = add("Eine akute myeloische Leukämie.", "--public").get_absolute_url()
    assert highlights(client.get(url).text) == ["akute myeloische Leukämie"]
    card = client.get(url, {"at": "de:5"}, headers={"HX-Request": "true"})
    assert [shown.mention.concept for shown in card.context["cards"]] == [AML, "D007951", LEUKEMIA]


def test_markup_in_a_document_stays_text(add, client):
    document = add("<script>alert(1)</script> Asthma", "--public", title="<b>Fieber</b>")
    html = client.get(document.get_absolute_url(), {"q": '"><img src=x>'}).text
    assert highlights(html) == ["Fieber", "Asthma"]
    assert not re.search("<script>alert|<b>|<img src=x", html)


def test_a_private_document_is_not_found_without_access(add, client, sign_in):
    url = add("Asthma").get_absolute_url()
    for visitor in (client, sign_in("curator")):
        assert visitor.get(url).status_code == 404
        assert visitor.get(f"/api/v1{url}").status_code == 404
        assert visitor.get("/api/v1/documents/?corpus=notes").json()["count"] == 0
    [version] = sign_in("admin").get(f"/api/v1{url}").json()["versions"]
    assert [mention["concept"] for mention in version["mentions"]] == [ASTHMA]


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


def test_a_new_term_redoes_only_the_documents_that_contain_it(add, work, client):
    document = add("Eine Pumpschwäche.", "--public")
    Annotation.objects.update(edition="untouched")
    LocalTerm.objects.create(concept=HEART_FAILURE, lang="de", text="Pumpschwäche")
    request_refresh()
    work()
    assert [row.pk for row in Annotation.objects.exclude(edition="untouched")] == [document.pk]
    assert highlights(client.get(document.get_absolute_url()).text) == ["Pumpschwäche"]


def test_annotate_counts_offsets_in_the_text_as_given(portal, cli, tmp_path):
    row = {"id": 7, "lang": "de", "title": "Fieber", "text": "𝛽 bei\r\nAsthma"}
    printed = json.loads(cli("annotate", write_rows(tmp_path / "in.jsonl", row)))
    assert printed["id"] == 7
    assert [(m["start"], m["end"], m["concept"]) for m in printed["mentions"]] == [(7, 13, ASTHMA)]
    assert [m["text"] for m in printed["title_mentions"]] == ["Fieber"]


def test_annotate_names_the_line_of_a_fault(home, cli, tmp_path):
    file = write_rows(tmp_path / "in.jsonl", {"id": 1, "text": "x"}, {"id": 2, "text": 5})
    with pytest.raises(CommandError, match=r'in\.jsonl, line 2: "text" must be text'):
        cli("annotate", file)


def test_the_api_annotates_for_anyone_and_refuses_a_long_text(portal, client):
    def post(text):
        return client.post("/api/v1/annotate/", {"text": text}, content_type="application/json")

    answer = post(" Der Patient hat kein Asthma und ist gesund.").json()
    asthma = next(mention for mention in answer["mentions"] if mention["concept"] == ASTHMA)
    assert (answer["lang"], asthma["start"], asthma["negated"]) == ("de", 22, True)
    assert post("x" * 100_001).status_code == 400


@given(st.text(min_size=1), st.data())
def test_pieces_give_back_the_text_and_every_mention(text, data):
    offsets = st.integers(0, len(text))
    spans = data.draw(st.lists(st.tuples(offsets, offsets).filter(lambda s: s[0] < s[1])))
    mentions = [Mention(start, end, 0, 0, ("A",), "A") for start, end in spans]
    pieces = cut(text, mentions, 0, len(text))
    assert "".join(piece.text for piece in pieces) == text
    assert sorted(m for piece in pieces for m in piece.mentions) == sorted(mentions)


def test_a_hit_leads_back_to_its_own_list_and_marks_what_was_sought(add, client):
    add("Krebs bei Asthma, Fieber", "--public")
    asked = {"q": "concept:D009369[Krebs] OR Fieber NOT Asthma", "lang": "de", "corpus": "notes"}
    [link] = re.findall(r'<h3><a href="([^"]+)', client.get("/", asked).text)
    page = client.get(f"{unescape(link)}&page=3")
    assert page.context["origin"].url == f"/?{urlencode(asked)}&page=3"
    assert "Results for “Krebs OR Fieber NOT Asthma”" in page.text
    marked = [text for span in page.context["text_views"][0].body for text, on in span.parts if on]
    assert "Fieber" in marked
    assert "Asthma" not in marked


def test_every_highlight_of_a_long_pasted_text_has_a_card(portal, client):
    text = "Fieber. " * MAX_PREPARED_CARDS + "Asthma"
    card = client.post("/annotate/", {"text": text, "lang": "de", "at": f"de:{len(text) - 6}"})
    assert [shown.concept.id for shown in card.context["cards"]] == [ASTHMA]
    assert "<html" not in card.text
