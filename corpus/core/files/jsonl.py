"""JSON Lines: one object a line, in UTF-8."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from corpus.core import limits
from corpus.core.files.opening import open_binary
from corpus.core.files.positions import at_line
from corpus.core.records.record import Skipped
from linguistics.messages import message


def read_jsonl(path: Path) -> Iterator[tuple[str, dict[str, Any]] | Skipped]:
    """Each object with its position. Empty lines are passed over."""
    with open_binary(path) as stream:
        lines = iter(lambda: stream.readline(limits.LINE_BYTES), b"")
        for number, line in enumerate(lines, 1):
            position = at_line(number)
            if len(line) == limits.LINE_BYTES and not line.endswith(b"\n"):
                next((rest for rest in lines if rest.endswith(b"\n")), None)
                limit = limits.in_megabytes(limits.LINE_BYTES)
                cause = message("the line is over the limit of {limit}", limit=limit)
                yield Skipped(path.name, position, cause)
                continue
            try:
                fields = _parse(line)
            except ValueError as error:
                yield Skipped(path.name, position, str(error))
                continue
            if fields is not None:
                yield position, fields


def _parse(line: bytes) -> dict[str, Any] | None:
    try:
        text = line.decode("utf-8-sig")
        if not text.strip():
            return None
        value = json.loads(text, strict=False, parse_float=_number)
    except UnicodeDecodeError:
        raise ValueError(message("it is not UTF-8; save the file as UTF-8")) from None
    except json.JSONDecodeError as error:
        cause = message(
            "it is not valid JSON ({detail}, column {column})",
            detail=error.msg,
            column=error.pos + 1,
        )
        raise ValueError(cause) from None
    except RecursionError:
        raise ValueError(message("the JSON is nested too deeply")) from None
    if not isinstance(value, dict):
        raise ValueError(message("it is not a JSON object; write one object a line"))
    return value


def _number(written: str) -> float:
    """Data frames write a column of whole numbers with a gap in it as 12.0."""
    return int(written.removesuffix(".0")) if written.endswith(".0") else float(written)
