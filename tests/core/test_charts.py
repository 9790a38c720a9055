import pytest

from yuanzhuo.core import charts


def titled(title):
    figure = charts.new_figure(3, 2)
    figure.subplots().set_title(title)
    return charts.to_png(figure)


@pytest.mark.filterwarnings("error")  # matplotlib warns of each glyph that its fonts lack
def test_chinese_labels_render():
    assert titled("现金流 −5%").startswith(b"\x89PNG")
    assert titled("现金流") != titled("折現率")


def test_dollar_signs_are_not_mathtext():
    assert titled(r"$\notacommand{$").startswith(b"\x89PNG")
