"""Small terminology files for the tests."""

import zipfile

TERMS_HEADER = "concept\tlang\tterm\tpreferred\n"


def term(text, preferred=False, id="T1"):
    flag = "Y" if preferred else "N"
    return (
        f'<Term RecordPreferredTermYN="{flag}"><TermUI>{id}</TermUI><String>{text}</String></Term>'
    )


def descriptor(id, name, trees=(), terms="", narrower="", note="", related=(), actions=()):
    def links(tag, ids):
        return "".join(
            f"<{tag}><DescriptorReferredTo><DescriptorUI>{other}</DescriptorUI><DescriptorName>"
            f"<String>Another</String></DescriptorName></DescriptorReferredTo></{tag}>"
            for other in ids
        )

    numbers = "".join(f"<TreeNumber>{number}</TreeNumber>" for number in trees)
    return f"""<DescriptorRecord>
<SeeRelatedList>{links("SeeRelatedDescriptor", related)}</SeeRelatedList>
<PharmacologicalActionList>{links("PharmacologicalAction", actions)}</PharmacologicalActionList>
<DescriptorUI>{id}</DescriptorUI><TreeNumberList>{numbers}</TreeNumberList>
<ConceptList><Concept PreferredConceptYN="Y"><ScopeNote>{note}</ScopeNote>
<TermList>{term(name, preferred=True)}{terms}</TermList></Concept>
<Concept PreferredConceptYN="N"><ScopeNote>Not the definition.</ScopeNote>
<TermList>{narrower}</TermList></Concept></ConceptList></DescriptorRecord>
"""


def mesh(*descriptors):
    return (
        '<?xml version="1.0"?>\n<!DOCTYPE DescriptorRecordSet SYSTEM "absent.dtd">\n'
        f"<DescriptorRecordSet>\n{''.join(descriptors)}</DescriptorRecordSet>\n"
    )


MESH = mesh(
    descriptor("D006331", "Heart Diseases", ["C14.280"]),
    descriptor(
        "D006333",
        "Heart Failure",
        ["C14.280.434"],
        terms=term("Failure, Heart") + term("Cardiac Failure") + term("Cardiac Failures"),
        narrower=term("Left-Sided Heart Failure"),
        note="The heart pumps\n  too little. ",
        related=["D004487"],
    ),
    descriptor("D004487", "Edema", ["C23.888.277"]),
    descriptor("D005665", "Furosemide", ["D02.065.884"], actions=["D004232"]),
)
GERMAN = f"{TERMS_HEADER}D006333\tde\tHerzinsuffizienz\t1\nD004487\tde\tÖdem\t1\n"


def write(folder, name, content):
    folder.mkdir(exist_ok=True)
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def archive(folder, name, members):
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(folder / name, "w") as packed:
        for member, content in members.items():
            packed.writestr(member, content)
    return folder / name


def atom(cui, text, lat="ENG", source="NCI", name=False, sdui="", tty="PT", suppress="N", aui="A0"):
    status = "P" if name else "S"
    return (
        f"{cui}|{lat}|{status}|L1|PF|S1|Y|{aui}|||{sdui}|{source}|{tty}|X|{text}|0|{suppress}||\n"
    )


def relation(first, kind, second, source="NCI", suppress="N"):
    return f"{first}|A1|AUI|{kind}|{second}|A2|AUI||R1||{source}|{source}|||{suppress}||\n"


def summary_row(first, second, count, year=2020):
    return f"{first}|C0000001|{second}|C0000002|{count}|1|{year}|MED|0|0|0|0|0|0|0|0\n"


FAILURE, LEFT, HEART, STORM = "C0000020", "C0000010", "C0000030", "C0000040"
MRCONSO = "".join(
    [
        atom(LEFT, "Left-Sided Heart Failure", "ENG", "MSH", True, "D006333", "PEP"),
        atom(LEFT, "Linksherzinsuffizienz", "GER", "MSHGER", True, "D006333", "PEP"),
        atom(FAILURE, "Heart Failure", "ENG", "MSH", True, "D006333", "MH", aui="A20"),
        atom(FAILURE, "Herzinsuffizienz", "GER", "MSHGER", True, "D006333", "MH"),
        atom(FAILURE, "Weak heart"),
        atom(FAILURE, "Dropsy", suppress="O"),
        atom(HEART, "Heart Diseases", "ENG", "MSH", True, "D006331", "MH", aui="A30"),
        atom(STORM, '"Electrical storm', name=True),
        atom(STORM, "Arrhythmic storm"),
    ]
)
SUMMARY = summary_row("D004487", "D006333", 30) + summary_row("D005665", "D006333", 8)
SUPPLEMENT = f"""<SupplementalRecordSet><SupplementalRecord SCRClass="3">
<SupplementalRecordUI>C000657245</SupplementalRecordUI><Note>A rare form.</Note>
<HeadingMappedToList><HeadingMappedTo><DescriptorReferredTo><DescriptorUI>*D006333</DescriptorUI>
</DescriptorReferredTo></HeadingMappedTo></HeadingMappedToList>
<ConceptList><Concept PreferredConceptYN="Y"><TermList>{term("Stiff heart", True)}</TermList>
</Concept></ConceptList></SupplementalRecord></SupplementalRecordSet>
"""
OBO = r"""format-version: 1.2
data-version: hp/releases/2026-01-02
property_value: terms:license https://example.org/licence

[Term]
id: HP:0000118
name: Abnormality

[Term]
id: HP:0000200
name: Failing heart {source="x"} ! a remark
alt_id: HP:0000150
def: "The \"pump\" is weak!" [PMID:1]
synonym: "Cardiac Failure" EXACT layperson []
synonym: "Right heart failure" NARROW []
synonym: "Heart trouble" BROAD []
xref: UMLS:C0000020
is_a: HP:0000118 ! Abnormality

[Term]
id: HP:0000300
name: obsolete Dropsy
is_obsolete: true

[Typedef]
id: part_of
name: part of
"""
BABELON = (
    "subject_id\tpredicate_id\ttranslation_language\ttranslation_value\ttranslation_status\n"
    "HP:0000150\trdfs:label\tde\tHerzschwäche\tOFFICIAL\n"
    "HP:0000200\tIAO:0000115\tde\tDie Pumpe ist schwach.\tCANDIDATE\n"
    "HP:0000118\trdfs:label\tde\tAbnormality\tNOT_TRANSLATED\n"
)
CLAML = """<ClaML version="2.0.0"><Meta name="lang" value="de"/><Meta name="copyright" value="Amt"/>
<Title name="ICD-10-GM" version="2026">Klassifikation</Title>
<Class code="I50"><Rubric kind="preferred"><Label xml:lang="de">Herzleiden</Label></Rubric></Class>
<Class code="I50.8"><SuperClass code="I50"/>
<Rubric kind="preferred"><Label>Sonstige</Label></Rubric>
<Rubric kind="preferredLong"><Label>Sonstige Herzleiden</Label></Rubric>
<Rubric kind="inclusion"><Label><Fragment>Stauung:</Fragment><Fragment>kardial<Reference>J81
</Reference></Fragment></Label></Rubric>
<Rubric kind="exclusion"><Label>Nierenleiden</Label></Rubric></Class></ClaML>
"""
CUI_TABLE = f"cui\tconcept\n{FAILURE}\tD006333\n"
