"""Annotated texts in PubTator's format."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from corpus.core.files.opening import read_text
from evaluation.core.gold.faults import Faults, numbered_lines
from evaluation.core.gold.items import GoldMention, GoldText
from evaluation.core.gold.jsonl import Placed, check_span, check_words
from evaluation.core.gold.standoff import ID_SEPARATORS, concept_ids, named, with_language
from jobs.core.errors import UserError
from linguistics.messages import message
from terminology.core.thesaurus.categories import Category
from wsd.core.formats.export_files import PUBTATOR_SPACES

_PASSAGE = re.compile(r"([^|\t]+)\|([ta])\|(.*)", re.DOTALL)
_OFFSET = re.compile(r"[0-9]{1,9}")
_OWN_TYPES = frozenset(Category)
_FROM_EXPORT = str.maketrans({space: sign for sign, space in PUBTATOR_SPACES.items()})


def read_pubtator(path: Path, blank: GoldText, faults: Faults) -> Iterator[Placed[GoldText]]:
    """Yields each text with its mentions, and passes over relations.

    `blank` gives the language and the trees, which the format has no place for. An id such as
    `123.de` marks an export of MuchMore, whose language and line breaks are restored.
    """
    texts: list[tuple[str, GoldText, list[GoldMention]]] = []
    for position, line in numbered_lines(read_text(path)):
        passage = _PASSAGE.fullmatch(line)
        if passage and passage[2] == "t":
            texts.append(
                (position, with_language(_titled(blank, passage[1], passage[3]), path), [])
            )
            continue
        with faults.at(path.name, position):
            cells = line.rstrip().split("\t")
            if not passage and len(cells) < 4:
                raise UserError(
                    message("expected ID|t|title, ID|a|abstract or a mention with tabs")
                )
            id = passage[1] if passage else cells[0]
            if not texts or texts[-1][1].id != id:
                raise UserError(message("the line does not follow the title line {id}|t|", id=id))
            place, text, mentions = texts[-1]
            if passage:
                joint = "\n" if text.exported_from else " "
                texts[-1] = place, replace(text, text=text.text + joint + passage[3]), mentions
            elif not _is_relation(cells):
                mentions.append(_mention(cells, text.text))
    for position, text, mentions in texts:
        whole = text.text.translate(_FROM_EXPORT) if text.exported_from else text.text
        yield path.name, position, replace(text, text=whole, mentions=tuple(mentions))


def _titled(blank: GoldText, id: str, title: str) -> GoldText:
    text = named(blank, id)
    stem, _, code = id.rpartition(".")
    return replace(text, text=title, exported_from=unquote(stem) if code == text.lang else "")


def _is_relation(cells: list[str]) -> bool:
    return len(cells) <= 5 and cells[1][:1].isalpha()


def _mention(cells: list[str], text: str) -> GoldMention:
    if not (_OFFSET.fullmatch(cells[1]) and _OFFSET.fullmatch(cells[2])):
        raise UserError(message("the second and third column must be whole numbers"))
    start, end = int(cells[1]), int(cells[2])
    check_span(text, start, end)
    check_words(text[start:end], cells[3])
    type, ids, *_ = *cells[4:], "", ""
    # Other programs join ids with a comma or a plus, which one of ours may hold.
    separators = r"[\s|]+" if type in _OWN_TYPES else ID_SEPARATORS
    return GoldMention(start, end, concept_ids(ids, separators))
