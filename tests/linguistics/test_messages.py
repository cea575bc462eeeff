import copy
import json

from django.utils import translation

from jobs.core.errors import FileError
from linguistics.messages import counted, joined, message, pack, unpack


def test_a_packed_message_is_worded_again_in_the_language_of_its_reader():
    size = message("{size:,} / {share:.2f} / {name}", size=12345, share=0.5, name="{a}.1,2")
    stored = json.dumps(pack({"warnings": [joined(": ", [message("Jobs"), size])]}))
    assert json.loads(stored, object_hook=unpack) == {"warnings": ["Jobs: 12,345 / 0.50 / {a}.1,2"]}
    with translation.override("de"):
        [german] = json.loads(stored, object_hook=unpack)["warnings"]
    assert german == "Aufträge: 12.345 / 0,50 / {a}.1,2"
    assert german.english == "Jobs: 12,345 / 0.50 / {a}.1,2"


def test_a_message_outlasts_errors_and_copies():
    rows = counted("{count:,} row", "{count:,} rows", 1)
    passed_on = copy.deepcopy(str(FileError("a.csv", rows)))
    assert passed_on == "a.csv: 1 row"
    assert "{count:,} rows" in json.dumps(pack(passed_on))
