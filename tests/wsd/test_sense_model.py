from jobs.queue import request_refresh
from wsd import sense_model


def test_what_a_deleted_corpus_taught_goes_with_it(add, sign_in, work, monkeypatch):
    add("Die Herzinsuffizienz (HIZ) schreitet fort.", "--public")
    monkeypatch.setattr(sense_model, "SMALL_HOME", 0)
    assert "HIZ" in sense_model.current().inventory.senses
    sign_in("admin").delete("/api/v1/corpora/notes/")
    work()
    assert "HIZ" not in sense_model.current().inventory.senses


def test_one_more_document_in_a_large_home_keeps_the_model(add, work, monkeypatch):
    monkeypatch.setattr(sense_model, "SMALL_HOME", 0)
    model = sense_model.current()
    add("Asthma", "--public")
    request_refresh()
    work()
    assert sense_model.current() is model
