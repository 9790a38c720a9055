"""Every word that the reader knows, beside the calculators' own. Any other word makes it ask.

A word is harmless only if no sentence can change its result by it. Negations never are.
"""

import tomllib
from pathlib import Path

_BACKGROUND = tomllib.loads(Path(__file__).with_name("background.toml").read_text(encoding="utf-8"))
BACKGROUND = {
    where: "|".join(sorted(" ".join(classes.values()).split(), key=len, reverse=True))
    for where, classes in _BACKGROUND.items()
}

# fmt: off
# At the very start, these only say that a new figure follows.
_OPENING = (
    r"^(?:不好意思|抱歉|[哦啊噢]|sorry|\W)*(?:不对|我?(?:刚才?)?[说打写记搞弄看]?错了|更正|纠正|等等"
    r"|(?:保守|乐观|谨慎|悲观)一?[点些]|actually|i meant|correction)(?=\W)|^sorry"
)
_COURTESY = (
    r"帮[我忙]?们?|请问?|麻烦|劳[驾烦]|烦请|辛苦|拜托|多?谢谢?|(?:非常|十分)?感谢|感激不尽|打扰|不好意思"
    r"|抱歉|请教"
    r"|[你您]们?好?|[早晚]上好|[上中下]午好|早|嗨|哈喽|好的?|嗯|呃|对了|收到(?=\W|$)|在[吗么]|有空|方便的话"
    r"|[给让替][我你]|问(?:一?下|问)|谁能?|哪位|有人|能不能|能否|可不?可以|能(?=[帮给算值])|行吗|好吗"
    r"|please|pls|kindly|(?:many )?thanks?(?: you)?(?: a lot| (?:so|very) much| in advance)?|thx|cheers"
    r"|hi|hello|hey|good (?:morning|afternoon)|ok(?:ay)?|help|(?:can|could|would|will) you|let'?s"
)
_SURNAME = "[王李张刘陈杨赵黄周吴徐孙胡朱林何郭罗郑马]"
_PEOPLE = (
    r"(?:大家|各位|老师|大佬|同事|兄弟|朋友|小伙伴|专家|亲)们?好?"
    rf"|{_SURNAME}(?:总|工|经理|老师|哥|姐)|[小老]{_SURNAME}|@\w+"
    r"|(?:老板|领导|客户|甲方|投委会)(?:想知道|想看|[在要问让催]|等着)*|圆桌|机器人"
    r"|定价发行|申报材料|存续期运营|尽职调查|法务风控|政策解读|team|all|guys|folks|everyone|bot"
)
_HURRY = (
    r"(?:[明今]天|[上下]午|晚上|一会儿?|等下|马上|下周|周[一二三四五])(?:要?(?:上会|开会"
    r"|汇报))?(?:[要得]?[用交])?"
    r"|(?:上会|开会|汇报)(?:要?用)?|(?:比较|有点|[着很挺加])?急(?:用|着要?)?|在线等|尽快|快速|赶紧|简单|粗略"
    r"|初步"
    r"|顺便|先(?=[帮算看按给估用])|quick(?:ly)?|urgent(?:ly)?|asap|just"
)
_REQUEST = (
    r"再?[计测估核试重匡]?算(?:一?[下算个遍次笔版]|出|得)?|再(?=[看试帮按用跑])|(?<!要)求|核[对验]|[复校]核"
    r"|[校检]验"
    r"|验证|勾稽|对一?下|检查|判断|分析|[画绘做跑出给拉]|[看试查]一?[看试下]?|瞧瞧?|过一下|列出|画?个?图表?"
    r"|正在|(?<=值)出来|一[下版遍]|(?<!以)下|个|重新|得出"
    r"|想(?:知道|问|要|了解)?|告诉|结果|结论|答案|过程|数[据值字]?|参数|如下|情况|指标|数量|金额|水平"
    r"|(?<=多少)[万亿]?[钱元]|百分之(?=多少|几)|估个价|折一下现|对不对|最新一期|位于|地处|坐落"
    r"|(?:已知|假设|以下|上述|基本)(?:条件|信息)|已知|模型[里中]?|根据|基于|名[称字]|叫做?"
    r"|(?:[这那该本此]|刚[才刚]?|上[面传])[个份张条家只些里次笔座栋单]?|某个?|文件|附件|表格?[里中]?|[季年中]报|报告"
    r"|发的|(?:项目)?记录[里中]?"
    r"|其[他它余](?:的|条件|假设|参数)?都?(?:不变|一样|照旧)"
    r"|calc(?:ulate|ulation)?|compute|estimate|work out|figure out|check|verify|reconcile|run|draw|find|give"
    r"|tell|show|try|use|using|make|need|want|like|know|result|numbers?|file|sheet|workbook|table|report"
    r"|uploaded|model|given|based|following|called|everything else (?:the same|unchanged)"
)
_GLUE = (
    r"给定|按照|采用|选?取值?|使用|进行|作为"
    r"|以及|那么?"
    r"|然后|同时|分别|依次|[对关]于|针对|它|我们?|咱们?|我司|手[上里头]|目前|现在|当前|最新|已经?|比例|对应"
    r"|左右"
    r"|到底|究竟|公募|基础设施|不动产|底层|标的|人民币|现金"
    r"|[:、/()\[\]【】“”\"'‘’《》「」·•*_|—…#]|:\s+|-(?!\d)|~(?!\d)|\s|[\U0001f300-\U0001faff\u2600-\u27bf\ufe0f]"
    r"|the|(?:an?|s|i)(?!\d)|is|are|be|was|would|will|it|its|this|that|which|we|me|my|our|us|has|have"
    r"|do(?:es)?"
    r"|at|of|on|in|by|for|with|and|as|to|now|instead|current(?:ly)?|respectively|get|rmb|cny"
    r"|(?:(?<=year )|(?<=, )|(?<=% )|(?<=annually ))over"
    r"|对(?= ?\d)|(?<=[告表书料稿])(?:里面?|[中上])"
)
_PARTICLES = r"[的了啊呀哈呢嘛哦啦哟是为有和与及把就也都按用取以在来且并而其于着]"
HARMLESS = (_OPENING, _COURTESY, _PEOPLE, _HURRY, _REQUEST, _GLUE, _PARTICLES)

