"""Bitexts in a made-up language."""

from mining.core.alignment.bitext import encode
from mining.core.alignment.sentence_pairs import SentencePair
from terminology.core.gazetteer import Gazetteer


def bitext_of(pairs):
    return encode([SentencePair(*pair) for pair in pairs], "xx", Gazetteer.empty())
