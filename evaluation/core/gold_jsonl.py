"""Annotation and sense gold in JSON Lines."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from corpus.core.jsonl import read_jsonl
from corpus.core.records import Skipped
from evaluation.core.gold import GoldInstance, GoldMention, GoldText
from evaluation.core.gold_faults import Faults
from jobs.core.errors import UserError
from wsd.core.inputs import Fields, given_text
from wsd.core.instances import given_instance

T = TypeVar("T")
# An item with the file and the position that it came from.
Placed = tuple[str, str, T]

_TREE = re.compile(r"[A-Z](\d\d(\.\d{3})*)?")


def read_items(path: Path, parse: Callable[[Fields], T], faults: Faults) -> Iterator[Placed[T]]:
    for row in read_jsonl(path):
        if isinstance(row, Skipped):
            faults.add(row.file, row.reason, row.position)
            continue
        position, fields = row
        with faults.at(path.name, position):
            yield path.name, position, parse(_lowered(fields))


def gold_text(fields: Fields, lang: str, trees: tuple[str, ...]) -> GoldText:
    """`lang` and `trees` stand in where the row has none."""
    given = given_text({**fields, "lang": fields.get("lang") or lang})
    rows, text = fields.get("mentions"), given.version.text
    if not isinstance(rows, list):
        hint = "; this looks like a set of senses" if "candidates" in fields else ""
        raise UserError(f'"mentions" must be a list{hint}')
    if fields.get("trees") is not None:
        trees = tree_numbers(_names(fields["trees"], "trees"))
    mentions = []
    for number, row in enumerate(rows, 1):
        try:
            mentions.append(_mention(row, text))
        except UserError as error:
            raise UserError(f"mention {number}: {error}") from None
    return GoldText(str(given.id), given.version.lang, text, trees, tuple(mentions))


def gold_instance(fields: Fields, lang: str) -> GoldInstance:
    if "mentions" in fields and "candidates" not in fields:
        raise UserError('"candidates" is missing; this looks like a set of annotated texts')
    instance = given_instance({**fields, "lang": fields.get("lang") or lang})
    check_span(instance.text, instance.start, instance.end)
    if fields.get("gold") not in instance.candidates:
        raise UserError('"gold" must be one of the "candidates"')
    return GoldInstance(replace(instance, id=str(instance.id)), fields["gold"])


def tree_numbers(names: Iterable[str]) -> tuple[str, ...]:
    trees = tuple(name.strip().upper() for name in names)
    for tree in trees:
        if not _TREE.fullmatch(tree):
            raise UserError(f'"{tree}" is not a MeSH tree such as C or F03')
    return trees


def check_span(text: str, start: Any, end: Any) -> None:
    if not (type(start) is int and type(end) is int):
        raise UserError('"start" and "end" must be whole numbers')
    if not 0 <= start < end <= len(text):
        raise UserError(f"{start} to {end} is not a part of the text, which has 0 to {len(text)}")
    if text[start:end].isspace():
        raise UserError(f"{start} to {end} holds no word")


def check_words(found: str, stated: str) -> None:
    """Only letters and digits count, since tools differ in how they copy the rest."""
    if [*filter(str.isalnum, found)] != [*filter(str.isalnum, stated)]:
        raise UserError(f'the offsets mark "{found[:80]}", not "{stated[:80]}"')


def _mention(row: Any, text: str) -> GoldMention:
    if not isinstance(row, dict):
        raise UserError('it must be an object with "start", "end" and "concepts"')
    row = _lowered(row)
    check_span(text, row.get("start"), row.get("end"))
    if isinstance(row.get("text"), str):
        check_words(text[row["start"] : row["end"]], row["text"])
    return GoldMention(row["start"], row["end"], _names(row.get("concepts"), "concepts"))


def _names(value: Any, field: str) -> tuple[str, ...]:
    if not (isinstance(value, list) and all(isinstance(v, str) and v.strip() for v in value)):
        raise UserError(f'"{field}" must be a list of ids')
    return tuple(name.strip() for name in value)


def _lowered(fields: Fields) -> Fields:
    return {name.lower(): value for name, value in fields.items()}
