"""Concept records as plain lists, for JSON in the database and on disk."""

from typing import Any

from terminology.core.records import ConceptRecord, TermRecord


def pack(record: ConceptRecord) -> list[Any]:
    """Turns a record into a list for JSON. Releases store it, so the order of fields is fixed."""
    return [
        record.id,
        [(t.lang, t.text, int(t.preferred), t.source, int(t.narrower)) for t in record.terms],
        record.tree_numbers,
        record.parents,
        record.related,
        record.category,
        record.definitions,
        *record.same_as,
    ]


def unpack(packed: list[Any], source: str = "") -> ConceptRecord:
    """Rebuilds a record from `pack`'s list, and credits terms without a source to `source`."""
    id, terms, tree_numbers, parents, related, category, definitions, *same_as = packed
    return ConceptRecord(
        id,
        tuple(
            TermRecord(lang, text, bool(preferred), own_source or source, bool(narrower))
            for lang, text, preferred, own_source, narrower in terms
        ),
        tuple(tree_numbers),
        tuple(parents),
        tuple(related),
        category,
        tuple((lang, text) for lang, text in definitions),
        tuple(same_as),
    )
