"""Concepts as pages and the API show them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.translation import gettext_lazy as _

from linguistics.lemmas import word_norm
from terminology import coindexing, lexicon
from terminology.core.links.store import StoredLink
from terminology.core.links.vocabularies import code_of, is_code, is_supplementary
from terminology.core.records import ConceptRecord, LinkType, TermRecord
from terminology.core.thesaurus.categories import Category
from terminology.core.thesaurus.name_index import name_key
from terminology.models import LocalTerm

CATEGORY_LABELS = {
    Category.DISORDER: _("Disorder"),
    Category.DRUG: _("Drug or substance"),
    Category.ANATOMY: _("Anatomy"),
    Category.PROCEDURE: _("Procedure"),
    Category.ORGANISM: _("Organism"),
    Category.PHYSIOLOGY: _("Physiology"),
    Category.OTHER: _("Other"),
}
# Each stands between a link's subject and its targets.
LINK_TYPE_LABELS = {
    LinkType.SAME: _("is the same as"),
    LinkType.NARROWER: _("is narrower than"),
    LinkType.BROADER: _("is broader than"),
    LinkType.COMBINATION: _("is a combination of"),
}
# What a subject is, seen from its target.
_RELATION_LABELS = {
    LinkType.NARROWER: _("narrower"),
    LinkType.BROADER: _("broader"),
    LinkType.COMBINATION: _("together with another concept"),
}
_METHOD_LABELS = {
    "mapping": _("a published mapping"),
    "name": _("an equal name"),
    "title": _("words of the title"),
    "own words": _("its own words"),
    "paraphrase": _("a paraphrase"),
    "meaning": _("its stated meaning"),
    "code": _("its code"),
    "wordings": _("the wordings under the code"),
    "members": _("the codes below it"),
    "hierarchy": _("the hierarchy"),
}
IMPORTED = "imported"
SYNONYMS_SHOWN = 6
PARTNERS_SHOWN = 20


@dataclass(frozen=True)
class LocalisedText:
    """A term or definition with its language, which may not be the reader's."""

    lang: str
    text: str


@dataclass(frozen=True)
class SourcedTerm:
    """A term with where it came from, and whether it is blocked."""

    lang: str
    text: str
    preferred: bool
    narrower: bool
    broader: bool
    related: bool
    # imported, local or mined
    origin: str
    # The file that an imported term came from.
    source: str
    blocked: bool

    @property
    def relation_label(self) -> str:
        """Empty for a term that names the concept itself."""
        flags = (
            (self.narrower, _("narrower")),
            (self.broader, _("broader")),
            (self.related, _("related")),
        )
        return next((str(label) for is_so, label in flags if is_so), "")


