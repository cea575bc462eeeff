import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpus.core.files.encodings import ENCODINGS, chosen_encodings, decode, detect_encoding
from corpus.core.files.opening import read_text
from jobs.core.errors import FileError, UserError
from tests.corpus.samples import (
    MEDLINE,
    RIS,
    read_documents,
    saved,
)

# No detector can tell this € of ISO 8859-15 from the ¤ of Windows-1252.
TITLE = "Gebühren von 10 € für Ärzte"
LATIN9_TABLE = f"id;Titel\n1;{TITLE}\n".encode("iso8859-15")


@pytest.mark.parametrize("text", [MEDLINE, RIS.partition("\n")[2], "Übelkeit\nEs war übel.\nJa."])
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8-sig", "\r"), ("utf-16", "\r\n"), ("cp1252", "\r\n"), ("mac-roman", "\r")],
)
def test_encodings_and_line_ends_make_no_difference(read, text, encoding, line_end):
    assert read({"a.txt": text.replace("\n", line_end).encode(encoding)}) == read({"a.txt": text})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252", "mac-roman", "cp850"])
@pytest.mark.parametrize("text", ["Herzschwäche", "Übelkeit und Ödeme der Füße bei großer Hitze"])
def test_each_of_excels_kinds_of_csv_keeps_its_umlauts(text_of, encoding, text):
    line_end = "\r" if encoding == "mac-roman" else "\r\n"
    assert text_of("a.csv", f"id;Titel{line_end}1;{text}{line_end}".encode(encoding)) == text


def test_english_from_windows_with_one_sign_is_not_taken_for_ms_dos(text_of):
    text = "The samples were kept at 37 °C for an hour."
    assert text_of("a.csv", f"id;text\r\n1;{text}\r\n".encode("cp1252")) == text


@settings(max_examples=150)
@given(st.text(st.characters(codec="utf-8")))
def test_utf8_is_never_misread(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "text"
    path.write_bytes(f"id {text}".encode())
    assert read_text(path) == f"id {text}"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252", "mac-roman", "cp850"])
def test_the_encodings_that_excel_saves_are_detected(encoding):
    text = "id;Titel\r\n1;Übelkeit und Ödeme der Füße bei großer Hitze\r\n"
    assert detect_encoding(text.encode(encoding)) == encoding


@pytest.mark.parametrize("data", [b"", b"id;title\n1;Gout\n", "Gicht".encode("utf-8-sig")])
def test_ascii_and_a_byte_order_mark_count_as_utf8(data):
    assert detect_encoding(data) == "utf-8"


@pytest.mark.parametrize("intact", ["Gefäße", "Übel", "37 °C", "TNF-α", "2–3 days", "Подагра"])
@pytest.mark.parametrize("stray", [b"\xdcbel", b"\xe4 \xf6 \xfc \xdf", "Ü".encode()[:1]])
def test_a_stray_byte_in_utf8_is_refused_with_its_line(tmp_path, intact, stray):
    [path] = saved(tmp_path, {"a.csv": f"title\n{intact}\n".encode() + stray + b"\n"})
    with pytest.raises(FileError, match="line 3: the file is read as UTF-8, but"):
        read_text(path)


def test_windows_text_that_happens_to_hold_a_utf8_sequence_is_read():
    data = (text := "id;Titel\n1;Der „Klumpfuß“ und seine Größe\n").encode("cp1252")
    assert decode("a.csv", data, detect_encoding(data)) == text


def test_an_encoding_may_be_named_as_python_or_the_preview_does():
    for encoding, label in ENCODINGS.items():
        assert chosen_encodings([label, f"a=b.csv={encoding}"]) == {
            "": encoding,
            "a=b.csv": encoding,
        }
    assert chosen_encodings(["latin1"]) == {"": "iso8859-1"}
    for name in ("klingon", "zlib", "a.csv=", "\0"):
        with pytest.raises(UserError, match="not among the encodings"):
            chosen_encodings([name])


@pytest.mark.parametrize(
    "files",
    [
        {"a.csv": "id;Titel\n1;{}\n"},
        {"a.txt": "{}"},
        {"a.ris": "TY  - JOUR\nTI  - {}\nER  - \n"},
        {"a.nbib": "PMID- 1\nTI  - {}\n"},
        {"Blatt.1.ger.abstr": "{}"},
        {"a.en-de.de": "{}\n", "a.en-de.en": "Fees\n"},
    ],
)
def test_every_text_format_is_read_in_the_chosen_encoding(tmp_path, files):
    paths = saved(
        tmp_path, {n: text.format(TITLE).encode("iso8859-15") for n, text in files.items()}
    )
    [record] = read_documents(paths, encodings={"": "iso8859-15"})
    assert record.versions[0].text == TITLE


def test_a_choice_for_a_file_that_is_not_there_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"No text file is called “b\.csv”"):
        list(read_documents(saved(tmp_path, {"a.csv": LATIN9_TABLE}), encodings={"b.csv": "cp850"}))
