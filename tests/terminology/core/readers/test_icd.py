"""BfArM's files, and the codes that ClaML's modifiers form."""

import pytest

from jobs.core.errors import FileError
from terminology.core.codes import canonical_id
from terminology.core.layers import build_thesaurus
from terminology.core.readers import read_concepts
from terminology.core.readers.brackets import readings
from terminology.core.records import LinkType
from tests.terminology.files import archive
from tests.terminology.vocabulary_files import CHAPTERS, GROUPS, icd_codes

GM = "ICD-10-GM:"


@pytest.mark.parametrize("columns", [28, 30])
def test_the_three_files_make_one_hierarchy(tmp_path, columns):
    files = {"a.txt": icd_codes(columns), "b.txt": GROUPS, "c.txt": CHAPTERS, "d.txt": "Lies mich"}
    records = read_concepts(archive(tmp_path, "meta.zip", files))
    thesaurus = build_thesaurus(records, (), tmp_path)
    line = [f"{GM}E11.90"]
    while parents := thesaurus.record(line[-1]).parents:
        line += parents
    assert line == [GM + code for code in ("E11.90", "E11.9", "E11", "E10-E14", "IV")]
    assert thesaurus.name(f"{GM}I50", "de") == "Herzschwäche [Herzinsuffizienz]"
    assert f"{GM}U99.9" not in thesaurus and f"{GM}E12" not in thesaurus


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: f"ICD 2026\n\n{text}\n;;;\n".replace(";", "\t"),
        lambda text: text.replace("04;", "4;"),
    ],
)
@pytest.mark.parametrize(
    "text", [icd_codes(), GROUPS, CHAPTERS], ids=["codes", "groups", "chapters"]
)
def test_a_file_reads_the_same_however_it_was_saved(read, text, save):
    assert read(save(text)) == read(text)


def test_a_cut_row_is_an_error_and_a_numbered_list_is_no_icd(read):
    for cut in (4, 25):
        with pytest.raises(FileError, match=r"line 5.*cut off"):
            read(icd_codes()[:-cut])
    with pytest.raises(FileError, match=r"line 1.*damaged"):
        read(icd_codes()[1:])
    with pytest.raises(FileError, match="format is not known"):
        read("1;Äpfel\n2;Birnen\n")


def test_a_code_has_one_id_whichever_file_brought_it(read):
    tables = (
        "concept\ten\tde\nICD-10:E11.9\tDiabetes\tZucker\n",
        "concept,lang,term\nicd10gm:e119,de,Zucker\n",
        "ICD-Code;Bezeichnung\nE11.9-;Zucker\n",
        "Code;Titel\nE11.9;Zucker\n",
        claml("", entry("E11.9"), name="ICD-10"),
    )
    assert {record.id for table in tables for record in read(table)} == {f"{GM}E11.9"}
    assert canonical_id("ICD-10-CM:E11.9") == "ICD10CM:E11.9"
    assert canonical_id("icd10who:H00-H06") == "ICD10WHO:H00-H06"


def test_the_alphabet_files_wordings_under_all_their_codes(wordings, read):
    rows = (
        "0|1|1|||||Wade - s. Sura\n"
        "0|2|1|||||Beule - s.a. Neubildung\n"
        "0|3|1|||||Angeboren - s. Art der Krankheit\n"
        "1|4|1|M54.5||||Hexenschuss - s.a. Lumbago\n"
        "4|5|0|A18.0+|M49.0*|B95.8!||Wirbelfraß a.n.k.\n"
        "5|6|1|||Z33!||Schwanger\n"
        '1|7|1|I73.9||||"Kalte" DBS [Durchblutungsstörung]\n'
    )
    assert wordings(rows) == [
        ("Wade", "Sura"),
        ("Hexenschuss", "Lumbago", f"{GM}M54.5"),
        ("Wirbelfraß", f"{GM}A18.0", f"{GM}M49.0", f"{GM}B95.8"),
        ("Schwanger", f"{GM}Z33"),
        ('"Kalte" DBS', '"Kalte" Durchblutungsstörung', f"{GM}I73.9"),
        ('"Kalte" Durchblutungsstörung', '"Kalte" DBS', f"{GM}I73.9"),
        ("DBS", "Durchblutungsstörung"),
    ]
    assert {link.type for record in read(rows) for link in record.links} == {LinkType.NARROWER}


