"""Classifications in ClaML, such as ICD-10-GM and OPS."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from corpus.core.files.positions import at_line
from corpus.core.files.xml import Element, iter_elements
from jobs.core.errors import FileError
from linguistics.messages import message
from terminology.core.readers.claml_modifiers import Modifiers, Titles
from terminology.core.readers.fields import clean_text, concept_id, language, term_text
from terminology.core.records import ConceptRecord, TermRecord
from terminology.core.thesaurus.categories import Category

# Languages and texts, by the kind of rubric.
_Labels = dict[str, list[tuple[str, str]]]

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_CATEGORIES = {"ICD": Category.DISORDER, "OPS": Category.PROCEDURE, "ATC": Category.DRUG}
_BLOCKS = ("Fragment", "Para", "ListItem", "Cell")


@dataclass
class _ClamlHeader:
    name: str = "ClaML"
    version: str = ""
    copyright: str = ""
    lang: str = ""

    @property
    def category(self) -> str:
        category = _CATEGORIES.get(self.name[:3].upper())
        return category.value if category else ""

    def id(self, code: str) -> str:
        return concept_id(f"{self.name}:{concept_id(code)}")


def read_claml(path: Path) -> Iterator[ConceptRecord]:
    """Yields each class with its inclusions as narrower terms, then the codes that modifiers form.

    Ids are codes behind the classification's name, since a bare `I` or `A01` is not unique.
    """
    header = _header(path)
    modifiers = Modifiers(needs_dot=header.category == Category.DISORDER)
    position = ""
    try:
        for element in iter_elements(path, ("ModifierClass", "Class")):
            position = at_line(element.sourceline)
            labels = _labels(element, header)
            # Where there is a long title, the short one ("Other") only makes sense in its place.
            titles: Titles = dict(labels["preferred"]) | dict(labels["preferredLong"])
            if element.tag == "Class":
                modifiers.add_class(element, titles)
                yield _class(element, header, titles, labels)
            else:
                modifiers.add_value(element, titles)
        position = ""
        for code, parent, titles in modifiers.codes():
            yield ConceptRecord(
                header.id(code),
                _names(titles),
                parents=(header.id(parent),),
                category=header.category,
            )
    except ValueError as error:
        raise FileError(path.name, str(error), position) from None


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


def _labels(entry: Element, header: _ClamlHeader) -> _Labels:
    labels: _Labels = defaultdict(list)
    for rubric in entry.iterfind("Rubric"):
        for label in rubric.iterfind("Label"):
            if text := clean_text(_text(label)):
                lang = language(label.get(_LANG, header.lang))
                labels[rubric.get("kind", "")].append((lang, text))
    return labels


def _class(entry: Element, header: _ClamlHeader, titles: Titles, labels: _Labels) -> ConceptRecord:
    id = header.id(entry.get("code", ""))
    if not titles:
        raise ValueError(message("the class {id} has no preferred label", id=id))
    inclusions = (
        TermRecord(lang, term_text(text), narrower=True) for lang, text in labels["inclusion"]
    )
    return ConceptRecord(
        id,
        (*_names(titles), *inclusions),
        parents=tuple(header.id(each.get("code", "")) for each in entry.iterfind("SuperClass")),
        category=header.category,
        definitions=tuple(labels["definition"]),
    )


def _names(titles: Titles) -> tuple[TermRecord, ...]:
    return tuple(TermRecord(lang, term_text(text), preferred=True) for lang, text in titles.items())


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
