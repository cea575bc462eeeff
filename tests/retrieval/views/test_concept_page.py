from corpus.models import Document

ASTHMA, HEART_FAILURE = "D001249", "D006333"


def test_a_concept_page_counts_only_what_the_visitor_may_see(portal, add, client, sign_in):
    url = f"/concepts/{HEART_FAILURE}/"
    before = client.get(url).context["count"]
    add(public=False, a="Geheime Herzinsuffizienz")
    page = client.get(url)
    assert "Herzinsuffizienz" in page.text
    assert "Heart Diseases" in page.text
    assert "Geheime" not in page.text
    assert page.context["count"] == before
    assert sign_in("admin").get(url).context["count"] == before + 1


def test_a_concept_page_lists_titles_and_flags_a_retraction(portal, add, client):
    add(a={"title": "Asthma, Asthma", "text": "Mehr dazu."})
    Document.objects.filter(corpus__name="papers").update(retracted=True)
    page = client.get(f"/concepts/{ASTHMA}/").text
    assert ">Asthma, Asthma</a>" in page
    assert "retracted" in page