def test_alpha_id_gives_the_alphabets_wordings_while_they_are_valid(read, wordings):
    plain = "1|I4|M54.5||||Hexenschuss\r\n0|I5|M54.5||||Kreuzweh\r\n"
    rare = "1|I4|M54.5|||||Hexenschuss\r\n1|I6|E84.9||||586|Mukoviszidose\r\n"
    assert read(plain) == read(rare)[:1] == read("1|99|1|M54.5||||Hexenschuss\n")
    assert wordings(rare)[1] == ("Mukoviszidose", f"{GM}E84.9", "ORPHA:586")


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("KHK [Koronare Herzkrankheit]", "Koronare Herzkrankheit"),
        ("Auffälliges CTG [Kardiotokogramm]", "Auffälliges Kardiotokogramm"),
        ("HWK [Halswirbelkörper]-Bruch", "Halswirbelkörper-Bruch"),
        ("Gestörte visuell evozierte Potentiale [VEP]", "Gestörte VEP"),
        ("Grippe [Influenza] mit Husten", "Influenza mit Husten"),
        ("Bruch des Talus [Sprungbein]", None),
        ("Farbstoff-Allergie [E 102]", None),
    ],
)
def test_a_bracket_replaces_only_the_words_that_it_explains(text, other):
    plain, *others = readings(text)
    assert "[" not in plain
    assert others == ([other] if other else [])


def titled(title):
    return f'<Rubric kind="preferred"><Label xml:lang="de">{title}</Label></Rubric>'


def entry(code, parent="", more=""):
    above = parent and f'<SuperClass code="{parent}"/>'
    return f'<Class code="{code}">{above}{more}{titled(f"Titel {code}")}</Class>'


def value(modifier, code, title, more=""):
    return (
        f'<ModifierClass modifier="{modifier}" code="{code}">{more}{titled(title)}</ModifierClass>'
    )


def claml(modifiers, *classes, name="ICD-10-GM"):
    return f'<ClaML><Title name="{name}"/>{modifiers}{"".join(classes)}</ClaML>'


def test_modifiers_form_the_codes_that_claml_leaves_out(read):
    not_in_coma = '<Meta name="excludeOnPrecedingModifier" value="fourth .0"/>'
    records = read(
        claml(
            value("fourth", ".0", "Mit Koma")
            + value("fourth", ".9", "Ohne Folgen")
            + value("fifth", "0", "Gut eingestellt", not_in_coma)
            + value("fifth", "1", "Entgleist"),
            entry("E10-E14", more='<ModifiedBy code="fifth"/>'),
            entry("E11", "E10-E14", '<ModifiedBy code="fourth"/>'),
            entry("E12", "E10-E14", '<ModifiedBy code="fourth"/><ExcludeModifier code="fifth"/>'),
            entry("E13", "E10-E14"),
            entry("E14", "E10-E14", '<ModifiedBy code="fourth"/>'),
            entry(
                "E14.2",
                "E14",
                '<ModifiedBy code="fifth" all="false"><ValidModifierClass code="1"/></ModifiedBy>',
            ),
        )
    )
    formed = {record.id.removeprefix(GM): record for record in records[6:]}
    assert list(formed) == [
        "E11.0",
        "E11.01",
        "E11.9",
        "E11.90",
        "E11.91",
        "E12.0",
        "E12.9",
        "E14.21",
    ]
    assert formed["E11.90"].terms[0].text == "Titel E11: Ohne Folgen: Gut eingestellt"
    assert (formed["E11.90"].parents, formed["E11.90"].category) == ((f"{GM}E11.9",), "disorder")
