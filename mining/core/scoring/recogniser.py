"""A conditional random field that tells how much a phrase looks like the name of a concept.

It learns from the gazetteer's annotations of every tenth sentence.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pycrfsuite

from mining.core.alignment.bitext import Floats
from mining.core.candidates.spans import Factors, PhraseSpans
from wsd.core.annotator import Annotator
from wsd.core.mentions import Match

_SPLIT = 10
_BEGIN, _INSIDE, _OUTSIDE = "BIO"
_TRAINING = {"c1": 0.0, "c2": 1.0, "max_iterations": 40}


@dataclass(frozen=True)
class EntityMarginals:
    """For each unit, the probability that a name begins or goes on there."""

    begins: Floats
    continues: Floats

    def probability(self, spans: PhraseSpans) -> Floats:
        """The probability that exactly each span is a name, taking its labels as independent."""
        inner = PhraseSpans(spans.first + 1, spans.last).total(np.log(self.continues + 1e-9))
        ends = 1 - self.continues[spans.last % len(self.continues)]
        probability: Floats = self.begins[spans.first] * np.exp(inner) * ends
        return probability


def recognise(
    factors: Factors, texts: list[str], annotator: Annotator, progress: Callable[[int, int], None]
) -> EntityMarginals:
    """Trains the CRF on a side's gazetteer matches, and returns its marginals for all units."""
    side = factors.side
    own = [[f"w={k}", f"p={k[:4]}", f"s={k[-3:]}", f"t={k[-5:]}"] for k in side.vocabulary]
    before = [[f"-={norm}"] for norm in side.vocabulary]
    after = [[f"+={norm}"] for norm in side.vocabulary]
    shapes = (
        factors.capitalised + 2 * factors.after_punctuation + 4 * side.opens + 8 * factors.closes
    )

    def features(sentence: int) -> list[list[str]]:
        begin, stop = side.offsets[sentence : sentence + 2]
        units = [0, *side.units[begin:stop].tolist(), 0]
        return [
            [*own[units[n + 1]], *before[units[n]], *after[units[n + 2]], f"shape={shape}"]
            for n, shape in enumerate(shapes[begin:stop].tolist())
        ]

    trainer = pycrfsuite.Trainer(params=_TRAINING, verbose=False)
    for sentence in range(0, len(texts), _SPLIT):
        progress(0, len(texts))
        trainer.append(features(sentence), _labels(factors, sentence, texts[sentence], annotator))
    marginals = {label: np.zeros(len(side.units), np.float32) for label in (_BEGIN, _INSIDE)}
    with TemporaryDirectory() as folder:
        model = str(Path(folder) / "model")
        trainer.train(model)
        tagger = pycrfsuite.Tagger()
        with tagger.open(model):
            labels = [label for label in tagger.labels() if label in marginals]
            for sentence, length in enumerate(side.lengths.tolist()):
                progress(sentence, len(texts))
                tagger.set(features(sentence))
                begin = side.offsets[sentence]
                for label in labels:
                    found = [tagger.marginal(label, position) for position in range(length)]
                    marginals[label][begin : begin + length] = found
    marginals[_INSIDE][side.offsets[:-1]] = 0
    return EntityMarginals(marginals[_BEGIN], marginals[_INSIDE])


def _labels(factors: Factors, sentence: int, text: str, annotator: Annotator) -> list[str]:
    side = factors.side
    starts = side.starts[side.offsets[sentence] : side.offsets[sentence + 1]]
    labels = [_OUTSIDE] * len(starts)
    for mention in annotator.read(text, side.lang).mentions:
        if not mention.nested and mention.match in (Match.TERM, Match.COMPOUND):
            first, last = np.searchsorted(starts, (mention.start, mention.end))
            for position in range(first, last):
                labels[position] = _INSIDE if position > first else _BEGIN
    return labels
