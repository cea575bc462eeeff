"""The phrase table: all that is found in the parallel text before any candidate is scored."""

from collections.abc import Callable
from dataclasses import dataclass

from mining.core.alignment.bitext import Bitext, Links
from mining.core.candidates.english_mentions import EnglishMentions
from mining.core.candidates.phrase_extraction import PhraseExtractor
from mining.core.candidates.spans import Factors
from mining.core.candidates.translation_candidates import TranslationCandidates, find_candidates
from mining.core.scoring.recogniser import EntityMarginals, recognise
from wsd.core.annotator import Annotator


@dataclass(frozen=True)
class PhraseTable:
    """The phrase pairs whose English side is a known term, with all that their features need.

    Hellrich and Hahn (2013, section 2.2) filter a whole phrase table down to these. Here the others
    are never stored.
    """

    bitext: Bitext
    mentions: EnglishMentions
    extractor: PhraseExtractor
    entities: EntityMarginals
    candidates: TranslationCandidates

    @classmethod
    def of(
        cls,
        bitext: Bitext,
        links: Links,
        mentions: EnglishMentions,
        annotator: Annotator,
        progress: Callable[[int, int], None],
    ) -> "PhraseTable":
        """Extracts the candidates and trains the recogniser. `annotator` reads the foreign side."""
        texts = [pair.foreign for pair in bitext.pairs]
        english = Factors.of(bitext.english, [pair.english for pair in bitext.pairs])
        foreign = Factors.of(bitext.foreign, texts)
        extractor = PhraseExtractor.of(english, foreign, links)
        entities = recognise(foreign, texts, annotator, progress)
        return cls(bitext, mentions, extractor, entities, find_candidates(mentions, extractor))

    def foreign_offsets(self, phrase_pair: int) -> tuple[int, int, int]:
        """The number of the sentence pair, and the offsets of the phrase in its foreign side."""
        phrase_pairs, side = self.candidates.phrase_pairs, self.bitext.foreign
        first, last = phrase_pairs.spans.first[phrase_pair], phrase_pairs.spans.last[phrase_pair]
        sentence = self.mentions.sentences[phrase_pairs.mentions[phrase_pair]]
        return int(sentence), int(side.starts[first]), int(side.ends[last - 1])

    def english_offsets(self, phrase_pair: int) -> tuple[int, int, int]:
        """The number of the sentence pair, and the offsets of the mention in its English side."""
        mention, side = self.candidates.phrase_pairs.mentions[phrase_pair], self.bitext.english
        first, last = self.mentions.spans.first[mention], self.mentions.spans.last[mention]
        sentence = self.mentions.sentences[mention]
        return int(sentence), int(side.starts[first]), int(side.ends[last - 1])

    def foreign_text(self, phrase_pair: int) -> str:
        """The foreign phrase as it is written in its sentence."""
        sentence, start, end = self.foreign_offsets(phrase_pair)
        return self.bitext.pairs[sentence].foreign[start:end]

    def english_text(self, phrase_pair: int) -> str:
        """The English mention as it is written in its sentence."""
        sentence, start, end = self.english_offsets(phrase_pair)
        return self.bitext.pairs[sentence].english[start:end]
