from corpus.core import limits


def test_only_unstorable_characters_are_replaced(read):
    [record] = read({"a.jsonl": r'{"id": 1, "lang": "en", "text": " a\u0000b\ud800\r\nc"}'})
    assert record.versions[0].body == " a\ufffdb\ufffd\r\nc"


def test_an_overlong_document_is_skipped(read, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 5)
    assert "limit" in read({"a.csv": "id,text\n1,too long\n2,fine"})[0].reason
