"""What people say about a project that the eligibility check can use."""

from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.reits.calculators import rules
from yuanzhuo.domain_agents.reits.calculators.offering import SPONSOR_WORDS
from yuanzhuo.domain_agents.reits.fields import Field, Kind, choice, define

_NO = r"(?:无|没有?|不存在|不涉及|未)(?:任何|重大|设定)*"
_HAS = r"(?<![没不])(?:有|存在|涉及)(?:重大)?"
_NEAR = r"[^,;。\n]{0,10}"
_CASH = r"经营(?:性|活动)?(?:产生的)?净?现金流(?:量?净额|量)?"
ASSET = choice(
    "asset",
    "资产类型",
    "kind of asset",
    "产业园、保租房、高速公路|rental, housing or fee",
    housing=r"租赁住房|保租房|保障房|公租房|长租公寓|养老|rental housing|affordable housing|elder care",
    fee=r"收费(?:类|收入|权)|特许经营|经营权类|(?:收费|高速|公路|污水|水务|供[水热]|垃圾|[发风水]电|光伏|能源"
    r"|港口)(?![^,;。]{0,5}(?:产业园|园区|物流|仓[储库]))|toll(?: road)?|expressway|concession|power|utility",
    rental=r"租赁(?:类|收入)|产权类|产业园|园区|仓[储库]|物流|厂房|购物中心|商场|奥莱|消费|写字楼"
    r"|办公|industrial park|logistics|warehouse|mall|office",
)
STAGE = choice(
    "stage",
    "申报类型",
    "stage",
    "扩募|follow_on",
    first=r"首[发次]|ipo",
    follow_on=r"(?<![可来续])扩募(?!资产|储备|能力|潜力)|新购入|follow[- ]on",
)
APPRAISAL = define(
    "appraisal",
    "评估价值",
    "appraised value",
    Kind.MONEY,
    "13亿|1.3bn",
    r"评估价?值?|估值|规模|apprais(?:ed|al)(?: value)?|valu(?:ed?|ation)",
)
OPERATING = Field(
    "operating_years",
    Text("已运营年数", "years in operation"),
    Kind.YEARS,
    Text("5年", "5"),
    r"(?<!剩余)(?<![可再能])运营(?:年[限数]|时间)?(?![期管])|投运|开业|通车|operat(?:ed|ing|ion)(?! cash)",
    needs_label=True,
)
PROFIT = define(
    "profit",
    "近3年平均净利润",
    "3-year mean net profit",
    Kind.MONEY,
    "3000万|30m",
    r"净?利润|净?亏损|(?:net )?(?:profits?|loss)",
    many=True,
)
CASH = define(
    "operating_cash",
    "近3年平均经营性净现金流",
    "3-year mean operating cash flow",
    Kind.MONEY,
    "6000万|60m",
    rf"{_CASH}|operating cash flows?|ocf",
    many=True,
)
_ONE_YEAR = r"(?:[去今上前本]|20\d\d ?)年度?的?"
YEARLY = {
    PROFIT: define(
        "yearly_profit",
        "各年净利润",
        "yearly net profit",
        Kind.MONEY,
        "3000万|30m",
        rf"{_ONE_YEAR}净?(?:利润|亏损)",
        many=True,
    ),
    CASH: define(
        "yearly_cash",
        "各年经营性净现金流",
        "yearly operating cash flow",
        Kind.MONEY,
        "6000万|60m",
        _ONE_YEAR + _CASH,
        many=True,
    ),
}
EARNING = choice(
    "positive",
    "盈利情况",
    "earnings",
    "净利润为正|yes",
    yes=rf"(?:净利润|{_CASH})[均都]?[为是]正数?|(?:连续|持续|[均都])盈利|(?:profit|cash flow)s? (?:is "
    r"|are )?positive",
    no=rf"净利润[和与及、]{_CASH}[均都]?[为是]负数?",
)
YIELDS = define(
    "yields",
    "未来两年分派率",
    "next two years' yields",
    Kind.RATE,
    "4.1%、4.2%|4.1%,4.2%",
    r"(?:净现金流)?分[派红]率|(?:distribution )?yield",
    many=True,
)
EACH_YEAR = choice(
    "both_years",
    "两年相同",
    "both years",
    "两年均为|yes",
    yes=r"分[派红]率(?:两年|每年)?[均都]|[两2]年[均都]|(?:both|each) years?",
)
IRR = define("irr", "存续期 IRR", "IRR", Kind.RATE, "5.2%", r"内部收益率")
SPONSOR = define("sponsor", "原始权益人认购比例", "sponsor's share", Kind.RATE, "34%", SPONSOR_WORDS)
OFFLINE = define(
    "offline", "网下占扣除战配后的比例", "offline share after strategic placement", Kind.RATE, "70%", r"网下"
)
ABS = define(
    "abs",
    "投资于资产支持证券的比例",
    "share of assets in the ABS",
    Kind.RATE,
    "99%",
    r"资产支持证券|专项计划",
)
PAYOUT = define("payout", "收益分配比例", "payout ratio", Kind.RATE, "90%", r"分[配红派]比例")
LEVERAGE = define(
    "leverage",
    "总资产÷净资产",
    "total assets ÷ net assets",
    Kind.RATE,
    "120%",
    r"杠杆率?|总资产[/÷占与]净资产",
)
TENANT = define(
    "top_tenant",
    "最大现金流提供方占比",
    "largest payer's share",
    Kind.RATE,
    "8%",
    r"(?:最大|第一大|单一)(?:租户|客户|现金流提供方)|(?:largest|top) tenant",
)
FACTS = {
    choice(
        "title",
        "权属情况",
        "state of title",
        "权属清晰|yes",
        no=rf"[权产][属权]不清晰?|[权产][属权]{_HAS}(?:争议|纠纷|瑕疵)|{_HAS}[权产][属权](?:争议|纠纷"
        r"|瑕疵)|(?:没有?|未取得|无)(?:不动)?产权证|title (?:is )?(?:disputed|unclear|not clear)"
        r"|no clear title",
        yes=r"[权产][属权]清[晰楚]|clear title|title (?:is )?clear",
    ): (Text("权属清晰并有权属证明", "Title is clear and certified"), rules.CLEAR_TITLE),
    choice(
        "transferable",
        "转让限制",
        "limits on transfer",
        "无转让限制|yes",
        no=r"(?:不|拒绝)同意转让|不得转让",
        yes=rf"{_NO}转让限制|(?<![未否])(?:已|均|明确)同意转让|no transfer (?:limits|restrictions?)",
    ): (Text("没有转让限制，或已获同意", "Transfer is free, or consented to"), rules.TRANSFERABLE),
    choice(
        "unencumbered",
        "抵押质押情况",
        "encumbrances",
        "无抵押，或抵押可解除|yes",
        no=rf"[抵质]押{_NEAR}(?:无法|不能|不可以?|不同意)解[除押]|mortgage (?:cannot|can't) be released",
        open=rf"{_HAS}[抵质]押(?![^;。\n]{{0,14}}(?:可以?|能够?|将|已)解[除押])",
        yes=rf"{_NO}(?:[抵质]押|权利负担)|[抵质]押[^;。\n]{{0,14}}(?<![不否未])(?:可以?|能够?|将"
        r"|已)解[除押]|no (?:mortgage|encumbrance)s?|unencumbered",
    ): (
        Text("没有抵押质押，或基金成立后能解除", "No encumbrance, or one that is released on formation"),
        rules.UNENCUMBERED,
    ),
    choice(
        "permits",
        "合规手续",
        "permits",
        "合规手续齐备|yes",
        no=r"手续不齐[全备]?|手续不全|permits (?:are )?(?:incomplete|missing)",
        yes=r"手续[均都]?齐[全备]|permits (?:are )?(?:complete|in place)",
    ): (Text("关键合规手续齐备", "The key permits are complete"), rules.PERMITS),
    choice(
        "clean_record",
        "原始权益人合规记录",
        "sponsor's record",
        "无重大违法违规|yes",
        no=r"(?<![没不])(?:有|存在)重大违法(?:违规)?",
        yes=rf"{_NO}违法(?:违规)?(?:记录)?|no (?:major )?violations?",
    ): (
        Text("主要原始权益人近 3 年无重大违法违规", "The main sponsor has no major violation in 3 years"),
        rules.SPONSOR_RECORD,
    ),
}
