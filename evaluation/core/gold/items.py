"""The items of gold sets."""

from dataclasses import dataclass, field

from wsd.core.formats.instances import Instance


@dataclass(frozen=True)
class GoldMention:
    """A span of a gold text with its right concepts."""

    start: int
    end: int
    # Any of them is right. Empty where the terminology has no concept for the words.
    concepts: tuple[str, ...]


@dataclass(frozen=True)
class GoldText:
    """A text with all the mentions that an annotator should find in it."""

    id: str
    lang: str
    text: str
    # The MeSH trees that the labels cover; empty for all.
    trees: tuple[str, ...]
    mentions: tuple[GoldMention, ...]
    subdomain: str = ""
    # In a file that MuchMore exported, the id of the document. It is not stored.
    exported_from: str = field(default="", compare=False)


@dataclass(frozen=True)
class GoldInstance:
    """An occurrence of an ambiguous term with its right sense, kept apart from the methods."""

    instance: Instance
    gold: str


@dataclass(frozen=True)
class GoldQuery:
    """A query with the concepts that it should be read as."""

    query: str
    # Each part is required, and any of its ids will do.
    parts: tuple[tuple[str, ...], ...]
    # The set's own word for what makes the query hard, such as "abbreviation".
    kind: str = ""
    # Only to group figures: the search is not told.
    lang: str = ""


@dataclass(frozen=True)
class GoldTopics:
    """The queries of a retrieval test collection, with their relevance judgements."""

    corpus: str
    # Language to topic id to query.
    topics: dict[str, dict[str, str]]
    # Topic id to document id to grade.
    judgements: dict[str, dict[str, int]]
