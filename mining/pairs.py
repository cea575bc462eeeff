"""The parallel text in the corpora."""

from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from corpus.core.records import Version
from corpus.models import Document
from jobs.running import Run
from mining.core.sentence_pairs import Pair, sentence_pairs


def translated_documents(lang: str) -> QuerySet[Document]:
    """The made-up sample texts count only while there are no others."""
    both = Document.objects.filter(languages__contains=" en ").filter(
        languages__contains=f" {lang} "
    )
    real = both.filter(corpus__sample=False)
    return real if real.exists() else both


def read_pairs(run: Run, lang: str) -> list[Pair]:
    """Each pair once, as boilerplate is no new evidence; from a public corpus if it is in one."""
    documents = translated_documents(lang).order_by("-corpus__public", "pk")
    ids = list(documents.values_list("pk", flat=True))
    pairs: dict[tuple[str, str], Pair] = {}
    for start in range(0, len(ids), 500):
        run.progress(start, len(ids), gettext_noop("Reading sentence pairs"))
        batch = ids[start : start + 500]
        rows = Document.objects.filter(pk__in=batch).order_by("-corpus__public", "pk")
        for pk, corpus, texts in rows.values_list("pk", "corpus", "texts"):
            versions = {text[0]: Version(*text) for text in texts}
            if "en" in versions and lang in versions:
                for sides in sentence_pairs(versions["en"], versions[lang]):
                    pairs.setdefault(sides, Pair(*sides, pk, corpus))
    return list(pairs.values())
