"""PubMed XML. Paths name direct children only, as references hold other papers' ids."""

from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from lxml import etree

from corpus.core.files.markup import plain_text
from corpus.core.files.xml import Element, iter_elements
from corpus.core.language_codes import language_code
from corpus.core.readers.pubmed_texts import sort_into_versions
from corpus.core.records.record import Deletion, DocumentRecord, Entry, Skipped
from corpus.core.records.validation import BadRecord, validated, year_in
from linguistics.messages import joined, message

_RECORDS = ("PubmedArticle", "PubmedBookArticle", "DeleteCitation", "DeleteDocument")
ROOTS = ("PubmedArticleSet", "PubmedBookArticleSet", *_RECORDS)


def read_pubmed(path: Path) -> Iterator[Entry]:
    """Streams the articles, books and deletions of a PubMed XML file."""
    for number, element in enumerate(iter_elements(path, _RECORDS), 1):
        try:
            if element.tag == "PubmedArticle":
                yield validated(_article(element))
            elif element.tag == "PubmedBookArticle":
                yield validated(_book(element))
            else:
                for pmid in _all(element, "PMID[normalize-space()]"):
                    yield Deletion(plain_text(pmid), _version(pmid))
        except BadRecord as error:
            pmid = _text(element, "*/PMID")[:20]
            position = message("record {number}", number=number)
            if pmid:
                position = joined(" ", [position, f"(PMID {pmid})"])
            yield Skipped(path.name, position, str(error))


def _article(record: Element) -> DocumentRecord:
    citation = _part(record, "MedlineCitation")
    article = _part(citation, "Article")
    pmid = _part(citation, "PMID")
    types = _texts(article, "PublicationTypeList/PublicationType")
    other_abstracts = [
        (language_code(other.get("Language", "")) or "", _abstract([other]))
        for other in _all(citation, "OtherAbstract[not(@Type='plain-language-summary')]")
    ]
    retractions = _all(citation, "CommentsCorrectionsList/*[@RefType='RetractionIn']")
    return DocumentRecord(
        id=plain_text(pmid),
        versions=sort_into_versions(
            _languages(article),
            _text(article, "ArticleTitle"),
            _text(article, "VernacularTitle"),
            _abstract(_all(article, "Abstract")),
            other_abstracts,
        ),
        journal=_text(citation, "MedlineJournalInfo/MedlineTA")
        or _text(article, "Journal/ISOAbbreviation", "Journal/Title"),
        year=year_in(
            _text(
                article,
                "Journal/JournalIssue/PubDate/Year",
                "Journal/JournalIssue/PubDate/MedlineDate",
                "ArticleDate/Year",
            )
        ),
        authors=_authors(_all(article, "AuthorList/Author[not(@ValidYN='N')]")),
        pmid=plain_text(pmid),
        doi=_text(article, "ELocationID[@EIdType='doi'][not(@ValidYN='N')]")
        or _text(record, "PubmedData/ArticleIdList/ArticleId[@IdType='doi']"),
        publication_types=types,
        headings=tuple(dict.fromkeys(_all(citation, "MeshHeadingList/*/DescriptorName/@UI"))),
        retracted=bool(retractions) or "Retracted Publication" in types,
        source_version=_version(pmid),
    )


def _book(record: Element) -> DocumentRecord:
    book = _part(record, "BookDocument")
    pmid = _part(book, "PMID")
    authors = "AuthorList[not(@Type='editors')]/Author"
    return DocumentRecord(
        id=plain_text(pmid),
        versions=sort_into_versions(
            _languages(book),
            _text(book, "ArticleTitle", "Book/BookTitle"),
            _text(book, "VernacularTitle"),
            _abstract(_all(book, "Abstract")),
            [],
        ),
        journal=_text(book, "Book/CollectionTitle", "Book/BookTitle"),
        year=year_in(
            _text(book, "ContributionDate/Year", "Book/PubDate/Year", "Book/PubDate/MedlineDate")
        ),
        authors=_authors(_all(book, authors) or _all(book, f"Book/{authors}")),
        pmid=plain_text(pmid),
        doi=_text(record, "*/ArticleIdList/ArticleId[@IdType='doi']"),
        publication_types=_texts(book, "PublicationType"),
        source_version=_version(pmid),
    )


def _abstract(abstracts: Iterable[Element]) -> str:
    lines = []
    for abstract in abstracts:
        for part in _all(abstract, "AbstractText"):
            label = part.get("Label", "").strip().rstrip(":")
            if text := plain_text(part):
                lines.append(f"{label}: {text}" if label and label != "UNLABELLED" else text)
    return "\n".join(lines)


def _authors(authors: Iterable[Element]) -> tuple[str, ...]:
    names = []
    for author in authors:
        parts = author.iterchildren("LastName", "Initials", "CollectiveName")
        names.append(" ".join(map(plain_text, parts)).strip())
    return tuple(filter(None, names))


def _languages(element: Element) -> list[str]:
    return list(filter(None, map(language_code, _texts(element, "Language"))))


def _version(pmid: Element) -> int:
    version = pmid.get("Version", "")
    return int(version) if version.isdecimal() and len(version) < 5 else 1


def _part(element: Element, tag: str) -> Element:
    for part in element.iterchildren(tag):
        return part
    raise BadRecord(message("it has no {element}", element=tag))


def _text(element: Element, *paths: str) -> str:
    """The text at the first of these paths that has any."""
    for path in paths:
        for match in _all(element, path):
            if text := plain_text(match):
                return text
    return ""


def _texts(element: Element, path: str) -> tuple[str, ...]:
    return tuple(filter(None, map(plain_text, _all(element, path))))


def _all(element: Element, path: str) -> Any:
    return _compiled(path)(element)


@cache
def _compiled(path: str) -> etree.XPath:
    return etree.XPath(path, smart_strings=False, regexp=False)
