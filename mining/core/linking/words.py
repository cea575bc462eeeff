"""A text's content words in one spelling for German and English, compounds taken apart."""

import re
from functools import cache, partial
from typing import NamedTuple

from linguistics.cognates import skeleton
from linguistics.lemmas import word_norm
from linguistics.memo import Memo
from linguistics.stopwords import stop_norms
from linguistics.tokens import Tokens
from terminology.core.gazetteer import Gazetteer

# The words of which diagnoses are built and that are no cognates: meaning, English, German.
_EQUIVALENTS = """
disease: disease disorder; Krankheit Erkrankung Affektion Störung Morbus
neoplasm: neoplasm tumor neoplasia; Neubildung Tumor Neoplasie Geschwulst
malignant: malignant; bösartig maligne
malignant neoplasm: cancer malignancy; Krebs Malignom
carcinoma malignant neoplasm: carcinoma; Karzinom
benign: benign; gutartig benigne
congenital: congenital; angeboren kongenital konnatal
acquired: acquired; erworben
hereditary: hereditary inherited familial; hereditär erblich familiär
inflammation: inflammation; Entzündung
infection: infection; Infektion Infekt
injury: injury trauma; Verletzung Trauma
fracture: fracture; Fraktur
dislocation: dislocation luxation; Luxation Dislokation
burn: burn; Verbrennung
poisoning: poisoning intoxication; Vergiftung Intoxikation
deficiency: deficiency; Mangel
pain: pain; Schmerz
hemorrhage: hemorrhage bleeding; Blutung Hämorrhagie
ulcer: ulcer; Geschwür Ulkus Ulcus
malformation: malformation abnormality anomaly; Fehlbildung Missbildung Anomalie
dependence: dependence; Abhängigkeit
obstruction: obstruction occlusion; Obstruktion Verschluss Okklusion
paralysis: paralysis palsy; Lähmung Paralyse
calculus: calculus stone; Stein
inhibitor: inhibitor; Inhibitor Hemmer Hemmstoff
antagonist: antagonist blocker blocking; Antagonist Blocker
agent: agent drug preparation product; Mittel Zubereitung Präparat
stomach: stomach gastric; Magen gastrisch
intestine: intestine intestinal bowel; Darm intestinal
esophagus: esophagus esophageal; Ösophagus Speiseröhre ösophageal
duodenum: duodenum duodenal; Duodenum Zwölffingerdarm duodenal
colon: colon colonic; Kolon Dickdarm
rectum: rectum rectal; Rektum Mastdarm rektal
anus: anus anal; Anus After anal
liver: liver hepatic; Leber hepatisch
gallbladder: gallbladder; Gallenblase
pancreas: pancreas pancreatic; Pankreas Bauchspeicheldrüse
spleen: spleen splenic; Milz
kidney: kidney renal; Niere renal
ureter: ureter ureteral; Ureter Harnleiter
urethra: urethra urethral; Urethra Harnröhre
bladder: bladder; Harnblase
prostate: prostate prostatic; Prostata
testis: testis testicular; Hoden testikulär
ovary: ovary ovarian; Ovar Ovarium Eierstock ovarial ovariell
uterus: uterus uterine uteri; Uterus Gebärmutter uteri
cervix: cervix; Zervix Cervix
vagina: vagina vaginal; Vagina vaginal
vulva: vulva vulvar; Vulva
breast: breast; Mamma Brustdrüse
lung: lung pulmonary; Lunge pulmonal
bronchus: bronchus bronchial; Bronchus bronchial
larynx: larynx laryngeal; Larynx Kehlkopf
pharynx: pharynx pharyngeal; Pharynx Rachen
trachea: trachea tracheal; Trachea Luftröhre
pleura: pleura pleural; Pleura Rippenfell
heart: heart cardiac; Herz kardial
aorta: aorta aortic; Aorta
artery: artery arterial; Arterie Arteria arteriell
vein: vein venous; Vene Vena venös
brain: brain cerebral; Gehirn Hirn zerebral
nerve: nerve; Nerv Nervus
thyroid: thyroid; Schilddrüse
skin: skin cutaneous; Haut kutan
bone: bone; Knochen
joint: joint; Gelenk
muscle: muscle muscular; Muskel muskulär
tendon: tendon; Sehne
femur: femur femoral; Femur
humerus: humerus humeral; Humerus
tibia: tibia tibial; Tibia Schienbein
eye: eye ocular; Auge okulär
retina: retina retinal; Retina Netzhaut retinal
cornea: cornea corneal; Kornea Hornhaut korneal
conjunctiva: conjunctiva conjunctival; Konjunktiva Bindehaut
ear: ear; Ohr
nose: nose nasal; Nase nasal
mouth: mouth oral; Mund oral
tongue: tongue; Zunge
tooth: tooth dental; Zahn
1: I; I
2: II; II
3: III; III
4: IV; IV
"""
_FILLERS = {"en": "due caused gland", "de": "infolge Form"}
_NEGATORS = frozenset(("nicht", "non", "not", "kein", "keine", "no"))
_NEGATING_PREFIX = re.compile(r"(?:nicht|non|pseudo)(?=[^\W\d_]{4})", re.IGNORECASE)
_SHORTEST_FIRST_PART = 4
_SHORTEST_HEAD = 5


