import shutil

import pytest

from muchmore import Annotator, InputError
from tests.muchmore.starter import FILES, TEXTS

TEXT = "Kein Fieber. Akute myeloische Leukämie, Leber- und Nierenversagen bei Asthma/Fieber."


def pipeline(lang="de", **config):
    # Imported here, as `make test` collects this file too.
    import spacy

    nlp = spacy.blank(lang)
    nlp.add_pipe("muchmore", config=config)
    return nlp


def seen(doc):
    spans = [(s.text, s.label_, s.kb_id_, s._.mention) for s in doc.spans["muchmore"]]
    return spans, [(ent.text, ent.kb_id_, ent._.negated) for ent in doc.ents]


@pytest.fixture(scope="module")
def nlp():
    return pipeline(files=list(map(str, FILES)))


def test_each_mention_is_a_span_and_the_outer_ones_are_entities(nlp):
    doc, annotator = nlp(TEXT), Annotator.from_files(*FILES)
    mentions = [m for outer in annotator.annotate(TEXT, "de") for m in (outer, *outer.nested)]
    assert [span._.mention for span in doc.spans["muchmore"]] == mentions
    assert seen(doc)[1][:2] == [
        ("Fieber", "D005334", True),
        ("Akute myeloische Leukämie", "D015470", False),
    ]
    assert doc.spans["muchmore"].has_overlap and doc[:1]._.mention is None
    assert not nlp("").ents


def test_mentions_inside_one_token_keep_their_own_offsets_and_negation(nlp):
    from spacy.tokens import Doc

    doc = nlp(Doc(nlp.vocab, ["Asthma;kein Fieber", "heute"]))
    found = [(s.text, s._.mention.start, s._.negated) for s in doc.spans["muchmore"]]
    assert found == [("Asthma;kein Fieber", 0, False), ("Asthma;kein Fieber", 12, True)]
    assert len(doc.ents) == 1


def test_entities_of_earlier_components_stay(nlp):
    doc = nlp.make_doc("Dr. Fieber hat Asthma")
    doc.ents = [doc.char_span(0, 10, "PER")]
    assert [ent.label_ for ent in nlp(doc).ents] == ["PER", "disorder"]


def test_documents_keep_their_mentions_across_processes_and_on_disk(nlp):
    from spacy.tokens import DocBin
    from spacy.vocab import Vocab

    texts = [TEXT, TEXTS[0][0]]
    expected = [seen(nlp(text)) for text in texts]
    docs = list(nlp.pipe(texts, n_process=2, batch_size=1))
    assert list(map(seen, docs)) == expected
    saved = DocBin(docs=docs, store_user_data=True).to_bytes()
    assert list(map(seen, DocBin().from_bytes(saved).get_docs(Vocab()))) == expected


def test_a_saved_pipeline_needs_its_files_no_longer(nlp, tmp_path):
    import spacy

    (folder := tmp_path / "files").mkdir()
    pipeline(files=[str(shutil.copy(file, folder)) for file in FILES]).to_disk(tmp_path / "saved")
    shutil.rmtree(folder)
    assert seen(spacy.load(tmp_path / "saved")(TEXT)) == seen(nlp(TEXT))


def test_a_home_serves_a_multilingual_pipeline_and_is_not_copied_into_it(portal):
    nlp = pipeline("xx", ents=False, spans_key="concepts")
    component = nlp.get_pipe("muchmore")
    with component.annotator:
        for text, name in (("Der Patient hat Fieber", "Fieber"), ("He has a fever", "Fever")):
            doc = nlp(text)
            assert not doc.ents and doc.spans["concepts"][-1]._.mention.name == name
    assert component.to_bytes() == b""
    with pytest.raises(InputError, match="not both"):
        pipeline(files=["terms.tsv"], home=str(portal))
