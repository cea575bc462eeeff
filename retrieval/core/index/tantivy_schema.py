"""The fields of an index in the embedded engine."""

import tantivy

from retrieval.core.index.engine import FACET_FIELDS
from retrieval.core.index.entries import LABEL_FIELDS, ORDERED_FIELDS, Field

NUMBER = "number"
# The year above the key's bits, so that one column sorts by both.
RECENCY = "recency"
KEY_BITS = 47
# Counting needs each value once per entry, in a column.
COLUMNS = {field: f"{field}_column" for field in FACET_FIELDS}
# One term that every entry has. Its frequency is the size that tantivy's statistics assume,
# which includes deleted entries until their segment is merged.
CENSUS = "census"


def _schema() -> tantivy.Schema:
    builder = tantivy.SchemaBuilder()
    builder.add_unsigned_field(NUMBER, fast=True)
    for name in (CENSUS, *LABEL_FIELDS):
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic")
    for field in Field:
        if field not in LABEL_FIELDS:
            detail = "position" if field in ORDERED_FIELDS else "freq"
            builder.add_text_field(field, tokenizer_name="whitespace", index_option=detail)
    builder.add_unsigned_field(RECENCY, fast=True)
    for column in COLUMNS.values():
        builder.add_text_field(column, fast=True, tokenizer_name="raw", index_option="basic")
    return builder.build()


SCHEMA = _schema()
