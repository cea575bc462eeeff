import io
from functools import reduce

import docx
import pytest

from corpus.core.readers.documents import read_documents
from corpus.core.records.changes import updated
from corpus.core.records.record import DocumentRecord, Skipped, Version
from jobs.core.errors import FileError, UserError
from tests.corpus.samples import MEDLINE, RIS, pdf, saved, tarred, word_file, workbook, zipped


@pytest.fixture
def read(tmp_path):
    return lambda files, **mapped: list(read_documents(saved(tmp_path, files), mapped))


def texts(record):
    return {version.lang: version.text for version in record.versions}


def test_medline_records(read):
    article, book, untranslated = read({"pubmed-set.txt": MEDLINE})
    assert texts(article) == {
        "en": "Puncture of the liver.\nThe puncture was CT  - gesteuert in all cases.",
        "de": "Die Punktion der Leber.\nDie Punktion war gesteuert.",
    }
    assert (article.id, article.year, article.doi) == ("11", 2011, "10.1000/own")
    assert (article.authors, book.authors) == (("Muster A",), ("Gout Group",))
    assert (article.retracted, book.retracted) == (True, False)
    assert texts(untranslated) == {"de": "Über die Gicht."}


def test_medline_keeps_the_headings_that_pubmed_xml_gave(read):
    stored = DocumentRecord("11", (Version("en", "Old"),), headings=("D1",))
    after = updated(stored, read({"a.nbib": MEDLINE})[0])
    assert (after.headings, after.retracted) == (("D1",), True)


def test_a_medline_record_without_a_pmid_is_not_mixed_into_the_one_before(read):
    entries = read({"a.nbib": MEDLINE.replace("PMID- 13\n", "")})
    assert texts(entries[1]) == {"en": "A book on gout"}
    assert entries[2] == Skipped("a.nbib", "record 3, line 23", "it has no PMID")


def test_ris_records_with_vendor_text_between_them(read):
    first, second = read({"export.txt": RIS})
    body = "Die Punktion war bei p<0,05 und n>9 CT - gesteuert."
    assert first.versions == (Version("de", "Candida bei 10⁹/l", body),)
    assert (first.id, first.year, first.journal) == ("10.1000/own", 2011, "Beispielblatt")
    assert second.id == second.pmid == "77"
    assert texts(second) == {"en": "Gout of the toe.\nThe toe was red.", "de": "Die Gicht der Zehe"}


def test_a_ris_record_that_is_cut_off_is_reported(read):
    assert "cut off" in read({"a.ris": RIS.removesuffix("ER  -\n")})[1].reason


@pytest.mark.parametrize("text", [MEDLINE, RIS.partition("\n")[2], "Übelkeit\nEs war übel.\nJa."])
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8-sig", "\r"), ("utf-16", "\r\n"), ("cp1252", "\r\n"), ("mac-roman", "\r")],
)
def test_encodings_and_line_ends_make_no_difference(read, text, encoding, line_end):
    assert read({"a.txt": text.replace("\n", line_end).encode(encoding)}) == read({"a.txt": text})


def test_text_files_with_a_language_in_their_name_are_translations(read):
    english, dutch = read({"Guide.en.txt": "Gout\nAbstract\nIt hurts.", "Guide.nl.txt": "Jicht."})
    assert english.versions == (Version("en", "Gout", "Abstract\nIt hurts."),)
    assert reduce(updated, [english, dutch]).versions[1] == Version("nl", "", "Jicht.")
    assert english.id == dutch.id == "Guide"
    [report] = read({"Befund.MR.txt": "<Entwurf> Die Leber ist groß."})
    assert (report.id, list(texts(report))) == ("Befund.MR", ["de"])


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


def test_springer_pairs_meet_across_two_archives(read):
    german = tarred({"ger/Beispiel.001.ger.abstr": "Große Gefäße.\n".encode("latin-1")})
    english = tarred({"eng/Beispiel.001.eng.abstr": b"Large vessels.", "Leer.2.eng.abstr": b""})
    *pair, empty = read({"g.tar.gz": german, "e.tar.gz": english})
    joined = reduce(updated, pair)
    assert {record.id for record in pair} == {"Beispiel.001"}
    assert texts(joined) == {"de": "Große Gefäße.", "en": "Large vessels."}
    assert (joined.journal, empty.reason) == ("Beispiel", "the file is empty")


def test_an_opus_zip_gives_pairs_and_no_notices(read):
    members = {"README": "Text", "LICENSE.txt": "Terms", "EMEA.de-en.xml": "<cesAlign/>"}
    members |= {"EMEA.de-en.de": "Gicht\nLeber\n", "EMEA.de-en.en": "Gout\nLiver\n"}
    entries = read({"de-en.txt.zip": zipped(members)})
    assert [entry.file for entry in entries[:3]] == ["README", "LICENSE.txt", "EMEA.de-en.xml"]
    assert [(entry.id, texts(entry)) for entry in entries[3:]] == [
        ("emea.de-en-1", {"de": "Gicht", "en": "Gout"}),
        ("emea.de-en-2", {"de": "Leber", "en": "Liver"}),
    ]


def test_an_archives_unsupported_members_are_skipped_and_namesakes_kept(read):
    members = {"a/x.txt": b"One.", "b/x.txt": b"Two.", "b/x.png": b"\x89PNG\0\1", "l": "a/x.txt"}
    one, two, picture, link = read({"all.tgz": tarred(members)})
    assert (one.id, two.id) == ("a/x", "b/x")
    assert str(picture).startswith("b/x.png: its format is not recognised")
    assert "link" in link.reason


