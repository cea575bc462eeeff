"""Uploaded files that wait for an admin to look at their preview."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.core.files import File
from django.db import transaction
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.roles import Visitor
from jobs.core.errors import UserError
from jobs.files import uploads
from jobs.models import Job
from terminology.core.preview import FilePreview, preview_source
from terminology.core.readers.formats import ReleaseFormat
from terminology.core.readers.notices import notice_of
from terminology.core.readers.selection import Selection
from terminology.core.readers.sources import ReleaseSource
from terminology.models import Release
from terminology.services import importing, releases
from terminology.services.editions import Edition

# For all files together, and the least that one gets.
_SECONDS = 6
_SECONDS_FOR_ONE = 0.5
_FILES_SHOWN = 20
_FORMAT_NAMES: dict[ReleaseFormat, Promise | str] = {
    ReleaseFormat.MESH: "MeSH",
    ReleaseFormat.MESH_SUPPLEMENT: _("MeSH supplementary records"),
    ReleaseFormat.UMLS: "UMLS",
    ReleaseFormat.OBO: "OBO",
    ReleaseFormat.BABELON: "Babelon",
    ReleaseFormat.CLAML: "ClaML",
    ReleaseFormat.TERM_TABLE: _("Term table"),
    ReleaseFormat.LANGUAGE_TABLE: _("Table by language"),
    ReleaseFormat.ICD_CODES: _("ICD-10-GM codes"),
    ReleaseFormat.ICD_GROUPS: _("ICD-10-GM groups"),
    ReleaseFormat.ICD_CHAPTERS: _("ICD-10-GM chapters"),
    ReleaseFormat.ICD_ALPHABET: _("ICD-10-GM alphabetical index"),
    ReleaseFormat.ALPHA_ID: "Alpha-ID",
    ReleaseFormat.WORD_LIST: _("Word list"),
    ReleaseFormat.FORMULARY: _("Formulary"),
    ReleaseFormat.SSSOM: "SSSOM",
    ReleaseFormat.CUI_TABLE: _("CUI table"),
    ReleaseFormat.COINDEXING: _("Co-indexing"),
    ReleaseFormat.COOCCURRENCES: _("MEDLINE co-occurrences"),
    ReleaseFormat.MRCOC: "MRCOC",
}


@dataclass(frozen=True)
class HeldUpload:
    """Stored files with the form's options. Files that no job takes up expire as leftovers."""

    kind: str
    # As `jobs.files.uploads` names them.
    names: list[str]
    version: str
    licence: str
    languages: str
    sources: str

    @property
    def key(self) -> str:
        return self.names[0].partition("/")[0]


@dataclass(frozen=True)
class ReleasePreview:
    """The release that a file would become, which is not saved, and what it would replace."""

    release: Release
    read: FilePreview
    same_as: Release | None
    supersedes: list[Release]

    @property
    def format_name(self) -> Promise | str:
        return _FORMAT_NAMES[ReleaseFormat(self.release.format)]


@dataclass
class UploadPreview:
    """What importing an upload would do, or the error that would stop it."""

    files: list[ReleasePreview] = field(default_factory=list)
    not_shown: int = 0
    warnings: list[str] = field(default_factory=list)
    error: str = ""


def hold(
    kind: str, files: Iterable[File], version: str, licence: str, languages: str, sources: str
) -> HeldUpload:
    """Keeps the files, and changes no terminology until `confirm`."""
    if kind != "terminology":
        languages = sources = ""
    return HeldUpload(kind, uploads.store(files), version, licence, languages, sources)


def job_of(held: HeldUpload) -> Job | None:
    """The job that the upload was handed to, if it was confirmed."""
    return Job.objects.filter(kind=f"import_{held.kind}", arguments__uploads=held.names).first()


def is_gone(held: HeldUpload) -> bool:
    """Tells whether its files were discarded or have expired."""
    return any(uploads.size_of(name) is None for name in held.names)


def preview(held: HeldUpload) -> UploadPreview:
    """Reads the beginning of each file, and compares it with those in use."""
    shown = UploadPreview()
    try:
        selection = Selection.parse(held.languages, held.sources)
        with importing.found_in(uploads.paths(held.names), held.kind, selection) as found:
            sources = found.sources[:_FILES_SHOWN]
            shown.not_shown = len(found.sources) - len(sources)
            shown.warnings = [*found.passed_over, *importing.unmet_needs(found.sources)]
            deadline = time.thread_time() + _SECONDS
            # The small ones first, which leave the rest of their time to the large ones.
            for place, source in enumerate(sorted(sources, key=_size)):
                share = (deadline - time.thread_time()) / (len(sources) - place)
                seconds = max(share, _SECONDS_FOR_ONE)
                shown.files.append(_release_preview(held, Edition.of(source, selection), seconds))
    except UserError as refusal:
        shown.error = str(refusal)
    return shown


@transaction.atomic
def confirm(user: Visitor, held: HeldUpload) -> Job:
    """Queues the import. A second click leads to the same job."""
    return job_of(held) or releases.queue_stored(
        user, held.kind, held.names, held.version, held.licence, held.languages, held.sources
    )


def discard(held: HeldUpload) -> None:
    """Deletes the files."""
    uploads.discard(held.names)


def _size(source: ReleaseSource) -> int:
    return sum(path.stat().st_size for path in source.paths)


def _release_preview(held: HeldUpload, edition: Edition, seconds: float) -> ReleasePreview:
    source = edition.source
    read = preview_source(source, edition.selection, seconds)
    release = Release(name=source.name, format=source.format, selection=str(edition.selection))
    importing.take_counts(release, read.contents)
    if read.complete:
        importing.refuse_empty(release, edition)
    own = notice_of(source, release.terms)
    release.version, release.licence = held.version or own.version, held.licence or own.licence
    same = Release.objects.live().filter(format=source.format, digest=edition.digest, sample=False)
    return ReleasePreview(release, read, same.first(), edition.predecessors())
