"""The sense model in use, and when it is learned again."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.db.models import Count, Exists, OuterRef, QuerySet
from django.utils.translation import gettext_noop

from corpus import learned_artefacts
from corpus.models import Corpus, Document
from jobs import artefacts
from jobs.batches import fan_out
from jobs.running import Run
from terminology import coindexing, lexicon
from terminology.core.gazetteer import Gazetteer
from terminology.models import Release
from terminology.services import releases
from wsd.core.annotator import Annotator
from wsd.core.methods.combined import Combined
from wsd.core.methods.context import Context
from wsd.core.methods.registry import SenseResources
from wsd.core.model.observations import Observation, observe
from wsd.core.model.sense_model import SenseModel
from wsd.core.model.unconfirmed import compare, find_unconfirmed
from wsd.models import Annotation

NAME = "senses"
FORMAT = 4
BATCH = 2000
# Beyond this many, documents are sampled evenly.
MAX_DOCUMENTS = 60_000
MAX_TRANSLATIONS = 20_000
# Learning again means annotating everything again. A small home does so after every change, a
# large one when this share of its documents is new, changed or gone. What has to be unlearned
# does not wait for that.
SMALL_HOME = 1000
CHANGED_SHARE = 0.05
# With enough documents, every so-manieth is kept back to fit the weights on.
FITTING_NEEDS = 5000
FITTING_EVERY = 25

_EMPTY: tuple[SenseModel, dict[str, Any]] = SenseModel.empty(), {}


def current() -> SenseModel:
    """The learned model; an empty one while there is none that may be served."""
    return (learned_artefacts.load(NAME, _open) or _EMPTY)[0]


def is_learned(model: SenseModel) -> bool:
    """False for the empty model that stands in while the learned one is withheld."""
    return model is not _EMPTY[0]


def resources() -> SenseResources:
    """Returns what the home's disambiguators are made from."""
    known = lexicon.current()
    return SenseResources(known.thesaurus, known.gazetteer, coindexing.current(), current())


def refresh(run: Run) -> None:
    """Learns the model again if it must forget something, or if enough has changed."""
    taught_by = _corpora()
    teachers = learned_artefacts.Teachers.now(corpus.pk for corpus in taught_by)
    corpora = [corpus for corpus in taught_by if corpus.searchable]
    documents = Document.objects.filter(corpus__in=corpora).order_by()
    tables = list(Release.objects.live().of_coindexing().values_list("digest", flat=True))
    for_training = [[corpus.pk, corpus.revision] for corpus in taught_by if not corpus.searchable]
    # Co-indexing is withheld for a moment when one of its corpora turns private.
    given = [artefacts.stamp_of(lexicon.NAME), tables, bool(coindexing.current().records)]
    origin = {
        "basis": artefacts.stamp(FORMAT, given, for_training, learned_artefacts.by_choice()),
        "revisions": [[corpus.pk, corpus.revision] for corpus in corpora],
        "sizes": {str(pk): n for pk, n in documents.values_list("corpus").annotate(Count("pk"))},
    }
    learned = (learned_artefacts.load(NAME, _open) or _EMPTY)[1]
    if (
        learned
        and not learned_artefacts.must_unlearn(NAME)
        and _still_serves(learned, origin, documents)
    ):
        origin = learned

    def build(folder: Path) -> None:
        _learn(run, documents, _translations(taught_by)).save(folder)
        (folder / "origin.json").write_text(json.dumps(origin))

    learned_artefacts.ensure(NAME, artefacts.stamp(origin), teachers, build)


def observe_documents(run: Run, ids: Sequence[int]) -> list[Observation]:
    """Reads documents into the observations that the model is learned from."""
    gazetteer = lexicon.current().gazetteer
    observations: list[Observation] = []
    for document in Document.objects.filter(pk__in=ids).order_by("pk"):
        run.progress(len(observations), len(ids))
        observations.append(observe(list(_read(document, gazetteer)), document.headings, gazetteer))
    return observations


