import io

import docx
import pytest

from corpus.core.records.record import Version
from tests.corpus.samples import (
    word_file,
    zipped,
)

SYMBOL_FONT = '<w:rFonts w:ascii="Symbol" w:hAnsi="Symbol"/>'


def run(text, format=""):
    return f"<w:r><w:rPr>{format}</w:rPr><w:t>{text}</w:t></w:r>"


def symbol(code, font="Symbol"):
    return f'<w:r><w:sym w:font="{font}" w:char="{code}"/></w:r>'


def test_a_word_files_tables_stand_in_their_place(read):
    document, data = docx.Document(), io.BytesIO()
    document.add_heading("Der Befund")
    cells = document.add_table(1, 3).rows[0].cells
    cells[0].merge(cells[1]).text = "Leukozyten"
    cells[2].paragraphs[0].add_run("10")
    cells[2].paragraphs[0].add_run("9").font.superscript = True
    document.add_paragraph("Die Leber ist groß.")
    document.save(data)
    [record] = read({"befund": data.getvalue()})
    assert record.versions == (Version("de", "Der Befund", "Leukozyten\t10⁹\nDie Leber ist groß."),)


def test_text_deleted_with_tracked_changes_is_left_out(read):
    runs = "<w:del><w:r><w:t>No </w:t></w:r></w:del><w:ins><w:r><w:t>fever</w:t></w:r></w:ins>"
    assert read({"a.docx": word_file(f"<w:p>{runs}</w:p>")})[0].versions[0].text == "fever"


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
