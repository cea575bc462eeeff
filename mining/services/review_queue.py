"""The review queue as one curator may see it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import F, Q
from django.db.models.functions import Floor, Least

from accounts.roles import Visitor
from corpus.models import Corpus
from mining.models import ExamplePair, Proposal, ProposalQuerySet, ProposalState
from terminology import lexicon
from terminology.services import concepts
from terminology.services.concepts import LocalisedConcept

TABS = {
    "open": (ProposalState.OPEN,),
    "accepted": (ProposalState.ACCEPTED,),
    "rejected": (ProposalState.REJECTED, ProposalState.WITHDRAWN),
}
# Scores within one band count as equally good, and frequency decides among them.
_SCORE_BANDS = 20
_CHARACTERS_AROUND = 110


@dataclass(frozen=True)
class MarkedSentence:
    """A sentence with the offsets of a phrase in it."""

    text: str
    start: int
    end: int

    @property
    def before(self) -> str:
        """The text before the phrase, cut short at a space."""
        text = self.text[: self.start]
        if len(text) <= _CHARACTERS_AROUND:
            return text
        return "… " + text[-_CHARACTERS_AROUND:].split(" ", 1)[-1]

    @property
    def phrase(self) -> str:
        """The marked words."""
        return self.text[self.start : self.end]

    @property
    def after(self) -> str:
        """The text after the phrase, cut short at a space."""
        text = self.text[self.end :]
        if len(text) <= _CHARACTERS_AROUND:
            return text
        return text[:_CHARACTERS_AROUND].rsplit(" ", 1)[0] + " …"


@dataclass(frozen=True)
class ShownExample:
    """An example pair, with the names of its corpus and document."""

    corpus: str
    document: str
    english: MarkedSentence
    foreign: MarkedSentence


@dataclass(frozen=True)
class QueueEntry:
    """A proposal with all that a curator needs to judge it."""

    proposal: Proposal
    # None once the concept has left the terminology.
    concept: LocalisedConcept | None
    examples: list[ShownExample]
    # The concepts that already have this very term.
    other_meanings: list[LocalisedConcept]

    @property
    def known_terms(self) -> list[str]:
        """The concept's other terms in the proposal's language."""
        lang, terms = self.proposal.lang, self.concept.terms if self.concept else []
        usable = (term for term in terms if term.lang == lang and not term.blocked)
        texts = dict.fromkeys(term.text for term in usable)
        return [text for text in texts if text != self.proposal.term]


def proposals(user: Visitor, lang: str, tab: str, query: str = "") -> ProposalQuerySet:
    """The proposals of one tab: open ones best and most frequent first, others latest first."""
    found = Proposal.objects.visible_to(user).filter(lang=lang, state__in=TABS[tab])
    if query := query.strip():
        # SQLite ignores the case of ASCII letters only.
        for_text = Q(concept__iexact=query)
        for spelling in {query.lower(), query.capitalize()}:
            for_text |= Q(term__icontains=spelling) | Q(source__icontains=spelling)
        found = found.filter(for_text)
    if tab != "open":
        return found.order_by("-decided_at", "pk")
    # A score of exactly 1 belongs to the top band.
    band = Least(Floor(F("score") * _SCORE_BANDS), _SCORE_BANDS - 1.0)
    return found.order_by("-passes", band.desc(), F("pairs").desc(), "-score", "pk")


def entries(user: Visitor, rows: Iterable[Proposal], lang: str = "en") -> list[QueueEntry]:
    """Adds to each proposal its concept, named in `lang`, and the examples the user may see."""
    rows = list(rows)
    examples, names = _examples(user, rows), lexicon.current().names

    def entry(row: Proposal) -> QueueEntry:
        others = (concepts.describe(id, lang) for id in names.named(row.term) if id != row.concept)
        concept = concepts.describe(row.concept, lang)
        return QueueEntry(row, concept, examples[row.pk], list(filter(None, others)))

    return list(map(entry, rows))


def _examples(user: Visitor, rows: list[Proposal]) -> dict[int, list[ShownExample]]:
    pairs = ExamplePair.objects.filter(
        proposal__in=rows,
        document__corpus__in=Corpus.objects.visible_to(user),
        document__digest=F("digest"),
    ).annotate(corpus=F("document__corpus__name"), external_id=F("document__external_id"))
    shown = defaultdict(list)
    for pair in pairs.order_by("pk"):
        english = MarkedSentence(pair.english, *pair.english_span)
        foreign = MarkedSentence(pair.foreign, *pair.foreign_span)
        shown[pair.proposal_id].append(
            ShownExample(pair.corpus, pair.external_id, english, foreign)
        )
    return shown
