"""Files as Word, LaTeX, Excel and reference managers write them, and files that are cut off."""

import io
import json
import zipfile

import pytest
from django.utils import translation
from openpyxl.xml.constants import SHEET_MAIN_NS

from corpus.core.readers.documents import read_documents
from jobs.core.errors import FileError
from linguistics.messages import pack, unpack
from terminology.core.readers import read_concepts
from tests.corpus.samples import drawn_pdf, pdf, repacked, saved, word_file, workbook, zipped


@pytest.fixture
def read(tmp_path):
    return lambda name, content: list(read_documents(saved(tmp_path, {name: content})))


@pytest.fixture
def text_of(read):
    def text(name, content):
        [record] = read(name, content)
        return record.versions[0].text

    return text


def run(text, format=""):
    return f"<w:r><w:rPr>{format}</w:rPr><w:t>{text}</w:t></w:r>"


def symbol(code, font="Symbol"):
    return f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'


SYMBOL_FONT = '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>'


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        (run("50 ") + symbol("F06D") + run("g in ") + symbol("F062"), "50 μg in β"),
        ("".join(map(symbol, ["F0B3", "F0A3", "F0B1", "F0B0", "0044", "F0AE", "F0F2"])), "≥≤±°Δ→∫"),
        (run("50 ") + run("m", SYMBOL_FONT) + run("g"), "50 μg"),
        (run("TNF-") + run("\uf061 γ", SYMBOL_FONT), "TNF-α γ"),
        (run("50 m", '<w:rFonts w:hAnsi="Symbol"/>') + run("g"), "50 mg"),
        (symbol("F0FE", "Wingdings") + run("ja") + symbol("F0A8", "Wingdings"), "☑ja☐"),
        (run("5") + symbol("F041", "Webdings") + symbol("xyz") + symbol("03B1", "Arial"), "5��α"),
        (f"<w:sSup><w:e>{run('10')}</w:e><w:sup>{run('9')}</w:sup></w:sSup>", "10⁹"),
        (f"<w:f><w:fPr/><w:num>{run('1')}</w:num><w:den>{run('2')}</w:den></w:f>", "1/2"),
    ],
)
def test_a_word_file_gives_the_signs_that_word_shows(text_of, runs, expected):
    assert text_of("a.en.docx", word_file(f"<w:p>{runs}</w:p>")) == expected


def test_a_character_style_may_set_the_symbol_font(text_of):
    runs = run("m", '<w:rStyle w:val="Greek"/>') + run("g")
    style = f'<w:style w:styleId="Greek"><w:rPr>{SYMBOL_FONT}</w:rPr></w:style>'
    parts = {"word/document.xml": f"<w:p>{runs}</w:p>", "word/styles.xml": style}
    file = zipped({name: f'<w:x xmlns:w="urn:w">{xml}</w:x>' for name, xml in parts.items()})
    assert text_of("a.en.docx", file) == "μg"


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        (r"[(An) -111 (\250) 444 (amie, ) -222 (\250) 555 (Ubelkeit)] TJ", "Anämie, Übelkeit"),
        (r"[(M) -111 (\264) 444 (eni) -111 (`) 444 (ere)] TJ", "Ménière"),
        (r"[(Sjo) 444 (\250) -111 (gren, Behc) 416 (\270) -83 (et)] TJ", "Sjögren, Behçet"),
        (r"(Crohn\264s, `a', 2^n, ~a) Tj", "Crohn´s, `a', 2^n, ~a"),
        ("(109 or 10) Tj /F 7 Tf 4 Ts (9) Tj /F 11 Tf 0 Ts (/l) Tj", "109 or 10⁹/l"),
        ("(10) Tj /F 7 Tf 4 Ts (-12) Tj /F 11 Tf 0 Ts ( mol) Tj", "10⁻¹² mol"),
        ("(50 ) Tj /S 11 Tf (m) Tj /F 11 Tf (g) Tj", "50 μg"),
    ],
)
def test_a_pdf_gives_its_text_as_it_looks(text_of, drawing, expected):
    assert text_of("a.de.pdf", drawn_pdf(drawing.encode())) == expected


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (["had osteo-"], ["porosis."], "had osteoporosis."),
        (["mit Leber-"], ["und Nierenversagen."], "mit Leber- und Nierenversagen."),
        (["was HIV-"], ["positive."], "was HIV-positive."),
        (["had heart"], ["failure."], "had heart failure."),
        (
            ["Notes.", "It was osteo-", "Page 1 of 2"],
            ["Notes.", "porosis."],
            "Notes.\nIt was osteoporosis.\nPage 1 of 2\nNotes.",
        ),
    ],
)
def test_a_pdfs_words_run_on_over_the_end_of_a_page(text_of, first, second, expected):
    assert text_of("a.en.pdf", pdf(first, second)) == expected


