"""A private corpus changes nothing for an outsider, also if it was public once."""

import pytest
from django.test import Client

from corpus.models import Corpus, Document
from corpus.services import corpora
from jobs import artefacts
from jobs.core.errors import UserError
from jobs.models import Artefact, Job
from jobs.queue import request_refresh
from mining import translations
from retrieval.core.ranking.models import LATENT_MODELS, MODELS
from retrieval.services.searches import Search
from tests.browsing import visit
from tests.privacy.ward import (
    ASTHMA,
    HEART_FAILURE,
    SCLEROSIS,
    STENOSIS,
    build_latent_models,
    import_rows,
    letters,
    read,
)
from wsd import sense_model
from wsd.services import corrections

QUERIES = (
    *("MS", "Quuxmeier MS", "Blorfmann MS", "HFL", "HIZ", "Herzinsuffizienz", "fever admitted"),
    *("Grünzwockel", "aufgenommen", "Quuxmeyer", "Quux*", '"heart failure"', "asthma children"),
)


def ranking(query, model, lang="", name="starter"):
    return Search(query, [Corpus.objects.get(name=name)], lang, model).ranking(50)


def seen_by_an_outsider():
    client = Client()

    def answer(path, **parameters):
        response = client.get(f"/api/v1/{path}/", parameters)
        assert response.status_code == 200, path
        return response.json()

    seen = {}
    for query in QUERIES:
        seen["hits", query] = answer("search", q=query, explain=True, facets=True)
        seen["reading", query] = [read(query, lang) for lang in ("de", "en")]
        seen |= {(model, query): ranking(query, model) for model in MODELS}
    for typed in ("Quu", "mit", "mul", "Herz", "HFL"):
        seen["completions", typed] = answer("search/completions", q=typed)
    for concept in (SCLEROSIS, STENOSIS, HEART_FAILURE, ASTHMA):
        seen["concept", concept] = visit(client, f"/concepts/{concept}/").text
    for id in Document.objects.filter(corpus__name="starter").values_list("external_id", flat=True):
        seen["highlights", id] = answer(f"documents/starter/{id}")
        seen["similar", id] = answer(f"similar/starter/{id}") if id.endswith("1") else None
    return seen


def test_a_private_corpus_changes_nothing_for_an_outsider(
    portal, cli, tmp_path, sign_in, work, settings
):
    settings.RATE_LIMIT = 0
    admin = sign_in("admin").user
    build_latent_models()
    before = seen_by_an_outsider()
    assert all(before[model, "Herzinsuffizienz"] for model in MODELS)

    def differences():
        return [key for key, seen in seen_by_an_outsider().items() if seen != before[key]]

    ward = import_rows(cli, tmp_path, "ward", letters())
    corrections.correct(admin, ward.documents.get(external_id="Q0"), "en", 0, 5, ASTHMA)
    work()
    build_latent_models()
    assert differences() == []
    assert all(ranking("Herzinsuffizienz", model, "de", "ward") for model in MODELS)

    corpora.set_public(admin, ward, True)
    work()
    build_latent_models()
    assert read("Quuxmeier MS")[0]["evidence"] == ["Quuxmeier"]
    assert ranking("Quuxmeier", LATENT_MODELS[0], "de", "ward")
    corpora.set_public(admin, ward, False)
    with pytest.raises(UserError, match="not built yet"):
        ranking("Quuxmeier", LATENT_MODELS[0])
    work()
    assert differences() == []
    assert not Job.objects.exclude(state="done").exists()


def test_a_model_that_names_no_teachers_is_not_served(portal, work, monkeypatch):
    build_latent_models(LATENT_MODELS[:1])
    for artefact in Artefact.objects.exclude(name__in=("lexicon", "links")):
        (artefacts.folder_of(artefact) / "teachers.json").unlink()
        del artefact.files["teachers.json"]
        artefact.save()
    monkeypatch.setattr(artefacts, "_opened", {})

    def served():
        tables = translations.current().tables
        return sense_model.is_learned(sense_model.current()), bool(tables)

    assert served() == (False, False)
    with pytest.raises(UserError, match="not built yet"):
        ranking("Asthma", LATENT_MODELS[0])
    request_refresh()
    work()
    assert served() == (True, True)
    assert ranking("Asthma", LATENT_MODELS[0])
