"""What people say about a project that the eligibility check can use."""

from yuanzhuo.core.language import Text
from yuanzhuo.domain_agents.reits.calculators import rules
from yuanzhuo.domain_agents.reits.calculators.offering import SPONSOR_WORDS
from yuanzhuo.domain_agents.reits.fields import Field, Kind, about, choice, define

# fmt: off
_NO = r"(?:无|没有?|不存在|不涉及|未)(?:任何|重大|设定)*"
_HAS = r"(?<![没不])(?:有|存在|涉及)(?:重大)?"
_CASH = r"经营(?:性|活动)?(?:产生的)?净?现金流(?:量?净额|量)?"
_MEAN = r"(?:(?:最?近|过去)?[三3]年的?)?(?:平均|年均)?"
_FORECAST = r"(?:预[计测])?(?:未来[两2]年的?)?(?:预[计测])?"
_PLEDGE = r"(?:抵押?[、和及或]?质押|[抵质]押)"
_RELEASE = r"(?:(?:发行|上市|成立)[前后时]|基金成立[后时])?(?:可以?|能够?|将|会|已经?)解[除押]"
_SPONSOR = rf"(?:原始权益人|发起人)(?:拟|计划)(?:自持|认购)|{SPONSOR_WORDS}"  # it is always a plan
_EARNINGS = r"利润|亏|盈利|现金流|profit|loss|cash flow"
_RETURNS = r"分[派红]率|补足|补贴|irr|收益率|yield"