def test_a_file_that_replaces_another_is_reported(read):
    entries = read({"x.txt": "The liver.", "x.pdf": pdf(["The liver."])})
    assert str(entries[1]) == "x.txt: x.pdf has the same id and language (x, en) and replaces it"


def test_a_member_that_breaks_off_after_some_records_fails_the_import(read):
    unit = '<tu><tuv lang="de"><seg>a</seg></tuv><tuv lang="en"><seg>b</seg></tuv></tu>'
    with pytest.raises(FileError, match=r"d/a\.tmx.*cut off"):
        read({"a.zip": zipped({"d/a.tmx": f"<tmx><body>{unit * 2000}<tu>"})})


@pytest.mark.parametrize(
    "files",
    [
        {"a.csv": "Liste\n\nNr;Thema;Notiz\n4;Die Gicht;Rot, heiß, dick\n"},
        {"a.xlsx": workbook([["Liste"], ["Nr", "Thema", "Notiz"], [4, "Die Gicht", "Rot"]])},
    ],
)
def test_columns_with_unknown_names_can_be_chosen(read, files):
    with pytest.raises(FileError, match="among: Nr, Thema, Notiz"):
        read(files)
    record, *_above_header = read(files, id="nr", title="Thema")
    assert (record.id, texts(record)) == ("4", {"de": "Die Gicht"})
    with pytest.raises(UserError, match="No table has a column “Jhar”"):
        read(files, title="Thema", year="Jhar")


def test_a_chosen_column_wins_over_the_one_with_the_name(read):
    [record] = read({"a.csv": "id,PMID,title,text\n1,99,Gout,Red"}, id="PMID", title="")
    assert (record.id, record.pmid, record.versions[0].text) == ("99", "99", "Red")


@pytest.mark.parametrize("sign", ["\xa0\xa0-\xa0", " – "])
def test_ris_that_went_through_a_word_processor(read, sign):
    assert read({"a.ris": RIS.replace("  - ", sign)}) == read({"a.ris": RIS})


def test_a_year_may_have_a_thousands_separator(read):
    records = read({"a.csv": "text;Jahr\na;2.001\nb;2,001\nc;2 001\nd;1.3.2001"})
    assert [record.year for record in records] == [2001] * 4


def test_one_stray_nul_does_not_make_text_binary(read):
    text, binary = read({"a.txt": "Gout\0", "b.txt": b"\1\0\2\0\0\0\3"})
    assert text.versions[0].text == "Gout\ufffd"
    assert "not text" in binary.reason


def test_placeholders_for_empty_cells_are_not_ids_languages_or_text(read):
    table = "id,lang,title,abstract,pmid,doi\nNA,NA,The gout,NA,NA,NA\n"
    table += "#NV,,The liver,[No abstract available],0,-\n"
    gout, liver = read({"a.csv": table})
    assert (texts(gout), texts(liver)) == ({"en": "The gout"}, {"en": "The liver"})
    assert gout.id != liver.id
    assert gout.pmid == gout.doi == liver.pmid == liver.doi == ""


@pytest.mark.parametrize("pmid", ["10.070.306", "10\xa0070\xa0306", "10070306.0", "PMID: 10070306"])
def test_a_pmid_and_a_doi_lose_their_formatting(read, pmid):
    [record] = read({"a.csv": f"title;pmid;doi\nGout;{pmid};https://doi.org/10.1000/x"})
    assert (record.id, record.pmid, record.doi) == ("10070306", "10070306", "10.1000/x")


def test_a_tables_language_may_be_that_of_the_article(read):
    english, german = "The toe was red and hot. " * 9, "Die Zehe war rot und heiß. " * 9
    rows = [f"ger,Gout,{english}", "ger,[Gout of the toe].,", f"ger,Gicht,{german}"]
    rows += ["ger,[Gicht],", "English; German,Die Gicht der Zehe,"]
    records = read({"a.csv": "\n".join(["language,title,abstract", *rows])})
    assert [record.versions[0].lang for record in records] == ["en", "en", "de", "de", "de"]


@pytest.mark.parametrize("field", ["ID  - 1", "DO  - 10.1000/supplement"])
def test_ris_records_that_share_a_number_or_a_doi_stay_apart(read, field):
    text = "".join(f"TY  - JOUR\nTI  - {title}\n{field}\nER  -\n" for title in ("Gout", "Stroke"))
    assert len({record.id for record in read({"a.ris": text})}) == 2


@pytest.mark.parametrize(
    "start", ["PT\tAU\tTI", "FN Clarivate Analytics", "%0 Journal Article", "% List\n@Article{a,"]
)
def test_a_list_of_references_is_not_taken_for_one_text(read, start):
    with pytest.raises(FileError, match="export it as RIS"):
        read({"savedrecs.txt": f"{start}\nGout\n"})


def test_one_bad_byte_does_not_garble_a_file_in_utf8(read):
    with pytest.raises(FileError, match="line 3: the file is UTF-8, but"):
        read({"a.csv": "title\nGroße Gefäße\nÜ".encode()[:-1]})


def test_whole_numbers_from_a_data_frame_stay_whole(read):
    [record] = read({"a.jsonl": '{"id": 12.0, "text": "Gout", "year": 2001.0}'})
    assert (record.id, record.year) == ("12", 2001)
