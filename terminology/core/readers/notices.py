"""A release's version and licence notice: from the file where it has them, else by format."""

import re
from collections.abc import Collection
from typing import NamedTuple

from linguistics.messages import message
from terminology.core.readers.claml import claml_notice
from terminology.core.readers.formats import ICD_FORMATS, ReleaseFormat
from terminology.core.readers.obo import obo_notice
from terminology.core.readers.rrf import RrfTables
from terminology.core.readers.sources import ReleaseSource
from terminology.core.readers.sssom import sssom_notice

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_UMLS_RELEASE = re.compile(r"(?<!\d)(?:19|20)\d\dA[A-D](?![A-Za-z])")
_MESH = message("MeSH: courtesy of the U.S. National Library of Medicine.").english
_GERMAN_MESH = message("German MeSH: ZB MED, CC BY 4.0 and ZB MED's terms of use.").english
_UMLS = message(
    "UMLS: U.S. National Library of Medicine. Its licence agreement applies, "
    "and some of its sources restrict use further."
).english
_UNSTATED = message("The file states no licence; its publisher's terms apply.").english
_BFARM = message("ICD-10-GM: BfArM. Its terms of download apply.").english
_LICENCES = {
    **dict.fromkeys(ICD_FORMATS, _BFARM),
    ReleaseFormat.MESH: _MESH,
    ReleaseFormat.MESH_SUPPLEMENT: _MESH,
    ReleaseFormat.UMLS: _UMLS,
    ReleaseFormat.MRCOC: _UMLS,
    ReleaseFormat.COOCCURRENCES: message(
        "MEDLINE counts: courtesy of the U.S. National Library of Medicine."
    ).english,
    ReleaseFormat.BABELON: message(
        "A translation; the terms of its ontology and of its translators apply."
    ).english,
}


class Notice(NamedTuple):
    """The version and licence that the Terminology page shows for a release."""

    version: str
    licence: str


def notice_of(source: ReleaseSource, languages: Collection[str]) -> Notice:
    """Finds a release's version and licence. `languages` are those of the terms that were read."""
    version = licence = ""
    if source.format == ReleaseFormat.OBO:
        version, licence = obo_notice(source.paths[0])
    elif source.format == ReleaseFormat.CLAML:
        version, licence = claml_notice(source.paths[0])
    elif source.format == ReleaseFormat.SSSOM:
        version, licence = sssom_notice(source.paths[0])
    elif source.format in (ReleaseFormat.UMLS, ReleaseFormat.MRCOC):
        version = _umls_version(source)
    elif _LICENCES.get(source.format) == _MESH and "de" in languages:
        licence = f"{_MESH} {_GERMAN_MESH}"
    return Notice(
        version or "".join(_YEAR.findall(source.name)[:1]),
        licence or _LICENCES.get(source.format, _UNSTATED),
    )


def translated(licence: str) -> str:
    """A stored notice in the reader's language, as far as it is one of the defaults."""
    for default in {*_LICENCES.values(), _GERMAN_MESH, _UNSTATED}:
        licence = licence.replace(default, message(default))
    return licence


def _umls_version(source: ReleaseSource) -> str:
    facts = RrfTables(source.paths).rows("MRDOC", "VALUE EXPL")
    stated = [value for key, value in facts if key == "umls.release.name"]
    return "".join(stated[:1] or _UMLS_RELEASE.findall(str(source.paths[0]))[-1:])
