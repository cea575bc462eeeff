from dataclasses import replace

import pytest

from terminology.core.thesaurus import Thesaurus
from tests.terminology.linking import concept

ANTAGONISTS, BLOCKERS, AMINES, PROPRANOLOL, DERIVATIVE = (f"D00000{n}" for n in range(1, 6))
NEW_BLOCKER, NEW_AMINE = "C000001", "C000002"


def drug(id, *tree_numbers, **fields):
    return concept(id, id, category="drug", tree_numbers=tree_numbers, **fields)


RECORDS = [
    drug(ANTAGONISTS, "D27.505"),
    drug(BLOCKERS, "D27.505.1"),
    drug(AMINES, "D02.1"),
    drug(PROPRANOLOL, "D02.1.1", actions=(BLOCKERS,)),
    drug(DERIVATIVE, "D02.1.1.1"),
    drug(NEW_BLOCKER, parents=(AMINES,), actions=(BLOCKERS,)),
    concept(NEW_AMINE, "new amine", category="", parents=(AMINES,)),
]


@pytest.mark.parametrize("stored_as_related", [False, True])
def test_a_class_has_its_drugs_and_those_of_its_subclasses(tmp_path, stored_as_related):
    earlier = [replace(each, related=each.actions, actions=()) for each in RECORDS]
    thesaurus = Thesaurus.build(earlier if stored_as_related else RECORDS, tmp_path)
    assert thesaurus.kinds(ANTAGONISTS) == (BLOCKERS, PROPRANOLOL, NEW_BLOCKER)
    assert thesaurus.descendants(ANTAGONISTS) == (BLOCKERS,)
    assert thesaurus.actions(PROPRANOLOL) == (BLOCKERS,)
    assert thesaurus.related(PROPRANOLOL) == (BLOCKERS,)


def test_a_related_class_is_no_action_where_the_release_states_them(tmp_path):
    thesaurus = Thesaurus.build([*RECORDS, drug("D000009", "D03", related=(BLOCKERS,))], tmp_path)
    assert thesaurus.members(BLOCKERS) == (NEW_BLOCKER, PROPRANOLOL)


def test_supplementary_records_come_last_and_take_their_heading_s_category(tmp_path):
    thesaurus = Thesaurus.build(RECORDS, tmp_path)
    assert thesaurus.kinds(AMINES, limit=3) == (PROPRANOLOL, DERIVATIVE, NEW_BLOCKER)
    assert thesaurus.category(NEW_AMINE) == "drug"
