"""Line-aligned files, named as OPUS names them: `NAME.en-de.en` and `NAME.en-de.de`."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from corpus.core.files.opening import TextReader, plain_name
from corpus.core.files.positions import at_line
from corpus.core.language_codes import language_code
from corpus.core.records.record import DocumentRecord, Entry, Skipped, Version
from corpus.core.records.validation import BadRecord, validated
from jobs.core.errors import FileError
from linguistics.messages import joined, message

_NAME = re.compile(r"(.+)\.([a-z]{2}(?:_[a-z]{2})?)(\.txt)?")
_PAIR = re.compile(r"(?:.*[._-])?[a-z]{2}(?:_[a-z]{2})?-[a-z]{2}(?:_[a-z]{2})?")


def side_of(path: Path) -> tuple[str, str] | None:
    """The name that the two files share and this file's language, if it is named like a side."""
    match = _NAME.fullmatch(plain_name(path))
    # NAME.en.txt is a whole document, unless NAME ends in a pair of languages.
    if match and match[3] and not _PAIR.fullmatch(match[1]):
        return None
    lang = language_code(match[2]) if match else None
    return (match[1], lang) if match and lang else None


def read_parallel(
    name: str, sides: Sequence[tuple[str, Path]], is_excerpt: bool, text_of: TextReader
) -> Iterator[Entry]:
    """A document for each line, whose id is the shared name and the line's number."""
    sides = sorted(sides)
    langs = [lang for lang, _ in sides]
    first = sides[0][1].name
    if len(set(langs)) < len(langs):
        cause = message("two of the files named {name} are in the same language", name=name)
        raise FileError(first, cause)
    if len(sides) == 1:
        cause = message(
            "its translation is missing; import both line-aligned files together, "
            "named like NAME.en-de.en and NAME.en-de.de"
        )
        raise FileError(first, cause)
    columns = _aligned_lines([path for _, path in sides], is_excerpt, text_of)
    for number, lines in enumerate(zip(*columns, strict=True), 1):
        empty = [path for (_, path), line in zip(sides, lines, strict=True) if not line.strip()]
        if len(empty) == len(lines):
            continue
        if empty:
            yield Skipped(
                empty[0].name, at_line(number), message("it is empty, but its translation is not")
            )
            continue
        versions = tuple(Version(lang, "", line) for lang, line in zip(langs, lines, strict=True))
        try:
            yield validated(DocumentRecord(f"{name}-{number}", versions))
        except BadRecord as error:
            yield Skipped(first, at_line(number), str(error))


def _aligned_lines(paths: Sequence[Path], is_excerpt: bool, text_of: TextReader) -> list[list[str]]:
    # splitlines would also break at U+2028 or a form feed, and shift every later pair.
    columns = [
        [line.removesuffix("\r") for line in text_of(path).removesuffix("\n").split("\n")]
        for path in paths
    ]
    shortest = min(map(len, columns))
    if not is_excerpt and any(line.strip() for lines in columns for line in lines[shortest:]):
        counts = (
            message("{name} has {lines:,}", name=path.name, lines=len(lines))
            for path, lines in zip(paths, columns, strict=True)
        )
        cause = message(
            "line-aligned files need equally many lines: {counts}", counts=joined(", ", counts)
        )
        raise FileError(paths[0].name, cause)
    return [lines[:shortest] for lines in columns]
