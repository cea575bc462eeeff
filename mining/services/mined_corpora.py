"""Which corpora a mining run reads, as its form tells a curator."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from accounts.roles import Visitor
from corpus.models import Corpus, Document


@dataclass(frozen=True)
class MinedCorpora:
    """The names of the corpora with parallel text, among those that one user may read."""

    read: list[str]
    # Private, and no admin has allowed learning from them.
    left_out: list[str]


def mined_corpora(user: Visitor, lang: str) -> MinedCorpora:
    """What a run for this language would read. The sample gives way to any real parallel text."""
    teaching = set(Corpus.objects.teaching())
    visible = set(Corpus.objects.visible_to(user))
    parallel = [
        corpus
        for corpus in sorted(teaching | visible, key=str)
        if _has_parallel_text(corpus.pk, lang, (corpus.created_at, corpus.revision))
    ]
    read = [corpus for corpus in parallel if corpus in teaching]
    read = [corpus for corpus in read if not corpus.sample] or read
    return MinedCorpora(
        [corpus.name for corpus in read if corpus in visible],
        [corpus.name for corpus in parallel if corpus not in teaching],
    )


# The queue is drawn after every decision, and the answer "no" takes a pass over the corpus.
@lru_cache(maxsize=1024)
def _has_parallel_text(corpus: int, lang: str, state: tuple[datetime, int]) -> bool:
    """`state` is only the cache's key."""
    english = Document.objects.filter(corpus=corpus, languages__contains=" en ")
    return english.filter(languages__contains=f" {lang} ").exists()