def compare_translations(run: Run, ids: Sequence[int]) -> list[tuple[str, str, bool]]:
    """Compares the senses of German words with those of the same documents in English.

    It uses the imported terms alone: what people have added here is not put in doubt.
    """
    known = lexicon.imported()
    compared: list[tuple[str, str, bool]] = []
    for done, document in enumerate(Document.objects.filter(pk__in=ids)):
        run.progress(done, len(ids))
        texts = {text.tokens.lang: text for text in _read(document, known.gazetteer)}
        if {"de", "en"} <= texts.keys():
            compared += compare(texts["de"], texts["en"], known.thesaurus, known.gazetteer)
    return compared


def _corpora() -> list[Corpus]:
    """Made-up text teaches a real terminology nothing."""
    corpora = Corpus.objects.teaching().order_by("pk")
    return list(corpora.filter(sample=False) if releases.has_real_terms() else corpora)


def _still_serves(
    learned: dict[str, Any], origin: dict[str, Any], documents: QuerySet[Document]
) -> bool:
    before, now = learned["sizes"], origin["sizes"]
    if learned["basis"] != origin["basis"] or before.keys() - now.keys():
        return False
    if learned["revisions"] == origin["revisions"]:
        return True
    if sum(before.values()) < SMALL_HOME:
        return False
    outdated = Annotation.objects.filter(document=OuterRef("pk")).exclude(digest=OuterRef("digest"))
    changed = sum(abs(size - before.get(corpus, 0)) for corpus, size in now.items())
    changed += documents.filter(Exists(outdated)).count()
    return changed < CHANGED_SHARE * sum(before.values())


def _learn(run: Run, documents: QuerySet[Document], translations: list[int]) -> SenseModel:
    # Only the worker that learns needs these, and they take a while to import.
    from wsd.core.model.calibration import fit_weights
    from wsd.core.model.learning import gather_inventory, learn

    known = lexicon.current()
    if not len(known.thesaurus):
        return SenseModel.empty()
    ids = _sampled(documents.values_list("pk", flat=True), MAX_DOCUMENTS)
    kept_back = ids[::FITTING_EVERY] if len(ids) >= FITTING_NEEDS else []
    observations, compared = _observe(run, sorted({*ids} - {*kept_back}), translations)
    run.progress(0, 0, gettext_noop("Learning the senses"))
    model = learn(observations, known.thesaurus, known.gazetteer, coindexing.current())
    unseen = (
        context
        for document in Document.objects.filter(pk__in=kept_back).order_by("pk")
        for context in _read(document, known.gazetteer)
    )
    weights = fit_weights(Combined(model, known.gazetteer), unseen, known.thesaurus)
    inventory = gather_inventory(observations + observe_documents(run, kept_back))
    word_priors = replace(
        model.word_priors, unconfirmed_german=find_unconfirmed(compared, known.thesaurus)
    )
    return replace(model, weights=weights, inventory=inventory, word_priors=word_priors)


def _sampled(ids: Iterable[int], most: int) -> list[int]:
    ordered = sorted(ids)
    size = min(len(ordered), most)
    return [ordered[place * len(ordered) // size] for place in range(size)]


def _translations(corpora: list[Corpus]) -> list[int]:
    """Documents in German and English. Repeats are no new evidence."""
    documents = Document.objects.filter(corpus__in=corpora, languages__contains=" de ")
    rows = documents.filter(languages__contains=" en ").order_by("pk").values_list("digest", "pk")
    return _sampled(dict(rows).values(), MAX_TRANSLATIONS)


def _observe(
    run: Run, ids: list[int], translations: list[int]
) -> tuple[list[Observation], list[tuple[str, str, bool]]]:
    batches = [
        {name: numbers[start : start + BATCH]}
        for name, numbers in (("ids", ids), ("translations", translations))
        for start in range(0, len(numbers), BATCH)
    ]
    results = fan_out(run, "observe_batch", batches, gettext_noop("Reading documents for senses"))
    return (
        [Observation(*row) for result in results for row in result["observations"]],
        [row for result in results for row in result["compared"]],
    )


def _read(document: Document, gazetteer: Gazetteer) -> Iterator[Context]:
    """The model learns from what the terminology alone finds, never from its own earlier output."""
    annotator = Annotator(gazetteer)
    for version in document.versions:
        yield annotator.read(version.text, version.lang, document.subdomain)


def _open(folder: Path) -> tuple[SenseModel, dict[str, Any]]:
    return SenseModel.open(folder), json.loads((folder / "origin.json").read_text())