PARTS = r"[一二三四五\d]期|[a-h][座栋区]|\d{1,2}号[楼仓]|[东南西北][区楼塔]"
# What a project's name ends with.
NOUNS = (
    r"项目(?:公司)?|资产包?|基金|reits?|[产工创]?[业意]?园[区子]?|(?:科技|物流|软件|智造)园|物流|仓[库储]?|厂房?"
    r"|(?:写字|办公)?楼"
    r"|大厦|广场|中心|商场|奥莱|酒店|公寓|社区|高速|公路|大桥|隧道|电[站厂]|风电场|光伏|港口?|[新]?城|基地"
    r"|保租房|物业|孵化器|数据中心|[一壹]号"
    rf"|{PARTS}|project|asset|fund|property|park|tower|building|mall|cent(?:er|re)"
    r"|plaza|(?:toll )?road|expressway|plant|deal|warehouse|logistics|office"
)
_THINGS = r"[栋幢座个条处家]"
_UP = r"上[浮调升]|[提调抬]高|提升|增加|延长|多|贵|加|升|plus|up|rises?|raised?|increase[sd]?|higher"
_DOWN = (
    r"下[浮调降滑跌]|[降调压]低|缩[短水]|减[少去掉]?|便宜|砍掉?|少|降|跌|掉"
    r"|minus|down|falls?|fell|drops?|declines?|decrease[sd]?|cut|lower"
)
_GROWS = r"增长|上?涨|(?<=年)增|grow(?:ing|s)?"

