import re

from lxml import etree

from evaluation.core.reports import charts
from retrieval.core.ranking.models import MODELS


def test_charts_keep_names_as_text():
    name = "<b>&\x01"
    curve = charts.curves(name, "x", "y", [charts.Series(name, [(0, 1), (1, 0)])])
    for chart in (curve, charts.bars(name, "x", [charts.Bar(name, 0.5, 0.4, 0.6)])):
        assert list(etree.fromstring(chart.svg).itertext()).count("<b>&") == 2
        assert list(etree.fromstring(chart.captioned(name)).itertext())[-1] == "<b>&. <b>&"
    corners = f"{charts.LEFT},{charts.TOP} {charts.RIGHT},{charts.HEIGHT}"
    assert f'points="{corners}"' in curve.svg


def test_bars_keep_long_names_and_show_small_shares():
    name = "Vergleichswert: erste Bedeutung"
    svg = charts.bars("T", "x", [charts.Bar(name, 0.047, 0.02, 0.08)]).svg
    texts = list(etree.fromstring(svg).itertext())
    assert texts == ["T", "x", "0", "0.02", "0.04", "0.06", "0.08", "0.1", name]


def test_each_ranking_model_has_its_own_colour_and_dashes():
    svg = charts.curves("T", "x", "y", [charts.Series(name, [(0, 1)]) for name in MODELS]).svg
    for attribute in (" color", "dasharray"):
        assert len(set(re.findall(f'{attribute}="([^"]+)"', svg))) == len(MODELS)
