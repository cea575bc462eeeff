"""The senses of abbreviations, gathered from the documents that define them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from linguistics.abbreviations import find_definitions
from linguistics.negation import negated_positions
from linguistics.tokens import Tokens
from terminology.core.gazetteer import Gazetteer
from wsd.core.mentions import Match, Mention

_NONE = "?"
_SHORT_FORM = re.compile(r"(?=(?:[^A-ZÄÖÜ]*[A-ZÄÖÜ]){2})[^\W_]{2,10}")
_MAX_SENSES = 12


def is_short_form(word: str) -> bool:
    return not word.islower() and _SHORT_FORM.fullmatch(word) is not None


def none_of_these(short: str) -> str:
    """The sense that stands for all meanings of a short form that the terminology lacks."""
    return _NONE + short


def is_none_of_these(sense: str) -> bool:
    return sense.startswith(_NONE)


@dataclass(frozen=True)
class Inventory:
    # Short form to sense to the number of documents that define it so.
    senses: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    # Short form to the number of documents that use it.
    uses: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def gather(cls, definitions: Iterable[str], short_forms: Iterable[str]) -> "Inventory":
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for definition in definitions:
            short, sense = definition.split(" ", 1)
            counts[short][sense] += 1
        senses = {
            short: dict(sorted(found.items(), key=lambda item: (-item[1], item[0]))[:_MAX_SENSES])
            for short, found in counts.items()
            if not all(map(is_none_of_these, found))
        }
        return cls(senses, dict(Counter(short for short in short_forms if short in senses)))

    def undefined_uses(self, short: str) -> int:
        """Words like "II" and "USA" are in thousands of documents and defined in one."""
        return max(0, self.uses.get(short, 0) - sum(self.senses[short].values()))

    @cached_property
    def _entries(self) -> dict[str, str]:
        return {short + ending: short for ending in ("s", "") for short in self.senses}

    def listed(self, form: str) -> str | None:
        """The entry for a word, which may be its plural."""
        return self._entries.get(form)

    def extend(
        self, tokens: Tokens, mentions: list[Mention], gazetteer: Gazetteer
    ) -> list[Mention]:
        """Adds the known senses to each abbreviation that the text leaves undefined."""
        shorts = {form: self._entries[form] for form in self._entries.keys() & tokens.forms}
        defined = {definition.short for definition in find_definitions(tokens)} if shorts else set()
        if defined.issuperset(shorts.values()):
            return mentions
        covering = {p: m for m in mentions if not m.nested for p in range(m.first, m.last)}
        negated = None
        result = list(mentions)
        for position, form in enumerate(tokens.forms):
            if form not in shorts or shorts[form] in defined:
                continue
            concepts = (s for s in self.senses[shorts[form]] if not is_none_of_these(s))
            senses = gazetteer.allowed(concepts, [tokens.norms[position]], tokens.lang, form)
            if known := covering.get(position):
                is_this_word = known.match == Match.TERM and known.last - known.first == 1
                if is_this_word and (others := [s for s in senses if s not in known.candidates]):
                    widened = known._replace(candidates=(*known.candidates, *others), concept=None)
                    result[result.index(known)] = widened
            elif senses and not (_in_capitals(tokens, position) or _is_chained(tokens, position)):
                negated = negated_positions(tokens) if negated is None else negated
                place = tokens.starts[position], tokens.ends[position], position, position + 1
                result.append(
                    Mention(*place, senses, None, Match.INVENTORY, negated=position in negated)
                )
        return sorted(result, key=lambda mention: mention.start)


def _in_capitals(tokens: Tokens, position: int) -> bool:
    """In a heading set in capitals, "AN" and "MIT" are words."""
    around = tokens.forms[max(0, position - 2) : position + 3]
    return len(around) > 1 and all(form.isupper() for form in around)


def _is_chained(tokens: Tokens, position: int) -> bool:
    """A chain such as "LC-MS" is a short form of its own, which its halves do not explain."""
    return any(
        tokens.gap(max(position, other)) == "-" and is_short_form(tokens.forms[other])
        for other in (position - 1, position + 1)
        if 0 <= other < len(tokens.forms)
    )
