import csv
import io
import zipfile

import openpyxl
import pytest
from openpyxl.xml.constants import SHEET_MAIN_NS

from corpus.core.files.tables import read_table
from corpus.core.records.record import Version
from jobs.core.errors import FileError
from terminology.core.readers import read_concepts
from tests.corpus.samples import (
    repacked,
    saved,
    workbook,
)

SENTENCES = "id,text\n" + "".join(f"{id},It hurt.\n" for id in range(5))
BODY = ' Große "Gefäße";\r\nja, so\n'
ROWS = [["Export"], [], ["ID", "Sprache", "TITEL", "Abstract"], [], [7, "Deutsch", "Ödem", BODY]]


def with_shared_text(runs):
    """A workbook that keeps its one text apart from the sheet, as Excel does."""
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/texts.xml" ContentType="{kind}"/><Override'.encode()
    book = workbook([["text"], [0]])
    book = repacked(book, "xl/worksheets/sheet1.xml", lambda xml: xml.replace(b't="n"', b't="s"'))
    book = repacked(book, "[Content_Types].xml", lambda xml: xml.replace(b"<Override", listed, 1))
    data = io.BytesIO(book)
    with zipfile.ZipFile(data, "a") as package:
        package.writestr("xl/texts.xml", f'<sst xmlns="{SHEET_MAIN_NS}"><si>{runs}</si></sst>')
    return data.getvalue()


def test_a_workbooks_escapes_become_text(text_of):
    rows = [["text"], ["gout_x000D_\nasthma_x0009_a_x_b _xD835__xDEFD_"]]
    assert text_of("a.xlsx", workbook(rows)) == "gout\nasthma\ta_x_b 𝛽"


def test_raised_digits_and_symbols_in_a_cell_keep_their_meaning(text_of):
    runs = (
        '<r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>9</t></r>'
        '<r><t xml:space="preserve"> </t></r><r><t>in 5</t></r>'
        '<r><rPr><rFont val="Symbol"/></rPr><t>m</t></r><r><t>l</t></r>'
    )
    assert text_of("a.xlsx", with_shared_text(runs)) == "10⁹ in 5μl"


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("id,title,year\n1,Gout,2001\n2,Ast", 3),
        ("id\ttitle\tyear\r\n1\tGout\t\r\n2\tAst", 3),
        ('id;text\n1;Gout\n2;"One line\nand; anot', 3),
        ('id\ttext\n1\tGout\n2\t"One line\nand one\nand anot', 3),
        (f"{SENTENCES}5,It hu", 7),
    ],
)
def test_a_table_that_is_cut_inside_its_last_row_is_refused(read_file, content, line):
    with pytest.raises(FileError, match=f"a.csv, line {line}: the file seems cut off"):
        read_file("a.csv", content)


@pytest.mark.parametrize(
    "content",
    [
        "id,title,year\n1,Gout,2001\n9,Asthma.,2002",
        "id,title,year\n1,Gout,2001\n9,Asthma.,",
        "id,title,year\n1,Gout,2001\n9,Asthma.\n",
        "id,title,year\n1,Gout\n2,Fever,2001\n9,Asthma.",
        'id\ttitle\n1\tGout\n9\t"Asthma."',
        f"{SENTENCES}9,Asthma.",
    ],
)
def test_a_complete_table_needs_no_last_line_break_and_no_full_rows(read_file, content):
    assert read_file("a.csv", content)[-1].versions[0].text == "Asthma."


@pytest.mark.parametrize(
    ("header", "first"),
    [
        ("concept;lang;term;preferred", "D006333;de;Kardiale Insuffizienz;"),
        ("concept;lang;term;source", "D006333;de;Kardiale Insuffizienz;ours"),
        ("concept;lang;term", "D006333;de;Herzinsuffizienz"),
    ],
)
def test_a_cut_term_table_makes_no_stump_a_synonym(tmp_path, header, first):
    cut = f"{header}\n{first}\nD006333;de;Herz"
    with pytest.raises(FileError, match="line 3: the file seems cut off"):
        list(read_concepts(*saved(tmp_path, {"t.csv": cut})))
    whole = f"{cut}schwäche" + ";" * (header.count(";") - 2)
    [record] = read_concepts(*saved(tmp_path, {"t.csv": whole}))
    assert record.terms[-1].text == "Herzschwäche"


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_tables_read_the_same_however_they_were_saved(read, separator, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(ROWS)
    record, *_above_header = read({"list.txt": text.getvalue().encode(encoding)})
    assert (record.id, record.versions) == ("7", (Version("de", "Ödem", BODY),))


def test_a_space_after_each_separator_is_not_text(read):
    [record] = read({"a.csv": 'id, lang, title, text\n1, en, Gout, "Red, hot."'})
    assert record.versions == (Version("en", "Gout", "Red, hot."),)


def test_a_workbooks_table_is_found_on_any_sheet(read):
    workbook, data = openpyxl.Workbook(), io.BytesIO()
    sheet = workbook.create_sheet()
    for row in ROWS:
        sheet.append(row)
    workbook.save(data)
    record, *_passed_over = read({"list.xlsx": data.getvalue()})
    assert (record.id, record.versions[0].title) == ("7", "Ödem")


def test_bare_quotes_in_tab_separated_cells_lose_no_row(tmp_path):
    terms = ['"Stiff man', '"Floppy" infant', 'disk 5"', "plain"]
    path = tmp_path / "terms.tsv"
    path.write_text("id\tterm\n" + "".join(f"1\t{term}\n" for term in terms))
    assert [row.cells["term"] for row in read_table(path, {"id": (), "term": ()}, ())] == terms
