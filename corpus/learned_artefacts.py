"""Artefacts that learn from corpora. Each is served only while all its teachers may teach.

What a model has learned shows in everybody's results, so every learning stage reads
`Corpus.objects.teaching()` alone, and builds and loads its artefact through this module.
"""

import json
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar

from django.db import connection
from django.db.models import QuerySet

from corpus.models import Corpus, Document, Erasure
from jobs import artefacts
from jobs.models import Artefact
from jobs.stages import Input, Stage

T = TypeVar("T")
_FILE = "teachers.json"
# The private corpora that teach. An input without lag, so that an admin's choice acts at once.
PRIVATE_TEACHERS = Input(
    "private-teachers", lambda: list(_teaching().filter(public=False).values_list("pk"))
)


@dataclass(frozen=True)
class Teachers:
    """The corpora that a build learned from, and the erasures that came before it."""

    corpora: list[int]
    erasures: list[int]

    @classmethod
    def now(cls, corpora: Iterable[int]) -> "Teachers":
        """To be taken before any document is read, so that a deletion meanwhile is noticed."""
        return cls(sorted(set(corpora)), list(Erasure.objects.values_list("pk", flat=True)))

    def may_teach(self) -> bool:
        """Whether each of them still exists and is public, or teaches by an admin's choice."""
        if not self.corpora:
            return True
        with connection.cursor() as cursor:
            cursor.execute(*_teaching_query(connection.vendor))
            return {pk for (pk,) in cursor.fetchall()}.issuperset(self.corpora)

    def erased_since(self) -> set[int]:
        """The corpora, teachers or not, from which an admin has deleted documents since."""
        later = Erasure.objects.exclude(pk__in=self.erasures)
        return set(later.values_list("corpus_id", flat=True))

    def are_outdated(self) -> bool:
        """Whether the build knows something that it must forget."""
        return not (self.may_teach() and self.erased_since().isdisjoint(self.corpora))


def load(name: str, open: Callable[[Path], T]) -> T | None:
    """As `artefacts.load`, but None from the moment that one of its teachers may not teach."""
    built = artefacts.load(name, partial(_open, open))
    return built[1] if built and built[0].may_teach() else None


def ensure(
    stage: Stage, corpora: Callable[[], Iterable[int]], build: Callable[[Path, Teachers], None]
) -> None:
    """As `Stage.ensure`, but a build that must forget something is redone whatever its lag.

    `corpora` gives the keys of those to learn from. `build` gets them, and may read no others.
    """

    def sign_and_build(folder: Path) -> None:
        teachers = Teachers.now(corpora())
        (folder / _FILE).write_text(json.dumps(asdict(teachers)))
        build(folder, teachers)

    if must_unlearn(stage.name):
        Artefact.objects.filter(name=stage.name).update(stamp="")
    stage.ensure(sign_and_build)


def must_unlearn(name: str) -> bool:
    """Whether the build must be redone at once. One that names no teachers is not trusted."""
    teachers = teachers_of(name)
    return teachers is None or teachers.are_outdated()


def teachers_of(name: str) -> Teachers | None:
    """Those of the current build; None if it is missing or names none."""
    artefact = Artefact.objects.filter(name=name).first()
    whole = artefact and artefacts.is_whole(artefact)
    return _read(artefacts.folder_of(artefact)) if artefact and whole else None


def documents_input(documents: Callable[[], QuerySet[Document]]) -> Input:
    """Declares documents of teaching corpora as an input, for a stage to add its lag to."""
    return Input(
        "documents",
        lambda: list(_teaching().values_list("pk", "revision", "searchable", "sample")),
        items=lambda: documents().order_by().values_list("pk", "digest").iterator(),
    )


def _teaching() -> QuerySet[Corpus]:
    return Corpus.objects.teaching().order_by("pk")


def _open(open: Callable[[Path], T], folder: Path) -> tuple[Teachers, T] | None:
    teachers = _read(folder)
    return (teachers, open(folder)) if teachers else None


def _read(folder: Path) -> Teachers | None:
    file = folder / _FILE
    return Teachers(**json.loads(file.read_text())) if file.is_file() else None


@cache
def _teaching_query(vendor: str) -> tuple[str, tuple[Any, ...]]:
    """A search asks a dozen times, and the ORM takes ten times as long to word it."""
    return Corpus.objects.teaching().order_by().values_list("pk").query.sql_with_params()
