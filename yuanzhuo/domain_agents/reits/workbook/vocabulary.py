"""The words of a question about a workbook, other than its own labels."""

_GROUPS = (
    "出租率 入住率 入驻率 occupancy occupancy_rate",
    "折现率 贴现率 报酬率 wacc discount_rate",
    "增长率 增速 涨幅 增幅 递增率 递增 年增长 growth growth_rate escalation",
    "空置率 vacancy vacancy_rate",
    "资本化率 cap_rate exit_cap exit_yield",
    "租金 租金单价 租金水平 rent",
    "收购价 收购价格 收购对价 购买价 购买价格 买价 买入价 价格 交易价格 交易对价 出价 收购成本 购置价 "
    "初始投资 price purchase_price",
    "面积 area",
    "资本性支出 资本支出 capex",
    "运营成本 营运成本 运营费用 opex",
    "收缴率 收租率 collection_rate",
    "车流量 交通量 traffic",
)
_RESULTS = {
    "value": "估值 评估值 评估价值 价值 值多少 值多少钱 dcf value valuation worth",
    "irr": "irr 内部收益率 内部回报率",
    "npv": "npv 净现值",
    "yield": "分派率",
}
_WORDS = {
    "to": (
        "到 至 为 成 是 按 按照 取 用 = ~ 改 改成 改为 改到 调到 调成 调整为 调整到 换成 变成 设为 设成 "
        "达到 做到 只有 to at"
    ),
    "up": (
        "涨 升 增 加 提 高 上涨 上升 上调 上浮 提高 提升 增加 增长 调高 延长 up rise rises raise increase "
        "increases"
    ),
    "down": (
        "降 跌 减 掉 低 砍 下降 下跌 下调 下浮 下滑 降低 减少 调低 缩短 down fall falls drop drops lower cut"
    ),
    "from": "从 由 from",
    "either": "± 正负 上下",
    "sensitivity": "敏感性 敏感度 敏感性分析 敏感性测试 敏感性表 sensitivity",
    "again": "再 在此基础上 这个基础上 叠加 also",
    "file": "模型 表 表格 这个表 这张表 文件 底稿 附件 excel workbook model spreadsheet sheet",
    "and": "和 与 及 跟 、 × and vs",
    "must": "需要 要 得 必须 想要 need needs",
    "break": (", ， ; 。 ? ! \n 对 时 对应 多少 多高 多低 才 才能 同时 且 并且 if when for with gives give"),
    "filler": (
        "的 了 呢 吗 啊 吧 呀 下 一下 个 把 将 请 请问 麻烦 帮 帮我 帮忙 给我 我 我们 咱们 你 这 这个 "
        "这份 里 里面 中 算 算算 计算 测算 重算 重新 跑 做 做个 看 看看 试试 如果 假如 假设 要是 若 那 "
        "那么 的话 后 会 能 可以 想 应该 结果 项目 影响 变 变化 怎样 怎么样 如何 多大 多少钱 是多少 还有 "
        "还剩 有 反推 倒推 反算 求 目标 最多 最高 最低 至少 谢谢 分别 各 双因素 单因素 二维 图 画 出 自己 "
        "都 全部 所有 统一 整体 现在 目前 大概 大约 就 一共 两个 三个 all "
        "what whats s is are be would will the a an of by in on my our this it how much about please run "
        "show me calculate solve does do we can get happens result"
    ),
}


def _split(words: str) -> list[str]:
    return [word.replace("_", " ") for word in words.split(" ")]


SYNONYMS = {word: group for group in map(_split, _GROUPS) for word in group}
RESULTS = {word: kind for kind, words in _RESULTS.items() for word in _split(words)}
WORDS = {word: kind for kind, words in _WORDS.items() for word in _split(words)}
