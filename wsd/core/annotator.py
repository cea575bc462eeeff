"""From a text to its analysis: tokens, candidates, senses."""

from bisect import bisect_left
from dataclasses import dataclass, field

from linguistics.tokens import tokenize
from terminology.core.gazetteer import Gazetteer
from wsd.core.analysis import Analysis
from wsd.core.candidates import find_mentions
from wsd.core.candidates.inventory import Inventory, is_none_of_these
from wsd.core.mentions import Match, Mention
from wsd.core.methods.context import Context, Disambiguator
from wsd.core.model.word_priors import WordPriors

# An abbreviation that only other documents explain is shown when its sense is at least this likely.
INVENTORY_CONFIDENCE = 0.7


@dataclass(frozen=True)
class Annotator:
    gazetteer: Gazetteer
    disambiguator: Disambiguator
    inventory: Inventory = field(default_factory=Inventory)
    word_priors: WordPriors = field(default_factory=WordPriors)

    def read(self, text: str, lang: str, journal: str = "") -> Context:
        """The text with its candidates, before any sense is chosen."""
        tokens = tokenize(text, lang)
        mentions = self.word_priors.apply(
            tokens, find_mentions(tokens, self.gazetteer), self.gazetteer
        )
        return Context(tokens, self.inventory.extend(tokens, mentions, self.gazetteer), journal)

    def annotate(self, text: str, lang: str, journal: str = "", body_start: int = 0) -> Analysis:
        context = self.read(text, lang, journal)
        decided = (m if m.concept else self._decide(context, m) for m in context.mentions)
        title_length = bisect_left(context.tokens.starts, body_start)
        return Analysis(lang, context.tokens.norms, list(filter(None, decided)), title_length)

    def _decide(self, context: Context, mention: Mention) -> Mention | None:
        decision = self.disambiguator.choose(context, mention)
        if mention.match == Match.INVENTORY and not (
            decision
            and decision.score >= INVENTORY_CONFIDENCE
            and not is_none_of_these(decision.concept)
        ):
            return None
        return (
            mention._replace(concept=decision.concept, decision=decision) if decision else mention
        )
