import gzip
import json
import zipfile

import pytest

from evaluation.core.gold.files import read_annotated_texts, read_sense_instances
from evaluation.core.gold.items import GoldMention
from evaluation.core.gold.topics import read_judged_topics
from jobs.core.errors import UserError

TEXT = {"id": 1, "lang": "de", "text": "😷 Übelkeit", "trees": ["C"]}
NAUSEA = {"start": 2, "end": 10, "concepts": ["D009325"]}
INSTANCE = {"id": "a", "lang": "en", "text": "A cold.", "start": 2, "end": 6}
INSTANCE |= {"candidates": ["D003080", "D003139"], "gold": "D003139"}
PUBTATOR = """7|t|Asthma in adults.
7|a|Liver and renal failure on X1.
7\t0\t6\tAsthma\tDisease\tMESH:D001249
7\t18\t41\tLiver and renal failure\tDisease\tD017093|D051437\tLiver failure|renal failure
7\t45\t47\tX1\tChemical\t-1
7\tCID\tD001249\tD017093

8|t|No abstract
"""
BRAT_TEXT = "Übelkeit\nLeber- und Nierenversagen, Fieber"
BRAT = """T1\tDisorder 0 8\tÜbelkeit
N1\tReference T1 MeSH:D009325\tNausea
T2\tDisorder 9 14;26 34\tLeber versagen
#1\tAnnotatorNotes T2\tC0085605
T3\tDisorder 36 42\tFieber
#2\tAnnotatorNotes T3\tnot sure
R1\tCauses Arg1:T2 Arg2:T1
"""
BRAT_MENTIONS = (
    GoldMention(0, 8, ("D009325",)),
    GoldMention(9, 34, ("C0085605",)),
    GoldMention(36, 42, ()),
)


@pytest.fixture
def file(tmp_path):
    def write(name, *lines):
        text = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
        data = text.encode()
        (tmp_path / name).write_bytes(gzip.compress(data) if name.endswith(".gz") else data)
        return tmp_path / name

    return write


def faults_of(read, *arguments):
    with pytest.raises(UserError) as refusal:
        read(*arguments)
    return str(refusal.value).split("\n")


def test_offsets_count_code_points(file):
    [text] = read_annotated_texts([file("a.jsonl.gz", TEXT | {"mentions": [NAUSEA]})])
    [mention] = text.mentions
    assert (text.id, text.trees, text.text[mention.start : mention.end]) == (
        "1",
        ("C",),
        "Übelkeit",
    )


def test_every_faulty_line_is_named(file):
    path = file(
        "a.jsonl",
        TEXT | {"mentions": [NAUSEA]},
        TEXT | {"mentions": [NAUSEA, NAUSEA | {"end": 11}]},
        "",
        TEXT | {"mentions": [NAUSEA | {"concepts": "D009325"}]},
        TEXT | {"mentions": []},
        TEXT | {"mentions": [NAUSEA | {"text": "Fieber"}]},
        INSTANCE,
    )
    assert faults_of(read_annotated_texts, [path]) == [
        "a.jsonl, line 2: mention 2: 2 to 11 is not a part of the text, which has 0 to 10",
        'a.jsonl, line 4: mention 1: "concepts" must be a list of ids',
        'a.jsonl, line 5: the id "1" occurs twice',
        'a.jsonl, line 6: mention 1: the offsets mark "Übelkeit", not "Fieber"',
        'a.jsonl, line 7: "mentions" must be a list; this looks like a set of senses',
    ]


