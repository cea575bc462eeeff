"""Annotated texts in brat's standoff format."""

import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from corpus.core.files.opening import read_text
from corpus.core.language_codes import language_code
from evaluation.core.gold.faults import Faults, numbered_lines
from evaluation.core.gold.items import GoldMention, GoldText
from evaluation.core.gold.jsonl import check_span, check_words
from jobs.core.errors import FileError, UserError
from linguistics.languages import LANGUAGES
from linguistics.messages import message
from wsd.core.formats.export_files import SOURCE

_BRAT_SPAN = re.compile(r"(\S+) ([0-9]{1,9} [0-9]{1,9}(?:;[0-9]{1,9} [0-9]{1,9})*)")
_CONCEPT = re.compile(r"[A-Z]\d{6,9}|[A-Za-z]+:[A-Z]?\d+")
# MeSH and UMLS ids stand alone in the terminology; others, such as HP:0002099, keep their prefix.
_SOURCE = re.compile(r"^(mesh|msh|umls):", re.IGNORECASE)
ID_SEPARATORS = r"[\s|,;+]+"
_NO_CONCEPT = ("", "-", "-1", "None")


def read_brat(text_path: Path, path: Path, blank: GoldText, faults: Faults) -> GoldText:
    """Reads a text and its `.ann` file at `path`. `blank` gives the id, language and trees."""
    lines = list(numbered_lines(read_text(path)))
    text = read_text(text_path)
    # Saving on Windows adds carriage returns that the offsets may not count.
    text = max((text, text.replace("\r\n", "\n")), key=lambda text: _fitting(lines, text))
    mentions: dict[str, GoldMention] = {}
    for position, line in lines:
        with faults.at(path.name, position):
            id, *cells = line.split("\t")
            if not cells or not re.fullmatch(r"[TNAMRE#*]\S*", id):
                raise UserError(message("expected an id such as T1, a tab and an annotation"))
            if id in mentions:
                raise UserError(message("{id} occurs twice", id=id))
            if id[0] == "T":
                mentions[id] = _brat_mention(cells, text)
    declared = {line.split("\t")[0] for _, line in lines}
    for position, line in lines:
        target, concepts = _brat_link(line)
        if mention := mentions.get(target):
            mentions[target] = replace(mention, concepts=(*mention.concepts, *concepts))
        elif concepts and target not in declared:
            faults.add(path.name, message("there is no mention {target}", target=target), position)
        elif line[0] == "N" and not target:
            faults.add(
                path.name, message("expected a link such as Reference T1 MeSH:D001249"), position
            )
    if not blank.exported_from and any(f" {SOURCE}:" in line for _, line in lines):
        blank = replace(blank, exported_from=unquote(text_path.name.rsplit(".", 2)[0]))
    return replace(blank, text=text, mentions=tuple(mentions.values()))


def _fitting(lines: list[tuple[str, str]], text: str) -> int:
    spans = (re.match(r"T\S*\t\S+ (\d{1,9}) (\d{1,9})\t(.*)", line) for _, line in lines)
    return sum(text[int(span[1]) : int(span[2])] == span[3] for span in spans if span)


def _brat_mention(cells: list[str], text: str) -> GoldMention:
    """A mention in several pieces counts from its first to its last."""
    span = _BRAT_SPAN.fullmatch(cells[0].strip())
    if not span or len(cells) < 2:
        raise UserError(message("expected a type, a start and an end, then a tab and the words"))
    pieces = [tuple(map(int, piece.split())) for piece in span[2].split(";")]
    for start, end in pieces:
        check_span(text, start, end)
    check_words(" ".join(text[start:end] for start, end in pieces), " ".join(cells[1:]))
    return GoldMention(min(map(min, pieces)), max(map(max, pieces)), _only_concepts(span[1]))


def _brat_link(line: str) -> tuple[str, tuple[str, ...]]:
    """The mention that a normalisation or a note is about, and the concepts that it names."""
    if link := re.match(r"N\S*\t\S+ (\S+) (\S+)", line):
        source, _, id = link[2].partition(":")
        return link[1], (id,) if source == SOURCE and id else concept_ids(link[2])
    if note := re.match(r"#\S*\t\S+ (\S+)\t(.*)", line):
        return note[1], _only_concepts(note[2])
    return "", ()


def named(blank: GoldText, stem: str) -> GoldText:
    """Gives a text its id. One such as `letter.de` also tells the language."""
    code = stem.rpartition(".")[2] if "." in stem else ""
    tells = code in LANGUAGES or (code and not blank.lang and language_code(code) == code)
    return replace(blank, id=stem, lang=code if tells else blank.lang)


def with_language(blank: GoldText, path: Path) -> GoldText:
    """Returns the text, or refuses the whole file if its language is not known."""
    if not blank.lang:
        cause = message(
            "it is not JSON Lines or BioC; for brat and PubTator, state the language of the texts"
        )
        raise FileError(path.name, cause)
    return blank


def concept_ids(cell: str, separators: str = ID_SEPARATORS) -> tuple[str, ...]:
    """The ids in a list of them, as the terminology writes them."""
    names = (_SOURCE.sub("", name) for name in re.split(separators, cell))
    return tuple(dict.fromkeys(name for name in names if name not in _NO_CONCEPT))


def _only_concepts(cell: str) -> tuple[str, ...]:
    names = concept_ids(cell)
    return names if all(map(_CONCEPT.fullmatch, names)) else ()
