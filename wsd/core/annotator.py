"""From a text to its analysis: tokens, candidates, senses."""

from bisect import bisect_left
from dataclasses import dataclass

from linguistics.tokens import tokenize
from terminology.core.gazetteer import Gazetteer
from wsd.core.analysis import Analysis
from wsd.core.candidates import find_mentions
from wsd.core.context import Context, Disambiguator
from wsd.core.mentions import Mention


@dataclass(frozen=True)
class Annotator:
    gazetteer: Gazetteer
    disambiguator: Disambiguator

    def read(self, text: str, lang: str, subdomain: str = "") -> Context:
        """The text with its candidates, before any sense is chosen."""
        tokens = tokenize(text, lang)
        return Context(tokens, find_mentions(tokens, self.gazetteer), subdomain)

    def annotate(self, text: str, lang: str, subdomain: str = "", body_start: int = 0) -> Analysis:
        context = self.read(text, lang, subdomain)
        mentions = [
            mention if mention.concept else self._decide(context, mention)
            for mention in context.mentions
        ]
        title_length = bisect_left(context.tokens.starts, body_start)
        return Analysis(lang, context.tokens.keys, mentions, title_length)

    def _decide(self, context: Context, mention: Mention) -> Mention:
        decision = self.disambiguator.choose(context, mention)
        if decision is None:
            return mention
        return mention._replace(concept=decision.concept, decision=decision)