class Word(NamedTuple):
    """A content word or a part of a compound, with the position of its token."""

    key: str
    position: int


class ContentWords:
    """Reduces texts to keys in which "Magenkrebs" equals "malignant neoplasm of stomach"."""

    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self._keys: Memo[str, Memo[str, tuple[str, ...]]] = Memo(
            lambda lang: Memo(partial(self._keys_of, lang))
        )

    def of(self, tokens: Tokens) -> list[Word]:
        """The words in their order. A negated one has a key that differs from the bare word's."""
        keys, stops = self._keys[tokens.lang], stop_norms(tokens.lang)
        words = []
        negator = ""
        for position, (form, norm) in enumerate(zip(tokens.forms, tokens.norms, strict=True)):
            if form.lower() in _NEGATORS:
                negator = "non"
            # "Hepatitis A" ends in a label, not in an article.
            elif norm not in stops or (position and form.isupper() and len(form) == 1):
                if prefix := _NEGATING_PREFIX.match(form):
                    negator = prefix[0].lower().replace("nicht", "non")
                    norm = word_norm(form[prefix.end() :], tokens.lang)
                words += [Word(negator + key, position) for key in keys[norm]]
                negator = ""
        return words

    def _keys_of(self, lang: str, norm: str) -> tuple[str, ...]:
        known = _equivalents(lang)
        if norm in known:
            return known[norm]
        if lang == "de":
            # The longest known head, so that "Gallenblase" stays one word inside a compound.
            for cut in range(_SHORTEST_FIRST_PART, len(norm) - _SHORTEST_HEAD + 1):
                if known.get(norm[cut:]) and (first := _known_stem(norm[:cut])):
                    return first + known[norm[cut:]]
        parts = self._gazetteer.compound_parts(norm, lang) or (norm,)
        return tuple(key for part in parts for key in known.get(part, (skeleton(part),)))


def keys_for(*words: str) -> tuple[str, ...]:
    """The keys of some English words, in the singular."""
    return tuple(map(skeleton, words))


def _known_stem(part: str) -> tuple[str, ...]:
    known = _equivalents("de")
    stems = (part, part.removesuffix("n"), part.removesuffix("s"), part.removesuffix("en"))
    return next(filter(None, map(known.get, stems)), ())


@cache
def _equivalents(lang: str) -> dict[str, tuple[str, ...]]:
    if lang not in _FILLERS:
        return {}
    known: dict[str, tuple[str, ...]] = {word_norm(w, lang): () for w in _FILLERS[lang].split()}
    for line in _EQUIVALENTS.strip().splitlines():
        meaning, english, german = re.split("[:;]", line)
        keys = keys_for(*meaning.split())
        for word in (german if lang == "de" else english).split():
            known[word_norm(word, lang)] = keys
    return known
