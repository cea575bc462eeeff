import os

import pytest
from django.core.management import CommandError

from corpus.models import Corpus, Document
from tests.corpus.samples import saved, zipped

# No detector can tell this € of ISO 8859-15 from the ¤ of Windows-1252.
TITLE = "Gebühren von 10 € für Ärzte"
LATIN9_TABLE = f"id;Titel\n1;{TITLE}\n".encode("iso8859-15")
ROWS = b"id,lang,text\n1,de,Gicht\n2,de,\n"
TABLE = b"Kennung;Thema\n1;Die <b>Gicht</b>\n2;\n3;The liver\n"


@pytest.fixture
def pipe(tmp_path):
    os.mkfifo(path := tmp_path / "a.csv")
    return path


def test_the_command_previews_in_the_chosen_encoding(home, cli, tmp_path):
    [path] = saved(tmp_path, {"a.csv": LATIN9_TABLE})
    printed = cli("import_corpus", "w", path, "--preview", "--encoding", "iso-8859-15")
    assert "Encoding of a.csv: ISO 8859-15" in printed
    assert TITLE in printed


@pytest.mark.parametrize("options", [(), ("--preview",)])
def test_the_command_says_what_to_do_about_a_pipe(home, cli, pipe, options):
    with pytest.raises(CommandError, match=r"a\.csv: it is a pipe or a device; save its content"):
        cli("import_corpus", "ward", pipe, *options)
    assert not Corpus.objects.exists()


def test_the_command_warns_of_skipped_records(cli, tmp_path, capsys):
    (tmp_path / "a.csv").write_bytes(ROWS)
    cli("import_corpus", "ward", tmp_path / "a.csv", "--public")
    assert "a.csv, line 3: it has neither" in capsys.readouterr().err
    assert Document.objects.get().corpus.public


def test_the_command_previews_and_takes_columns(cli, tmp_path):
    (path,) = saved(tmp_path, {"a.zip": zipped({"a.csv": TABLE})})
    with pytest.raises(CommandError, match="choose their columns"):
        cli("import_corpus", "ward", path, "--preview")
    shown = cli("import_corpus", "ward", path, "--preview", "--column", "title=Thema")
    assert "Records: 3 (documents: 2, deletions: 0, skipped: 1)" in shown
    assert not Corpus.objects.exists()
    for field, version in [("title", ("The liver", "")), ("text", ("", "The liver"))]:
        cli(
            "import_corpus",
            "ward",
            path,
            "--column",
            f"{field}=Thema",
            "--training-only",
            "--clear",
        )
        assert Document.objects.get(external_id="3").texts == [["en", *version]]
    assert not Corpus.objects.get().searchable
