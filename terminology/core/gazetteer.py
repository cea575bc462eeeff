"""Finds the senses of a sequence of word keys."""

import json
from collections.abc import Iterable
from pathlib import Path

from linguistics.tokens import tokenize
from terminology.core.records import ConceptRecord, ConceptTerm


class Gazetteer:
    def __init__(self, phrases: dict[str, list[str]]) -> None:
        self._phrases = phrases

    @classmethod
    def build(cls, records: Iterable[ConceptRecord], folder: Path) -> None:
        terms = (ConceptTerm(r.id, t.lang, t.text) for r in records for t in r.terms)
        folder.mkdir(parents=True, exist_ok=True)
        phrases = cls.empty().with_changes(terms, ())._phrases
        (folder / "phrases.json").write_text(json.dumps(phrases))

    @classmethod
    def open(cls, folder: Path) -> "Gazetteer":
        return cls(json.loads((folder / "phrases.json").read_text()))

    @classmethod
    def empty(cls) -> "Gazetteer":
        return cls({})

    def with_changes(
        self, added: Iterable[ConceptTerm], blocked: Iterable[ConceptTerm]
    ) -> "Gazetteer":
        phrases = dict(self._phrases)
        for term in added:
            key = " ".join([term.lang, *tokenize(term.text, term.lang).keys])
            phrases[key] = list(dict.fromkeys([*phrases.get(key, ()), term.concept]))
        for term in blocked:
            key = " ".join([term.lang, *tokenize(term.text, term.lang).keys])
            phrases[key] = [c for c in phrases.get(key, ()) if term.concept not in ("", c)]
        return Gazetteer(phrases)

    def concepts(self, keys: list[str], lang: str) -> tuple[str, ...]:
        return tuple(self._phrases.get(" ".join([lang, *keys]), ()))

    def compound_parts(self, key: str, lang: str) -> tuple[str, ...]:
        for cut in range(4, len(key) - 3):
            if self.concepts([key[:cut]], lang) and self.concepts([key[cut:]], lang):
                return key[:cut], key[cut:]
        return ()
