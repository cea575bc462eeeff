"""What a terminology file says about a concept."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TermRecord:
    """One of a concept's terms, as a file gives it."""

    lang: str
    text: str
    preferred: bool = False
    # The import that the term came from; readers leave it empty.
    source: str = ""
    # Names something filed under the concept rather than the concept itself: in MeSH, a term
    # outside the descriptor's preferred concept, such as a brand name.
    narrower: bool = False


@dataclass(frozen=True, slots=True)
class ConceptRecord:
    """One source's view of a concept. Records with the same id are merged."""

    id: str
    terms: tuple[TermRecord, ...] = ()
    tree_numbers: tuple[str, ...] = ()
    # Parents named outright; those implied by tree numbers are worked out on merging.
    parents: tuple[str, ...] = ()
    related: tuple[str, ...] = ()
    category: str = ""
    # (language, text)
    definitions: tuple[tuple[str, str], ...] = ()
    # Its ids in other vocabularies. A record with these and no terms only links ids.
    same_as: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ConceptTerm:
    """A term that people or mining added on top of the imported terminology."""

    concept: str
    lang: str
    text: str
