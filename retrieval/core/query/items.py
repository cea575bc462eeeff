"""Query segmentation: dividing a passage into items, the things that a hit should each have."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from linguistics.lemmas import word_norm
from linguistics.spelling import fold
from linguistics.stopwords import stop_norms
from linguistics.tokens import Tokens
from retrieval.core import fields
from retrieval.core.fields import Field
from retrieval.core.fields.sources import Analyser
from retrieval.core.query.analysis import MAIN_LANGUAGES, PassageAnalyses, covers_whole_words
from retrieval.core.query.syntax import Passage
from wsd.core.annotator import Annotator
from wsd.core.candidates.decider import KEEP_LIKELY_SENSES
from wsd.core.mentions import Mention

MAX_SENSES = 5


class ItemKind(StrEnum):
    """What a query item looks for, by the name that the API gives it."""

    CONCEPT = "concept"
    WORD = "word"
    PHRASE = "phrase"
    PREFIX = "prefix"
    PMID = "pmid"
    DOI = "doi"


IDENTIFIERS = {fields.PMID: ItemKind.PMID, fields.DOI: ItemKind.DOI}


@dataclass(frozen=True, slots=True)
class QueryItem:
    """One thing that a query asks for: a concept with the words that named it, or words alone."""

    kind: ItemKind
    # As it was typed.
    text: str
    # The item's own words, as one sequence of norms for each way to lemmatise them.
    spellings: tuple[tuple[str, ...], ...]
    concepts: tuple[str, ...] = ()
    # The words of a longer term, or the parts of a compound.
    parts: tuple["QueryItem", ...] = ()
    field: Field = fields.TEXT
    # All that the text can mean, of which `concepts` are searched.
    senses: tuple[str, ...] = ()
    # A word such as "hilft", which may rank a hit, but which a full match need not have.
    is_filler: bool = False
    # The concepts of which the words name only a part, and which so make only a partial match.
    broader: tuple[str, ...] = ()

    @property
    def is_required(self) -> bool:
        """Whether even a partial match must have it. A bare number need not be a PMID."""
        is_confined = self.field is not fields.TEXT and self.field not in IDENTIFIERS
        return self.kind == ItemKind.PHRASE or is_confined

    @property
    def is_compound(self) -> bool:
        """Whether it is a single word with parts."""
        return bool(self.parts) and len(self.spellings[0]) == 1


def metadata_items(passage: Passage, analyser: Analyser) -> list[QueryItem]:
    """The passage as one value of a field that is not made from the text, such as a PMID."""
    field, text = passage.field, passage.text
    text = text.strip() if passage.quoted else text.rstrip("*.,;")
    terms = tuple(analyser.terms(text))
    if not terms:
        return []
    if not passage.truncated:
        return [QueryItem(IDENTIFIERS.get(field, ItemKind.PHRASE), text, (terms,), field=field)]
    head = metadata_items(Passage(" ".join(terms[:-1]), field=field), analyser)
    start = terms[-1] if head else text
    return [*head, QueryItem(ItemKind.PREFIX, f"{start}*", (terms[-1:],), field=field)]


class QuerySegmenter:
    """Divides passages into items, along the mentions that the annotator finds in them."""

    def __init__(
        self,
        annotator: Annotator,
        analyses: PassageAnalyses,
        lang: str,
        other_languages: Sequence[str],
    ) -> None:
        """Words that name no concept in `lang` are tried in the other languages."""
        self._annotator = annotator
        self._analyses = analyses
        self._lang = lang
        self._other_languages = other_languages

    def segment(self, passage: Passage) -> list[QueryItem]:
        """The passage's items in order. Stop words give none, unless they are quoted."""
        if analyser := passage.field.analyser:
            if analyser != Analyser.CONCEPTS:
                return metadata_items(passage, analyser)
            # Such a field holds no words, so a quoted name stands for its concept.
            passage = replace(passage, quoted=False)
        tokens = self._analyses[passage.text, self._lang].tokens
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
        return [replace(item, field=passage.field) for item in items]

    def _chosen(self, concept: str, label: str) -> QueryItem:
        named = self.segment(Passage(label))
        senses = named[0].senses if len(named) == 1 else ()
        if senses == (concept,):
            return named[0]
        # Words that can mean something else are no evidence, so it gets a norm that no word has.
        spellings = ((f"concept:{concept}",),)
        senses = senses if concept in senses else (concept,)
        return QueryItem(ItemKind.CONCEPT, label or concept, spellings, (concept,), senses=senses)

    def _mentions(self, text: str) -> list[Mention]:
        tokens = self._analyses[text, self._lang].tokens
        found: list[Mention] = []
        for lang in (self._lang, *self._other_languages):
            taken = {at for mention in found for at in range(mention.first, mention.last)}
            if lang != self._lang:
                taken |= {
                    at for at, norm in enumerate(tokens.norms) if norm in stop_norms(self._lang)
                }
            found += [
                mention
                for mention in self._analyses[text, lang].mentions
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
                norm = compound[parts[first].start : parts[last].start] + parts[last].norm
                item = self._compound_part(norm)
                if item.concepts:
                    break
            yield item
            first = last + 1

    def _compound_part(self, norm: str) -> QueryItem:
        alone = Tokens(norm, self._lang, [0], [len(norm)], [norm], [norm])
        mentions = self._annotator.mentions(alone, decider=KEEP_LIKELY_SENSES)
        senses = _senses([mention for mention in mentions if covers_whole_words(mention, alone)])
        return QueryItem(ItemKind.CONCEPT if senses else ItemKind.WORD, norm, ((norm,),), senses)

    def _prefix(self, tokens: Tokens) -> QueryItem:
        # The index holds lemmas, so "Kinder*" needs the norm of "Kinder" beside the prefix.
        form, norm = tokens.forms[-1], tokens.norms[-1]
        return QueryItem(ItemKind.PREFIX, f"{form}*", ((fold(form) or norm,), (norm,)))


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
