"""One id for a concept that sources know under several."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence

# A supplementary record's C is followed by six or nine digits, a CUI's by seven.
MESH_ID = re.compile(r"[CD](?:\d{6}|\d{9})")
CUI = re.compile(r"C\d{7}")
_LONGEST_CHAIN = 4


def resolve_aliases(same_as: Mapping[str, Sequence[str]], known: Container[str]) -> dict[str, str]:
    """For each id that gives way to another, the known id to use instead.

    Only known ids are chosen, so UMLS alone keeps its CUIs. The order of imports plays no part.
    """
    chosen = {}
    for id in same_as:
        ranked = [
            (_precedence(other), _is_replaced(other, same_as), other)
            for other in _equivalents(id, same_as, known)
            if other in known
        ]
        if ranked and (best := min(ranked)[-1]) != id:
            chosen[id] = best
    for id, target in chosen.items():
        # Each step leads to an id that ranks better, so this ends.
        while target in chosen:
            target = chosen[target]
        chosen[id] = target
    return chosen


def _equivalents(
    id: str, same_as: Mapping[str, Sequence[str]], known: Container[str]
) -> Iterator[str]:
    """The id and all that it leads to.

    A known MeSH id is never given up, and an unknown one does not join the CUIs that it spans.
    """
    reached = {id}
    for _ in range(_LONGEST_CHAIN):
        yield from reached
        reached = {
            other
            for one in reached
            if not (MESH_ID.fullmatch(one) and (one in known or CUI.fullmatch(id)))
            for other in same_as.get(one, ())
        }


def _is_replaced(id: str, same_as: Mapping[str, Sequence[str]]) -> bool:
    return any(_precedence(other) == _precedence(id) for other in same_as.get(id, ()))


def _precedence(id: str) -> int:
    if MESH_ID.fullmatch(id):
        return 0 if id.startswith("D") else 1
    return 2 if CUI.fullmatch(id) else 3
