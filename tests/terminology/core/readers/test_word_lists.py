"""Lists of words without ids, and tables with a column for each language."""

import pytest

from jobs.core.errors import FileError
from terminology.core.records import TermRecord


@pytest.mark.parametrize(
    "header",
    [
        "Abkürzung\tBedeutung",
        "Unsere Kürzel\n\nAbk.\tLangform",
        "Begriff\tsteht für",
        "Abbreviation\tLong form",
        "term\tmeaning",
    ],
)
def test_each_sense_of_a_word_is_a_wording(read, wordings, header):
    table = f"{header}\nHWI\tHarnwegsinfekt\nHWI\tHinterwandinfarkt\nVHF\tFlimmern / Flattern\n"
    assert wordings(table.replace("\t", ";")) == [
        ("HWI", "Harnwegsinfekt"),
        ("HWI", "Hinterwandinfarkt"),
        ("VHF", "Flimmern"),
        ("VHF", "Flattern"),
    ]
    records = read(table)
    assert len({record.id for record in records}) == 4


@pytest.mark.parametrize(
    ("table", "lang"),
    [
        ("Abkürzung;Bedeutung\nCKD;chronic kidney disease\n", "de"),
        ("Abbreviation;Meaning\nCKD;chronic kidney disease\n", "en"),
        ("term;meaning\nBSG;Blutkörperchensenkung\nLE;Embolie der Lunge\n", "de"),
        ("Abkürzung;Bedeutung;Sprache\nCKD;chronic kidney disease;Englisch\n", "en"),
    ],
)
def test_a_word_has_the_language_of_its_row_or_else_of_its_list(read, table, lang):
    assert {record.terms[0].lang for record in read(table)} == {lang}


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("Die Fraktur\tder Bruch", [("Fraktur", "Bruch"), ("Bruch", "Fraktur")]),
        ("Frons (die)\tdie Stirn", [("Frons", "Stirn"), ("Stirn", "Frons")]),
        (
            "Das Abdomen (Der Venter)\tder Bauch",
            [
                ("Bauch", "Abdomen", "Venter"),
                ("Abdomen", "Bauch", "Venter"),
                ("Venter", "Bauch", "Abdomen"),
            ],
        ),
        (
            "Die Flexion / Die Extension\tdie Beugung / die Streckung",
            [
                ("Flexion", "Beugung"),
                ("Beugung", "Flexion"),
                ("Extension", "Streckung"),
                ("Streckung", "Extension"),
            ],
        ),
        ("Malleolus lateralis / medialis\tder äußere / innere Knöchel", []),
        ("Rabies (selten)\tTollwut", [("Rabies", "Tollwut"), ("Tollwut", "Rabies")]),
        ("Die Vene\tdie Vene", []),
    ],
)
def test_lay_terms_explain_each_other_without_their_articles(wordings, row, expected):
    assert sorted(wordings(f"Fachbegriff\tUmgangssprache\n{row}\n")) == sorted(expected)


def test_markup_is_left_out_and_chemical_names_stay_whole(wordings):
    rows = (
        "&lt;ref&gt;{{cite book\tCocaine\n123\tCocaine\nlonely\t\nfd&amp;c 2\t(2,3-di)oxin (NAD+)\n"
    )
    assert wordings(f"term\tmeaning\n{rows}") == [("fd&c 2", "(2,3-di)oxin (NAD+)")]


@pytest.mark.parametrize(
    "header",
    ["Präparat;Wirkstoff;ATC", "Handelsname;INN;ATC-Code", "Brand;Active ingredient;ATC code"],
)
def test_a_formulary_gives_brands_with_substance_and_code(read, wordings, header):
    rows = "Nassex® 10 mg Tabletten;Furosemid;c03c a01\nOhnix;;C03\nKombi 50/;A und B;\nLeer;;\n"
    assert wordings(f"{header}\n{rows}") == [
        ("Nassex", "Furosemid", "ATC:C03CA01"),
        ("Ohnix", "ATC:C03"),
        ("Kombi", "A und B"),
    ]
    assert {record.category for record in read(f"{header}\n{rows}")} == {"drug"}


def test_a_wards_own_diagnoses_are_filed_under_their_codes(wordings):
    assert wordings("Diagnose;ICD-10\nPumpschwäche;I50.9\n") == [
        ("Pumpschwäche", "ICD-10-GM:I50.9")
    ]


@pytest.mark.parametrize(
    "header",
    ["concept,de,en,la", "ID,Deutsch,Englisch,Latein", "Code,name_de,Title (EN),Lateinischer Name"],
)
def test_a_table_has_a_column_for_each_language(read, header):
    heart, drug = read(f"{header}\nTA2:1,Herz,Heart,Cor\nATC:C03CA01,Furosemid,,\nTA2:2,,,\n")
    names = {"de": "Herz", "en": "Heart", "la": "Cor"}
    assert heart.terms == tuple(TermRecord(*name, preferred=True) for name in names.items())
    assert (heart.category, drug.category, drug.parents) == ("anatomy", "drug", ("ATC:C03CA",))


@pytest.mark.parametrize("table", ["Deutsch;Latein\nHerz;Cor\n", "ID;de;la\n1;Herz;Cor\n"])
def test_without_ids_the_languages_explain_each_other(wordings, table):
    assert wordings(table) == [("Herz", "Cor"), ("Cor", "Herz")]


def test_a_term_table_without_languages_is_not_taken_for_a_word_list(read):
    with pytest.raises(FileError, match=r"for a term table.*lang"):
        read("concept\tterm\tdefinition\nD006333\tHerzschwäche\tDas Herz pumpt zu wenig\n")
