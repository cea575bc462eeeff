"""Proposing links from outside vocabularies to MeSH. It needs no database, and no documents."""

from collections.abc import Iterable, Iterator

from mining.core.linking.concepts import Concepts, checked
from mining.core.linking.hierarchy import Hierarchy, is_mesh
from mining.core.linking.mappings import Mappings
from mining.core.linking.methods import Finding
from mining.core.linking.reading import Reader
from mining.core.linking.subjects import gather, icd_code
from mining.core.linking.wordings import Wordings
from terminology.core.records import WORDING_PREFIX, ConceptRecord, Link
from terminology.core.thesaurus import Thesaurus
from wsd.core.annotator import Annotator

# Raise it whenever the same records would get other links.
FORMAT = 2


def propose(
    records: Iterable[ConceptRecord], thesaurus: Thesaurus, annotator: Annotator
) -> list[Link]:
    """Returns the links of all outside records, by subject and the best first.

    The thesaurus and the annotator are those of the imported lexicon, without any linked term. The
    order of the records does not matter.
    """
    links: dict[tuple[str, tuple[str, ...]], Link] = {}
    for id, finding in _findings(records, thesaurus, annotator):
        known = links.get((id, finding.targets))
        if known is None or finding.confidence > known.confidence:
            links[id, finding.targets] = finding.link(id)
    return sorted(links.values(), key=lambda link: (link.subject, -link.confidence))


def _findings(
    records: Iterable[ConceptRecord], thesaurus: Thesaurus, annotator: Annotator
) -> Iterator[tuple[str, Finding]]:
    subjects = gather(records)
    reader = Reader(Hierarchy(thesaurus), annotator)
    mappings = Mappings(subjects, thesaurus)
    concepts = Concepts(reader, subjects, mappings)
    explained = dict(Wordings(reader, subjects, concepts).link())
    # An alphabet may be newer than the code file, or come without one.
    filed = {id for id in concepts.filed if icd_code(id) and not is_mesh(id)}
    for id in sorted(subjects.keys() | filed):
        if id.startswith(WORDING_PREFIX):
            own = [explained[id]] if id in explained else []
            findings = checked(own, mappings.claims(id))
        elif id in filed or subjects[id].terms or subjects[id].links:
            findings = concepts.findings(id)
        else:
            continue
        yield from ((id, finding) for finding in findings)
