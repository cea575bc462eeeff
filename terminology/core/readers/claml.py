"""Classifications in ClaML, such as ICD-10-GM and OPS."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from corpus.core.files.positions import at_line
from corpus.core.files.xml import Element, iter_elements
from jobs.core.errors import FileError
from linguistics.messages import message
from terminology.core.readers.fields import clean_text, concept_id, language, term_text
from terminology.core.records import ConceptRecord, TermRecord
from terminology.core.thesaurus.categories import Category

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_CATEGORIES = {"ICD": Category.DISORDER, "OPS": Category.PROCEDURE, "ATC": Category.DRUG}
_BLOCKS = ("Fragment", "Para", "ListItem", "Cell")


@dataclass
class _ClamlHeader:
    name: str = "ClaML"
    version: str = ""
    copyright: str = ""
    lang: str = ""


def read_claml(path: Path) -> Iterator[ConceptRecord]:
    """Yields a record for each class, with its inclusions as narrower terms.

    Ids are codes behind the classification's name, since a bare `I` or `A01` is not unique.
    """
    header = _header(path)
    for element in iter_elements(path, ("Class",)):
        try:
            yield _record(element, header)
        except ValueError as error:
            raise FileError(path.name, str(error), at_line(element.sourceline)) from None


def claml_notice(path: Path) -> tuple[str, str]:
    """The version and the copyright that the header states."""
    header = _header(path)
    return header.version, header.copyright


def _header(path: Path) -> _ClamlHeader:
    header = _ClamlHeader()
    for element in iter_elements(path, ("Meta", "Title")):
        name, value = clean_text(element.get("name", "")), clean_text(element.get("value", ""))
        if element.tag == "Title":
            header.name = name.replace(" ", "-").replace("/", "-") or header.name
            header.version = clean_text(element.get("version") or element.get("date", ""))
            break
        if name.lower() == "copyright":
            header.copyright = value
        elif name.lower() == "lang":
            header.lang = value
    return header


def _record(entry: Element, header: _ClamlHeader) -> ConceptRecord:
    def id_of(element: Element) -> str:
        return concept_id(f"{header.name}:{concept_id(element.get('code', ''))}")

    labels = defaultdict(list)
    for rubric in entry.iterfind("Rubric"):
        for label in rubric.iterfind("Label"):
            if text := clean_text(_text(label)):
                labels[rubric.get("kind")].append((language(label.get(_LANG, header.lang)), text))
    # Where there is a long title, the short one ("Other") only makes sense below its parent.
    names = dict(labels["preferred"]) | dict(labels["preferredLong"])
    if not names:
        raise ValueError(message("the class {id} has no preferred label", id=id_of(entry)))
    category = _CATEGORIES.get(header.name[:3].upper())
    return ConceptRecord(
        id_of(entry),
        (
            *(TermRecord(lang, term_text(text), preferred=True) for lang, text in names.items()),
            *(
                TermRecord(lang, term_text(text), narrower=True)
                for lang, text in labels["inclusion"]
            ),
        ),
        parents=tuple(map(id_of, entry.iterfind("SuperClass"))),
        category=category.value if category else "",
        definitions=tuple(labels["definition"]),
    )


def _text(element: Element) -> str:
    """Without references to other codes. Fragments are a list's heading and one of its items."""
    parts = [element.text or ""]
    for child in element:
        if child.tag in _BLOCKS:
            parts.append(f" {_text(child).strip().removesuffix(':')} ")
        elif child.tag != "Reference":
            parts.append(_text(child))
        parts.append(child.tail or "")
    return "".join(parts)
