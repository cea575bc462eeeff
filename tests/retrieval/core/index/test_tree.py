"""Tree nodes are values."""

from dataclasses import FrozenInstanceError

import pytest

from retrieval.core import fields
from retrieval.core.index.tree import (
    And,
    Best,
    Everything,
    Filtered,
    NumbersAbove,
    OneOf,
    PhraseQuery,
    PrefixQuery,
    Sum,
    TermQuery,
    Weighted,
)


def tree(join=Best, field=fields.TEXT, weight=0.7):
    words = Weighted(PhraseQuery(field, ("heart", "failure"), 3), weight)
    years = And(OneOf(fields.YEAR, ("2020", "2021")), NumbersAbove(7))
    others = Sum(PrefixQuery(fields.WORDS, "dog"), Everything())
    return Filtered(join(TermQuery(fields.CONCEPTS, "C5"), words), (years,), (others,))


def test_trees_are_equal_if_all_their_nodes_are():
    assert len({tree(), tree()}) == 1
    for other in (tree(join=Sum), tree(field=fields.TITLE), tree(weight=1)):
        assert other != tree()


def test_a_node_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        tree().query.clauses = ()


def test_a_tree_prints():
    assert str(tree()) == (
        '(max(concepts:C5, text:"heart failure"~3^0.7)'
        " WITH (year:{2020, 2021} AND number>7) NOT (words:dog* OR *))"
    )
    assert repr(Sum(TermQuery(fields.TEXT, "a"))) == (
        "Sum(clauses=(TermQuery(field=text, value='a'),))"
    )
