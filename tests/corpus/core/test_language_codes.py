import pytest

from corpus.core.language_codes import language_code


@pytest.mark.parametrize("written", ["FR", "fre", "fr-CA", "fr.", "ｆｒ", "Franzo\u0308sisch "])
def test_a_language_is_known_however_it_is_typed(written):
    assert language_code(written) == "fr"


@pytest.mark.parametrize("written", ["", ".", "Gicht"])
def test_other_text_names_no_language(written):
    assert language_code(written) is None
