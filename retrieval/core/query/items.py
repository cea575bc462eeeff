"""Cutting a passage of a query into items: the things that a hit should each have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from linguistics.lemmas import word_norm
from linguistics.spelling import fold
from linguistics.stopwords import stop_norms
from linguistics.tokens import Tokens, tokenize
from retrieval.core.query.syntax import Passage
from wsd.core.annotator import Annotator
from wsd.core.candidates.decider import KEEP_LIKELY_SENSES
from wsd.core.mentions import Mention

# A word is also looked for as these languages would lemmatise it: many are the same in both.
MAIN_LANGUAGES = ("en", "de")
MAX_SENSES = 5


class ItemKind(StrEnum):
    CONCEPT = "concept"
    WORD = "word"
    PHRASE = "phrase"
    PREFIX = "prefix"
    PMID = "pmid"
    DOI = "doi"


@dataclass(frozen=True, slots=True)
class QueryItem:
    kind: ItemKind
    # As it was typed.
    text: str
    # The item's own words, as one sequence of keys for each way to lemmatise them.
    spellings: tuple[tuple[str, ...], ...]
    concepts: tuple[str, ...] = ()
    # The words of a longer term, or the parts of a compound.
    parts: tuple["QueryItem", ...] = ()
    title_only: bool = False
    # All that the text can mean, of which `concepts` are searched.
    senses: tuple[str, ...] = ()

    @property
    def is_compound(self) -> bool:
        return bool(self.parts) and len(self.spellings[0]) == 1


class QuerySegmenter:
    def __init__(self, annotator: Annotator, lang: str, other_languages: Sequence[str]) -> None:
        """Words that name no concept in `lang` are tried in the other languages."""
        self._annotator = annotator
        self._lang = lang
        self._other_languages = other_languages

    def segment(self, passage: Passage) -> list[QueryItem]:
        tokens = tokenize(passage.text, self._lang)
        if passage.concept:
            items = [self._chosen(passage.concept, passage.text)]
        elif not tokens.norms:
            return []
        elif passage.quoted:
            items = [self._item(tokens, 0, len(tokens.norms), ItemKind.PHRASE)]
        elif passage.truncated:
            items = [*self._items(tokens, [], 0, len(tokens.norms) - 1), self._prefix(tokens)]
        else:
            items = self._items(tokens, self._mentions(passage.text), 0, len(tokens.norms))
        return [replace(item, title_only=passage.title_only) for item in items]

    def _chosen(self, concept: str, label: str) -> QueryItem:
        read = self.segment(Passage(label))
        senses = read[0].senses if len(read) == 1 else ()
        if senses == (concept,):
            return read[0]
        # Words that can mean something else are no evidence, so it gets a key that no word has.
        spellings = ((f"concept:{concept}",),)
        senses = senses if concept in senses else (concept,)
        return QueryItem(ItemKind.CONCEPT, label or concept, spellings, (concept,), senses=senses)

    def _mentions(self, text: str) -> list[Mention]:
        tokens = tokenize(text, self._lang)
        found: list[Mention] = []
        for lang in (self._lang, *self._other_languages):
            taken = {at for mention in found for at in range(mention.first, mention.last)}
            if lang != self._lang:
                taken |= {
                    at for at, key in enumerate(tokens.norms) if key in stop_norms(self._lang)
                }
            found += [
                mention
                for mention in self._annotator.annotate(text, lang).mentions
                if covers_whole_words(mention, tokens)
                and taken.isdisjoint(range(mention.first, mention.last))
            ]
        return found

    def _items(
        self, tokens: Tokens, mentions: list[Mention], first: int, last: int
    ) -> list[QueryItem]:
        items: list[QueryItem] = []
        at = first
        previous = range(0)
        while at < last:
            starting = [m for m in mentions if m.first == at and m.last <= last]
            span = range(at, max((mention.last for mention in starting), default=at + 1))
            if starting:
                items.append(self._concept(tokens, mentions, span))
            elif previous and previous.stop == at and _is_designator(tokens, at):
                span = range(previous.start, span.stop)
                items[-1] = replace(self._item(tokens, span.start, span.stop), parts=(items[-1],))
            elif _is_content(tokens, at):
                items.append(self._item(tokens, at, span.stop))
            else:
                at += 1
                continue
            previous, at = span, span.stop
        return items

    def _concept(self, tokens: Tokens, mentions: list[Mention], span: range) -> QueryItem:
        inside = [m for m in mentions if m.first >= span.start and m.last <= span.stop]
        whole = [m for m in inside if m.last - m.first == len(span)]
        item = self._item(tokens, span.start, span.stop, ItemKind.CONCEPT)
        if len(span) > 1:
            shorter = [m for m in inside if m not in whole]
            words = self._items(tokens, shorter, span.start, span.stop)
            # "Hepatitis A" has the part "Hepatitis", not itself without its concept.
            parts = words[0].parts if [w.text for w in words] == [item.text] else tuple(words)
            item = replace(item, parts=parts)
        possible = [c for m in _outermost(whole) for c in _likeliest_first(m)]
        concepts = _senses(whole)
        return replace(item, concepts=concepts, senses=tuple(dict.fromkeys((*possible, *concepts))))

    def _item(
        self, tokens: Tokens, first: int, last: int, kind: ItemKind = ItemKind.WORD
    ) -> QueryItem:
        forms = tokens.forms[first:last]
        spellings = dict.fromkeys(
            tuple(word_norm(form, lang) for form in forms) for lang in (self._lang, *MAIN_LANGUAGES)
        )
        parts: tuple[QueryItem, ...] = ()
        if len(forms) == 1 and kind != ItemKind.PHRASE:
            parts = tuple(self._compound_parts(tokens.norms[first]))
        text = tokens.text[tokens.starts[first] : tokens.ends[last - 1]]
        return QueryItem(kind, text, tuple(spellings), parts=parts)

    def _compound_parts(self, compound: str) -> Iterator[QueryItem]:
        """Neighbouring parts stay together where they name a concept."""
        parts = self._annotator.gazetteer.words[self._lang][compound].parts
        first = 0
        while first < len(parts):
            # The whole compound is no part of itself.
            for last in reversed(range(first, len(parts) - (first == 0))):
                key = compound[parts[first].start : parts[last].start] + parts[last].norm
                item = self._compound_part(key)
                if item.concepts:
                    break
            yield item
            first = last + 1

    def _compound_part(self, key: str) -> QueryItem:
        alone = Tokens(key, self._lang, [0], [len(key)], [key], [key])
        mentions = self._annotator.mentions(alone, decider=KEEP_LIKELY_SENSES)
        senses = _senses([mention for mention in mentions if covers_whole_words(mention, alone)])
        return QueryItem(ItemKind.CONCEPT if senses else ItemKind.WORD, key, ((key,),), senses)

    def _prefix(self, tokens: Tokens) -> QueryItem:
        # The index holds lemmas, so "Kinder*" needs the key of "Kinder" beside the prefix.
        form, key = tokens.forms[-1], tokens.norms[-1]
        return QueryItem(ItemKind.PREFIX, f"{form}*", ((fold(form) or key,), (key,)))


def covers_whole_words(mention: Mention, tokens: Tokens) -> bool:
    """False for a mention of one part of a compound."""
    return (
        mention.start <= tokens.starts[mention.first]
        and mention.end >= tokens.ends[mention.last - 1]
    )


def _outermost(mentions: list[Mention]) -> list[Mention]:
    return [mention for mention in mentions if not mention.nested] or mentions


def _senses(mentions: list[Mention]) -> tuple[str, ...]:
    """All senses, unless other words of the query speak for one."""
    senses: list[str] = []
    for mention in _outermost(mentions):
        if mention.decision and mention.decision.evidence:
            senses.append(mention.decision.concept)
        else:
            senses += _likeliest_first(mention)
    return tuple(dict.fromkeys(senses))[:MAX_SENSES]


def _likeliest_first(mention: Mention) -> list[str]:
    decision = mention.decision
    scores = {**dict(decision.rivals), decision.concept: decision.score} if decision else {}
    return sorted(mention.candidates, key=lambda sense: -scores.get(sense, 0))


def _is_content(tokens: Tokens, at: int) -> bool:
    form = tokens.forms[at]
    shouted = tokens.text.isupper() and len(tokens.forms) > 2
    is_acronym = len(form) > 1 and form.isupper() and not shouted
    return is_acronym or tokens.norms[at] not in stop_norms(tokens.lang)


def _is_designator(tokens: Tokens, at: int) -> bool:
    """A letter or number that completes the word before it, as in "Vitamin D" and "IL-6"."""
    form, gap = tokens.forms[at], tokens.gap(at)
    if form[0].isdigit():
        return gap in ("", "-", "‐", "‑", "–")
    if len(form) > 1 or gap.strip() not in ("", "-"):
        return False
    return form.isupper() or at == len(tokens.forms) - 1 or _is_content(tokens, at)
