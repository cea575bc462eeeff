"""Small files in the layouts of BfArM, SSSOM and MeSH's supplementary records."""

CHAPTERS = "04;Stoffwechselkrankheiten\r\n09;Krankheiten des Kreislaufsystems\r\n"
GROUPS = "E10;E14;04;Zuckerkrankheit\r\nI30;I52;09;Weitere Herzleiden\r\n"
SSSOM_COLUMNS = "subject_id predicate_id object_id predicate_modifier confidence"


def icd_code(code, title, used="J", columns=28):
    plain = code.rstrip(".-*!")
    cells = [str(len(plain.replace(".", ""))), "T", "X", "04", "E10", code, plain, "", title]
    return ";".join([*cells, *["9"] * (columns - len(cells) - 3), used, "N", "N"]) + "\r\n"


def icd_codes(columns=28):
    rows = [
        ("E11.-", "Diabetes, Typ 2"),
        ("E11.9-", "Diabetes, Typ 2: Ohne Folgen"),
        ("E11.90", "Diabetes, Typ 2: Ohne Folgen: Gut eingestellt"),
        ("I50.-", "Herzschwäche [Herzinsuffizienz]"),
        ("U99.9!", "Nicht belegt", "N"),
    ]
    return "".join(icd_code(*row, columns=columns) for row in rows)


def sssom(*rows, prefixes=()):
    metadata = [
        "curie_map:",
        *(f"  {each}" for each in prefixes),
        "license: https://example.org/cc0",
    ]
    table = [each.replace(" ", "\t") for each in (SSSOM_COLUMNS, *rows)]
    return "".join(f"{line}\n" for line in (*(f"# {each}" for each in metadata), *table))


def supplement(id, name, *headings, attributes="", more=""):
    mapped = "".join(
        "<HeadingMappedTo><DescriptorReferredTo>"
        f"<DescriptorUI>{descriptor}</DescriptorUI></DescriptorReferredTo>"
        + (
            qualifier
            and f"<QualifierReferredTo><QualifierUI>{qualifier}</QualifierUI></QualifierReferredTo>"
        )
        + "</HeadingMappedTo>"
        for descriptor, _, qualifier in (heading.partition("/") for heading in headings)
    )
    return (
        f"<SupplementalRecord {attributes}><SupplementalRecordUI>{id}</SupplementalRecordUI>"
        f"<SupplementalRecordName><String>{name}</String></SupplementalRecordName>"
        f"<HeadingMappedToList>{mapped}</HeadingMappedToList>{more}</SupplementalRecord>"
    )


def supplements(*records):
    return f"<SupplementalRecordSet>{''.join(records)}</SupplementalRecordSet>"
