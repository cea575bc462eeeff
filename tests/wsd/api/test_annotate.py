ASTHMA = "D001249"


def test_the_api_annotates_for_anyone_and_refuses_a_long_text(portal, client):
    def post(text):
        return client.post("/api/v1/annotate/", {"text": text}, content_type="application/json")

    answer = post(" Der Patient hat kein Asthma und ist gesund.").json()
    asthma = next(mention for mention in answer["mentions"] if mention["concept"] == ASTHMA)
    assert (answer["lang"], asthma["start"], asthma["negated"]) == ("de", 22, True)
    assert post("x" * 100_001).status_code == 400
