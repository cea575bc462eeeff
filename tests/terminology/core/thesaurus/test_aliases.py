import random
from itertools import permutations

import pytest

from terminology.core.readers import read_concepts
from terminology.core.thesaurus import Thesaurus
from terminology.core.thesaurus.aliases import resolve_aliases
from tests.terminology import files
from tests.terminology.files import FAILURE, HEART, LEFT, STORM, relation, write


@pytest.fixture
def every_order(tmp_path):
    def build(*contents):
        paths = [write(tmp_path, f"file{n}", content) for n, content in enumerate(contents)]
        for n, order in enumerate(permutations(paths)):
            yield Thesaurus.build(read_concepts(*order), tmp_path / f"built{n}")

    return build


def test_the_cuis_of_a_descriptor_join_it(every_order):
    for thesaurus in every_order(files.MESH, files.MRCONSO):
        assert [id for id in thesaurus.ids if id.startswith("C")] == [STORM]
        assert {thesaurus.resolve(id) for id in (LEFT, FAILURE, "D006333")} == {"D006333"}
        assert thesaurus.names("D006333") == {"en": "Heart Failure", "de": "Herzinsuffizienz"}
        narrower = {term.text: term.narrower for term in thesaurus.record("D006333").terms}
        assert (narrower["Weak heart"], narrower["Linksherzinsuffizienz"]) == (False, True)


def test_a_cui_table_leads_terms_and_cross_references_to_the_descriptor(every_order):
    table = f"{files.TERMS_HEADER}{FAILURE}\tnl\tHartfalen\t1\n"
    for thesaurus in every_order(files.MESH, files.CUI_TABLE, files.OBO, table):
        assert thesaurus.names("D006333") == {"en": "Heart Failure", "nl": "Hartfalen"}
        assert list(thesaurus.children("HP:0000118")) == ["D006333"]
        assert len(thesaurus) == 5


def test_without_mesh_a_cross_reference_leads_to_the_cui(every_order):
    for thesaurus in every_order(files.MRCONSO, files.CUI_TABLE, files.OBO):
        assert thesaurus.ids == (LEFT, FAILURE, HEART, STORM, "HP:0000118")


def test_links_follow_a_cui_but_leave_the_tree_of_mesh_alone(tmp_path):
    write(tmp_path / "in", "mesh.xml", files.MESH)
    write(tmp_path / "umls", "MRCONSO.RRF", files.MRCONSO)
    links = relation(STORM, "PAR", FAILURE) + relation(HEART, "PAR", FAILURE)
    write(tmp_path / "umls", "MRREL.RRF", links)
    thesaurus = Thesaurus.build(read_concepts(tmp_path / "umls", tmp_path / "in"), tmp_path / "out")
    assert list(thesaurus.children("D006333")) == [STORM]


def test_any_web_of_aliases_ends_in_known_ids_that_stay():
    ids = ["D000001", "D000002", "C000003", "C0000004", "C0000005", "X:1", "X:2", "X:3"]
    chance = random.Random(3)
    for _ in range(500):
        same_as = {id: chance.sample(ids, 2) for id in chance.sample(ids, 6)}
        known = set(chance.sample(ids, 4))
        aliases = resolve_aliases(same_as, known)
        assert set(aliases.values()) <= known - aliases.keys()
        assert not aliases.keys() & known & set(ids[:3])
        assert aliases == resolve_aliases(dict(reversed(same_as.items())), known)
