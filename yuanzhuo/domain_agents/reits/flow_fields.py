"""The inputs that a valuation and an IRR share."""

from yuanzhuo.domain_agents.reits.fields import ROW, UNIT, Kind, choice, define

# fmt: off
CASH_FLOW = define(
    "cash_flow", "首年现金流", "first-year cash flow", Kind.MONEY, "8000万|80m",
    r"(?:经营性?|运营|自由)?净?现金净?流[量入]?|(?:运营|经营)?净(?:运营|经营|营业)?收[益入]|收益(?![率期法])"
    r"|租金净收[入益]|净租金(?:收入)?|回款|流入|净赚|收租|(?:现金)?分[红派配](?!率|比)|分(?= ?\d)"
    r"|(?:(?<=[每一]年)|(?<=年能)|(?<=年可)|(?<=可以)|(?<=[稳固]定))"
    r"(?:[赚收拿分][到得]?|[获取]得|得到|回来)(?= ?[\d.]+[万亿元w])|可供?分配(?:金额|现金流)?"
    r"|(?:net |free )?(?:cash ?)?flows?|noi|n?cf1?|fcf|annual(?= ?=)|net operating income|(?:net )?income"
    r"|pay(?:s|ing)|return(?:s|ing)|(?:receiv|generat|produc)(?:e|es|ing)|(?:get|earn)s?(?= \d)"
    r"|dividends?|distributions?",
    many=True,
)
REVENUE = define(
    "revenue", "首年收入", "first-year revenue", Kind.MONEY, "9000万|90m",
    r"(?:营业|运营|经营|通行费|租金|总)?收入|营收|租金|revenues?|rents?|rental income", many=True,
)
OPEX = define(
    "opex", "运营成本", "operating costs", Kind.PORTION, "2200万 或收入的 25%|22m, or 25% of revenue",
    r"(?:运营|营运|经营|营业|付现)(?:成本|费用|支出)(?:率|及税[费金])?|成本(?:费用|率)"
    r"|operating (?:costs?|expenses?)|expenses",
)
CAPEX = define(
    "capex", "每年资本性支出", "yearly capital spending", Kind.PORTION,
    "400万 或收入的 4%|4m, or 4% of revenue",
    r"资本性?[支开][出支]|capital (?:expenditures?|spending)",
)
GROWTH = define(
    "growth", "年增长率", "growth", Kind.RATE, "2%",
    r"负增长率?|增长率|增速|[增涨]幅|递[增减]率?|衰减率?|growth(?: rate)?|declining|falling|g(?!\d)",
)
REVENUE_GROWTH = define("revenue_growth", "收入的年增长率", "growth of revenue alone", Kind.RATE, "3%")
COST_GROWTH = define("cost_growth", "成本的年增长率", "growth of costs alone", Kind.RATE, "2%")
LEVEL = define("level_change", "各年现金流整体变动", "change to every year's flow", Kind.RATE, "-10%")
MULTIPLE = define("multiple", "相同资产的个数", "number of such assets", Kind.COUNT, "2")
SHARE = define(
    "share", "持有比例", "share held", Kind.RATE, "60%",
    r"只?持股(?:比例)?|(?:只?占|持有)(?= ?[\d.]+%的?(?:股|权益))|股权比例|权益比例|(?<=%)的?(?:股[权份]"
    r"|权益)|stake",
)
ONE_OFFS = define(
    "one_off", "一次性收支", "one-off sums", Kind.ONE_OFFS, "第10年 -3000万|year 10 -30m", many=True
)
YEARS = define(
    "years", "年限", "years", Kind.YEARS, "30年|30",
    r"(?:特许经营权?|经营权?|收费权?|收益|运[营作]|预测|测算|计算|存续|投资|租[赁约]?|合同|使用|持有|土地(?:使用权?)?)"
    r"(?:年[限期]|期限?)|年[限期数]|期限|(?<![全命])周期|(?:使用|经济)?寿命|持有|(?:特许经营权?|经营权|收费权|租约|合同)(?=还?剩|还有)"
    r"|(?:经营|[收拿租])(?= ?\d+年)|土地(?:使用权)?|horizon|period|life|term|hold|held|n(?= ?=)",
)
RATE = define(
    "rate", "折现率", "discount rate", Kind.RATE, "6.5%",
    r"[折贴]现率?|资本成本|(?<!内部)(?<!内含)报酬率|discount(?:ed|ing)?(?: rate)?|wacc|r(?!\d)",
)
CAP_RATE = define(
    "cap_rate", "资本化率", "capitalisation rate", Kind.RATE, "5.5%",
    r"(?:直接)?资本化[率法]?|cap(?:itali[sz]ation)?(?:[ -]?rate)?",
)
TERMINAL = define(
    "terminal", "期末残值", "terminal value", Kind.MONEY, "5亿|500m",
    r"(?:期末|到期)?[终残余]值|(?:期末|到期)(?:价值|处置)|(?:退出|卖[出掉]?|出售|处置|转让)(?:价[格值]?)?"
    r"|(?:terminal|residual|exit|salvage)(?: value)?|(?:sell|sold|sale)(?: price)?|tv",
)
GAIN = define(
    "gain", "卖出价比买入价高出", "gain on the sale over the price", Kind.PORTION, "-1亿 或 20%|-100m or 20%"
)
COST = define(
    "price", "买入价", "purchase price", Kind.MONEY, "30亿|3bn",
    r"(?:买入|购买|收购|认购|发行|交易)(?:价格?|规模|对价|成本)?|出资|拿下|价格|[对报作售买]价"
    r"|(?:总|初始|期初|^一次性)?投[资入](?:[总金]?额|成本)?|基金规模|买进"
    r"|投了?(?= ?\d)|募集(?:规模|资金)?|本金|市值|买下?|入手"
    r"|(?:initial )?invest(?:ment|ing|ed)?|buy|bought|purchase(?: price)?|pay|paid|outlay",
)
HORIZON = choice("horizon", "期限", "horizon", "永续|perpetual", perpetual=r"永续|perpetu\w+|forever")
NO_GROWTH = choice("trend", "趋势", "trend", "保持不变|flat", flat="")
PACE = choice("pace", "增长方式", "pace of growth", "分段|uneven", uneven="")
PER = choice(
    "per", "现金流的周期", "period of the cash flow", "每月|month",
    month=r"[每/]个?月|月均|月(?=[租净现收])|monthly|(?:a|per|each) month",
    quarter=r"[每/]个?季度?|quarterly|(?:a|per|each) quarter",
    half=r"[每/]半年|semi-?annual(?:ly)?|every 6 months",
    day=r"[每/][天日]|日均|daily|(?:a|per|each) day",
    year=r"按年(?![中初末])",
)
TIMING = choice(
    "timing", "现金流时点", "timing", "年中|mid",
    mid=r"[年期]中(?:折现|收到|流入)?|mid[- ]?(?:year|period)(?: (?:convention|discounting))?",
    start=r"(?:每年)?(?<![\d今去明])[年期]初(?:折现|收[到取]?|付|到账|流入|(?=现金流|\W|$))"
    r"|每年初(?:收[到取]?)?"
    r"|in advance|(?:start|beginning) of (?:each|the) year",
    end=r"(?:每年)?[年期][末底](?:折现|收到|流入)|year[- ]end",
)
BASE_YEAR = choice(
    "base", "现金流的年份", "year of the cash flow", "去年|last",
    last=r"(?:去年|上一?年度?)(?=[的净实际]{0,4} ?(?:现金流|noi|收[入益]|分[配红]))|last year'?s?",
)
# fmt: on

FLOW_TALK = (
    r"未来|今后|各年|[持连]续|稳定|固定|等额|初始|起始|可以?|还?能(?=[收分赚产有拿获卖带])|产生|带来|签|期初(?=投)|全投资|最高|门槛"
    r"|达标|会|划不?划?算|(?:长期|复合|平均)(?=年?均?[增涨])|(?<=%)的(?:速度|幅度)|starting|initial"
    r"|经营性|准备(?:收购?|买)(?=一?[个条座栋])|(?<=we )earn(?= if)"
)
FLOWS = (CASH_FLOW, REVENUE)
COSTS = (OPEX, CAPEX)
GROWTHS = (GROWTH, REVENUE_GROWTH, COST_GROWTH)
FLOW_FIELDS = (
    *(*FLOWS, *COSTS, *GROWTHS, YEARS, RATE, TERMINAL, GAIN, COST, ONE_OFFS, LEVEL, MULTIPLE, SHARE),
    *(HORIZON, NO_GROWTH, PER, PACE, TIMING, BASE_YEAR, ROW, UNIT),
)
