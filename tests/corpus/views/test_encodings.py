from tests.browsing import visit
from tests.corpus.samples import saved

# No detector can tell this € of ISO 8859-15 from the ¤ of Windows-1252.
TITLE = "Gebühren von 10 € für Ärzte"
LATIN9_TABLE = f"id;Titel\n1;{TITLE}\n".encode("iso8859-15")


def test_the_preview_shows_each_files_encoding_and_takes_another(importer, tmp_path):
    files = saved(tmp_path, {"a.csv": LATIN9_TABLE, "b.txt": "Große Gefäße".encode()})
    page = visit(importer.client, "/corpora/").submit("Upload and preview", name="w", files=files)
    assert page.texts("//select[@name='encoding']/option[1]")[:2] == ["Windows-1252", "UTF-8"]
    assert "10 ¤" in page.text
    page = page.submit("Update the preview", encoding=["a.csv=iso8859-15"])
    assert TITLE in page.text
    importer.run(page.submit("Import"))
    assert importer.texts() == {"1": [["de", TITLE, ""]], "b": [["de", "", "Große Gefäße"]]}


def test_a_choice_that_does_not_fit_can_be_taken_back(importer, tmp_path):
    files = saved(tmp_path, {"a.csv": LATIN9_TABLE})
    page = visit(importer.client, "/corpora/").submit("Upload and preview", name="w", files=files)
    page = page.submit("Update the preview", encoding="a.csv=utf-8")
    assert "a.csv, line 2: the file is read as UTF-8, but" in page.text
    assert "Gebühren" in page.submit("Update the preview", encoding="").text
