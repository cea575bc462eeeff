"""A small MeSH with other vocabularies beside it, whose links are given rather than worked out."""

from terminology.core import layers
from terminology.core.gazetteer import Gazetteer
from terminology.core.layers import LinkLayer
from terminology.core.records import ConceptRecord, Link, LinkType, TermRecord
from terminology.core.word_lists import WordList
from wsd.core.annotator import Annotator

SAME, NARROWER, BROADER, COMBINATION = list(LinkType)[:4]
FIBRILLATION, FLUTTER, DIABETES, KIDNEY = "D001281", "D001282", "D003924", "D007674"
BACK_PAIN, OLMESARTAN, HYPERTENSION = "D017116", "D000068557", "D006973"
LIST_HEADER = "word\tlang\tkind\tconcepts\tnames\tonly\n"


def concept(id, english, *others, category="disorder", **fields):
    terms = (TermRecord("en", english, True), *(TermRecord(*other) for other in others))
    return ConceptRecord(id, terms, category=category, **fields)


def wording(text, lang="de", **fields):
    return ConceptRecord(f"WORDING:{text}", (TermRecord(lang, text),), **fields)


def code(id, title, *parents):
    return ConceptRecord(id, (TermRecord("de", title, True),), parents=parents)


def link(subject, type, *targets, confidence=0.95, source="title"):
    return Link(subject, type, targets, source, confidence)


MESH = [
    concept(FIBRILLATION, "Atrial Fibrillation", ("de", "Vorhofflimmern", True)),
    concept(FLUTTER, "Atrial Flutter"),
    concept(DIABETES, "Diabetes Mellitus, Type 2"),
    concept(KIDNEY, "Kidney Diseases"),
    concept(BACK_PAIN, "Low Back Pain"),
    concept(HYPERTENSION, "Hypertension", ("de", "Hypertonie", True)),
    concept(OLMESARTAN, "Olmesartan Medoxomil", category="drug"),
]


class Built:
    """Both layers of a lexicon."""

    def __init__(self, folder, records=(), links=(), entries=(), mesh=MESH):
        self.thesaurus = layers.build_thesaurus([*mesh, *records], entries, folder)
        self.word_list = WordList(entries, self.thesaurus)
        layers.build_gazetteer(layers.mentionable(self.thesaurus), self.word_list, folder)
        imported = Gazetteer.open(folder / "gazetteer")
        outside = layers.outside_records(folder)
        LinkLayer.build(outside, self.thesaurus, imported, lambda *_: links, folder / "links")
        self.layer = LinkLayer.open(folder / "links")
        self.gazetteer = self.layer.over(imported)

    def in_document(self, text, lang="de"):
        return _senses(self.gazetteer, text, lang)

    def in_query(self, text, lang="de"):
        return _senses(self.gazetteer.for_queries(), text, lang)


def _senses(gazetteer, text, lang):
    mentions = Annotator(gazetteer).annotate(text, lang).mentions
    return [sense for mention in mentions if not mention.nested for sense in mention.candidates]
