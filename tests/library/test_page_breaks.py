from yuanzhuo.library.formats.layout import paragraphs
from yuanzhuo.library.formats.lines import Line

FIRST = Line("项目公司合法持有基础设施项目的房屋所有权及其占用范围内的土地", 0.1, 0.9, 0.9)
SECOND = Line("使用权并且已经依法办理了不动产权属登记和全部的投资管理手续。", 0.1, 0.9, 0.1)


def test_a_paragraph_runs_on_to_the_next_page_but_not_across_a_blank_one():
    assert [block.page for block in paragraphs([[FIRST], [SECOND]])] == [1]
    assert [block.page for block in paragraphs([[FIRST], [], [SECOND]])] == [1, 3]
