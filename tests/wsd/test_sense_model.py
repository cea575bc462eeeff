from jobs.queue import request_refresh
from wsd import sense_model


def test_what_a_deleted_corpus_taught_goes_with_it(add, sign_in, work, as_large_home):
    add("Die Herzinsuffizienz (HIZ) schreitet fort.", "--public")
    as_large_home()
    assert "HIZ" in sense_model.current().inventory.senses
    sign_in("admin").delete("/api/v1/corpora/notes/")
    work()
    assert "HIZ" not in sense_model.current().inventory.senses


def test_one_more_document_in_a_large_home_keeps_the_model(add, work, as_large_home):
    as_large_home()
    model = sense_model.current()
    add("Asthma", "--public")
    request_refresh()
    work()
    assert sense_model.current() is model
