"""The keys under which a term is filed: a phrase, and a bag of its parts or cognate skeletons."""

from collections.abc import Callable, Iterable, Iterator

from linguistics.cognates import SKELETONS
from linguistics.languages import LANGUAGES
from linguistics.stopwords import link_norms

LONGEST_BAG = 5
_COGNATE_SOURCE = "en"
# Gives the compound parts of a norm in a language.
Splitter = Callable[[str, str], tuple[str, ...]]


def entries_of(lang: str, words: list[str], respelled: bool, split: Splitter) -> Iterator[str]:
    """Yields the phrase of a term's norms, and its bag if it has one."""
    yield " ".join((lang, *words))
    if respelled or lang not in LANGUAGES:
        return
    links = link_norms(lang)
    last = len(words) - 1
    norms = [norm for n, norm in enumerate(words) if norm not in links or n in (0, last)]
    if len(norms) > LONGEST_BAG:
        return
    if lang == _COGNATE_SOURCE:
        yield bag("~", map(SKELETONS.__getitem__, norms))
        return
    atoms = [atom for norm in norms for atom in split(norm, lang) or (norm,)]
    if len(atoms) > 1:
        yield bag(lang, atoms)


def bag(kind: str, atoms: Iterable[str]) -> str:
    """The entry for these atoms in any order. `kind` is a language, or "~" for cognates."""
    return f"{kind}+" + "+".join(sorted(atoms))


def vocabulary_of(entry: str) -> list[str]:
    """The atoms of a bag, each with its kind; none for a phrase."""
    kind, *atoms = entry.split("+")
    return [f"{kind}+{atom}" for atom in atoms]
