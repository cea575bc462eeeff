"""Everything that is found in the parallel text before any candidate is judged."""

from collections.abc import Callable
from dataclasses import dataclass

from mining.core.alignment.bitext import Bitext, Links
from mining.core.candidates.english_mentions import Sources
from mining.core.candidates.extraction import Candidates, find_candidates
from mining.core.candidates.phrases import Extractor
from mining.core.candidates.spans import Layout
from mining.core.scoring.recogniser import Entities, recognise
from wsd.core.annotator import Annotator


@dataclass(frozen=True)
class Survey:
    bitext: Bitext
    sources: Sources
    extractor: Extractor
    entities: Entities
    candidates: Candidates

    @classmethod
    def of(
        cls,
        bitext: Bitext,
        links: Links,
        sources: Sources,
        annotator: Annotator,
        progress: Callable[[int, int], None],
    ) -> "Survey":
        texts = [pair.foreign for pair in bitext.pairs]
        english = Layout.of(bitext.english, [pair.english for pair in bitext.pairs])
        foreign = Layout.of(bitext.foreign, texts)
        extractor = Extractor.of(english, foreign, links)
        entities = recognise(foreign, texts, annotator, progress)
        return cls(bitext, sources, extractor, entities, find_candidates(sources, extractor))

    def foreign_place(self, sighting: int) -> tuple[int, int, int]:
        """The number of the sentence pair, and the offsets of the phrase in its foreign side."""
        sightings, side = self.candidates.sightings, self.bitext.foreign
        first, last = sightings.spans.first[sighting], sightings.spans.last[sighting]
        sentence = self.sources.sentences[sightings.mentions[sighting]]
        return int(sentence), int(side.starts[first]), int(side.ends[last - 1])

    def english_place(self, sighting: int) -> tuple[int, int, int]:
        mention, side = self.candidates.sightings.mentions[sighting], self.bitext.english
        first, last = self.sources.spans.first[mention], self.sources.spans.last[mention]
        sentence = self.sources.sentences[mention]
        return int(sentence), int(side.starts[first]), int(side.ends[last - 1])

    def foreign_text(self, sighting: int) -> str:
        sentence, start, end = self.foreign_place(sighting)
        return self.bitext.pairs[sentence].foreign[start:end]

    def english_text(self, sighting: int) -> str:
        sentence, start, end = self.english_place(sighting)
        return self.bitext.pairs[sentence].english[start:end]
