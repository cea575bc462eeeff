from hypothesis import given
from hypothesis import strategies as st

from wsd.core.formats.highlights import cut
from wsd.core.mentions import Mention


@given(st.text(min_size=1), st.data())
def test_pieces_give_back_the_text_and_every_mention(text, data):
    offsets = st.integers(0, len(text))
    spans = data.draw(st.lists(st.tuples(offsets, offsets).filter(lambda s: s[0] < s[1])))
    mentions = [Mention(start, end, 0, 0, ("A",), "A") for start, end in spans]
    pieces = cut(text, mentions, 0, len(text))
    assert "".join(piece.text for piece in pieces) == text
    assert sorted(m for piece in pieces for m in piece.mentions) == sorted(mentions)
