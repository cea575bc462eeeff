"""What a terminology file says about a concept."""

from dataclasses import dataclass
from enum import StrEnum

# Begins the id of a word that a file explains or files under a code, but gives no id of its own.
WORDING_PREFIX = "WORDING:"


class LinkType(StrEnum):
    """How a link's subject stands to its targets."""

    SAME = "same"
    # The subject is a kind of the target.
    NARROWER = "narrower"
    # The target is a kind of the subject.
    BROADER = "broader"
    # The subject means all of its targets together.
    COMBINATION = "combination"
    # A mapping says that the two are not the same.
    DIFFERENT = "different"


@dataclass(frozen=True, slots=True)
class Link:
    """Says what a code or wording means in another vocabulary, mostly in MeSH."""

    subject: str
    type: LinkType
    # One id, or several for a combination.
    targets: tuple[str, ...]
    # The file or the method that gave it. Readers leave it empty.
    source: str = ""
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class TermRecord:
    """One of a concept's terms, as a file gives it."""

    lang: str
    text: str
    preferred: bool = False
    # The import that the term came from; readers leave it empty.
    source: str = ""
    # Names something filed under the concept rather than the concept itself, such as a brand.
    narrower: bool = False
    # MeSH also files some broader and some merely related concepts with a descriptor.
    broader: bool = False
    related: bool = False

    @property
    def subordinate(self) -> bool:
        """Whether it names something other than the concept itself."""
        return self.narrower or self.broader or self.related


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
    # What the file claims about this id. Unlike `same_as`, these are checked before they are used.
    links: tuple[Link, ...] = ()
    # What a word list says that the term means: (language, text), the language empty if unknown.
    meanings: tuple[tuple[str, str], ...] = ()
    # The classes that a drug belongs to by its pharmacological action.
    actions: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ConceptTerm:
    """A term that people or mining added on top of the imported terminology."""

    concept: str
    lang: str
    text: str