# By role. Those in capitals are the grammar's own; any other role is an input's key.
WORDS = {
    "BREAK": r"[,;。!\n]|\.(?!\d)",
    "ASK": r"[吗么?]|多少钱?|多[高大]|几|是否|是不是|有没有|够不?够?|怎么?样|怎么[分算]|如何(?:安排)?|行不行"
    r"|what(?:'s)?|how (?:much|about)",
    "SUPPOSE": r"如果|假[如设定]|要是|若|的话|应该|需?要|吧|预[计期测]|[计规]划|打算|拟|if|assum(?:e|ing)"
    r"|suppose"
    r"|expected",
    "ROUGHLY": r"大?约|大[概致]|差不多|about|around|roughly|approx(?:imately)?",
    "SET": rf"(?:{_UP}|{_DOWN}|{_GROWS}|放缓|[改换调变设定]|调整)(?:[到至为成]| to)|[改换调]用?|达到"
    rf"|change[sd]?|set",
    "FROM": r"[从由]",
    "UP": rf"\+|{_UP}",
    "DOWN": rf"{_DOWN}",
    "GROWS": _GROWS,
    "AGAIN": r"再|又|进一步|another|a further",
    "EVERY": r"[每逐]一?年|年[均化度]?(?![初中末底])|/年|(?<![\d.第])[一1]年(?= ?[\d收分赚现净的能有租每n])"
    r"|(?<=[万亿元])一年(?=\W|$)"
    r"|(?:a|per|each|every) (?:year|annum)|annual(?:ly)?|yearly|p\.?a",
    "TOTAL": r"[一总]?共|[合总共]计|总额|合起来|加起来|(?:in )?total|combined",
    "EACH": rf"[每单]{_THINGS}|各|[都均](?=[是为有]? ?\d)|each",
    "ONE": rf"一{_THINGS}|平均|average",
    "UNCHANGED": r"(?:[保维]持)?不变|unchanged",
    "EQUALS": r"=|即|等于",
}
ASSETS = rf"(?<![\d.第])(\d\d?|[两二三四五六七八九十]) ?(?:{_THINGS}(?!月|点|百分|基点|亿|工作|交易|季)" \
    r"|(?:towers|buildings|assets|warehouses|properties|parks)\b)"

FLOW_WORDS = {
    "FLAT": r"(?:不再?|[无零]|没有|停止|不考虑)增长率?|持平|恒定|no growth|flat",
    "NOT": r"不(?:考虑|计|算|要)|去掉|没有|无|no|without",
    "RENT_FREE": r"免租",
    "LEFT": r"(?:[还只]?剩[余下]?|还有|还?(?:能|可以?)(?:运营|经营|使用|用|干|收费?)(?= ?\d+年))"
    r"|(?:距离?|离)?到期还[有剩]|left|remaining",
    "ELAPSED": r"已经?(?:运营|经营|使用|通车|用)了?|(?:运营|用)了",
    "BACK": r"[收拿]回|回收|(?:get )?back",
    "AT_COST": r"(?:[原平]价|成本价?|买入价|面值)(?:退出|卖[出掉]|出售|回购|收回)|(?:收回|返还|归还)本金"
    r"|本金(?:收回|返还)"
    r"|还本|(?:sell|sold|exit) at (?:cost|par)",
    "END": r"到期|期[末满]|最后|at the end",
    "LOSS": r"亏[损本了]?|折价|loss",
    "GAIN": r"溢价|增值|加价|盈利|赚|gain|profit",
    "PREMIUM": r"(?:风险|流动性)(?:溢价|报酬率?)|利差|(?:risk )?premium|spread",
    "COST": r"成本|花[了费]?|cost(?:s|ing)?",
    "OUTLAY": r"[大维装]修费?用?|改造|翻新|设备更新|支出|追加(?:投[资入])?|overhaul|refurbishment|repairs?",
    "RECEIPT": r"补[贴偿助]|退税|赔[偿款]|subsidy",
    "ONCE": r"一笔|一次性?|额外|one[- ](?:off|time)",
    "LESS": r"(?<!已)(?<!已经)[还再]?要?扣[除掉减]?(?![了过后])|less",
    "ALSO": r"[加算]上|另有|考虑|外加",
    "OF_REVENUE": r"占?(?:营业)?(?:收入|营收)的(?= ?\d)|占(?:营业)?(?:收入|营收)|(?<=%) of revenue",
}
DATED_WORDS = {
    "PAID": r"(?:追加)?(?:买[入进]?|投[入资])|支[付出]|[认申]购|[补加]仓|追加|buy|bought|invest(?:ed)?"
    r"|pa(?:y|id)",
    "RECEIVED": r"全部|[又再]|卖[出掉]?|分[红派]|派息|收[回到]|赎回|退出|回款|市值|现金流|sell|sold|dividend"
    r"|received?",
}

# Inside what looks like a name, these show that it says something about the figures.
LOADED = (
    r"[不没未非除另扣倍每但含仅只若税剔被还再才待仍样]|相同|无(?!锡)|半(?![导岛])|[月季]|累计|考虑|部分|一些"
    r"|其[中他]|[在新扩改]建"
    r"|[停刚]|烂尾|住宅|商品房|[美港欧日]元|[前后]$|\b(?:not?|non|except|but|only|half|less|if|tax|before|after|gross)\b"
)
# fmt: on
