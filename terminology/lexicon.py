"""The terminology in use: an artefact built from the releases, with local changes on top."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from django.db import connection
from django.utils.translation import gettext_noop

from jobs import artefacts
from jobs.running import Run
from jobs.stages import SIMPLEMMA, Input, Stage
from terminology.core.gazetteer import Gazetteer
from terminology.core.packing import unpack
from terminology.core.records import ConceptRecord, ConceptTerm
from terminology.core.thesaurus import Thesaurus
from terminology.core.thesaurus.name_index import NameIndex
from terminology.models import BlockedTerm, LocalTerm, Release
from terminology.services import releases

# Raise it whenever the same releases would give a different thesaurus, gazetteer or name index.
FORMAT = 5
_RELEASES = Input("releases", lambda: [(each.name, each.digest) for each in releases.in_lexicon()])
STAGE = Stage("lexicon", FORMAT, (_RELEASES, SIMPLEMMA))
# Added and blocked terms are in no artefact, so a stage that reads `current()` declares this too.
LOCAL_TERMS = Input(
    "local-terms",
    lambda: current().changes,
    items=lambda: ((change, "") for change in current().changes),
    size=lambda: sum(sum(each.terms.values()) for each in releases.in_lexicon()),
)


@dataclass(frozen=True, eq=False)
class Lexicon:
    """The thesaurus, gazetteer and name index in use, with the added and blocked terms."""

    thesaurus: Thesaurus
    # Knows of `added` and `blocked`; the thesaurus and the name index do not.
    gazetteer: Gazetteer
    names: NameIndex
    # Covers the artefact only.
    stamp: str
    added: frozenset[ConceptTerm] = frozenset()
    blocked: frozenset[ConceptTerm] = frozenset()

    # Mining adds thousands of terms, too many to go through at every keystroke.
    @cached_property
    def added_names(self) -> NameIndex:
        return NameIndex.of(self.added)

    @cached_property
    def added_by_concept(self) -> dict[str, list[ConceptTerm]]:
        grouped: dict[str, list[ConceptTerm]] = {}
        for term in sorted(self.added, key=lambda term: term.text):
            grouped.setdefault(term.concept, []).append(term)
        return grouped

    @cached_property
    def changes(self) -> list[tuple[str, str, str, str]]:
        """The added and blocked terms, sorted: "added" or "blocked", concept, language, text."""
        kinds = (("added", self.added), ("blocked", self.blocked))
        return sorted((kind, t.concept, t.lang, t.text) for kind, terms in kinds for t in terms)


_EMPTY = Lexicon(Thesaurus.empty(), Gazetteer.empty(), NameIndex.of(()), stamp="")


def current() -> Lexicon:
    """The same object for as long as nothing changes."""
    return _with_changes(imported(), _state_of_changes())


def imported() -> Lexicon:
    """Without local terms and the block list."""
    return artefacts.load(STAGE.name, _open) or _EMPTY


def refresh(run: Run) -> None:
    """Builds thesaurus, gazetteer and name index again if the releases in use have changed."""

    def build(folder: Path) -> None:
        (folder / "stamp").write_text(STAGE.stamp())
        sources = releases.in_lexicon()
        thesaurus = Thesaurus.build(_records(run, sources), folder / "thesaurus")
        Gazetteer.build(
            _followed(run, thesaurus, gettext_noop("Preparing terms")), folder / "gazetteer"
        )
        NameIndex.build(_followed(run, thesaurus, gettext_noop("Listing names")), folder / "names")

    STAGE.ensure(build)


def _records(run: Run, sources: Sequence[Release]) -> Iterator[ConceptRecord]:
    done, total = 0, sum(sum(release.terms.values()) for release in sources)
    for release in sources:
        for entry in releases.stored_entries(release):
            record = unpack(entry, source=release.name)
            done += len(record.terms)
            run.progress(done, total, gettext_noop("Merging terminologies"))
            yield record


def _followed(run: Run, thesaurus: Thesaurus, step: str) -> Iterator[ConceptRecord]:
    for done, record in enumerate(thesaurus.records()):
        run.progress(done, len(thesaurus), step)
        yield record


def _open(folder: Path) -> Lexicon:
    return Lexicon(
        Thesaurus.open(folder / "thesaurus"),
        Gazetteer.open(folder / "gazetteer"),
        NameIndex.open(folder / "names"),
        (folder / "stamp").read_text(),
    )


def _state_of_changes() -> frozenset[Any]:
    """One query whose answer differs after any addition or removal."""
    # Every search asks several times, and the ORM takes ten times as long to word it.
    parts = (
        f"SELECT {n}, id, created_at, (SELECT count(*) FROM {table}) FROM {table} "
        f"WHERE id = (SELECT max(id) FROM {table})"
        for n, table in enumerate(model._meta.db_table for model in (LocalTerm, BlockedTerm))
    )
    with connection.cursor() as cursor:
        return frozenset(cursor.execute(" UNION ALL ".join(parts)).fetchall())


@lru_cache(maxsize=1)
def _with_changes(imported: Lexicon, state: frozenset[Any]) -> Lexicon:
    """`state` is only the cache's key."""
    local, blocked = (
        [
            ConceptTerm(imported.thesaurus.resolve(concept), lang, text)
            for concept, lang, text in model.objects.values_list("concept", "lang", "text")
        ]
        for model in (LocalTerm, BlockedTerm)
    )
    # A term whose concept has left the terminology rests until the concept returns.
    added = [term for term in local if term.concept in imported.thesaurus]
    if not (added or blocked):
        return imported
    return replace(
        imported,
        gazetteer=imported.gazetteer.with_changes(added, blocked),
        added=frozenset(added),
        blocked=frozenset(blocked),
    )
