"""What mining hands to the review queue, and what it learns from it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_noop

from accounts.roles import Visitor
from accounts.services import audit
from corpus.models import Corpus, Document
from jobs.artefacts import stamp
from linguistics.messages import counted
from linguistics.tokens import tokenize
from mining.core.proposals.proposed_terms import FILTER_VERSIONS, ProposedTerm
from mining.models import Evidence, ExamplePair, Proposal, ProposalQuerySet, ProposalState
from mining.services import decisions
from terminology.core.readers.fields import clean_text
from terminology.models import MAX_LOCAL_TERM_LENGTH

_MINED_FIELDS = (
    "term",
    "mined_term",
    "source",
    "score",
    "frequency",
    "passes",
    "filter_version",
    "doubt",
)
# A concept with the joined norms of a term.
Identity = tuple[str, str]


@dataclass(frozen=True)
class Acceptance:
    """How people judged a language's proposals."""

    accepted: int
    # With those withdrawn or corrected: as proposed, they were wrong too.
    rejected: tuple[Proposal, ...]


@dataclass(frozen=True)
class PassingSummary:
    """The proposals that "Accept without reviewing" would accept."""

    count: int
    # Changes when any of them does.
    version: str


def store(lang: str, proposals: Iterable[ProposedTerm]) -> None:
    """Replaces the undecided proposals. What was decided is not proposed again in any form."""
    best: dict[Identity, ProposedTerm] = {}
    for proposed in sorted(proposals, key=lambda proposed: (-proposed.score, proposed.term)):
        key = identity(proposed.concept, proposed.term, lang)
        if key[1] and len(clean_text(proposed.term)) <= MAX_LOCAL_TERM_LENGTH:
            best.setdefault(key, proposed)
    with transaction.atomic():
        # A proposal keeps its number, so that a page opened before this run still works.
        numbers: dict[Identity, int] = {}
        undecided = set()
        for row in Proposal.objects.filter(lang=lang).select_for_update():
            key = identity(row.concept, row.term, lang)
            if row.state == ProposalState.OPEN:
                numbers[key] = row.pk
                undecided.add(row.pk)
            else:
                best.pop(key, None)
                best.pop(identity(row.mined_concept, row.mined_term, lang), None)
        for model in (Evidence, ExamplePair):
            model.objects.filter(proposal__lang=lang, proposal__state=ProposalState.OPEN).delete()
        rows = [_row(numbers.get(key), lang, proposed) for key, proposed in best.items()]
        decisions.discard(undecided - {row.pk for row in rows})
        Proposal.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["id"], update_fields=_MINED_FIELDS
        )
        _store_evidence(list(zip(rows, best.values(), strict=True)))


def passing(lang: str) -> Iterator[Proposal]:
    """The undecided proposals that pass the filter, best first."""
    proposals = Proposal.objects.filter(lang=lang).passing()
    return iter(proposals.order_by("-score", "-frequency", "concept", "term"))


def passing_summary(lang: str, user: Visitor) -> PassingSummary:
    """What `accept_passing` would accept now. A page shows it, and sends its version back."""
    return _summary(list(_passing_for(lang, user).values_list("pk", "concept", "term")))


@transaction.atomic
def accept_passing(lang: str, user: Visitor | None = None, version: str | None = None) -> int:
    """Accepts the open proposals that pass the filter, and returns their number.

    With a user, only those that the user may see. Raises EditConflict if `version` is stale.
    """
    rows = list(_passing_for(lang, user).select_for_update())
    if version not in (None, _summary([(row.pk, row.concept, row.term) for row in rows]).version):
        raise decisions.EditConflict(
            counted(
                "Nothing was accepted, because a colleague or a mining run has changed the terms "
                "above the threshold. There is now {count:,}.",
                "Nothing was accepted, because a colleague or a mining run has changed the terms "
                "above the threshold. There are now {count:,}.",
                len(rows),
            )
        )
    if rows:
        decisions.settle(user, rows, ProposalState.ACCEPTED, automatic=True)
        terms = counted("{count:,} term ({lang})", "{count:,} terms ({lang})", len(rows), lang=lang)
        audit.record(user, gettext_noop("accept passing terms"), terms)
    return len(rows)


def verdicts(lang: str) -> list[tuple[str, str, bool]]:
    """People's decisions as (concept, term, accepted). A correction also rejects the original."""
    found = []
    for row in Proposal.objects.filter(_judged(lang)).order_by("pk"):
        found.append((row.concept, row.term, row.state == ProposalState.ACCEPTED))
        if _is_another_term(row):
            found.append((row.mined_concept, row.mined_term, False))
    return found


def acceptance(lang: str) -> Acceptance:
    """Counts the proposals that people accepted as they were, and lists the others they judged."""
    rows = list(Proposal.objects.filter(_judged(lang)).order_by("-score", "pk"))
    rejected = tuple(
        row for row in rows if row.state != ProposalState.ACCEPTED or _is_another_term(row)
    )
    return Acceptance(len(rows) - len(rejected), rejected)


def identity(concept: str, term: str, lang: str) -> Identity:
    """What all inflections and spellings of a proposal share. A hyphen makes no new term."""
    return concept, "".join(tokenize(clean_text(term), lang).norms)


def _passing_for(lang: str, user: Visitor | None) -> ProposalQuerySet:
    proposals = Proposal.objects.visible_to(user) if user else Proposal.objects.all()
    return proposals.filter(lang=lang).passing().order_by("pk")


def _summary(terms: Sequence[tuple[int, str, str]]) -> PassingSummary:
    return PassingSummary(len(terms), stamp(terms))


def _is_another_term(row: Proposal) -> bool:
    """Whether a curator changed more than its inflection."""
    mined = identity(row.mined_concept, row.mined_term, row.lang)
    return mined != identity(row.concept, row.term, row.lang)


def _judged(lang: str) -> Q:
    return Q(lang=lang, automatic=False) & ~Q(state=ProposalState.OPEN)


def _row(pk: int | None, lang: str, proposed: ProposedTerm) -> Proposal:
    term = clean_text(proposed.term)
    return Proposal(
        pk=pk,
        lang=lang,
        concept=proposed.concept,
        term=term,
        mined_concept=proposed.concept,
        mined_term=term,
        source=proposed.source,
        score=proposed.score,
        frequency=proposed.frequency,
        passes=proposed.passes,
        filter_version=FILTER_VERSIONS.get(lang, 1),
        doubt=proposed.doubt or "",
    )


def _store_evidence(stored: Sequence[tuple[Proposal, ProposedTerm]]) -> None:
    """Corpora and documents may have been deleted while mining ran."""
    corpora = set(Corpus.objects.values_list("pk", flat=True))
    Evidence.objects.bulk_create(
        Evidence(proposal_id=row.pk, corpus_id=corpus, pairs=pairs)
        for row, proposed in stored
        for corpus, pairs in proposed.corpora
        if corpus in corpora
    )
    examples = [(row, example) for row, proposed in stored for example in proposed.examples]
    digests: dict[int, str] = {}
    for batch in decisions.in_batches(list({example.document for _, example in examples})):
        digests.update(Document.objects.filter(pk__in=batch).values_list("pk", "digest"))
    ExamplePair.objects.bulk_create(
        ExamplePair(
            proposal_id=row.pk,
            document_id=example.document,
            digest=digests[example.document],
            english=example.english,
            english_span=list(map(int, example.english_span)),
            foreign=example.foreign,
            foreign_span=list(map(int, example.foreign_span)),
        )
        for row, example in examples
        if example.document in digests
    )
