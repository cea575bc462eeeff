"""Tables that give the MeSH descriptor of each UMLS concept."""

from collections.abc import Iterator
from pathlib import Path

from corpus.core.files.tables import read_table
from jobs.core.errors import FileError
from linguistics.messages import message
from terminology.core.readers.fields import concept_id
from terminology.core.records import ConceptRecord
from terminology.core.thesaurus.aliases import CUI, MESH_ID

REQUIRED = ("cui", "concept")
COLUMNS = {
    "cui": ("umls", "umls cui", "umls id"),
    "concept": ("mesh", "mesh id", "descriptor", "descriptor ui", "dui", "sdui", "deskriptor"),
}


def read_cui_table(path: Path) -> Iterator[ConceptRecord]:
    """Yields for each row a record without terms, which links a CUI to its MeSH id."""
    for row in read_table(path, COLUMNS, REQUIRED):
        try:
            cui, descriptor = concept_id(row.cells["cui"]), concept_id(row.cells["concept"])
            if not CUI.fullmatch(cui):
                raise ValueError(message("“{id}” is not a CUI such as C0018801", id=cui))
            if not MESH_ID.fullmatch(descriptor):
                raise ValueError(message("“{id}” is not a MeSH id such as D006333", id=descriptor))
        except ValueError as error:
            raise FileError(path.name, str(error), row.position) from None
        yield ConceptRecord(cui, same_as=(descriptor,))
