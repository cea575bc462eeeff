from dataclasses import replace

from tests.mining.core.linking.vocabularies import code, mapping


def test_any_vocabulary_is_linked_by_names_and_by_its_tree(linker):
    parent = code("OWN:1", en="Epilepsy")
    child = replace(code("OWN:2", en="Third kind"), parents=("OWN:1",))
    assert linker.sure(parent) == ["same Epilepsy"]
    assert linker.sure(parent, child) == ["narrower Epilepsy"]


def test_a_parent_may_be_a_mesh_concept(linker):
    child = replace(code("OWN:2", en="Third kind"), parents=(linker.ids["Anemia"],))
    assert linker.sure(child) == ["narrower Anemia"]


def test_codes_that_are_each_others_parent_end(linker):
    one = replace(code("OWN:1", en="Epilepsy"), parents=("OWN:2",))
    other = replace(code("OWN:2", en="Third kind"), parents=("OWN:1",))
    assert linker.sure(other, one) == ["same Epilepsy"]


def test_a_mapping_made_for_a_code_is_sure_unless_its_name_says_otherwise(linker):
    mapped = mapping("OWN:1", linker.ids["Anemia"])
    assert linker.sure(mapped, code("OWN:1", en="Third kind")) == ["same Anemia"]
    assert linker.doubtful(mapped, code("OWN:1", en="Epilepsy")) == ["same Anemia"]


def test_a_mapping_to_a_concept_that_is_not_loaded_gives_no_link(linker):
    assert linker.links(mapping("OWN:1", "D000001")) == []
