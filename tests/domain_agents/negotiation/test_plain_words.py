import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.negotiations import played
from yuanzhuo.domain_agents.negotiation import BUYER, Action, Kind, new_trace, plain_words, shipped
from yuanzhuo.domain_agents.negotiation.clauses import Seat

GAME = played(130, 70, 110)


SUPPLY = new_trace(shipped()["supply"], 0).inject(Action(Kind.OFFER, 130))


def meaning(play):
    return "LEAVE" if play.leaves else play.kind if play.price is None else play.price


def read(text, addressed=False):
    play = plain_words.read(text, Seat.of(GAME, BUYER), addressed).play
    return play and meaning(play)


MOVES = {
    50: ["坚持报价50", "坚持报价 50", "堅持報價５０", "坚持报价五十", "I insist on 50", "hold at 50"],
    95: [
        *(
            "我出95万",
            "我出 95 万元。",
            "95",
            "95万！",
            "出价950000",
            "我出950,000元",
            "九十五万吧",
            "一口价95",
        ),
        *(
            "不接受，我出95",
            "最多95万，不能再多了",
            "这是我们的诚意，我出95万",
            "95怎么样？",
            "加到95",
            "再加25万",
        ),
        *(
            "我可以接受95",
            "95万成交",
            "我让25",
            "how about 95?",
            "My final offer is 95.",
            "I can do 950k",
            "报价：95",
        ),
        *("95，否则我们就不谈了", "110不能接受，我出95", "I'll pay 95", "不接受 我出95"),
    ],
    100: [
        *("我最多出到100", "我们只能给到100", "我们可以做到 100 万", "还个价，100", "我还100"),
        *(
            "我愿意出100万元收购",
            "就100万，一分不多",
            "各让一步，100",
            "折中一下，100万",
            "我们各退一步100万",
        ),
        *("I can go as high as 100", "Let's meet at 100", "counter with 100", "I'd settle for 100"),
    ],
    90.5: ["I offer 90.5", "我出90.5万"],
    70: ["坚持原价", "不让步", "hold firm"],
    77: ["加价10%"],
    "ACCEPT": [
        "接受",
        "我接受",
        "好的，成交！",
        "接受你的报价",
        "接受110",
        "110万成交",
        "Deal!",
        "ok, I accept",
        "同意成交",
        "I accept your offer of 110",
        "sounds good, deal",
    ],
    "REJECT": [
        *("不接受", "我不能接受", "拒绝", "这个价格我无法接受", "接受不了", "太贵了，不接受", "不接受110"),
        *(
            "no deal",
            "I don't accept",
            "I can’t accept that",
            "I cannot accept your offer",
            "I do not accept",
        ),
    ],
    "EARNOUT": ["对赌", "我提议对赌", "earn-out", "I propose an earnout"],
    "THREATEN": ["施压", "威胁一下", "再不降价我们就不谈了", "threaten", "Come down or I walk"],
}
TALK = [
    *(
        "能接受吗",
        "能接受吗？",
        "95万能接受吗",
        "要不要接受",
        "接受不接受",
        "接受还是拒绝",
        "你接受吧",
        "他接受了",
    ),
    *(
        "不是不能接受",
        "我还没接受",
        "别接受",
        "不要接受",
        "先不拒绝",
        "不要对赌",
        "什么是对赌",
        "对赌是什么意思",
    ),
    *(
        "如果降到100我就接受",
        "接受，但要降到100",
        "接受，才怪",
        "他说，我出95万",
        "我不出95",
        "95太高了",
        "难以接受",
    ),
    *(
        "好",
        "ok",
        "哈哈",
        "666",
        "1",
        "我出去一下",
        "等我5分钟",
        "3点开会",
        "今天95号汽油涨价了",
        "我同意你的看法",
        "同意",
    ),
    *(
        "我出90，我出95",
        "这个怎么样",
        "should I accept",
        "can we accept",
        "I might accept",
        "big deal",
        "坚持",
    ),
    *(
        "I won't offer 90",
        "if you drop to 100 I accept",
        "what is an earnout?",
        "brb 5 min",
        "",
        "#",
        "我要一个",
    ),
]


@pytest.mark.parametrize(("text", "move"), [(text, move) for move, texts in MOVES.items() for text in texts])
def test_a_move_is_read(text, move):
    assert read(text) == move


