"""Our outline of ICD-10 and ATC against the real MeSH."""

from mining.core.linking.outline import rows
from terminology.core.thesaurus import Thesaurus


def test_every_row_has_the_id_and_the_name_that_mesh_gives_its_heading(real_home):
    thesaurus = Thesaurus.open(next(real_home.glob("artefacts/lexicon/*/thesaurus")))
    assert rows()
    assert [row for row in rows() if thesaurus.name(row.concept, "en") != row.name] == []
