"""Small terminology files for the tests."""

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
