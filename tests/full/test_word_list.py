"""The shipped word list against the real MeSH."""

from terminology.core.readers import read_concepts
from terminology.core.word_lists import SHIPPED, read_entries
from tests.full.conftest import DATA

MESH = "terminology/mesh-2024.xml.gz", "extended/vocabulary/mesh-supplementary-2024.xml.gz"


def test_every_entry_has_the_id_and_the_name_that_mesh_gives_its_concept():
    listed = {pair for e in read_entries(SHIPPED) for pair in zip(e.concepts, e.names, strict=True)}
    ids = {id for id, _ in listed}
    in_mesh = {
        (record.id, term.text)
        for record in read_concepts(*(DATA / name for name in MESH))
        if record.id in ids
        for term in record.terms
        if term.preferred
    }
    assert listed == in_mesh
