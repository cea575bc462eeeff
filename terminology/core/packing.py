"""Concept records as plain lists, for JSON in the database and on disk."""

from typing import Any

from terminology.core.records import ConceptRecord, Link, LinkType, TermRecord

# Whether a term is narrower, broader or related, by the number that is stored.
_RELATIONS = (
    (False, False, False),
    (True, False, False),
    (False, True, False),
    (False, False, True),
)


def pack(record: ConceptRecord) -> list[Any]:
    """Turns a record into a list for JSON. Releases store it, so the order of fields is fixed.

    The fields that most records lack come last, in one object.
    """
    links = [(each.type, each.targets, each.source, each.confidence) for each in record.links]
    named = {"links": links, "meanings": record.meanings, "actions": record.actions}
    rare = {name: value for name, value in named.items() if value}
    return [
        record.id,
        [(t.lang, t.text, int(t.preferred), t.source, _relation(t)) for t in record.terms],
        record.tree_numbers,
        record.parents,
        record.related,
        record.category,
        record.definitions,
        *record.same_as,
        *([rare] if rare else ()),
    ]


def unpack(packed: list[Any], source: str = "") -> ConceptRecord:
    """Rebuilds a record from `pack`'s list, and credits terms without a source to `source`."""
    id, terms, tree_numbers, parents, related, category, definitions, *same_as = packed
    rare = same_as.pop() if same_as and isinstance(same_as[-1], dict) else {}
    return ConceptRecord(
        id,
        tuple(
            TermRecord(lang, text, bool(preferred), own_source or source, *_RELATIONS[relation])
            for lang, text, preferred, own_source, relation in terms
        ),
        tuple(tree_numbers),
        tuple(parents),
        tuple(related),
        category,
        tuple((lang, text) for lang, text in definitions),
        tuple(same_as),
        tuple(
            Link(id, LinkType(type), tuple(targets), own_source or source, confidence)
            for type, targets, own_source, confidence in rare.get("links", ())
        ),
        tuple((lang, text) for lang, text in rare.get("meanings", ())),
        tuple(rare.get("actions", ())),
    )


def _relation(term: TermRecord) -> int:
    return 1 if term.narrower else 2 if term.broader else 3 if term.related else 0
