"""From a handful of files, or a zip of them, to the items of one gold set."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from corpus.core import limits
from corpus.core.archives import unpacking
from corpus.core.files import open_binary, plain_name, read_head
from evaluation.core.gold import GoldInstance, GoldText
from evaluation.core.gold_faults import Faults
from evaluation.core.gold_jsonl import Placed, gold_instance, gold_text, read_items
from evaluation.core.gold_standoff import read_brat, read_pubtator
from jobs.core.errors import FileError, UserError

# A set is held in memory and stored as one value.
GOLD_BYTES = 50 * limits.MEGABYTE

Item = TypeVar("Item", GoldText, GoldInstance)


def read_annotated_texts(
    paths: Sequence[Path], lang: str = "", trees: tuple[str, ...] = ()
) -> list[GoldText]:
    """JSON Lines, brat or PubTator. `lang` and `trees` serve where the files do not say."""
    faults = Faults()
    with _unzipped(paths) as files:
        texts = _distinct(_texts(files, GoldText("", lang, "", trees, ()), faults), faults)
    if not any(mention.concepts for text in texts for mention in text.mentions):
        raise UserError("No mention names a concept, so there is nothing to measure.")
    return texts


def read_sense_instances(paths: Sequence[Path], lang: str = "") -> list[GoldInstance]:
    faults, parse = Faults(), partial(gold_instance, lang=lang)
    with _unzipped(paths) as files:
        placed = (item for _, path in files for item in read_items(path, parse, faults))
        return _distinct(placed, faults)


def _texts(
    files: list[tuple[str, Path]], blank: GoldText, faults: Faults
) -> Iterator[Placed[GoldText]]:
    by_name = {name.lower().removesuffix(".gz"): path for name, path in files}
    is_brat = any(name.endswith(".ann") for name in by_name)
    for name, path in files:
        stem, _, suffix = name.removesuffix(".gz").rpartition(".")
        if not is_brat and _is_jsonl(path):
            parse = partial(gold_text, lang=blank.lang, trees=blank.trees)
            yield from read_items(path, parse, faults)
        elif not blank.lang:
            cause = "it is not JSON Lines; for brat and PubTator, state the language of the texts"
            raise FileError(path.name, cause)
        elif not is_brat:
            yield from read_pubtator(path, blank, faults)
        elif suffix.lower() == "ann" and (text := by_name.get(f"{stem.lower()}.txt")):
            yield name, "", read_brat(text, path, replace(blank, id=stem), faults)
        elif suffix.lower() == "ann":
            faults.add(name, f"its text {stem}.txt is missing")
        elif suffix.lower() != "conf" and f"{stem.lower()}.ann" not in by_name:
            faults.add(name, "among brat files, each file must be a .txt with its .ann")


def _is_jsonl(path: Path) -> bool:
    start = read_head(path).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
    return start.startswith((b"{", b"[")) or plain_name(path).endswith((".jsonl", ".json"))


def _distinct(placed: Iterable[Placed[Item]], faults: Faults) -> list[Item]:
    items: dict[object, Item] = {}
    for file, position, item in placed:
        id = item.id if isinstance(item, GoldText) else item.instance.id
        if items.setdefault(id, item) is not item:
            faults.add(file, f'the id "{id}" occurs twice', position)
    faults.refuse_if_any()
    if not items:
        raise UserError("The files hold no labelled text.")
    return list(items.values())


@contextmanager
def _unzipped(paths: Sequence[Path]) -> Iterator[list[tuple[str, Path]]]:
    """Each file with its name, which inside a zip includes the folders."""
    files, size = [], 0
    with unpacking(paths) as members:
        for member in members:
            name = member.folder + member.path.name
            if member.fault:
                raise FileError(name, member.fault)
            with open_binary(member.path, GOLD_BYTES) as stream:
                size += len(stream.read())
            if size > GOLD_BYTES:
                limit = limits.in_megabytes(GOLD_BYTES)
                raise UserError(f"Unpacked, the files are over the limit of {limit}.")
            files.append((name, member.path))
        yield sorted(files)
