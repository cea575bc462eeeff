"""The disambiguators, by the names that `--method` takes."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache, partial

from terminology.core.coindexing.counts import Coindexing
from terminology.core.gazetteer import Gazetteer
from terminology.core.thesaurus import Thesaurus
from wsd.core.methods import baselines, learned, related
from wsd.core.methods.bilingual import Bilingual
from wsd.core.methods.combined import Combined
from wsd.core.methods.context import Disambiguator
from wsd.core.methods.related import Window
from wsd.core.model.sense_model import SenseModel


class Method(StrEnum):
    """The name of a disambiguator in commands and stored runs."""

    DEFAULT = "default"
    BILINGUAL = "bilingual"
    RELATIONS = "relations"
    HIERARCHY = "hierarchy"
    COINDEXING = "coindexing"
    VOTE = "vote"
    COLLOCATIONS = "collocations"
    DOMAIN = "domain"
    KNN = "knn"
    FIRST_SENSE = "first-sense"
    RANDOM = "random"


SOURCES = (Method.RELATIONS, Method.HIERARCHY, Method.COINDEXING)
WINDOWED = (*SOURCES, Method.VOTE)


@dataclass(frozen=True)
class SenseResources:
    """The terminology and the learned data from which any disambiguator can be made."""

    thesaurus: Thesaurus
    gazetteer: Gazetteer
    coindexing: Coindexing
    model: SenseModel

    def disambiguator(self, method: Method, window: Window = Window.DOCUMENT) -> Disambiguator:
        """Makes the disambiguator of a method. Only those in `WINDOWED` heed the window."""
        if method == Method.VOTE:
            voters = [self.disambiguator(source, window) for source in SOURCES]
            return related.MajorityVote(method.value, voters)
        if method in SOURCES:
            sources: dict[Method, Callable[[str], Collection[str]]] = {
                Method.RELATIONS: partial(related.direct_relations, self.thesaurus),
                Method.HIERARCHY: partial(related.hierarchy_context, self.thesaurus),
                Method.COINDEXING: self.coindexing.partners,
            }
            cached, counts = (
                lru_cache(1000)(sources[method]),
                lru_cache(100)(self.model.mentions_in),
            )
            return related.RelatedConcepts(method.value, cached, window, counts)
        others: dict[Method, Disambiguator] = {
            Method.DEFAULT: Combined(self.model, self.gazetteer),
            Method.BILINGUAL: Bilingual(),
            Method.COLLOCATIONS: learned.Collocations(self.model, self.thesaurus),
            Method.DOMAIN: learned.DomainSense(self.model),
            Method.KNN: learned.NearestNeighbours(self.model, self.gazetteer),
            Method.FIRST_SENSE: baselines.FirstSense(),
            Method.RANDOM: baselines.RandomSense(),
        }
        return others[method]
