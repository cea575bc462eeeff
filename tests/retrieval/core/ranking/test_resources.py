"""Related concepts from co-indexing."""

from mining.translations import Translations
from retrieval.core.ranking.resources import Resources
from terminology.core.coindexing.counts import Coindexing
from terminology.core.thesaurus import Thesaurus


def test_a_concept_is_related_if_its_records_are_often_about_the_sought_one():
    records = [["gout", "urate", "humans"]] * 15 + [["humans"]] * 300
    resources = Resources(Thesaurus.empty(), Coindexing.count(records), Translations({}))
    assert resources.related(("gout",)) == [("urate", 0.75)]
