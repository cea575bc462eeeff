"""Records for codes, with what the code itself tells of their place and category."""

from terminology.core.codes import ATC, ICD, ICD_CM, ICD_WHO, parent_code
from terminology.core.records import ConceptRecord, TermRecord
from terminology.core.thesaurus.categories import Category

_CATEGORIES = {
    **dict.fromkeys((ICD, ICD_CM, ICD_WHO), Category.DISORDER.value),
    ATC: Category.DRUG.value,
    "OPS:": Category.PROCEDURE.value,
    "TA2:": Category.ANATOMY.value,
}


def code_record(id: str, terms: tuple[TermRecord, ...], parent: str | None = None) -> ConceptRecord:
    """Makes the record below `parent`, or else below the code that is one level shorter."""
    parent = parent or parent_code(id)
    category = _CATEGORIES.get(id[: id.find(":") + 1], "")
    return ConceptRecord(id, terms, parents=(parent,) if parent else (), category=category)
