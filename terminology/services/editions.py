"""How a file stands to those in use: the same again, a new edition of one, or new."""

import re
from dataclasses import dataclass

from corpus.core.files.opening import digest_files
from jobs import artefacts
from terminology.core.readers.formats import (
    COINDEXING_FORMATS,
    ICD_FORMATS,
    LINK_FORMATS,
    ReleaseFormat,
)
from terminology.core.readers.selection import Selection
from terminology.core.readers.sources import ReleaseSource
from terminology.models import Release

# Raise a format's number when its reader makes something else of the same file. Importing that
# file again then reads it anew.
_READER_VERSIONS = {ReleaseFormat.MESH: 2, ReleaseFormat.MESH_SUPPLEMENT: 2, ReleaseFormat.CLAML: 2}
_YEARLY_FORMATS = (
    ReleaseFormat.MESH,
    ReleaseFormat.MESH_SUPPLEMENT,
    ReleaseFormat.CLAML,
    ReleaseFormat.COOCCURRENCES,
    *ICD_FORMATS,
)
_DATE_OR_EXTENSION = re.compile(r"(?<!\d)(?:19|20)\d\d(?:\d{4})?(?!\d)|\.(?:xml|txt|gz)\b")


@dataclass(frozen=True)
class Edition:
    """A file as it would be stored."""

    source: ReleaseSource
    # As far as it applies to this format.
    selection: Selection
    # Of the content and the selection, one for each version of the reader. Today's is last.
    digests: tuple[str, ...]

    @classmethod
    def of(cls, source: ReleaseSource, selection: Selection) -> "Edition":
        if source.format in (*COINDEXING_FORMATS, *LINK_FORMATS):
            selection = Selection()
        elif source.format != ReleaseFormat.UMLS:
            selection = Selection(selection.languages)
        digest = digest_files(source.paths)
        digest = artefacts.stamp(digest, str(selection)) if str(selection) else digest
        versions = range(2, _READER_VERSIONS.get(source.format, 1) + 1)
        return cls(source, selection, (digest, *(artefacts.stamp(digest, n) for n in versions)))

    @property
    def digest(self) -> str:
        return self.digests[-1]

    def predecessors(self, sample: bool = False) -> list[Release]:
        """The releases in use that it supersedes: other editions, or itself as it was once read."""
        format = self.source.format
        return [
            each
            for each in Release.objects.live().filter(format=format, sample=sample)
            if each.digest in self.digests[:-1]
            or _series(each.name, format) == _series(self.source.name, format)
        ]


def _series(name: str, format: ReleaseFormat) -> str:
    """desc2027.gz follows desc2026.xml. A table named after a year may be one part of many."""
    return _DATE_OR_EXTENSION.sub("", name.lower()) if format in _YEARLY_FORMATS else name
