"""Which document each record belongs to.

An id alone does not say, since every sheet may number its rows 1, 2, 3. Another work under a taken
id becomes a document of its own, `1~2`. A row that could be either is judged by the rest of its
sheet: among corrections it is a correction, among other works another work.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, zip_longest

from corpus.core import limits
from corpus.core.records.changes import Change, Draft
from corpus.core.records.choices import Choices, Existing
from corpus.core.records.record import Deletion, DocumentRecord, Version
from corpus.core.records.similarity import Likeness, contradicts, likeness, marks

# Gives the documents that the corpus holds under any of these ids.
Stored = Callable[[Collection[str]], Mapping[str, DocumentRecord]]
# Gives the concepts that a text names, which are the same in every language.
Concepts = Callable[[Version], Collection[str]]
# By sheet and place among the holders of an id: how many rows spoke for it, against it, or at all.
Votes = dict[str, list[int]]

# A mark that more of the documents have is their sheet's subject, and tells none of them apart.
_COMMON_SHARE = 0.1
_SHARED_MARKS = 0.1
# A longer text has enough marks without its concepts, which take longer to find.
_SHORT_CHARACTERS = 500


@dataclass(frozen=True, slots=True)
class Outcome:
    """What an import makes of one document."""

    id: str
    before: DocumentRecord | None
    after: DocumentRecord | None
    # The id that its records came with, if another work had taken it.
    taken_id: str = ""


@dataclass
class _Claim:
    """The records of one sheet with one id, and how like each holder of that id they are."""

    id: str
    changes: list[Change]
    record: DocumentRecord | None
    likenesses: dict[int, Likeness] = field(default_factory=dict)

    @property
    def is_numbered(self) -> bool:
        return any(not isinstance(each, Deletion) and each.numbered for each in self.changes)

    def ballot(self, place: int) -> str:
        return f"{self.record.sheet if self.record else ''}/{place}"


def place(
    batch: Mapping[str, Sequence[Change]],
    stored: Stored,
    choices: Choices,
    votes: Votes,
    concepts: Concepts = lambda version: (),
) -> list[Outcome]:
    """The outcome for each document that the changes touch. `votes` go on to later batches."""
    held = _holders(batch, stored)
    drafts = {id: {n: Draft(each) for n, each in held[id].items()} for id in batch}
    touched: dict[tuple[str, int], None] = {}
    for turn in zip_longest(*(_claims(id, changes) for id, changes in batch.items())):
        claims = [claim for claim in turn if claim]
        _judge(claims, drafts, votes, concepts)
        for claim in claims:
            number = _choose(claim, drafts[claim.id], choices, votes)
            touched[claim.id, number] = None
            for change in claim.changes:
                drafts[claim.id].setdefault(number, Draft()).apply(change)
    return [
        Outcome(
            _placed_id(id, number),
            held[id].get(number),
            drafts[id][number].result(choices.existing),
            id if number > 1 and number not in held[id] else "",
        )
        for id, number in touched
    ]


def _placed_id(id: str, number: int) -> str:
    suffix = f"~{number}"
    return id if number == 1 else id[: limits.ID_CHARACTERS - len(suffix)] + suffix


def _holders(ids: Collection[str], stored: Stored) -> dict[str, dict[int, DocumentRecord]]:
    held: dict[str, dict[int, DocumentRecord]] = {id: {} for id in ids}
    # Three places at a time, so that a deleted document does not hide those after it.
    for first in count(1, 3):
        places = {_placed_id(id, n): (id, n) for n in range(first, first + 3) for id in ids}
        found = stored(places)
        for placed, record in found.items():
            id, number = places[placed]
            held[id][number] = record
        if all(places[placed][1] == 1 for placed in found):
            break
    return held


def _claims(id: str, changes: Sequence[Change]) -> Iterator[_Claim]:
    """Within a sheet, an id is one document."""
    groups: list[list[Change]] = []
    last_sheet = ""
    for change in changes:
        sheet = "" if isinstance(change, Deletion) else change.sheet
        if not sheet or sheet != last_sheet:
            groups.append([])
        groups[-1].append(change)
        last_sheet = sheet
    for group in groups:
        together = Draft()
        for change in group:
            together.apply(change)
        yield _Claim(id, group, together.result())


def _judge(
    claims: Sequence[_Claim],
    drafts: Mapping[str, dict[int, Draft]],
    votes: Votes,
    concepts: Concepts,
) -> None:
    """Compares each claim with the holders of its id, and counts the votes of numbered rows."""
    pairs = [
        (claim, claim.record, number, document)
        for claim in claims
        if claim.record
        for number, draft in drafts[claim.id].items()
        if (document := draft.result())
    ]
    for claim, record, number, document in pairs:
        claim.likenesses[number] = likeness(document, record)
    pairs = [pair for pair in pairs if pair[0].is_numbered]
    hinted = _hinted(pairs, concepts)
    for claim, _, number, _ in pairs:
        found = claim.likenesses[number]
        tally = votes.setdefault(claim.ballot(number), [0, 0, 0])
        is_for = found == Likeness.SAME or (claim.id, number) in hinted
        tally[0] += is_for
        tally[1] += found <= Likeness.UNLIKE and not is_for
        tally[2] += found != Likeness.SILENT


def _hinted(
    pairs: Sequence[tuple[_Claim, DocumentRecord, int, DocumentRecord]], concepts: Concepts
) -> set[tuple[str, int]]:
    """The open pairs that share marks which the other documents lack, as translations do."""
    if not any(claim.likenesses[number] == Likeness.OPEN for claim, _, number, _ in pairs):
        return set()

    def marks_of(record: DocumentRecord) -> set[str]:
        short = (each for each in record.versions if len(each.text) < _SHORT_CHARACTERS)
        return marks(record).union(*map(concepts, short))

    stored = {(claim.id, number): marks_of(document) for claim, _, number, document in pairs}
    holders = Counter((number, mark) for (_, number), each in stored.items() for mark in each)
    most = max(1, _COMMON_SHARE * len({id for id, _ in stored}))
    hinted = set()
    for claim, record, number, _ in pairs:
        if claim.likenesses[number] == Likeness.OPEN:
            ours, theirs = marks_of(record), stored[claim.id, number]
            shared = sum(holders[number, mark] <= most for mark in ours & theirs)
            if shared > _SHARED_MARKS * min(len(ours), len(theirs)):
                hinted.add((claim.id, number))
    return hinted


def _choose(claim: _Claim, drafts: Mapping[int, Draft], choices: Choices, votes: Votes) -> int:
    """The place of the claim's document among the holders of its id; a free one if it is new."""
    if claim.record is None or choices.same_ids:
        return 1
    fitting = [n for n in claim.likenesses if _fits(claim, n, drafts[n], choices, votes)]
    if fitting:

        def support(number: int) -> tuple[bool, float, int]:
            pro, _, rows = votes.get(claim.ballot(number), (0, 0, 0))
            return claim.likenesses[number] == Likeness.SAME, pro / max(rows, 1), -number

        return max(fitting, key=support)
    if choices.existing == Existing.REPLACE and 1 in drafts and not drafts[1].delivered:
        return 1
    return next(number for number in count(1) if number not in claim.likenesses)


def _fits(claim: _Claim, number: int, draft: Draft, choices: Choices, votes: Votes) -> bool:
    found, document, record = claim.likenesses[number], draft.result(), claim.record
    if found == Likeness.SAME or not (document and record):
        return True
    if not claim.is_numbered:
        # An id that somebody gave to this work holds, unless all else speaks against it.
        return found > Likeness.OTHER or not (record.named_by_file or contradicts(document, record))
    if found == Likeness.OTHER:
        return False
    if choices.existing == Existing.CLEAR and not draft.delivered:
        return True
    pro, contra, rows = votes[claim.ballot(number)]
    if found <= Likeness.UNLIKE:
        return found == Likeness.UNLIKE and 2 * pro > rows and not contradicts(document, record)
    return not rows or (pro > contra and 3 * pro >= rows)
