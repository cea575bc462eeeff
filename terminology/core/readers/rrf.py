"""The tables of a UMLS release in Rich Release Format, read by column name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from pathlib import Path

from corpus.core.files.positions import at_line
from jobs.core.errors import FileError
from linguistics.messages import message
from terminology.core.readers.piped import piped_rows, wrong_width

_COLUMNS = {
    "MRCONSO": "CUI LAT TS LUI STT SUI ISPREF AUI SAUI SCUI SDUI SAB TTY CODE STR SRL SUPPRESS CVF",
    "MRREL": "CUI1 AUI1 STYPE1 REL CUI2 AUI2 STYPE2 RELA RUI SRUI SAB SL RG DIR SUPPRESS CVF",
    "MRSTY": "CUI TUI STN STY ATUI CVF",
    "MRDEF": "CUI AUI ATUI SATUI SAB DEF SUPPRESS CVF",
    "MRHIER": "CUI AUI CXN PAUI SAB RELA PTR HCD CVF",
    "MRCXT": "CUI SUI AUI SAB CODE CXN CXL RANK CXS CUI2 AUI2 HCD RELA XC CVF",
    "MRCOC": "CUI1 AUI1 CUI2 AUI2 SAB COT COF COA CVF",
    "MRFILES": "FIL DES FMT CLS RWS BTS",
    "MRDOC": "DOCKEY VALUE TYPE EXPL",
}
_NAME = re.compile(rf"({'|'.join(_COLUMNS)})(?![A-Z])")


def table_named(file_name: str) -> str:
    """MRCONSO for `mrconso.rrf.gz` or `MRCONSO (1).RRF`; empty for any file that is not read."""
    found = _NAME.match(file_name.upper())
    return found[1] if found else ""


class RrfTables:
    """Reads rows from the tables of one UMLS release, in the column order of MRFILES.

    A table may come in several files, and one under an unknown name is MRCONSO.
    """

    def __init__(self, paths: Iterable[Path]) -> None:
        self._paths = defaultdict(list)
        for path in sorted(paths, key=lambda path: path.name):
            self._paths[table_named(path.name) or "MRCONSO"].append(path)
        self._columns = {table: columns.split() for table, columns in _COLUMNS.items()}
        self._stated_rows: dict[str, int] = {}
        self._place = ("", 0)
        for file, columns, rows in list(self.rows("MRFILES", "FIL FMT RWS")):
            if table := table_named(file):
                self._columns[table] = columns.upper().replace(",", " ").split()
                if rows.isdecimal() and len(rows) < 20:
                    self._stated_rows[table] = int(rows)

    def rows(self, table: str, wanted: str) -> Iterator[Sequence[str]]:
        """The cells of two or more columns; nothing for a table that is absent."""
        paths, columns = self._paths[table], self._columns[table]
        if not paths:
            return
        if missing := [name for name in wanted.split() if name not in columns]:
            cause = message("MRFILES gives it no column {name}", name=missing[0])
            raise FileError(paths[0].name, cause)
        pick, width = itemgetter(*map(columns.index, wanted.split())), len(columns)
        count = 0
        for path in paths:
            name = path.name
            for number, cells in piped_rows(path):
                # Some programs drop the pipe that ends a row.
                if len(cells) != width and (len(cells) != width + 1 or cells[-1]):
                    raise wrong_width(path, number, len(cells) - (not cells[-1]), width)
                if cells[0] != columns[0]:
                    count += 1
                    self._place = name, number
                    yield pick(cells)
        if count < (stated := self._stated_rows.get(table, 0)):
            cause = message(
                "it is cut off after {count:,} of the {stated:,} rows that MRFILES states; "
                "if you shortened it yourself, leave MRFILES out",
                count=count,
                stated=stated,
            )
            raise FileError(paths[-1].name, cause)

    def fault(self, cause: str) -> FileError:
        """An error in the row that was given last."""
        name, number = self._place
        return FileError(name, cause, at_line(number))
