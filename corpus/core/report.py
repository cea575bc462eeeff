"""The account of an import, in which each record that was read is counted exactly once."""

from dataclasses import dataclass, field, replace

from corpus.core.admission import storable
from corpus.core.records import Skipped

LISTED_FAULTS = 1000
LISTED_CLASHES = 10


@dataclass
class Report:
    records: int = 0
    new: int = 0
    updated: int = 0
    unchanged: int = 0
    deleted: int = 0
    # Deletions of documents that the corpus does not hold.
    absent: int = 0
    # Translations and other versions, which went into the document with their id.
    merged: int = 0
    skipped: int = 0
    faults: list[str] = field(default_factory=list)
    # Ids that seem to stand for different works, and the first of them.
    clashes: int = 0
    clashing_ids: list[str] = field(default_factory=list)
    # The key to the full list of skipped records.
    files_digest: str = ""

    @property
    def ids_done(self) -> int:
        return self.new + self.updated + self.unchanged + self.deleted + self.absent

    def skip(self, record: Skipped) -> None:
        self.skipped += 1
        if len(self.faults) < LISTED_FAULTS:
            self.faults.append(storable(str(record)))

    def clash(self, id: str) -> None:
        self.clashes += 1
        if len(self.clashing_ids) < LISTED_CLASHES:
            self.clashing_ids.append(id)

    def repeated(self) -> "Report":
        """What the same files would give a second time."""
        unchanged = self.new + self.updated + self.unchanged
        absent = self.absent + self.deleted
        return replace(self, new=0, updated=0, unchanged=unchanged, deleted=0, absent=absent)

    def warnings(self) -> list[str]:
        unlisted = self.skipped - len(self.faults)
        rest = (
            [f"Skipped {unlisted:,} more, which the report in the portal lists."]
            if unlisted
            else []
        )
        clashes = [clash_warning(self.clashes, self.clashing_ids)] if self.clashes else []
        return clashes + [f"Skipped {fault}" for fault in self.faults] + rest

    def summary(self) -> str:
        parts = [
            f"{getattr(self, outcome):,} {outcome}"
            for outcome in ("new", "updated", "unchanged", "deleted", "skipped")
        ]
        if self.merged:
            parts.append(f"{self.merged:,} joined to a record with the same id")
        if self.absent:
            parts.append(f"{self.absent:,} marked as deleted and not in the corpus")
        noun = "record" if self.records == 1 else "records"
        return f"{self.records:,} {noun}: {', '.join(parts)}."


def clash_warning(count: int, ids: list[str]) -> str:
    return (
        "These ids seem to stand for different works, and the later replaces the earlier: "
        f"{', '.join(ids[:LISTED_CLASHES])} ({count:,} in all). If they are running numbers, "
        "import the tables without their id column. If they are file names, rename the files."
    )
