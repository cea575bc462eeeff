import json

import pytest
from django.core.management import CommandError

from tests.wsd.conftest import write_rows

ASTHMA = "D001249"


def test_disambiguate_ignores_gold_and_names_a_bad_offset(portal, cli, tmp_path):
    row = {"id": "x", "lang": "de", "text": "Krebs und Chemotherapie", "start": 0, "end": 5}
    row |= {"candidates": ["D003445", "D009369"], "gold": "D003445"}
    answer = json.loads(cli("disambiguate", write_rows(tmp_path / "in.jsonl", row)))
    assert (answer["id"], answer["concept"]) == ("x", "D009369")
    with pytest.raises(CommandError, match=r"line 1: .start. and .end."):
        cli("disambiguate", write_rows(tmp_path / "in.jsonl", row | {"end": 99}))


def test_annotate_counts_offsets_in_the_text_as_given(portal, cli, tmp_path):
    row = {"id": 7, "lang": "de", "title": "Fieber", "text": "𝛽 bei\r\nAsthma"}
    printed = json.loads(cli("annotate", write_rows(tmp_path / "in.jsonl", row)))
    assert printed["id"] == 7
    assert [(m["start"], m["end"], m["concept"]) for m in printed["mentions"]] == [(7, 13, ASTHMA)]
    assert [m["text"] for m in printed["title_mentions"]] == ["Fieber"]


def test_annotate_names_the_line_of_a_fault(home, cli, tmp_path):
    file = write_rows(tmp_path / "in.jsonl", {"id": 1, "text": "x"}, {"id": 2, "text": 5})
    with pytest.raises(CommandError, match=r'in\.jsonl, line 2: "text" must be text'):
        cli("annotate", file)
