import pytest
from django.urls import reverse
from sklearn.metrics import cohen_kappa_score

from corpus.models import Corpus
from evaluation.core.gold.sampling import Sampler
from evaluation.core.measures.agreement import Agreement, measure_agreement
from evaluation.models import GoldSet, Label, Labelling
from jobs.models import Job
from jobs.queue import enqueue
from wsd.core.analysis import Analysis
from wsd.core.mentions import Mention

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


def test_two_people_get_cohens_kappa():
    a, b = "xxxxyyyxzx", "xyxxyxyyzy"
    agreement = measure_agreement({"a": one, "b": two} for one, two in zip(a, b, strict=True))
    assert agreement.raw == 0.6
    assert agreement.kappa == pytest.approx(cohen_kappa_score(list(a), list(b)))


def test_more_people_get_fleisss_kappa():
    agreement = measure_agreement(dict(zip("abc", row, strict=True)) for row in ("xxx", "xyy"))
    # Two thirds of the pairs agree, and five ninths would by chance.
    assert (agreement.raw, agreement.kappa) == (0.5, pytest.approx(0.25))


def test_undefined_measures_are_none_and_unspecified_counts_against():
    assert measure_agreement([{"a": "x"}]) == Agreement(0, 0, None, None)
    assert measure_agreement([{"a": "x", "b": "x"}]) == Agreement(1, 1, 1.0, None)
    assert measure_agreement([{"a": "", "b": ""}]) == Agreement(1, 0, 0.0, None)


def test_the_seed_alone_decides_the_sample_and_candidates_lose_their_ranking():
    def sample(seed, documents):
        sampler = Sampler(seed, 100)
        sampler.add("rare", Analysis("en", ["ms"], [Mention(0, 2, 0, 1, ("C", "D"), None)]))
        for number in documents:
            ranked = ("A", "B") if number % 2 else ("B", "A")
            mention = Mention(0, 4, 0, 1, ranked, ranked[0])
            sampler.add(str(number), Analysis("en", ["cold"], [mention]))
        return sampler.most_frequent(1)

    [(term, places)] = sample(1, range(300)).items()
    assert (term.candidates, len(set(places))) == (("A", "B"), 100)
    assert sample(1, range(300)) == sample(1, reversed(range(300))) != sample(2, range(300))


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
