"""What MeSH says beside its tree: mapped headings, classes and subordinate concepts."""

from terminology.core.packing import pack, unpack
from tests.terminology.vocabulary_files import supplement, supplements

ANTAGONISTS, CONGENITAL, DERIVATIVES = "*Q000037", "Q000151", "Q000031"


def test_a_record_is_a_kind_of_its_heading_unless_the_qualifier_says_otherwise(read):
    action = (
        "<PharmacologicalActionList><PharmacologicalAction><DescriptorReferredTo>"
        "<DescriptorUI>D000005</DescriptorUI>"
        "</DescriptorReferredTo></PharmacologicalAction></PharmacologicalActionList>"
    )
    headings = "*D000001", f"D000002/{ANTAGONISTS}", f"D000003/{DERIVATIVES}"
    drug, disease, unclassed = read(
        supplements(
            supplement("C000001", "blockomab", *headings, attributes='SCRClass="1"', more=action),
            supplement(
                "C000002", "Inborn cough", f"D000004/{CONGENITAL}", attributes='SCRClass="3"'
            ),
            supplement("C000003", "Odd cough", "D000004"),
        )
    )
    assert (drug.parents, drug.related) == (("D000001",), ("D000002", "D000003"))
    assert (drug.actions, disease.parents) == (("D000005",), ("D000004",))
    assert [each.category for each in (drug, disease, unclassed)] == ["drug", "disorder", ""]


def concept(id, *relations):
    listed = "".join(
        f'<ConceptRelation RelationName="{name}"><Concept1UI>{first}</Concept1UI>'
        f"<Concept2UI>{second}</Concept2UI></ConceptRelation>"
        for first, name, second in map(str.split, relations)
    )
    return (
        f'<Concept PreferredConceptYN="{"Y" if id == "main" else "N"}"><ConceptUI>{id}</ConceptUI>'
        f"<ConceptRelationList>{listed}</ConceptRelationList>"
        f"<TermList><Term><String>{id}</String></Term></TermList></Concept>"
    )


def test_a_subordinate_concept_is_narrower_broader_or_related(read):
    concepts = (
        concept("main", "main NRW brand", "main BRD class", "main REL cousin")
        + concept("brand", "brand NRW pack")
        + concept("class", "class NRW sibling")
        + concept("wider", "wider NRW main")
        + "".join(map(concept, ("cousin", "pack", "sibling", "unstated")))
    )
    [record] = read(
        supplements(supplement("C000001", "x", more=f"<ConceptList>{concepts}</ConceptList>"))
    )
    assert [t.text for t in record.terms if t.narrower] == ["brand", "pack", "unstated"]
    assert [t.text for t in record.terms if t.broader] == ["class", "wider"]
    assert [t.text for t in record.terms if t.related] == ["cousin", "sibling"]
    assert unpack(pack(record)) == record
