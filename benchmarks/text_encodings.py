"""Which library turns small German tables into the right text, however they were saved.

Run `python -m benchmarks.text_encodings DATA`, where DATA is the folder with bundle.toml. The
peers come from `pip install beautifulsoup4 charset-normalizer faust-cchardet ftfy`.
"""

import argparse
import gzip
import random
from collections import Counter
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import chardet

from benchmarks.bench import report
from corpus.core.files import encodings
from jobs.core.errors import FileError

_TABLES = 100
_SAVED_AS = ("utf-8", "utf-16", "cp1252", "mac-roman", "cp850")
# The last row was added with another program.
_STRAY = "99;Übelkeit\r\n".encode("cp1252")


def main() -> None:
    """Prints for each library and kind of file how many are right, refused and garbled."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with bundle.toml")
    data = parser.parse_args().data
    tables = _tables(data / "parallel/springer.en-de.de.gz")
    files = {name: [table.encode(name) for table in tables] for name in _SAVED_AS}
    files["utf-8 with a stray byte"] = [each + _STRAY for each in files["utf-8"]]
    for library, read in _readers().items():
        print(library)
        for kind, saved in files.items():
            counts = Counter(_verdict(read, *pair) for pair in zip(saved, tables, strict=True))
            report(kind, ", ".join(f"{n} {verdict}" for verdict, n in counts.most_common()))
    print("Lines with garbled text as their publishers deliver them")
    fix_encoding = import_module("ftfy").fix_encoding
    for file in sorted(data.glob("corpora/*.gz")) + sorted(data.glob("parallel/*.gz")):
        with gzip.open(file, "rt", encoding="utf-8") as lines:
            report(file.name, sum(not x.isascii() and fix_encoding(x) != x for x in lines))


def _readers() -> dict[str, Callable[[bytes], str]]:
    bs4, cchardet, normalizer, ftfy = map(
        import_module, ("bs4", "cchardet", "charset_normalizer", "ftfy")
    )

    def by_chardet(data: bytes) -> str:
        found = chardet.detect(data, include_encodings=_SAVED_AS)
        return data.decode(found["encoding"] or "utf-8")

    def by_normalizer(data: bytes) -> str:
        found = normalizer.from_bytes(data, cp_isolation=list(_SAVED_AS)).best()
        return data.decode(found.encoding if found else "utf-8")

    return {
        "MuchMore": lambda data: encodings.decode("", data, encodings.detect_encoding(data)),
        "chardet": by_chardet,
        "chardet, then ftfy.fix_encoding": lambda data: ftfy.fix_encoding(by_chardet(data)),
        "charset-normalizer": by_normalizer,
        "cchardet": lambda data: data.decode(cchardet.detect(data)["encoding"] or "utf-8"),
        "ftfy.guess_bytes": lambda data: ftfy.guess_bytes(data)[0],
        "UnicodeDammit": lambda data: bs4.UnicodeDammit(data).unicode_markup,
    }


def _verdict(read: Callable[[bytes], str], data: bytes, table: str) -> str:
    try:
        return "right" if read(data).startswith(table) else "garbled"
    except (FileError, UnicodeError, LookupError):
        return "refused"


def _tables(sentences: Path) -> list[str]:
    """Seeded tables of 1 to 30 sentences that each encoding can hold, none of them ASCII."""
    with gzip.open(sentences, "rt", encoding="utf-8") as file:
        lines = [line.strip() for line in file if _fits_all(line)]
    draw, tables = random.Random(0), list[str]()
    while len(tables) < _TABLES:
        rows = draw.sample(lines, draw.choice((1, 3, 10, 30)))
        table = "id;text\r\n" + "".join(f"{n};{row}\r\n" for n, row in enumerate(rows))
        if not table.isascii():
            tables.append(table)
    return tables


def _fits_all(text: str) -> bool:
    return all(text.encode(name, "replace").decode(name) == text for name in _SAVED_AS)


if __name__ == "__main__":
    main()
