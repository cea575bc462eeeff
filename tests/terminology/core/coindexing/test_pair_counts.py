import json
import random
from itertools import combinations

import pytest

from jobs.core.errors import FileError
from terminology.core.coindexing import pair_counts
from terminology.core.coindexing.counts import Coindexing
from terminology.core.coindexing.pair_counts import count_pairs, pack_counts, unpack_counts
from terminology.core.readers.cooccurrences import read_mrcoc, read_summary
from tests.terminology.files import SUMMARY, summary_row, write

HEADER = "DUI1|CUI1|DUI2|CUI2|Freq|StarFreq|Year|TimeFrame|a|b|c|d|e|f|g|h\n"


@pytest.mark.parametrize("header", ["", HEADER])
def test_the_years_of_a_pair_add_up(tmp_path, header):
    rows = header + SUMMARY + header + summary_row("D006333", "D004487", 12, year=2021)
    counted = read_summary(write(tmp_path, "summary.txt", rows))
    assert counted.partners("D006333") == {"D004487": 42, "D005665": 8}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (SUMMARY[:-20], "line 2: .* cut off"),
        (summary_row("D1", "D2", "many"), "line 1: “many” is not a number"),
    ],
)
def test_a_faulty_row_is_named(tmp_path, rows, message):
    with pytest.raises(FileError, match=message):
        read_summary(write(tmp_path, "summary.txt", rows))


def test_mrcoc_counts_a_pair_once_and_skips_qualifiers(tmp_path):
    rows = "C1|A|C2|A|MED|L|5|||\nC1|A|C2|A|MBD|L|2|||\nC1|A|||MED|LQ|9|||\nC2|A|C1|A|MED|L|5|||\n"
    assert read_mrcoc([write(tmp_path, "MRCOC.RRF", rows)]).partners("C2") == {"C1": 7}


def test_pairs_give_back_the_frequencies_of_records_of_the_assumed_size(monkeypatch):
    monkeypatch.setattr(pair_counts, "_PAIRS_AT_ONCE", 100)
    monkeypatch.setattr(pair_counts, "_PARTNERS_PER_ENTRY", 3)
    chance = random.Random(5)
    records = [chance.sample("ABCDEFGHIJKL", 4) for _ in range(200)]
    counted = count_pairs(((*pair, 1) for ids in records for pair in combinations(ids, 2)), 4)
    stored = unpack_counts(iter(json.loads(json.dumps(list(pack_counts(counted))))))
    total, exact = Coindexing.total([Coindexing.empty(), stored], str), Coindexing.count(records)
    assert (total.ids, total.records) == (exact.ids, 200)
    assert total.frequencies.tolist() == exact.frequencies.tolist()
    assert (total.counts != exact.counts).nnz == 0


def test_beyond_the_limit_the_rarest_pairs_go(monkeypatch):
    monkeypatch.setattr(pair_counts, "MOST_PAIRS", 2)
    counted = count_pairs([("A", "B", 9), ("A", "C", 1), ("A", "D", 4)], 13)
    assert counted.partners("A") == {"B": 9, "D": 4}
    assert counted.frequencies.tolist() == [9, 9, 1, 4]


def test_a_concept_is_not_its_own_partner_once_its_ids_are_joined():
    total = Coindexing.total([count_pairs([("A", "a", 3), ("a", "B", 2)], 4)], str.upper)
    assert total.partners("A") == {"B": 2}
