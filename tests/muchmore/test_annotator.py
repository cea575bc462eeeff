import gzip
import pickle
import sys
import tempfile

import pytest

import muchmore
from muchmore import Annotator, InputError
from tests.muchmore.starter import FILES, TEXTS, annotated_by_api, as_in_api

TABLE = "concept\tlang\tterm\nD006073\tde\tGicht\nD006073\ten\tGout\n"


@pytest.fixture(scope="module")
def annotator():
    return Annotator.from_files(*FILES)


@pytest.fixture
def table(tmp_path):
    (tmp_path / "terms.tsv").write_text(TABLE)
    return tmp_path / "terms.tsv"


def test_it_annotates_as_a_home_with_the_same_files(annotator, cli, client):
    cli("import_terminology", *FILES)
    for text, lang in TEXTS:
        mentions = annotator.annotate(text, lang)
        assert as_in_api(mentions) == annotated_by_api(client, text, lang) != []
        assert annotator.annotate(text) == annotator.annotate(text, lang.upper()) == mentions


def test_a_mention_names_its_concept_in_the_language_of_the_text(annotator):
    fever, leukaemia = annotator.annotate("😷 Kein Fieber. Akute myeloische Leukämie", "de")
    assert (fever.start, fever.end, fever.concept, fever.negated) == (7, 13, "D005334", True)
    assert (fever.name, fever.category) == ("Fieber", "disorder")
    assert "D007951" in {inner.concept for inner in leukaemia.nested}
    assert annotator.annotate("") == []


def test_it_leaves_no_file_and_outlives_its_files(table, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.chdir(scratch)
    german = Annotator.from_files(str(table), languages="de")
    table.write_text(TABLE + "D1\tKlingonisch\tx\n")
    with pytest.raises(InputError, match=r"terms\.tsv, line 4: “Klingonisch” is not a language"):
        Annotator.from_files(table)
    assert not list(scratch.iterdir())
    copy = pickle.loads(pickle.dumps(german))
    assert [mention.concept for mention in copy.annotate("Schwere Gicht", "de")] == ["D006073"]
    assert copy.annotate("Severe gout", "en") == []


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda a, table: Annotator.from_files(), "No file was given"),
        (lambda a, table: Annotator.from_files(table.with_name("gone.gz")), r"gone\.gz: "),
        (lambda a, table: Annotator.from_files([table]), "path must be .* not list"),
        (lambda a, table: Annotator.from_files(table, languages="fr"), "no terms were found"),
        (lambda a, table: Annotator.from_bytes(gzip.compress(b"[1]")), "not a saved annotator"),
        (lambda a, table: a.annotate(b"Gicht"), "`text` must be a string, not bytes"),
        (lambda a, table: a.annotate("Gicht", "zz"), '"zz" is not a language'),
    ],
)
def test_bad_input_is_refused_with_its_cause(annotator, table, call, cause):
    with pytest.raises(InputError, match=cause):
        call(annotator, table)


@pytest.mark.parametrize("file", ["corpus.py", "jobs.py", "terminology/__init__.py"])
def test_a_module_that_shadows_ours_is_named(table, tmp_path, monkeypatch, file):
    (tmp_path / file).parent.mkdir(exist_ok=True)
    (tmp_path / file).touch()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, file.split("/")[0].removesuffix(".py"))
    with pytest.raises(muchmore.ShadowedPackageError, match=f"{tmp_path / file} shadows"):
        Annotator.from_files(table)
