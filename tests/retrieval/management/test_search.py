"""The search command."""

from itertools import pairwise

import pytest
from django.core.management import CommandError

from tests.retrieval.conftest import ask


def test_the_command_prints_the_portals_ranking_as_a_trec_run(terms, add, cli, tmp_path, sign_in):
    add(public=False, lang="en", a="Fever", b="Fever", c="Fever and asthma", d="Ear")
    topics = tmp_path / "topics.tsv"
    topics.write_text("\ufeff7\tFieber bei Asthma\r\n\r\n8\tnichts\r\n", encoding="utf-8")
    arguments = ("search", "--corpus", "papers", "--topics", topics, "--lang", "de")
    rows = [line.split() for line in cli(*arguments).splitlines()]
    portal = ask("Fieber bei Asthma", sign_in("admin"))["results"]
    assert [row[2] for row in rows] == [hit["id"] for hit in portal] == ["c", "a", "b"]
    assert [(row[0], row[1], row[3]) for row in rows] == [("7", "Q0", n) for n in "123"]
    assert all(float(a[4]) > float(b[4]) for a, b in pairwise(rows))
    assert len(cli(*arguments, "--top", "2").splitlines()) == 2
    assert [line.split()[2] for line in cli(*arguments, "--model", "bm25").splitlines()] == ["c"]

    with pytest.raises(CommandError, match=r"default.*bm25"):
        cli(*arguments, "--model", "magic")
    with pytest.raises(CommandError, match=r"“nope”.*papers"):
        cli(*arguments, "--corpus", "nope")
    topics.write_text("1\tFieber\nAsthma\n")
    with pytest.raises(CommandError, match=r"topics\.tsv, line 2"):
        cli(*arguments)
