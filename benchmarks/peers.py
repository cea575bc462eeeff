"""The peers. This file runs in their environment and imports nothing of MuchMore."""

import json
import os
import resource
import sys
import time
from pathlib import Path
from typing import Any

Answer = dict[str, Any]


def quickumls(terms: list[list[str]], texts: list[str], gold: list[str], folder: str) -> Answer:
    """With its default settings, on a lower-cased database of the same terms."""
    from spacy.lang.en.stop_words import STOP_WORDS

    # It would otherwise download NLTK's stop words.
    stop_words = Path(folder, "corpora/stopwords")
    stop_words.mkdir(parents=True)
    (stop_words / "english").write_text("\n".join(STOP_WORDS))
    os.environ["NLTK_DATA"] = folder
    from quickumls import QuickUMLS
    from quickumls.install import parse_and_encode_ngrams

    for flag, value in {"lowercase": "", "language": "ENG", "database_backend": "unqlite"}.items():
        Path(folder, f"{flag}.flag").write_text(value)
    rows = ((text, id, ["T047"], 1) for id, text in sorted({(i, t.lower()) for i, t in terms}))
    parse_and_encode_ngrams(
        rows, f"{folder}/umls-simstring.db", f"{folder}/cui-semtypes.db", "unqlite"
    )
    matcher = QuickUMLS(folder)
    mentions = [
        [{"start": m[0]["start"], "end": m[0]["end"], "concept": m[0]["cui"]} for m in found]
        for found in map(matcher.match, gold)
    ]
    started = time.process_time()
    for text in texts:
        matcher.match(text)
    return {"seconds": time.process_time() - started, "mentions": mentions}


def phrase_matcher(terms: list[list[str]], warming: list[str], texts: list[str]) -> Answer:
    import spacy
    from spacy.matcher import PhraseMatcher

    tokenizer = spacy.blank("en").tokenizer
    matcher = PhraseMatcher(tokenizer.vocab, attr="LOWER")
    for id, text in terms:
        matcher.add(id, [tokenizer(text)])
    for text in warming:
        matcher(tokenizer(text))
    started = time.process_time()
    for text in texts:
        matcher(tokenizer(text))
    return {"seconds": time.process_time() - started}


def eflomal(english: list[str], foreign: list[str], folder: str) -> Answer:
    from eflomal import Aligner

    files = [Path(folder, name) for name in ("forward", "backward")]
    started = time.process_time()
    Aligner().align(english, foreign, *map(str, files))
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = time.process_time() - started + children.ru_utime + children.ru_stime
    return {"seconds": seconds, "links": [file.read_text().splitlines() for file in files]}


def bm25s(documents: dict[str, str], topics: dict[str, str], lang: str) -> Answer:
    import bm25s as library
    import Stemmer

    def words(texts: list[str]) -> Any:
        stemmer = Stemmer.Stemmer(lang)
        return library.tokenize(texts, stopwords=lang, stemmer=stemmer, show_progress=False)

    engine, ids = library.BM25(), list(documents)
    engine.index(words(list(documents.values())), show_progress=False)
    rows, scores = engine.retrieve(words(list(topics.values())), k=200, show_progress=False)
    lines = [
        f"{topic} Q0 {ids[row]} 0 {score} bm25s"
        for topic, found, scored in zip(topics, rows, scores, strict=True)
        for row, score in zip(found, scored, strict=True)
        if score > 0
    ]
    return {"run": "\n".join(lines)}


if __name__ == "__main__":
    name, question, answer = sys.argv[1:]
    Path(answer).write_text(json.dumps(globals()[name](**json.loads(Path(question).read_text()))))
