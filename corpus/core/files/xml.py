"""Streaming XML that loads no DTD and expands no entity."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, TypeAlias

from lxml import etree

from corpus.core.files.opening import open_binary
from corpus.core.files.positions import at_line
from jobs.core.errors import FileError
from linguistics.messages import message

Element: TypeAlias = etree._Element


def iter_elements(path: Path, tags: Collection[str]) -> Iterator[Element]:
    """Each element with one of these tags. It is emptied as soon as the next is asked for."""
    root_tag(path)
    for element in _parse(path, events=("end",), tag=list(tags)):
        yield element
        element.clear()
        parent = element.getparent()
        while parent is not None and element.getprevious() is not None:
            del parent[0]


def root_tag(path: Path) -> str:
    """The name of an XML file's root element. A file that declares entities is refused."""
    root = next(_parse(path, events=("start",)))
    declarations: Any = root.getroottree().docinfo.internalDTD
    if declarations is not None and declarations.entities():
        raise FileError(path.name, message("it declares XML entities, which are not read"))
    return etree.QName(root).localname


def _parse(path: Path, **selection: Any) -> Iterator[Element]:
    with open_binary(path) as stream:
        try:
            for _, element in etree.iterparse(
                stream,
                load_dtd=False,
                no_network=True,
                resolve_entities=False,
                remove_comments=True,
                remove_pis=True,
                **selection,
            ):
                yield element
        except etree.XMLSyntaxError as error:
            cause = message("the XML is damaged or cut off ({detail})", detail=error.msg)
            raise FileError(path.name, cause, at_line(error.lineno or 1)) from error
