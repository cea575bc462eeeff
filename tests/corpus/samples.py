"""Small files of each format, made up for the tests."""

import io
import tarfile
import zipfile

import openpyxl

from corpus.core.files.archives import unpacking
from corpus.core.readers.documents import DocumentReader
from corpus.core.records.choices import Choices


def zipped(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(members, mode="w:gz"):
    """A member whose content is a string is a link to that place."""
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, str):
                member.type, member.linkname = tarfile.SYMTYPE, content
                archive.addfile(member)
            else:
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def saved(folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return [folder / name for name in files]


def pdf(*pages):
    """Each page is a list of lines; one without lines is blank."""
    return drawn_pdf(*(b"".join(b"(%s)' " % x.encode("cp1252") for x in lines) for lines in pages))


def drawn_pdf(*pages):
    """Each page is its text operators. The font /S gives "m" as Word's PDFs give their μ."""
    kids = b" ".join(b"%d 0 R" % (6 + 2 * place) for place in range(len(pages)))
    codes = b"begincmap 1 beginbfchar <6D> <F06D> endbfchar endcmap"
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(pages), kids),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
        b"<</Type/Font/Subtype/Type1/BaseFont/Symbol/ToUnicode 5 0 R>>",
        b"<</Length %d>>stream\n%s\nendstream" % (len(codes), codes),
    ]
    for text in pages:
        stream = b"BT /F 11 Tf 14 TL 50 780 Td %s ET" % text
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents %d 0 R"
            b"/Resources<</Font<</F 3 0 R/S 4 0 R>>>>>>" % (len(objects) + 2),
            b"<</Length %d>>stream\n%s\nendstream" % (len(stream), stream),
        ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def word_file(body, prolog=""):
    document = f'{prolog}<w:document xmlns:w="urn:w"><w:body>{body}</w:body></w:document>'
    return zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": document})


def workbook(rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


def repacked(package, part, change):
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    return zipped(parts | {part: change(parts[part])})


MEDLINE = """
PMID- 11
DP  - 2011 Dec-2012 Feb
TI  - [Puncture of the
      liver].
LID - S01 [pii]
LID - 10.1000/own [doi]
AB  - The puncture was
      CT  - gesteuert in all cases.
AU  - Muster A
LA  - ger
TT  - Die Punktion der Leber.
TA  - Beispielblatt
RIN - Beispielblatt. 2013. doi: 10.1000/other. PMID: 99
OAB - Publisher: Die Punktion war gesteuert.
OABL- ger

PMID- 12
BTI - A book on gout
CN  - Gout Group
LA  - eng

PMID- 13
TI  - [Not Available].
LA  - ger
TT  - Über die Gicht.
"""
RIS = """Provider: a vendor
TY  - JOUR
ID  - 1
TI  - <i>Candida</i> bei 10<sup>9</sup>/l
AB  - Die Punktion war bei p<0,05 und n>9
CT - gesteuert.
AU  - Muster, A.
JO  - Beispielblatt
PY  - 2011///
DO  - https://doi.org/10.1000/own
ER  -

2.
Link to the full text
TY  - JOUR
T1  - [Gout of the toe].
TT  - Die Gicht der Zehe
N2  - The toe was red.
LA  - German
DB  - PubMed
AN  - 77
ER  -
"""


def read_documents(paths, columns=None, **choices):
    with unpacking(paths) as members:
        yield from DocumentReader(Choices(columns or {}, **choices), {}).entries(members)
