"""The links in use: the stored proposals with curators' decisions on top."""

from collections.abc import Container, Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from typing import overload

from terminology.core.links.store import LinkFilter, LinkStore, StoredLink
from terminology.core.records import Link, LinkType

# From the closest to the loosest.
_CLOSENESS = (LinkType.SAME, LinkType.COMBINATION, LinkType.BROADER, LinkType.NARROWER)


class LinkState(StrEnum):
    """Where a link stands. An accepted link is in use too."""

    WAITING = "waiting"
    IN_USE = "in-use"
    ACCEPTED = "accepted"
    REJECTED = "rejected"


class Links:
    """Answers for the links of a store as curators have left them."""

    def __init__(
        self,
        store: LinkStore,
        decisions: Iterable[tuple[Link, bool]] = (),
        concepts: Container[str] = (),
    ) -> None:
        """A decision is a link and whether it was accepted.

        It holds even if the link is no longer proposed, and rests while its subject, or one of its
        targets among `concepts`, is missing.
        """
        self.store = store
        self.accepted: dict[str, StoredLink] = {}
        self.rejected: dict[str, StoredLink] = {}
        for link, accepted in decisions:
            subject = store.subject(link.subject)
            if subject and all(target in concepts for target in link.targets):
                stored = StoredLink.of(link, subject)
                (self.accepted if accepted else self.rejected)[stored.key] = stored
        self._decided = self.accepted | self.rejected

    def get(self, key: str) -> StoredLink | None:
        """The link with this key, in whichever state."""
        return self._decided.get(key) or self.store.get(key)

    def state_of(self, link: StoredLink) -> LinkState:
        """Tells a curator's decision, or else what follows from the link's confidence."""
        if link.key in self._decided:
            return LinkState.ACCEPTED if link.key in self.accepted else LinkState.REJECTED
        return LinkState.IN_USE if link.is_sure else LinkState.WAITING

    def of_subject(self, id: str) -> list[StoredLink]:
        """The links in use from a code or wording, the closest first."""
        accepted = (link for link in self.accepted.values() if link.subject == id)
        return _closest_first([*accepted, *self._undecided_sure(self.store.of_subject(id))])

    def of_target(self, id: str) -> list[StoredLink]:
        """The links in use to a concept, the closest first."""
        accepted = (link for link in self.accepted.values() if id in link.targets)
        return _closest_first([*accepted, *self._undecided_sure(self.store.of_target(id))])

    def in_use(self) -> Iterator[StoredLink]:
        """Yields all links in use, the accepted ones first."""
        yield from self.accepted.values()
        yield from self._undecided_sure(self.store.all())

    def listed(self, state: LinkState, picked: LinkFilter) -> Sequence[StoredLink]:
        """The links in one state. Only the slices that are asked for are read."""
        decided = self.rejected if state == LinkState.REJECTED else self.accepted
        first = [] if state == LinkState.WAITING else list(filter(picked.admits, decided.values()))
        if state in (LinkState.ACCEPTED, LinkState.REJECTED):
            return first
        return _Listing(first, self.store, state == LinkState.IN_USE, picked, list(self._decided))

    def _undecided_sure(self, links: Iterable[StoredLink]) -> Iterator[StoredLink]:
        return (link for link in links if link.is_sure and link.key not in self._decided)


def _closest_first(links: list[StoredLink]) -> list[StoredLink]:
    return sorted(links, key=lambda link: _CLOSENESS.index(link.type))


class _Listing(Sequence[StoredLink]):
    """Some links at hand, followed by those of a store."""

    def __init__(
        self,
        first: list[StoredLink],
        store: LinkStore,
        sure: bool,
        picked: LinkFilter,
        without: list[str],
    ) -> None:
        self._first = first
        self._store = store
        self._query = sure, picked, without

    @cached_property
    def _length(self) -> int:
        return len(self._first) + self._store.count(*self._query)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[StoredLink]:
        return iter(self[:])

    @overload
    def __getitem__(self, place: int) -> StoredLink: ...

    @overload
    def __getitem__(self, place: slice) -> list[StoredLink]: ...

    def __getitem__(self, place: int | slice) -> StoredLink | list[StoredLink]:
        if isinstance(place, int):
            start = range(len(self))[place]
            return self[start : start + 1][0]
        start, stop, step = place.indices(len(self))
        first = self._first[start:stop]
        skipped, size = max(start - len(self._first), 0), max(stop - start - len(first), 0)
        return (first + self._store.page(*self._query, skipped, size))[::step]