@pytest.mark.parametrize("text", TALK)
def test_talk_is_no_move(text):
    assert read(text) is None


@pytest.mark.parametrize(
    ("text", "first_guess"),
    [
        ("70万行不行", 70),
        ("我们的预算是80万", 80),
        ("我的底价是100", 100),
        ("行，就这个价", "ACCEPT"),
        ("各让一步，折中吧", 90),
        ("不谈了，再见", "LEAVE"),
        ("Would you take 80?", 80),
        ("我出60万，那是不可能的", 60),
        ("你想让我说，我出95万", 95),
        ("要我出100万", 100),
        ("再降5万", 105),
        ("让5万吧", 75),
        ("不接受，才怪", "REJECT"),
    ],
)
def test_an_unclear_move_is_asked_about_and_not_played(text, first_guess):
    reading = plain_words.read(text, Seat.of(GAME, BUYER))
    assert reading.play is None and meaning(reading.guesses[0]) == first_guess


@pytest.mark.parametrize(
    ("text", "unheld"),
    [
        ("我加到76万，但你得留任两年", "但你得留任两年"),
        ("你们得包运费，我出80万", "你们得包运费"),
        ("I offer 80 but you must deliver it", "but you must deliver it"),
        ("如果你降到95万我就接受", ""),
    ],
)
def test_a_condition_that_is_not_on_the_price_is_named(text, unheld):
    reading = plain_words.read(text, Seat.of(GAME, BUYER))
    assert reading.play is None and reading.unheld == unheld


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("我出90万，全额预付，30天交货", (2, 0, 1)),
        ("报价90、三年质保", (1, 1, 0)),
        ("I offer 90, all in advance and delivery in 30 days", (2, 0, 1)),
        ("我出90", ()),
        ("我出90，不要全额预付", None),
        ("我出90，30天交货，90天交货", None),
        ("我出90，45天交货", None),
    ],
)
def test_an_offer_names_its_terms_by_their_options(text, terms):
    play = plain_words.read(text, Seat.of(SUPPLY, BUYER)).play
    assert (play and (play.price, play.terms)) == (None if terms is None else (90, terms))


def test_a_bare_yes_counts_only_when_said_to_the_bot():
    assert (read("同意"), read("同意", addressed=True)) == (None, "ACCEPT")


@pytest.mark.parametrize(
    ("name", "text", "price"),
    [("labour", "加薪5.5%", 5.5), ("labour", "I offer 5", 5), ("reits_asset", "我出195000万", 19.5)],
)
def test_a_figure_is_put_into_the_scenarios_unit(name, text, price):
    trace = new_trace(shipped()[name], 0)
    assert plain_words.read(text, Seat.of(trace, BUYER)).play.price == price


@given(st.text("我出接受不95万亿e.,#% 吗", max_size=40))
def test_no_text_breaks_the_reader(text):
    move = read(text)
    assert move != "ACCEPT" or ("接受" in text.replace(" ", "") and "不" not in text)


@pytest.mark.parametrize(
    "text",
    [
        *("100万，太贵", "100万！太高了", "100万，不接受", "100, too high", "我出80万，不行"),
        *("90万啊", "还是90万啊", "我都出到90万了", "要价100万", "最低100万", "卖100万", "成交价100万"),
        *("只要90万", "only 90", "still 105", "就要成交了", "理论上，我可以出100万"),
        *("去年，我出90万", "朋友劝我，我出90万", "Last time, I offer 90", "I offer $80"),
        *("No. Deal.", "不行，接受", "希望能成交", "最终成交100万", "please accept", "take it", "best deal"),
        *("分三年付，我出80万", "先付一半，我出80万", "你留任，我出80万", "You stay on, I offer 80"),
    ],
)
def test_an_echo_a_wish_or_a_hidden_condition_is_not_played(text):
    assert read(text) is None


@pytest.mark.parametrize(
    ("text", "move"),
    [
        *(
            (text, 80)
            for text in ("太贵了，80万", "这样吧，80万", "那我让一步，80万", "你这个价太高了，我出80万")
        ),
        *((text, "ACCEPT") for text in ("You've got a deal", "I'll take it", "听你的，成交")),
    ],
)
def test_a_lead_in_does_not_stop_a_plain_move(text, move):
    assert read(text) == move