APPRAISAL = about(define(
    "appraisal", "评估价值", "appraised value", Kind.MONEY, "13亿|1.3bn",
    r"(?:预计)?(?:评估价?值?|估值|(?:资产|发行)?规模)|apprais(?:ed|al)(?: value)?|valu(?:ed?|ation)",
), r"评估|估值|规模|入池|apprais|valu")
OPERATING = Field(
    "operating_years", Text("已运营年数", "years in operation"), Kind.YEARS, Text("5年", "5"),
    r"(?:稳定|持续|正式)?(?:运营(?:年[限数]|时间)?(?![期管])|投运|投入(?:运营|使用)|开业|通车"
    r"|开始运营|并网|投产)(?:满|超过"
    r"|至今)?"
    r"|(?:in )?operat(?:ed|ing|ion)(?! cash)(?: for)?|opened",
    needs_label=True, subject=r"运营(?!管理|机构|方)|投运|开业|通车|停[业运产]|[在新]建|operat|open",
)
OPENED = about(
    define("opened", "开始运营的年份", "year of opening", Kind.YEAR, "2019年|2019"), OPERATING.subject
)
PROFIT = about(define(
    "profit", "近3年平均净利润", "3-year mean net profit", Kind.MONEY, "3000万|30m",
    rf"{_MEAN}净?(?:利润|亏损)(?:{_MEAN})|(?:(?:3-year )?(?:mean|average) )?(?:net )?(?:profits?|loss)",
    many=True,
), _EARNINGS)
CASH = about(define(
    "operating_cash", "近3年平均经营性净现金流", "3-year mean operating cash flow", Kind.MONEY, "6000万|60m",
    rf"{_MEAN}{_CASH}(?:{_MEAN})|(?:(?:3-year )?(?:mean|average) )?operating cash flows?|ocf", many=True,
), _EARNINGS)
YEARLY = {
    PROFIT: about(define("yearly_profit", "各年净利润", "yearly net profit", Kind.MONEY, "3000万|30m",
    many=True), _EARNINGS),
    CASH: about(
        define("yearly_cash", "各年经营性净现金流", "yearly operating cash flow", Kind.MONEY, "6000万|60m",
        many=True),
        _EARNINGS,
    ),
}
EARNING = about(choice(
    "positive", "盈利情况", "earnings", "净利润为正|yes",
    yes=rf"{_MEAN}(?:净利润(?:[和与及、]{_CASH})?|{_CASH})[均都]?[为是]正数?|{_MEAN}(?:连续|持续"
    rf"|[均都])(?:[三3]年)?盈利|(?:最?近|过去)[三3]年盈利"
    r"|(?:net profit|operating cash flow|profit)s? (?:is |are )?positive",
    no=rf"{_MEAN}净利润[和与及、]{_CASH}[均都]?[为是]负数?",
), _EARNINGS)
YIELDS = about(define(
    "yields", "未来两年分派率", "next two years' yields", Kind.RATE, "4.1%、4.2%|4.1%,4.2%",
    rf"{_FORECAST}(?:净现金流|现金)?分[派红]率|(?:distribution )?yield", many=True,
), _RETURNS)
EACH_YEAR = choice(
    "both_years", "两年相同", "both years", "两年均为|yes",
    yes=r"(?<=分[派红]率)(?:两年|每年)?[均都]|(?:未来)?[两2]年[均都]|(?:in )?(?:both|each) years?",
)
IRR = about(define(
    "irr", "存续期 IRR", "IRR", Kind.RATE, "5.2%", r"(?:预[计测])?(?:存续期|全周期)?(?:内部收益率|irr)"
), _RETURNS)
SPONSOR = about(
    define("sponsor", "原始权益人认购比例", "sponsor's share", Kind.RATE, "34%", _SPONSOR),
    r"认购|自持|代持|战配"
)
OFFLINE = about(
    define("offline", "网下占扣除战配后的比例", "offline share after strategic placement", Kind.RATE, "70%",
    r"网下(?:发售)?"),
    r"网下",
)
ABS = about(
    define("abs", "投资于资产支持证券的比例", "share of assets in the ABS", Kind.RATE, "99%",
    r"(?:投资于?)?(?:资产支持证券|专项计划|abs)"),
    r"资产支持证券|专项计划",
)
PAYOUT = about(define(
    "payout", "收益分配比例", "payout ratio", Kind.RATE, "90%", r"(?:收益)?分[配红派]比例"
), r"分[配红派]比例")
LEVERAGE = define(
    "leverage", "总资产÷净资产", "total assets ÷ net assets", Kind.RATE, "120%",
    r"杠杆率?|总资产[/÷占与]净资产",
)
TENANT = define(
    "top_tenant", "最大现金流提供方占比", "largest payer's share", Kind.RATE, "8%",
    r"(?:最大|第一大|单一)(?:租户|客户|现金流提供方)(?:收入|租金)?|(?:largest|top) tenant",
)
# No rule sets a figure for these two. They are read so that they are not taken for anything else.
OCCUPANCY = define("occupancy", "出租率", "occupancy", Kind.RATE, "92%", r"(?:平均)?出租率")
TERM_LEFT = Field(
    "years_left", Text("剩余年限", "years left"), Kind.YEARS, Text("32年", "32"),
    r"(?:土地(?:使用权)?|收费权?|特许经营权?|经营权)?(?:年限|期限?)?(?:还[有剩]|剩余?)(?:运营|收费"
    r"|使用)?(?:年限|期限?)?"
    r"|土地(?:使用权)?(?:年限|期限)|left(?: on the (?:land|lease))?|remaining",
    needs_label=True,
)
TITLE = about(choice(
    "title", "权属情况", "state of title", "权属清晰|yes",
    no=rf"[权产][属权]不清晰?|[权产][属权]{_HAS}(?:争议|纠纷|瑕疵)|{_HAS}[权产][属权](?:争议|纠纷|瑕疵)"
    r"|(?:没有?|未取得|无)(?:不动)?产权证|title (?:is )?(?:disputed|unclear|not clear)|no clear title",
    yes=rf"[权产][属权][均都]?清[晰楚]|{_NO}[权产][属权](?:争议|纠纷|瑕疵)|clear title|title (?:is )?clear",
), r"权属|产权|[办权产地]证|证[没未还]|纠纷|争议|诉讼|查封|违建|title|dispute|certificate")
PERMITS = about(choice(
    "permits", "合规手续", "permits", "合规手续齐备|yes",
    no=r"(?:合规)?手续不(?:齐[全备]?|全)|permits (?:are )?(?:incomplete|missing)",
    yes=r"(?:各项|所有)?(?:合规)?(?:手续|证照)[均都]?已?(?:齐[全备]|完[备整])|permits (?:are )?(?:complete"
    r"|in place)",
    statement=r"已(?:取得|拿到)(?:主管部门)?(?:出具)?的?合规说明",
), r"手续|证照|验收|消防|环[评保]|许可|备案|规划|立项|批[复文]|违建|permit|fire|approval")
FACTS = {
    TITLE: (Text("权属清晰并有权属证明", "Title is clear and certified"), rules.CLEAR_TITLE),
    about(choice(
        "transferable", "转让限制", "limits on transfer", "无转让限制|yes",
        no=r"(?:不|拒绝)同意转让|不得转让",
        yes=rf"{_NO}转让限制|(?:已|均|明确)同意转让|no transfer (?:limits|restrictions?)",
    ), r"转让|划拨|无异议|transfer|consent"): (
        Text("没有转让限制，或已获同意", "Transfer is free, or consented to"), rules.TRANSFERABLE
    ),
    about(choice(
        "unencumbered", "抵押质押情况", "encumbrances", "无抵押，或抵押可解除|yes",
        no=rf"有?{_PLEDGE}[,但 ]*(?:无法|不能|不可以?)解[除押]|mortgage (?:cannot|can't) be released",
        open=rf"{_HAS}(?:银行)?{_PLEDGE}(?:贷款)?|已经?{_PLEDGE}|mortgaged",
        yes=rf"{_NO}(?:{_PLEDGE}(?:担保)?|权利负担)|有?(?:银行)?{_PLEDGE}(?:贷款)?[,但是 ]*{_RELEASE}"
        r"|no (?:mortgage|encumbrance)s?|unencumbered",
    ), r"[抵质解]押|解除|查封|冻结|担保|贷款|权利负担|mortgage|pledge|lien|encumb"): (
        Text("没有抵押质押，或基金成立后能解除", "No encumbrance, or one that is released on formation"),
        rules.UNENCUMBERED,
    ),
    PERMITS: (
        Text("关键合规手续齐备，或有主管部门的合规说明",
        "The key permits are complete, or the authority's statement stands in"),
        rules.PERMITS,
    ),
    about(choice(
        "clean_record", "原始权益人合规记录", "sponsor's record", "无重大违法违规|yes",
        no=r"(?:原始权益人)?(?<![没不])(?:有|存在)重大违法(?:违规)?(?:记录)?",
        yes=rf"(?:原始权益人)?(?:最?近[三3]年)?{_NO}违法(?:违规)?(?:记录|行为)?|no (?:major )?violations?",
    ), r"违[法规]|处罚|被罚|立案|失信|violat|fined"): (
        Text("主要原始权益人近 3 年无重大违法违规", "The main sponsor has no major violation in 3 years"),
        rules.SPONSOR_RECORD,
    ),
}
# fmt: on
