"""What MEDLINE and RIS have in common: records of tagged lines, which may run on."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lxml import etree

from corpus.core.files.markup import plain_text
from corpus.core.records.record import DocumentRecord, Entry, Skipped
from corpus.core.records.validation import BadRecord, storable, validated
from linguistics.messages import message

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_INLINE_TAG = re.compile(r"(</?(?:i|b|u|em|strong|sup|sub|p)>)")


@dataclass
class TaggedRecord:
    """The fields of one record, the line that it starts in, and any fault."""

    line: int
    # Each tag with the lines of its value.
    fields: list[tuple[str, list[str]]] = field(default_factory=list)
    fault: str = ""

    def all(self, *tags: str) -> tuple[str, ...]:
        """The values with any of these tags, in the order of the file."""
        values = (_joined(lines) for tag, lines in self.fields if tag in tags)
        return tuple(filter(None, values))

    def first(self, *tags: str) -> str:
        """The first value of the first of these tags that has any."""
        return next((value for tag in tags for value in self.all(tag)), "")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines of a text with their numbers from 1, whatever the line ends."""
    # Exports that were joined end to end have a byte order mark each.
    return enumerate((line[1].lstrip("\ufeff") for line in _LINE.finditer(text)), 1)


def entries(
    path: Path, records: Iterable[TaggedRecord], document: Callable[[TaggedRecord], DocumentRecord]
) -> Iterator[Entry]:
    """Turns each tagged record into a validated one by `document`, or skips it."""
    for number, record in enumerate(records, 1):
        try:
            if record.fault:
                raise BadRecord(record.fault)
            yield validated(document(record))
        except BadRecord as error:
            position = message("record {number}, line {line}", number=number, line=record.line)
            yield Skipped(path.name, position, str(error))


def without_markup(text: str) -> str:
    """Removes inline HTML. Only known tags count, so that "p<0.05 and n>9" stays."""
    parts = _INLINE_TAG.split(text)
    if len(parts) == 1:
        return text
    parts[::2] = [html.escape(html.unescape(part)) for part in parts[::2]]
    try:
        return plain_text(etree.fromstring(f"<text>{''.join(parts)}</text>"))
    except etree.XMLSyntaxError:
        return text


def _joined(lines: list[str]) -> str:
    return storable(" ".join(filter(None, map(str.strip, lines))))
