"""Writing tables that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Disarms a formula unseen, and importing a term table drops it again.
_ZERO_WIDTH_SPACE = "\u200b"
_SEPARATORS = ",;|\t\r\n"


def write_csv(rows: Iterable[Sequence[object]], separator: str = ",") -> bytes:
    """The rows as a file in which no text can run as a formula. Numbers stay numbers."""
    # A spreadsheet that takes the file to have another separator also starts a cell after that.
    others = _SEPARATORS.replace(separator, "")
    formula = re.compile(rf"""((?:^|[{others}])(?:[^\S{others}]|["'])*)(?=[=+\-@＝＋－＠])""")
    text = io.StringIO()
    line_end = "\n" if separator == "\t" else "\r\n"
    csv.writer(text, delimiter=separator, lineterminator=line_end).writerows(
        [formula.sub(rf"\1{_ZERO_WIDTH_SPACE}", c) if isinstance(c, str) else c for c in row]
        for row in rows
    )
    # Without the byte order mark, Excel garbles umlauts.
    return text.getvalue().encode("utf-8-sig")
