ASTHMA = "D001249"


def test_only_curators_with_access_correct_and_a_bad_place_is_refused(add, sign_in, client):
    document = add("Krebs am Strand", title="Titel")

    def post(visitor, **changes):
        body = {"corpus": "notes", "document": "a/1", "lang": "de", "start": 0, "end": 5}
        body |= {"concept": ASTHMA, **changes}
        return visitor.post("/api/v1/corrections/", body, content_type="application/json")

    admin = sign_in("admin")
    visitors = client, sign_in("clinician"), sign_in("curator")
    assert [post(visitor).status_code for visitor in visitors] == [403, 403, 404]
    for bad in ({"end": 500}, {"lang": "fr"}, {"concept": "nothing"}):
        assert post(admin, **bad).status_code == 400
    assert post(admin).json()["words"] == "Krebs"
    [version] = admin.get(f"/api/v1{document.get_absolute_url()}").json()["versions"]
    assert (version["mentions"][0]["concept"], version["mentions"][0]["match"]) == (
        ASTHMA,
        "curator",
    )
