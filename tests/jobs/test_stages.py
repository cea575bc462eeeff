"""Stamps, lags and the order of stages, on made-up inputs."""

from dataclasses import replace

import pytest

from jobs import artefacts
from jobs.models import Artefact
from jobs.stages import Input, Lag, Stage, in_order


class Words:
    """A stage that may lag behind its words by a fifth, but not behind its language."""

    def __init__(self, count):
        self.words, self.lang = dict.fromkeys(range(count), "a"), "de"
        words = Input("words", lambda: list(self.words.items()), items=self.words.items)
        inputs = Input("lang", lambda: self.lang), words.lagging(Lag(share=0.2, from_size=10))
        self.stage = Stage("words", 1, inputs)
        assert self.is_rebuilt()

    def is_rebuilt(self):
        built = []
        self.stage.ensure(built.append)
        return bool(built)


def test_a_new_format_or_a_changed_input_builds_again_and_nothing_else_does(home):
    words = Words(20)
    assert not words.is_rebuilt()
    words.lang = "fr"
    assert words.is_rebuilt()
    words.stage = replace(words.stage, format=2)
    assert words.is_rebuilt()
    assert not words.is_rebuilt()


def test_changes_wait_under_the_old_stamp_until_they_add_up_to_the_lag(home):
    words = Words(20)
    stamp = artefacts.stamp_of("words")
    words.words |= {0: "changed", 20: "new"}
    assert not words.is_rebuilt()
    del words.words[1]
    assert not words.is_rebuilt()
    assert artefacts.stamp_of("words") == stamp
    words.words[21] = "new"
    assert words.is_rebuilt()
    assert artefacts.stamp_of("words") != stamp


@pytest.mark.parametrize("case", ["small", "switched off", "stamp taken away"])
def test_nothing_waits_where_no_lag_is_allowed(home, settings, case):
    words = Words(9 if case == "small" else 20)
    settings.ALLOW_LAG = case != "switched off"
    if case == "stamp taken away":
        Artefact.objects.update(stamp="")
    words.words[0] = "changed"
    assert words.is_rebuilt()


def test_a_change_during_the_build_leaves_it_stale(home):
    words = Words(1)
    words.lang = "fr"
    words.stage.ensure(lambda folder: setattr(words, "lang", "es"))
    assert words.is_rebuilt()


def test_a_stage_follows_all_that_it_is_made_from_and_otherwise_keeps_its_place():
    terms = Stage("terms", 1, ())
    model = Stage("model", 1, (terms.artefact,))
    index = Stage("index", 1, (model.rows, terms.artefact))
    table = Stage("table", 1, (terms.artefact,))
    assert in_order([index, table, terms]) == [terms, model, index, table]
