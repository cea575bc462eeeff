"""The codes that ClaML leaves to be formed from a class and its modifiers, such as E11.90."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from corpus.core.files.xml import Element
from linguistics.messages import message

# A title in each language.
Titles = Mapping[str, str]

# ICF writes its qualifiers as `xxx.0`. They rate a finding, and form no codes.
_SUFFIX = re.compile(r"\.?\w{1,2}")
# OPS forms about 20,000. A few modifiers in a row could form billions.
_MOST_CODES = 500_000
_MOST_MODIFIERS = 10


@dataclass(frozen=True)
class _Value:
    suffix: str
    titles: Titles
    # Each a modifier and one of its suffixes.
    not_after: frozenset[tuple[str, ...]]


@dataclass(frozen=True)
class _Use:
    modifier: str
    position: int
    # None allows all.
    suffixes: frozenset[str] | None


@dataclass(frozen=True)
class _Class:
    titles: Titles
    parents: tuple[str, ...]
    uses: tuple[_Use, ...]
    excluded: frozenset[str]


class Modifiers:
    """Collects a file's classes and modifier classes, then forms the codes."""

    def __init__(self, needs_dot: bool) -> None:
        """With `needs_dot`, as in ICD, a fifth digit can only follow a fourth."""
        self._needs_dot = needs_dot
        self._values: dict[str, list[_Value]] = defaultdict(list)
        self._classes: dict[str, _Class] = {}

    def add_value(self, element: Element, titles: Titles) -> None:
        """Takes a `ModifierClass`."""
        forbidden = element.iterfind("Meta[@name='excludeOnPrecedingModifier']")
        not_after = frozenset(tuple(meta.get("value", "").split()) for meta in forbidden)
        if titles and _SUFFIX.fullmatch(_code(element)):
            modifier = element.get("modifier", "").strip()
            self._values[modifier].append(_Value(_code(element), titles, not_after))

    def add_class(self, element: Element, titles: Titles) -> None:
        """Takes a `Class`."""
        self._classes[_code(element)] = _Class(
            titles,
            tuple(map(_code, element.iterfind("SuperClass"))),
            tuple(map(_use, element.iterfind("ModifiedBy"))),
            frozenset(map(_code, element.iterfind("ExcludeModifier"))),
        )

    def codes(self) -> Iterator[tuple[str, str, Titles]]:
        """Yields each code with the one above it and its titles. Only leaves are modified."""
        parents = {parent for each in self._classes.values() for parent in each.parents}
        leaves = [code for code in self._classes if code not in parents] if self._values else []
        formed = (
            each
            for code in leaves
            for each in self._formed(code, self._classes[code].titles, self._uses(code), ())
        )
        for count, each in enumerate(formed):
            if count == _MOST_CODES:
                raise ValueError(message("its modifiers form over {n:,} codes", n=_MOST_CODES))
            yield each

    def _uses(self, code: str) -> list[_Use]:
        """Its own modifiers and those that it inherits, in the order in which they are appended."""
        line = [code]
        for each in line:
            line += [p for p in self._classes[each].parents if p in self._classes and p not in line]
        uses: dict[str, _Use] = {}
        for entry in (self._classes[each] for each in reversed(line)):
            uses = {name: use for name, use in uses.items() if name not in entry.excluded}
            uses |= {use.modifier: use for use in entry.uses}
        if all(use.position for use in uses.values()):
            return sorted(uses.values(), key=lambda use: use.position)[:_MOST_MODIFIERS]
        return sorted(uses.values(), key=self._follows_dot)[:_MOST_MODIFIERS]

    def _follows_dot(self, use: _Use) -> bool:
        return not any(value.suffix.startswith(".") for value in self._values[use.modifier])

    def _formed(
        self, code: str, titles: Titles, uses: Sequence[_Use], last: tuple[str, ...]
    ) -> Iterator[tuple[str, str, Titles]]:
        if not uses:
            return
        use, *later = uses
        values = [value for value in self._values[use.modifier] if self._fits(code, value.suffix)]
        if not values:
            yield from self._formed(code, titles, later, last)
        for value in values:
            formed = code + value.suffix
            is_valid = use.suffixes is None or value.suffix in use.suffixes
            if is_valid and last not in value.not_after and formed not in self._classes:
                own = {
                    lang: f"{title}: {value.titles[lang]}"
                    for lang, title in titles.items()
                    if lang in value.titles
                }
                if own:
                    yield formed, code, own
                    yield from self._formed(formed, own, later, (use.modifier, value.suffix))

    def _fits(self, code: str, suffix: str) -> bool:
        if suffix.startswith("."):
            return "." not in code
        return not self._needs_dot or code[-2:-1] == "."


def _code(element: Element) -> str:
    return element.get("code", "").strip()


def _use(element: Element) -> _Use:
    position = element.get("position", "")
    valid = frozenset(map(_code, element.iterfind("ValidModifierClass")))
    is_limited = element.get("all", "false" if valid else "true").lower() == "false"
    return _Use(
        _code(element), int(position) if position.isdecimal() else 0, valid if is_limited else None
    )