@pytest.mark.parametrize("gold", ["D000001", None, ["D003139"]])
def test_the_right_sense_must_be_a_candidate(file, gold):
    path = file("s.jsonl", INSTANCE, INSTANCE | {"id": "b", "gold": gold})
    assert faults_of(read_sense_instances, [path]) == [
        's.jsonl, line 2: "gold" must be one of the "candidates"'
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_pubtator_joins_title_and_abstract_and_passes_over_relations(file, newline):
    first, second = read_annotated_texts([file("p.txt", PUBTATOR.replace("\n", newline))], "en")
    assert first.text == "Asthma in adults. Liver and renal failure on X1."
    assert [m.concepts for m in first.mentions] == [("D001249",), ("D017093", "D051437"), ()]
    assert (second.id, second.text, second.mentions) == ("8", "No abstract", ())


def test_pubtator_offsets_must_mark_the_stated_words(file):
    path = file("p.txt", PUBTATOR.replace("0\t6", "1\t7"))
    assert faults_of(read_annotated_texts, [path], "en") == [
        'p.txt, line 3: the offsets mark "sthma ", not "Asthma"'
    ]
    assert "state the language" in faults_of(read_annotated_texts, [path])[0]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_brat_gives_concepts_by_link_or_note(file, newline):
    paths = [
        file("a.ann", BRAT.replace("\n", newline)),
        file("a.txt", BRAT_TEXT.replace("\n", newline)),
    ]
    [text] = read_annotated_texts(paths, "de", ("C",))
    assert (text.id, text.text, text.trees, text.mentions) == (
        "a",
        BRAT_TEXT,
        ("C",),
        BRAT_MENTIONS,
    )


def test_a_zip_of_brat_folders_keeps_texts_of_one_name_apart(tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("annotation.conf", "[entities]")
        archive.writestr("__MACOSX/._a.ann", "\0")
        for folder in ("test", "train"):
            archive.writestr(f"{folder}/a.txt", BRAT_TEXT)
            archive.writestr(f"{folder}/a.ann", BRAT)
    texts = read_annotated_texts([tmp_path / "all.zip"], "de")
    assert {t.id: t.mentions for t in texts} == {"test/a": BRAT_MENTIONS, "train/a": BRAT_MENTIONS}


def test_brat_faults_name_file_and_line(file):
    annotations = BRAT.replace("Reference T1", "Reference T9").replace("36 42", "35 41")
    paths = [file("a.ann", annotations), file("a.txt", BRAT_TEXT), file("b.ann", BRAT)]
    assert faults_of(read_annotated_texts, paths, "de") == [
        'a.ann, line 5: the offsets mark " Fiebe", not "Fieber"',
        "a.ann, line 2: there is no mention T9",
        "b.ann: its text b.txt is missing",
    ]


@pytest.mark.parametrize(
    "topics",
    [
        "51\tpH < 7 & coma\n",
        "<top>\n<num> Number: 051\n<title> Topic: pH < 7\n& coma\n<desc> Description:\nNo.\n</top>",
        "<top><num>51</num><EN-title>pH &lt; 7 &amp; coma</EN-title></top>",
        '<topics><topic number="51"><query>pH &lt; 7 &amp; coma</query></topic></topics>',
    ],
)
def test_topics_are_read_from_tables_and_trec_markup(file, topics):
    qrels = file("qrels", "51 0 a 2", "51\tQ0\tb\t-1")
    content, warnings = read_judged_topics("c", {"en": file("t", topics)}, qrels)
    assert content.topics == {"en": {"51": "pH < 7 & coma"}}
    assert (content.judgements, warnings) == ({"51": {"a": 2, "b": 0}}, [])


def test_topics_and_judgements_are_checked_against_each_other(file):
    topics = {"en": file("t", "1\tasthma", "3\tcough")}
    _, warnings = read_judged_topics("c", topics, file("q", "1 0 a 1", "2 0 a 1", "1 0 a 0"))
    assert warnings == [
        "q: a second grade for a document replaces its first: line 3",
        "t: topics without judgements are left out: 3",
        "t: judged topics without a query are left out in this language: 2",
    ]
    assert faults_of(read_judged_topics, "c", topics, file("q", "9 0 a 1")) == [
        "t: none of its ids (1, 3) is judged in q"
    ]
    [fault] = faults_of(read_judged_topics, "c", topics, file("q", "1 0 a 1", "1 0 b yes"))
    assert fault.startswith("q, line 2: expected a topic")


@pytest.mark.parametrize(
    ("topics", "fault"),
    [
        ("1\t", "t, topic 1: there is no query after the id"),
        ("1\tasthma\tchildren", "t, line 1: there is a third column after the query"),
    ],
)
def test_a_topic_has_exactly_one_query(file, topics, fault):
    assert faults_of(read_judged_topics, "c", {"en": file("t", topics)}, file("q", "1 0 a 1")) == [
        fault
    ]
