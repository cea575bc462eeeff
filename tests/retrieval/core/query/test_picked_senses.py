"""Joining the search box's words with the senses that were picked for them."""

from retrieval.core.query.picked_senses import box_text
from retrieval.services.query_texts import query_from_box

PICK = "concept:C20[Krebs]"


def test_a_sense_stays_with_its_word_while_that_stands_by_itself(terms):
    for earlier, typed, meant in [
        ([PICK], "Ohr, Krebs?", f"Ohr, {PICK}?"),
        ([PICK], "Ohr NOT (title:Krebs)", f"Ohr NOT (title:{PICK})"),
        ([PICK], 'Krebse Krebs* "der Krebs" Krebs-Ohr', 'Krebse Krebs* "der Krebs" Krebs-Ohr'),
        ([PICK], "concept:C11[Krebs]", "concept:C11[Krebs]"),
        ([PICK], "", ""),
        ([f"Krebs OR {PICK}"], "Krebs OR Krebs Ohr", f"Krebs OR {PICK} Ohr"),
        ([PICK, "concept:C11[Krebs]"], "Krebs", "concept:C11[Krebs]"),
        ([PICK, "Krebs concept:C4[Ohr]"], "Krebs Ohr", f"{PICK} concept:C4[Ohr]"),
        (["concept:C9[Hepatitis]"], "Hepatitis A", "Hepatitis A"),
        (["concept:C9[Hepatitis] A"], "Hepatitis A", "concept:C9[Hepatitis] A"),
        (["concept:C1[Leber (krank)]"], "Leber krank Ohr", "concept:C1[Leber (krank)] Ohr"),
    ]:
        assert query_from_box(typed, earlier) == meant
    assert box_text(f"{PICK} concept:C4 concept:C6[ti]") == "Krebs concept:C4 concept:C6[ti]"
