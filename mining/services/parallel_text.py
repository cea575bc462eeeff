"""The parallel text in the corpora."""

from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from accounts.roles import Visitor
from corpus.core.records.record import Version
from corpus.models import Corpus, Document
from jobs.running import Run
from linguistics.languages import LANGUAGES
from mining.core.alignment.sentence_pairs import SentencePair, sentence_pairs

TARGET_LANGUAGES = tuple(lang for lang in LANGUAGES if lang != "en")


def translated_documents(lang: str) -> QuerySet[Document]:
    """The documents in both English and `lang` from the corpora that teach.

    The made-up sample counts only while there are no others.
    """
    both = _in_both_languages(lang).filter(corpus__in=Corpus.objects.teaching())
    real = both.filter(corpus__sample=False)
    return real if real.exists() else both


def left_out(lang: str, user: Visitor | None) -> list[str]:
    """The names of the corpora with parallel text that do not teach, as far as the user sees."""
    corpora = Corpus.objects.visible_to(user) if user else Corpus.objects.all()
    private = corpora.exclude(pk__in=Corpus.objects.teaching())
    return [c.name for c in private if _in_both_languages(lang).filter(corpus=c).exists()]


def read_pairs(run: Run, documents: QuerySet[Document], lang: str) -> list[SentencePair]:
    """The documents' sentence pairs, each from a public corpus if it is in one.

    A repeated pair counts once, as boilerplate says nothing new about a term.
    """
    ids = list(documents.order_by("-corpus__public", "pk").values_list("pk", flat=True))
    pairs: dict[tuple[str, str], SentencePair] = {}
    for start in range(0, len(ids), 500):
        run.progress(start, len(ids), gettext_noop("Reading sentence pairs"))
        batch = ids[start : start + 500]
        rows = Document.objects.filter(pk__in=batch).order_by("-corpus__public", "pk")
        for pk, corpus, texts in rows.values_list("pk", "corpus", "texts"):
            versions = {text[0]: Version(*text) for text in texts}
            if "en" in versions and lang in versions:
                for sides in sentence_pairs(versions["en"], versions[lang]):
                    pairs.setdefault(sides, SentencePair(*sides, pk, corpus))
    return list(pairs.values())


def _in_both_languages(lang: str) -> QuerySet[Document]:
    english = Document.objects.filter(languages__contains=" en ")
    return english.filter(languages__contains=f" {lang} ")
