import pytest
from django.urls import reverse

from corpus.models import Corpus
from evaluation.models import GoldSet, Label, Labelling
from jobs.models import Job
from jobs.queue import enqueue

COLD, COMMON_COLD = "D003080", "D003139"


@pytest.fixture
def first(sign_in):
    return sign_in("researcher", "first")


@pytest.fixture
def second(sign_in):
    return sign_in("researcher", "second")


@pytest.fixture
def labelling(portal, first, work):
    form = {"name": "colds", "corpus": "starter", "lang": "en", "terms": 2, "per_term": 4}
    first.post(reverse("labelling"), form)
    work()
    return Labelling.objects.get()


def api(labelling, part):
    return f"/api/v1/labellings/{labelling.pk}/{part}/"


def label_colds(client, labelling, *choices):
    for occurrence, choice in zip(labelling.occurrences.filter(term="cold"), choices, strict=False):
        label = {"occurrence": occurrence.pk, "choice": choice}
        assert client.post(api(labelling, "labels"), label).status_code == 204


def agreement_on_colds(client, labelling):
    return client.get(api(labelling, "terms")).json()[0]["agreement"]


def test_a_plain_form_leads_through_all_occurrences(labelling, first):
    occurrences = list(labelling.occurrences.all())
    assert [o.text[o.start : o.end] for o in occurrences] == ["cold"] * 4 + ["MS"] * 4
    url = reverse("label", args=[labelling.pk, occurrences[0].pk])
    assert "Common Cold" in first.get(url).text
    assert first.post(url, {"choice": "D009103"}).url == url
    for _ in occurrences:
        url = first.post(url, {"choice": "unspecified"}).url
    assert url == labelling.get_absolute_url()
    assert first.get(url).text.count(">n/a<") == 4


def test_nobody_sees_the_choices_of_others_or_agreement_before_finishing(labelling, first, second):
    label_colds(first, labelling, COLD, COLD, COMMON_COLD, COMMON_COLD)
    page = reverse("label", args=[labelling.pk, labelling.occurrences.first().pk])
    assert "Your choice" in first.get(page).text
    assert "Your choice" not in second.get(page).text
    listed = second.get(api(labelling, "occurrences")).json()["results"]
    assert {occurrence["your_choice"] for occurrence in listed} == {None}
    label_colds(second, labelling, COLD, COLD, COMMON_COLD)
    assert second.get(api(labelling, "occurrences"), {"unlabelled": "true"}).json()["count"] == 5
    assert agreement_on_colds(second, labelling) is None
    assert "1.00" not in second.get(labelling.get_absolute_url()).text
    assert "1.00" in first.get(labelling.get_absolute_url()).text
    label_colds(second, labelling, COLD, COLD, COMMON_COLD, COLD)
    expected = {"compared": 4, "agreed": 3, "raw": 0.75, "kappa": 0.5}
    assert agreement_on_colds(second, labelling) == expected


def test_agreed_occurrences_become_a_set_that_follows_its_corpus(labelling, first, second, work):
    Corpus.objects.update(sample=False)
    label_colds(first, labelling, COMMON_COLD, COLD, "unspecified", COLD)
    assert first.post(api(labelling, "gold-set")).status_code == 400
    label_colds(second, labelling, COMMON_COLD, COMMON_COLD, "unspecified")
    assert second.post(api(labelling, "gold-set")).status_code == 403
    first.post(reverse("labelling-gold-set", args=[labelling.pk]))
    gold_set = GoldSet.objects.get(name="colds")
    [item] = gold_set.content()
    assert (gold_set.origin, item.gold) == ("people", COMMON_COLD)
    assert (item.instance.candidates, item.instance.translation.lang) == ((COLD, COMMON_COLD), "de")

    late = {"occurrence": labelling.occurrences.first().pk, "choice": COLD}
    assert "closed" in second.post(api(labelling, "labels"), late).text
    assert agreement_on_colds(second, labelling)["agreed"] == 1

    Corpus.objects.update(public=False)
    assert gold_set not in GoldSet.objects.visible_to(first.user)
    assert first.get(api(labelling, "occurrences")).status_code == 404
    assert "colds" not in first.get(reverse("labelling")).text
    enqueue("delete_corpus", "Delete", name="starter")
    work()
    assert not (GoldSet.objects.filter(name="colds") or Label.objects.exists())


def test_a_language_without_ambiguous_terms_is_named(portal, first, work):
    form = {"name": "none", "corpus": "starter", "lang": "fr"}
    assert first.post("/api/v1/labellings/", form | {"per_term": 101}).status_code == 400
    job = first.post("/api/v1/labellings/", form).json()
    work()
    assert "no ambiguous term in language fr" in Job.objects.get(pk=job["id"]).error
    assert not Labelling.objects.exists()
