"""The library bm25s with its default settings, as an outside baseline for ranking."""

import logging
from collections.abc import Mapping
from typing import Any

import Stemmer

SYSTEM = "bm25s"
# Its index is built in memory for each run.
MAX_DOCUMENTS = 200_000


class PlainBM25:
    """Ranks documents by their words alone, with the stop words and stems of their language."""

    def __init__(self, documents: Mapping[str, str], lang: str) -> None:
        # Imported here, as every process loads this module and few evaluate.
        import bm25s

        # It sets itself to DEBUG.
        logging.getLogger("bm25s").setLevel(logging.WARNING)
        self._tokenize, self._ids = bm25s.tokenize, list(documents)
        self._stop_words = lang
        # A language that it does not know gets no stop words, or no stems.
        try:
            bm25s.tokenize([], stopwords=lang, show_progress=False)
        except ValueError:
            self._stop_words = ""
        try:
            self._stemmer = Stemmer.Stemmer(lang)
        except KeyError:
            self._stemmer = None
        words = self._words(list(documents.values()))
        self._engine = bm25s.BM25() if any(words) else None
        if self._engine:
            self._engine.index(words, show_progress=False)

    def ranking(self, query: str, top: int) -> list[tuple[str, float]]:
        """The best documents' ids with their scores. One that shares no word is no hit."""
        words = self._words([query])
        if not (self._engine and words[0]):
            return []
        rows, scores = self._engine.retrieve(words, k=min(top, len(self._ids)), show_progress=False)
        hits = zip(rows[0], map(float, scores[0]), strict=True)
        return [(self._ids[row], score) for row, score in hits if score > 0]

    def _words(self, texts: list[str]) -> Any:
        return self._tokenize(
            texts,
            stopwords=self._stop_words or None,
            stemmer=self._stemmer,
            return_ids=False,
            show_progress=False,
        )
