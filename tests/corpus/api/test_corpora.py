from corpus.models import Corpus

API = "/api/v1/corpora/"


def test_the_api_changes_each_setting(admin):
    Corpus.objects.create(name="Ärzte")
    for change in ({"searchable": False}, {"learn_while_private": True}, {"name": "ärzte"}):
        answer = admin.patch(f"{API}Ärzte/", change, "application/json").json()
        assert change.items() <= answer.items()
    assert Corpus.objects.teaching().filter(name="ärzte", searchable=False).exists()
