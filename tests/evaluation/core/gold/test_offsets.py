import io
import json
import zipfile

import pytest

from corpus.core.records.record import Version
from evaluation.core.gold.files import read_annotated_texts
from evaluation.core.gold.storage import pack_text, unpack_text
from jobs.core.errors import UserError
from tests.evaluation.pages import written
from wsd.core.formats.export_files import FORMATS, AnnotatedText
from wsd.core.mentions import Mention

TITLED = {"id": "a", "lang": "de", "title": "Fieber", "text": "Husten bei Asthma und Gicht dazu."}


def span(start, end, concept="D1"):
    return {"start": start, "end": end, "concepts": [concept]}


def read(tmp_path, *rows):
    return read_annotated_texts([written(tmp_path / "g.jsonl", "\n".join(map(json.dumps, rows)))])


def marked(text):
    return [(text.text[m.start : m.end], *m.concepts) for m in text.mentions]


class Names:
    """All that an export asks of a thesaurus."""

    def category(self, id):
        return "disorder"

    def name(self, id, lang):
        return id


def exported(format):
    def text(id, version, *spans):
        mentions = [Mention(start, end, 0, 1, (c,), c) for start, end, c in spans]
        return AnnotatedText(id, version, mentions, "Urologe")

    texts = [
        text(
            ".a/1", Version("de", "😷 Fieber", "Akutes\r\nAsthma"), (2, 8, "D1"), (9, 23, "X:1+2")
        ),
        text(".a/1", Version("en", "Fever"), (0, 5, "D1")),
        text(".A/1", Version("en", "", "Gout"), (0, 4, "D3")),
    ]
    FORMATS[format].write(texts, Names(), out := io.BytesIO())
    return out.getvalue()


def test_offsets_count_from_the_text_and_those_of_the_title_from_the_title(tmp_path):
    [text] = read(tmp_path, TITLED | {"mentions": [span(11, 17)], "title_mentions": [span(0, 6)]})
    assert marked(text) == [("Fieber", "D1"), ("Asthma", "D1")]


def test_offsets_that_do_not_fit_are_refused_with_the_reason(tmp_path):
    with pytest.raises(UserError, match=r"line 1: mention 1: 35 to 39 .* without the title"):
        read(tmp_path, TITLED | {"mentions": [span(35, 39)]})
    with pytest.raises(UserError, match="title mention 1: it starts after the end of the title"):
        read(tmp_path, TITLED | {"mentions": [], "title_mentions": [span(7, 13)]})
    from_the_title = [span(7, 13), span(18, 24), span(29, 33)]
    with pytest.raises(UserError, match="3 of 3 mentions start or end inside a word"):
        read(tmp_path, TITLED | {"mentions": from_the_title})
    stated = [m | {"text": TITLED["text"][m["start"] : m["end"]]} for m in from_the_title]
    assert len(read(tmp_path, TITLED | {"mentions": stated})[0].mentions) == 3


def test_a_stored_text_keeps_its_offsets_and_its_form():
    row = {
        "id": "a",
        "lang": "de",
        "text": "Fieber\nAsthma",
        "trees": [],
        "mentions": [span(7, 13)],
    }
    assert marked(unpack_text(row)) == [("Asthma", "D1")]
    assert json.loads(json.dumps(pack_text(unpack_text(row)))) == row


@pytest.mark.parametrize("format", FORMATS)
def test_an_export_reads_back_whole(tmp_path, format):
    path = written(tmp_path / f"export.{FORMATS[format].suffix}", exported(format))
    texts = read_annotated_texts([path])
    assert {(text.exported_from, text.lang): marked(text) for text in texts} == {
        (".a/1", "de"): [("Fieber", "D1"), ("Akutes\r\nAsthma", "X:1+2")],
        (".a/1", "en"): [("Fever", "D1")],
        (".A/1", "en"): [("Gout", "D3")],
    }
    assert {text.subdomain for text in texts} == {"" if format == "pubtator" else "Urologe"}


def test_pubtator_keeps_each_text_on_its_two_lines():
    first, _, untitled = exported("pubtator").decode().strip().split("\n\n")
    assert [line.split()[0] for line in first.splitlines()] == [
        *("%2Ea%2F1.de|t|😷", "%2Ea%2F1.de|a|Akutes", "%2Ea%2F1.de", "%2Ea%2F1.de")
    ]
    assert untitled.splitlines() == [
        *("%2EA%2F1.en|t|", "%2EA%2F1.en|a|Gout", "%2EA%2F1.en\t1\t5\tGout\tdisorder\tD3")
    ]


def test_brat_files_tell_their_language_and_come_with_their_configuration(tmp_path):
    archive = zipfile.ZipFile(io.BytesIO(exported("brat")))
    configuration = archive.read("annotation.conf").decode().splitlines()
    assert {"[entities]", "disorder", "other", "Negated\tArg:<ENTITY>"} <= {*configuration}
    names = ("%2Ea%2F1.en.txt", "%2Ea%2F1.en.ann")
    [text] = read_annotated_texts([written(tmp_path / name, archive.read(name)) for name in names])
    assert (text.exported_from, text.lang, marked(text)) == (".a/1", "en", [("Fever", "D1")])


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('offset="2"', 'offset="3"', 'the offsets mark "ieber'),
        ("<offset>9<", "<offset>2<", "a passage starts before"),
        ("<offset>9<", "<offset>999999999<", "must be whole numbers up to"),
        ("collection>", "html>", "not a BioC collection"),
    ],
)
def test_a_fault_in_bioc_is_named(tmp_path, old, new, fault):
    with pytest.raises(UserError, match=fault):
        read_annotated_texts([written(tmp_path / "b", exported("bioc").decode().replace(old, new))])