def test_a_scanned_page_among_others_is_reported_and_a_blank_one_is_not(read):
    picture = b"ET q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q BT"
    record, scan = read("a.en.pdf", drawn_pdf(b"(Gout.) Tj", b"", picture))
    assert record.versions[0].text == "Gout."
    assert str(scan).startswith("a.en.pdf, page 3: it has no text")


def test_a_readers_error_is_german_for_a_german_reader(read):
    with pytest.raises(FileError) as raised:
        read("a.csv", "id,title,year\n1,Gout,2001\n2,Ast")
    stored = json.dumps(pack(str(raised.value)))
    with translation.override("de"):
        shown = json.loads(stored, object_hook=unpack)
    assert shown.startswith("a.csv, Zeile 3: die Datei scheint in dieser Zeile abgeschnitten")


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


@pytest.mark.parametrize("line_end", ["\n", "\n\n"])
def test_a_ris_records_type_need_not_come_first(read, line_end):
    late = "AB  - It worsened.\nAU  - Zwei, B.\nTY  - JOUR\nTI  - Asthma\nER  - \n"
    stray = "AU  - Stray\n\nTY  - JOUR\nTI  - Gout\nER  - \n"
    unclosed = "TI  - Fever\nTY  - JOUR\nTI  - Cough\nER  - \nN1  - The end\n"
    records = read("a.ris", (late + stray + unclosed).replace("\n", line_end))
    assert [(record.versions[0].text, record.authors) for record in records] == [
        ("Asthma\nIt worsened.", ("Zwei, B.",)),
        ("Gout", ()),
        ("Fever", ()),
        ("Cough", ()),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252", "mac-roman", "cp850"])
@pytest.mark.parametrize("text", ["Herzschwäche", "Übelkeit und Ödeme der Füße bei großer Hitze"])
def test_each_of_excels_kinds_of_csv_keeps_its_umlauts(text_of, encoding, text):
    line_end = "\r" if encoding == "mac-roman" else "\r\n"
    assert text_of("a.csv", f"id;Titel{line_end}1;{text}{line_end}".encode(encoding)) == text


def test_english_from_windows_with_one_sign_is_not_taken_for_ms_dos(text_of):
    text = "The samples were kept at 37 °C for an hour."
    assert text_of("a.csv", f"id;text\r\n1;{text}\r\n".encode("cp1252")) == text


SENTENCES = "id,text\n" + "".join(f"{id},It hurt.\n" for id in range(5))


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
def test_a_table_that_is_cut_inside_its_last_row_is_refused(read, content, line):
    with pytest.raises(FileError, match=f"a.csv, line {line}: the file seems cut off"):
        read("a.csv", content)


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
def test_a_complete_table_needs_no_last_line_break_and_no_full_rows(read, content):
    assert read("a.csv", content)[-1].versions[0].text == "Asthma."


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


def test_a_stray_byte_does_not_garble_the_rest_of_a_file_in_utf8(read):
    content = "title\nGroße Gefäße\n".encode() + "Übel\n".encode("cp1252") + b"Gicht\n"
    with pytest.raises(FileError, match="line 3: the file is UTF-8, but"):
        read("a.csv", content)
