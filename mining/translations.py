"""Word translations for search, learned from parallel text and the terminology's names."""

import json
from dataclasses import dataclass
from pathlib import Path

from corpus import learned_artefacts
from corpus.models import Corpus
from jobs import artefacts
from jobs.models import Artefact
from jobs.running import Run
from mining.core.alignment.bitext import encode
from mining.core.alignment.sentence_pairs import LONGEST_SENTENCE, SentencePair
from mining.core.alignment.word_table import WordTable
from mining.services import alignment, parallel_text
from terminology import lexicon

# Raise it when the same text would now give another table.
FORMAT = 2
_PREFIX = "translations-"
# A table from this many documents or more outlasts a change to this share of them.
LARGE = 2000
TOLERATED_CHANGE = 0.03


@dataclass(frozen=True)
class Translations:
    # By the language that is paired with English.
    tables: dict[str, WordTable]

    def translate(self, key: str, source_lang: str, target_lang: str) -> list[tuple[str, float]]:
        """Keys with their probabilities, the likeliest first. One language must be English."""
        table = self.tables.get(target_lang if source_lang == "en" else source_lang)
        if table is None or "en" not in (source_lang, target_lang):
            return []
        return table.translate(key, source_lang)


def current() -> Translations:
    opened = {lang: learned_artefacts.load(_PREFIX + lang, _open) for lang in _languages()}
    return Translations({lang: built[0] for lang, built in opened.items() if built})


def refresh(run: Run) -> None:
    for lang in sorted({"de", *_languages()}):
        learn(run, lang)


def learn(run: Run, lang: str) -> None:
    """Builds the table for a language unless it is recent enough; refreshing then keeps it so."""
    name = _PREFIX + lang
    basis = artefacts.stamp(FORMAT, artefacts.stamp_of(lexicon.NAME), learned_artefacts.by_choice())
    corpora = Corpus.objects.teaching().order_by("pk")
    revisions = artefacts.stamp(basis, list(corpora.values_list("pk", "revision")))
    built = None if learned_artefacts.must_unlearn(name) else learned_artefacts.load(name, _open)
    if built and artefacts.stamp_of(name) == revisions:
        return
    translated = parallel_text.translated_documents(lang)
    teachers = learned_artefacts.Teachers.now(
        translated.values_list("corpus", flat=True).distinct()
    )
    translated = translated.filter(corpus__in=teachers.corpora)
    rows = translated.values_list("corpus", "digest")
    documents = {f"{corpus} {digest[:12]}" for corpus, digest in rows}
    if built and _still_serves(built[1], basis, documents):
        # Spares the next refresh the comparison.
        Artefact.objects.filter(name=name).update(stamp=revisions)
        return

    def build(folder: Path) -> None:
        text = [*parallel_text.read_pairs(run, translated, lang), *_name_pairs(lang)]
        bitext = encode(text, lang, lexicon.current().gazetteer)
        WordTable.build(bitext, alignment.align(run, bitext), folder)
        (folder / "sources.json").write_text(json.dumps([basis, sorted(documents)]))

    learned_artefacts.ensure(name, revisions, teachers, build)


def languages_that_lost_text() -> set[str]:
    """Those whose table learned from text that has since been deleted or made private."""
    taught = {lang: learned_artefacts.teachers_of(_PREFIX + lang) for lang in _languages()}
    return {lang for lang, teachers in taught.items() if teachers and teachers.are_outdated()}


def _languages() -> list[str]:
    names = Artefact.objects.filter(name__startswith=_PREFIX).values_list("name", flat=True)
    return [name.removeprefix(_PREFIX) for name in names]


def _open(folder: Path) -> tuple[WordTable, Path]:
    return WordTable(folder), folder


def _still_serves(folder: Path, basis: str, documents: set[str]) -> bool:
    earlier_basis, earlier = json.loads((folder / "sources.json").read_text())
    corpora, earlier_corpora = ({d.split()[0] for d in each} for each in (documents, earlier))
    tolerated = TOLERATED_CHANGE * len(earlier) if len(earlier) >= LARGE else 0
    return (
        basis == earlier_basis
        and earlier_corpora <= corpora
        and len(documents.symmetric_difference(earlier)) <= tolerated
    )


def _name_pairs(lang: str) -> list[SentencePair]:
    thesaurus = lexicon.current().thesaurus
    return [
        SentencePair(names["en"], names[lang])
        for names in map(thesaurus.names, thesaurus.ids)
        if "en" in names and lang in names
        if len(f"{names['en']} {names[lang]}".split()) <= LONGEST_SENTENCE
    ]
