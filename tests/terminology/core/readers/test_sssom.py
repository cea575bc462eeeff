import pytest

from jobs.core.errors import FileError
from terminology.core.records import ConceptRecord, Link, LinkType
from tests.terminology.vocabulary_files import sssom


@pytest.mark.parametrize(
    ("row", "type", "confidence"),
    [
        ("X:1 skos:exactMatch mesh:D006333", LinkType.SAME, 1),
        ("X:1 owl:equivalentClass MESH:D006333  0,6", LinkType.SAME, 0.6),
        ("X:1 skos:closeMatch http://id.nlm.nih.gov/mesh/D006333", LinkType.SAME, 0.8),
        ("X:1 skos:relatedMatch mesh:D006333", LinkType.SAME, 0.5),
        ("X:1 skos:broadMatch mesh:D006333", LinkType.NARROWER, 1),
        ("X:1 skos:narrowMatch mesh:D006333", LinkType.BROADER, 1),
        ("mesh:D006333 skos:narrowMatch X:1", LinkType.NARROWER, 1),
        ("X:1 skos:exactMatch mesh:D006333 Not", LinkType.DIFFERENT, 1),
    ],
)
def test_a_row_becomes_a_typed_link_to_mesh(read, row, type, confidence):
    link = Link("X:1", type, ("D006333",), confidence=confidence)
    assert read(sssom(row)) == [ConceptRecord("X:1", links=(link,))]


def test_rows_that_claim_no_match_give_no_link(read):
    rows = (
        "X:1 skos:exactMatch sssom:NoTermFound",
        "X:1 skos:broadMatch mesh:D006333 Not",
        "X:1 rdfs:seeAlso mesh:D006333",
    )
    assert read(sssom(*rows)) == []


def test_the_address_of_a_prefix_tells_the_editions_of_icd_apart(read):
    prefixes = [
        *(f"unused{number}: https://example.org/{number}/" for number in range(99)),
        "ICD10: https://icd.who.int/browse10/2019/en#/",
        "us: http://purl.bioontology.org/ontology/ICD10CM/",
    ]
    rows = [f"X:1 skos:exactMatch {prefix}:I50" for prefix in ("ICD10", "us", "ICD-10-GM")]
    targets = [record.links[0].targets for record in read(sssom(*rows, prefixes=prefixes))]
    assert targets == [("ICD10WHO:I50",), ("ICD10CM:I50",), ("ICD-10-GM:I50",)]


def test_a_bad_row_is_named_with_its_line(read):
    with pytest.raises(FileError, match=r"line 4.*“high” is not between 0 and 1"):
        read(sssom("X:1 skos:exactMatch mesh:D006333  high"))
