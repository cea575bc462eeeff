import pytest

from corpus.core.records.record import Version
from jobs.core.errors import FileError, UserError
from tests.corpus.samples import (
    workbook,
)


def texts(record):
    return {version.lang: version.text for version in record.versions}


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


def test_a_year_may_have_a_thousands_separator(read):
    records = read({"a.csv": "text;Jahr\na;2.001\nb;2,001\nc;2 001\nd;1.3.2001"})
    assert [record.year for record in records] == [2001] * 4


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


def test_whole_numbers_from_a_data_frame_stay_whole(read):
    [record] = read({"a.jsonl": '{"id": 12.0, "text": "Gout", "year": 2001.0}'})
    assert (record.id, record.year) == ("12", 2001)


def test_broken_rows_are_named_and_the_rest_is_read(read):
    entries = read({"a.csv": 'id,text\n1,"open\n2,one,too many\n3,Die Leber ist groß\n'})
    assert [entry.position for entry in entries[:2]] == ["line 2", "line 3"]
    assert entries[2].versions == (Version("de", "", "Die Leber ist groß"),)