@dataclass(frozen=True)
class LocalisedConcept:
    """A concept for a reader of `lang`. Each part is looked up when it is first asked for."""

    id: str
    lang: str
    _lexicon: lexicon.Lexicon

    @cached_property
    def names(self) -> dict[str, str]:
        return self._lexicon.thesaurus.names(self.id)

    @property
    def name(self) -> str:
        return self._lexicon.thesaurus.name(self.id, self.lang) or self.id

    @property
    def code(self) -> str:
        """Its code in a classification such as ICD-10; empty for any other concept."""
        return code_of(self.id) if is_code(self.id) else ""

    @property
    def name_lang(self) -> str:
        """The language of `name`: the reader's if the concept has a name in it."""
        choices = (self.lang, "en", *self.names)
        return next((lang for lang in choices if lang in self.names), self.lang)

    @property
    def other_name(self) -> LocalisedText | None:
        """The German name beside an English one, and the English beside any other."""
        lang = "de" if self.name_lang == "en" else "en"
        name = self.names.get(lang, self.name)
        return None if name == self.name else LocalisedText(lang, name)

    @property
    def category(self) -> str:
        return self._lexicon.thesaurus.category(self.id)

    @property
    def category_label(self) -> str:
        return str(CATEGORY_LABELS[Category(self.category)])

    @property
    def tree_numbers(self) -> tuple[str, ...]:
        """Its places in MeSH's trees; none for a concept that is no descriptor."""
        return self._record.tree_numbers

    @property
    def definition(self) -> LocalisedText | None:
        texts = dict(self._record.definitions)
        choices = (self.lang, "en", *texts)
        return next((LocalisedText(lang, texts[lang]) for lang in choices if lang in texts), None)

    @property
    def terms_in_force(self) -> list[LocalisedText]:
        """The terms that are not blocked. Unlike `terms`, it needs no query."""
        added = self._lexicon.added_by_concept.get(self.id, ())
        known = (
            LocalisedText(t.lang, t.text) for terms in (self._record.terms, added) for t in terms
        )
        return [term for term in known if not self._is_blocked(term.lang, term.text)]

    @cached_property
    def terms(self) -> list[SourcedTerm]:
        """All imported, local and mined terms, blocked ones too."""

        def sourced(term: TermRecord, origin: str) -> SourcedTerm:
            is_blocked = self._is_blocked(term.lang, term.text)
            return SourcedTerm(
                term.lang,
                term.text,
                term.preferred,
                term.narrower,
                term.broader,
                term.related,
                origin,
                term.source,
                is_blocked,
            )

        # A term may have been added under an id that has since joined this concept.
        texts = [term.text for term in self._lexicon.added_by_concept.get(self.id, ())]
        local = [
            term
            for term in LocalTerm.objects.filter(text__in=texts).order_by("pk")
            if self._lexicon.thesaurus.resolve(term.concept) == self.id
        ]
        return [
            *(sourced(term, IMPORTED) for term in self._record.terms),
            *(sourced(TermRecord(term.lang, term.text), term.origin) for term in local),
        ]

    @cached_property
    def synonyms(self) -> list[SourcedTerm]:
        """A few other terms in the name's language, local ones first.

        Plurals and inversions of another term are left out.
        """
        lang = self.name_lang
        usable = [t for t in self.terms if t.lang == lang and not (t.relation_label or t.blocked)]
        usable.sort(key=lambda term: (term.origin != LocalTerm.Origin.LOCAL, "," in term.text))
        seen = {_words(self.name, lang)}
        synonyms: list[SourcedTerm] = []
        for term in usable:
            if len(synonyms) < SYNONYMS_SHOWN and (words := _words(term.text, lang)) not in seen:
                seen.add(words)
                synonyms.append(term)
        return synonyms

    @property
    def parents(self) -> list["LocalisedConcept"]:
        return self._by_name(self._lexicon.thesaurus.parents(self.id))

    @property
    def children(self) -> list["LocalisedConcept"]:
        return self._by_name(self._lexicon.thesaurus.children(self.id))

    @property
    def related(self) -> list["LocalisedConcept"]:
        return self._by_name(self._lexicon.thesaurus.related(self.id))

    @property
    def drug_classes(self) -> list["LocalisedConcept"]:
        """The classes that a drug belongs to by its pharmacological action."""
        return self._by_name(self._lexicon.thesaurus.actions(self.id))

    @cached_property
    def drugs(self) -> list["LocalisedConcept"]:
        """The drugs of a class, with the descriptors before the supplementary records."""
        members = self._by_name(self._lexicon.thesaurus.members(self.id))
        return sorted(members, key=lambda drug: is_supplementary(drug.id))

    @property
    def codes(self) -> list["LinkedSubject"]:
        """The codes whose links in use lead here, the closest first."""
        return [link for link in self._linked_here if link.code]

    @property
    def brands(self) -> list[str]:
        """The brands of a substance, from the word list and from linked formularies."""
        entries = self._lexicon.word_list.of_concept(self.id)
        listed = (e.word for e in entries if e.kind == "brand" and not self._lexicon.is_blocked(e))
        linked = (link.name for link in self._wordings if link.is_brand)
        names = {name_key(name): name for name in (*linked, *listed)}
        return [names[key] for key in sorted(names)]

    @property
    def wordings(self) -> list["LinkedSubject"]:
        """What other vocabularies file under the concept or call it, but for brands."""
        return [link for link in self._wordings if not link.is_brand]

    @property
    def linked_to(self) -> list["LinkedSubject"]:
        """A code's own links in use, the closest first."""
        return self._described(self._lexicon.links.of_subject(self.id))

    @property
    def coindexed(self) -> list["Partner"]:
        """The concepts that public records share most with this one, the strongest first."""
        return [
            Partner(LocalisedConcept(id, self.lang, self._lexicon), records)
            for id, records in coindexing.public().strongest(self.id, PARTNERS_SHOWN)
            if id in self._lexicon.thesaurus
        ]

    @cached_property
    def _linked_here(self) -> list["LinkedSubject"]:
        return self._described(self._lexicon.links.of_target(self.id))

    @property
    def _wordings(self) -> list["LinkedSubject"]:
        return [
            link
            for link in self._linked_here
            if not (link.code or any(self._is_blocked(t.lang, t.text) for t in link.stored.terms))
        ]

    def _described(self, links: Iterable[StoredLink]) -> list["LinkedSubject"]:
        return [LinkedSubject(link, self.lang, self._lexicon) for link in links]

    @cached_property
    def _record(self) -> ConceptRecord:
        return self._lexicon.thesaurus.record(self.id)

    @cached_property
    def _blocked(self) -> set[tuple[str, str]]:
        own = (term for term in self._lexicon.blocked if term.concept in ("", self.id))
        return {(term.lang, name_key(term.text)) for term in own}

    def _is_blocked(self, lang: str, text: str) -> bool:
        return bool(self._blocked) and (lang, name_key(text)) in self._blocked

    def _by_name(self, ids: Iterable[str]) -> list["LocalisedConcept"]:
        concepts = (LocalisedConcept(id, self.lang, self._lexicon) for id in ids)
        return sorted(concepts, key=lambda concept: (concept.code, name_key(concept.name)))


