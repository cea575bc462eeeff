"""Writing links as SSSOM, the Simple Standard for Sharing Ontological Mappings."""

import json
from collections.abc import Container, Iterable, Iterator, Sequence
from urllib.parse import quote

from corpus.core.files.csv_writer import write_csv
from terminology.core.links.store import StoredLink
from terminology.core.links.vocabularies import system_of
from terminology.core.records import LinkType
from terminology.core.thesaurus import Thesaurus

_COLUMNS = (
    "subject_id",
    "subject_label",
    "predicate_id",
    "object_id",
    "object_label",
    "mapping_justification",
    "confidence",
    "comment",
)
# SKOS says what the object is. Each concept of a combination is broader than the whole.
_PREDICATES = {
    LinkType.SAME: "skos:exactMatch",
    LinkType.NARROWER: "skos:broadMatch",
    LinkType.BROADER: "skos:narrowMatch",
    LinkType.COMBINATION: "skos:broadMatch",
}
_PREFIXES = {
    "mesh": "http://id.nlm.nih.gov/mesh/",
    "semapv": "https://w3id.org/semapv/vocab/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
}
# For a subject whose id has no prefix.
_LOCAL = "local"


def sssom_lines(
    links: Iterable[StoredLink],
    systems: Iterable[str],
    reviewed: Container[str],
    thesaurus: Thesaurus,
    version: str,
) -> Iterator[str]:
    """Yields the lines of a mapping set, with a row for each target of each link.

    `systems` are the prefixes of the subjects' ids, and `reviewed` the keys of the links that a
    curator accepted.
    """
    own = {system or _LOCAL: f"urn:muchmore:{quote(system or _LOCAL)}:" for system in systems}
    yield "# curie_map:\n"
    for prefix, address in sorted((own | _PREFIXES).items()):
        yield f"#   {json.dumps(prefix)}: {json.dumps(address)}\n"
    yield f"# mapping_set_id: urn:muchmore:links:{version}\n"
    yield "# mapping_tool: MuchMore\n"
    # The labels are those of the imported files, whose terms of use go with them.
    yield "# license: https://w3id.org/sssom/license/unspecified\n"
    yield _line(_COLUMNS)
    for link in links:
        is_reviewed = link.key in reviewed
        comment = link.source
        if link.type == LinkType.COMBINATION:
            comment += f"; a combination of {' + '.join(link.targets)}"
        for target in link.targets:
            yield _line(
                (
                    link.subject if system_of(link.subject) else f"{_LOCAL}:{link.subject}",
                    link.label("en"),
                    _PREDICATES[link.type],
                    target if system_of(target) else f"mesh:{target}",
                    thesaurus.name(target, "en"),
                    "semapv:MappingReview" if is_reviewed else "semapv:CompositeMatching",
                    f"{1 if is_reviewed else link.confidence:.3g}",
                    comment,
                )
            )


def _line(cells: Sequence[str]) -> str:
    return write_csv([cells], "\t").decode("utf-8-sig")
