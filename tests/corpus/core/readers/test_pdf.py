import pytest

from corpus.core.records.record import Version
from jobs.core.errors import FileError
from tests.corpus.samples import (
    drawn_pdf,
    pdf,
)


def test_a_pdfs_lines_and_hyphens_are_joined(read):
    lines = [
        "Befund",
        "Bei der Aufnahme bestand eine schwere Herzin-",
        "suffizienz mit Ödemen und außerdem ein Leber-",
        "und Nierenversagen bei einer bekannten akuten",
        "Hepatitis, und der Patient war seit Jahren HIV-",
        "positiv.",
    ]
    [record] = read({"brief.pdf": pdf(lines, ["Seite zwei."])})
    body = (
        "Bei der Aufnahme bestand eine schwere Herzinsuffizienz mit Ödemen und außerdem ein Leber- "
        "und Nierenversagen bei einer bekannten akuten Hepatitis, und der Patient war seit Jahren "
        "HIV-positiv.\nSeite zwei."
    )
    assert record.versions == (Version("de", "Befund", body),)


def test_a_scan_is_named_as_having_no_text_and_the_rest_loads(read):
    scan, letter = read({"scan.pdf": pdf([]), "letter.pdf": pdf(["The liver is large."])})
    assert str(scan).startswith("scan.pdf: it has no text")
    assert letter.id == "letter"
    with pytest.raises(FileError, match="has no text"):
        read({"scan.pdf": pdf([])})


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


def test_a_scanned_page_among_others_is_reported_and_a_blank_one_is_not(read_file):
    picture = b"ET q 595 0 0 842 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q BT"
    record, scan = read_file("a.en.pdf", drawn_pdf(b"(Gout.) Tj", b"", picture))
    assert record.versions[0].text == "Gout."
    assert str(scan).startswith("a.en.pdf, page 3: it has no text")
