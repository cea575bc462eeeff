"""The work for a correction grows in step with its document."""

from tests.steps import steps
from wsd.core.analysis import Analysis
from wsd.core.corrections import Edit, corrected
from wsd.core.mentions import Mention


def test_a_correction_is_linear_in_the_mentions():
    def correction_steps(n):
        text = "fever " * n
        mentions = [Mention(6 * at, 6 * at + 5, at, at + 1, ("C",), "C") for at in range(n)]
        analysis, edit = Analysis("en", text.split(), mentions), Edit.at(text, "en", 0, 5, "")
        assert len(corrected(analysis, text, [edit]).mentions) == n - 1
        return steps(lambda: corrected(analysis, text, [edit]))

    assert correction_steps(500) < 11 * correction_steps(50)
