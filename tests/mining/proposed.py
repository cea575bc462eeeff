"""Proposals for the starter, made without mining."""

from corpus.models import Document
from mining.core.proposals.proposed_terms import Example, ProposedTerm
from mining.models import Proposal

ASTHMA, ANEMIA, ASCITES = "D001249", "D000740", "D001201"
API = "/api/v1/proposals/"


def example(document, foreign="Die Bleichsucht <b>heilt</b>."):
    return Example(document.pk, "The anemia heals.", (4, 10), foreign, (4, 15))


def proposed(term, concept=ANEMIA, score=0.9, frequency=3, passes=True, **evidence):
    document = Document.objects.get(external_id="sample-01")
    evidence = {
        "examples": (example(document),),
        "corpora": ((document.corpus_id, frequency),),
        **evidence,
    }
    return ProposedTerm(concept, "de", term, "anemia", score, frequency, passes, **evidence)


def ids(*terms):
    return [Proposal.objects.get(term=term).pk for term in terms]


def states():
    return dict(Proposal.objects.values_list("term", "state"))


def post(client, path, **data):
    return client.post(f"{API}{path}/", data, content_type="application/json")