@dataclass(frozen=True)
class Partner:
    """A co-indexed concept, with the number of records that have both."""

    concept: LocalisedConcept
    records: int


@dataclass(frozen=True)
class LinkedSubject:
    """A code or wording with one of its links, for a reader of `lang`."""

    stored: StoredLink
    lang: str
    _lexicon: lexicon.Lexicon

    def __str__(self) -> str:
        subject = " ".join(filter(None, (self.code, self.name)))
        return f"{subject} → {' + '.join(target.name for target in self.targets)}"

    def __getattr__(self, name: str) -> Any:
        """What needs no language is the stored link's: `key`, `code`, `confidence` and the like."""
        return getattr(self.stored, name)

    @property
    def name(self) -> str:
        """A mapping gives its subjects no terms, but may give a label."""
        return self.stored.label(self.lang) or next((text for _, text in self.stored.meanings), "")

    @property
    def other_names(self) -> list[str]:
        return list(dict.fromkeys(t.text for t in self.stored.terms if t.text != self.name))

    @property
    def meanings(self) -> list[str]:
        return list(dict.fromkeys(text for _, text in self.stored.meanings if text != self.name))

    @property
    def has_page(self) -> bool:
        return self.stored.subject in self._lexicon.thesaurus

    @property
    def targets(self) -> list[LocalisedConcept]:
        return [LocalisedConcept(id, self.lang, self._lexicon) for id in self.stored.targets]

    @property
    def type_label(self) -> str:
        return str(LINK_TYPE_LABELS[self.stored.type])

    @property
    def relation_label(self) -> str:
        """Empty for a subject that is the same as its target."""
        return str(_RELATION_LABELS.get(self.stored.type, ""))

    @property
    def source_label(self) -> str:
        """The methods that gave the link, in the reader's language."""
        methods = self.stored.source.split(" + ")
        return " + ".join(str(_METHOD_LABELS.get(method, method)) for method in methods)


def describe_link(link: StoredLink, lang: str) -> LinkedSubject:
    """Returns a link for a reader of `lang`."""
    return LinkedSubject(link, lang, lexicon.current())


def describe(id: str, lang: str) -> LocalisedConcept | None:
    """Returns the concept with this id or alias for a reader of `lang`, if there is one."""
    current = lexicon.current()
    id = current.thesaurus.resolve(id)
    return LocalisedConcept(id, lang, current) if id in current.thesaurus else None


def look_up(query: str, lang: str) -> Sequence[LocalisedConcept]:
    """Finds concepts by id or by the beginning of a term in any language, best first.

    An empty query lists all of them.
    """
    current = lexicon.current()
    ids = _matching(query.strip(), current) if query.strip() else current.thesaurus.ids
    return [LocalisedConcept(id, lang, current) for id in ids]


def _matching(query: str, current: lexicon.Lexicon) -> Iterable[str]:
    ids = map(current.thesaurus.resolve, (query, query.upper()))
    return dict.fromkeys(
        [
            *(id for id in ids if id in current.thesaurus),
            *current.added_names.named(query),
            *current.names.find(query),
            *current.added_names.find(query),
        ]
    )


def _words(text: str, lang: str) -> frozenset[str]:
    forms = text.replace(",", " ").replace("-", " ").split()
    return frozenset(word_norm(form, lang) for form in forms)
