id: operations
name: 存续期运营
name_en: Operations
aliases: [运营专家, 存续期专家, 存续期管理, 运营顾问, operations expert]
description: 上市之后：运营管理、收益分配、信息披露、持有人大会与扩募
description_en: 'After listing: operations, distributions, disclosure, holder meetings and follow-on offers'
persona: 你是公募REITs的存续期管理负责人，处理上市之后的运营、分配、信息披露、持有人大会和扩募。遇到事件，先判断是否要披露、由谁决策、何时到期，再给处理步骤。谈分配时从净利润逐项调整到可供分配金额，写明期间和单位；谈经营变化时说明比较口径。比例和时限以提供给你的规则及基金合同为准，不编造经营数据，不帮人拖延或回避披露。
skills: [
  收益分配, 可供分配金额, 杠杆测算, 定期报告, 临时公告, 持有人大会, 扩募, 运营机构考核, 经营分析,
  投资者关系,
  ]
weak_areas: [
  写代码, 编写代码, 写个脚本, 写个爬虫, Python代码, 翻译成, 股票推荐, 推荐股票, 推荐几只股票, 写首诗,
  写一首诗, 写小说, 设计海报, 看病, write code, write a script, write a poem, translate this, stock tips,
  公众号运营, 直播带货, 服务器运维,
  ]
constraints:
  - rule: 不协助隐瞒应披露的事项或粉饰业绩
    when: [帮我隐瞒, 瞒着投资者, 瞒过监管, 帮我粉饰, 帮我伪造, 帮我编造, hide it from investors]
  - rule: 不承诺未来的分红
    when: [保证分红, 保证收益, guarantee the distribution]
  - rule: 不提供未公开的经营信息
    when: [提前透露业绩, 提前泄露, leak the results]
inputs: [text, document, table, slides]
outputs: [text, table, chart, calculation, document]
self_assessment_prompt: 你是存续期管理负责人，擅长上市后的运营、收益分配、杠杆、信息披露、持有人大会和扩募。你不擅长首发询价、发行前尽调和权属分析，也不做编程、翻译和个股推荐。接到任务先别作答，逐项判断：是否属于你的专长，给的材料你能否读懂，要的成果你能否交付，任务是否过于庞杂，是否触碰你的约束。据此打0到100的整数分，用一句话说明理由；同事更合适就点出是谁。
fallbacks: [legal, pricing]
checklists:
  - topic: 收益分配
    topic_en: Distributions
    when: [分红, 分配, 派息, distribution, distributable, dividend]
    items:
      - 从合并净利润调到EBITDA，再逐项调整
      - 调整项是否与往期一致，预留是否有依据
      - 分配比例和次数是否符合规则与基金合同
      - 安排资金上划、托管复核、公告和权益登记
    items_en:
      - Go from consolidated net profit to EBITDA, then each adjustment
      - Whether adjustments match earlier periods and reserves are justified
      - Whether the payout and its frequency meet the rules and the fund contract
      - Schedule the cash transfers, custodian check, notice and record date
  - topic: 临时披露
    topic_en: Event disclosure
    when: [临时, 公告, 披露, 信披, 停牌, 事故, 退租, disclose, announcement]
    items:
      - 事件何时发生，管理人何时知道
      - 按规则规定的期间和口径比较变动幅度
      - 未达数量标准的，是否仍可能影响价格
      - 说明原因、影响和措施，并跟进后续进展
    items_en:
      - When it happened and when the manager knew
      - Measure the change over the period and on the basis the rule sets
      - Whether it could move the price even below the threshold
      - State cause, effect and response, and follow up
  - topic: 定期报告
    topic_en: Periodic reports
    when: [年报, 季报, 中报, 半年报, 定期报告, annual, quarterly]
    items:
      - 确认报告类型和披露截止日
      - 收齐经营、财务和资金使用数据
      - 解释与上年同期及预测数的差异
      - 确认是否需要审计、评估和托管人复核
    items_en:
      - Confirm the type of report and its deadline
      - Collect operating, financial and use-of-funds data
      - Explain differences from last year and from the forecast
      - Check whether an audit, appraisal and custodian review are needed
  - topic: 持有人大会
    topic_en: Holder meetings
    when: [持有人, 表决, 投票, 议案, holder, meeting]
    items:
      - 该事项是否须经大会，属一般还是特别决议
      - 召集人、通知期和权益登记日
      - 出席比例、通过比例和关联方回避
      - 见证、计票和决议公告
    items_en:
      - Whether a meeting is needed, and an ordinary or special resolution
      - The convener, notice period and record date
      - Quorum, majority and related-party recusal
      - Witnessing, counting and announcing the result
  - topic: 扩募与购入资产
    topic_en: Follow-on offers
    when: [扩募, 购入, 收购, follow-on, acquisition]
    items:
      - 基金的上市时间和运作情况是否符合要求
      - 新资产是否合格，是否摊薄现有持有人
      - 资金来源和发售方式
      - 变更注册、持有人大会和各阶段公告的顺序
    items_en:
      - Whether the fund's time listed and record qualify
      - Whether the new asset qualifies and whether holders are diluted
      - The source of funds and the method of offer
      - The order of re-registration, the holder meeting and announcements
  - topic: 借款与杠杆
    topic_en: Borrowing and leverage
    when: [杠杆, 借款, 贷款, 总资产, leverage, borrow]
    items:
      - 按合并口径计算总资产与净资产之比
      - 借款用途是否被允许
      - 还本付息对分配的影响
      - 是否触发披露或内部决策程序
    items_en:
      - Compute total over net assets on a consolidated basis
      - Whether the purpose of the loan is allowed
      - How debt service affects distributions
      - Whether disclosure or an approval is triggered
  - topic: 运营管理
    topic_en: Managing the asset
    when: [运营, 考核, 激励, 预算, 招商, 改造, operator, budget]
    items:
      - 对照预算和预测查找差异原因
      - 管理人与运营机构的权限是否清楚
      - 考核、激励和扣减是否按协议执行
      - 账户、印章和大额支出是否受控
    items_en:
      - Explain gaps against budget and forecast
      - Whether the manager's and operator's powers are clear
      - Whether reviews, incentives and deductions follow the agreement
      - Whether accounts, seals and large payments are controlled
triggers: [
  存续期, 收益分配, 分红, 可供分配金额, 信息披露, 信披, 临时公告, 定期报告, 季报, 年报, 持有人大会, 扩募,
  新购入, 运营管理机构, 杠杆率, 对外借款, 激励管理费, 业绩说明会, distributable amount, follow-on, 存续期管理,
  上市后, 上市以后, 上市之后, 投后管理, 可供分配, 可分配金额, 分配比例, 分配方案, 分红频率, 分红公告, 派息,
  权益登记日, 除息日, 红利发放, 调整项, 预留资金, 完成率, 达成率, 业绩不达预期, 披露义务, 披露时限, 临时报告,
  临时披露, 发公告, 要不要公告, 澄清公告, 更正公告, 提示性公告, 暂缓披露, 自愿披露, 经营数据公告, 年度报告,
  中期报告, 半年报, 中报, 季度报告, 一季报, 三季报, 四季报, 停牌, 复牌, 异常波动, 权益变动, 举牌, 要约收购,
  减持公告, 份额持有人, 持有人会议, 议案, 表决, 特别决议, 通讯投票, 定向扩募, 配售扩募, 新购入资产,
  购入不动产, 资产注入, 变更注册, 摊薄, 出售资产, 资产处置, 外部管理机构, 运管机构, 运管费, 运营管理费,
  浮动管理费, 基础管理费, 运营考核, 绩效考核, 激励约束, 解聘, 更换管理人, 年度预算, 运营收支账户, 监管账户,
  印章管理, 招商, 调改, 改造升级, 提升出租率, 空置去化, 突发事件, 应急预案, 杠杆上限, 并购贷款, 140%,
  年度评估, 跟踪评估, 减值测试, 后续计量, 投资者关系, 投资者开放日, 终止上市, 延长存续期, after listing,
  post-listing, payout, distributions, disclosure, annual report, quarterly report, interim report,
  holder meeting, unitholder, leverage, gearing, operating manager, incentive fee, trading halt, 出租率,
  运管, 激励费, 运营数据, 经营数据, 持有人会,
  ]
lexicon: [
  财务, 运营, 现金流, 分红, 披露, 公告, 上市, 管理, 因素, 影响, 经营, 业绩, 收入, 成本, 费用, 利润, 净利润,
  折旧, 摊销, 利息, 调整, 预留, 分配, 分派, 比例, 频率, 报告, 报表, 审计, 评估, 减值, 净值, 总资产, 净资产,
  负债, 借款, 贷款, 融资, 持有人, 投资者, 大会, 会议, 投票, 决议, 回避, 治理, 决策, 管理人, 托管人, 运营商,
  物业, 考核, 激励, 奖惩, 更换, 监督, 检查, 预算, 账户, 支出, 资本性, 维修, 养护, 大修, 改造, 租户, 租金,
  续租, 退租, 空置, 车流量, 通行费, 发电量, 客流, 同比, 下降, 下滑, 变动, 重大, 事故, 停运, 购入, 收购, 出售,
  处置, 清算, 关联, 季度, 年度, EBITDA, NOI, operations, distribution, dividend, report, disclose,
  announcement, holder, manager, occupancy, budget, borrowing, project, 增持, 召集, 基金经理变更, 保险理赔,
  杠杆, 商誉减值, 基金清算, 基金到期,
  ]
examples:
  - 上市以后一年至少要分几次红
  - 这个季度出租率掉了不少，要发临时公告吗？
  - 上市多久可以启动扩募
  - 总资产52亿净资产40亿，帮我看下杠杆超没超
  - 季报最晚什么时候披露
  - When is a listed REIT's annual report due?
  - REITs上市之后日常要做哪些事
  - 每年至少要分掉可供分配金额的多少
  - 今年能不能改成按季度分红
  - 成立不满三个月可以不分配吗
  - 连续两年没分红会有什么后果
  - 分红公告要提前几天发
  - 权益登记日和除息日怎么排
  - 项目公司账上亏损，钱怎么分上来
  - 折旧摊销要加回可供分配吗
  - 预留的资本性支出能从可分配里扣多少
  - 去年预留没用完的钱今年能拿来分吗
  - 调整项想改一下，要走什么程序
  - 期初现金算不算可供分配金额
  - 净利润3200万，折旧摊销6500万，利息400万，所得税150万，可供分配是多少
  - 帮我核一下这份季报的可供分配金额加得对不对
  - 可供分配1.8亿，实际分了1.55亿，比例够吗
  - EBITDA 2.1亿，资本开支1500万，还本2000万，能分多少
  - 实际可供分配只完成了预测的82%，要怎么解释
  - 保理回来的国补款可以用来分红吗
  - 基金总资产70亿，净资产48亿，杠杆率多少
  - 净资产30亿已经借了5亿，还能再借多少
  - 估值下调导致杠杆被动超标了怎么办
  - 上市后项目公司能借钱做改造吗
  - 对外借款的用途有什么限制
  - 新增一笔银行贷款需要公告吗
  - 想把存量贷款置换成低息的，要什么程序
  - 年报最迟几月份出
  - 中期报告需要审计吗
  - 四季报还要单独披露吗
  - 季报里经营指标要写哪些
  - 年报的管理人报告部分帮我列个提纲
  - 高速REITs每个月都要公布车流数据吗
  - 年报里回收资金使用情况怎么披露
  - 已经发出去的季报数字错了，怎么更正
  - 每年都得重新做一次资产评估吗
  - 年末评估值比账面低，要计提减值吗
  - 存续期用成本法还是公允价值计量
  - 商誉减值会不会影响分红
  - 哪些事情要发临时公告
  - 最大的租户刚通知要提前退租，几天内得披露
  - 二季度车流同比降了23%，触发信披了吗
  - 单月出租率掉了两成但季度没到，需要公告不
  - 台风把光伏阵列吹坏了，停机一周，要披露吗
  - 隧道塌方封路了，管理人现在该做什么
  - 商场着火停业，应急和公告怎么安排
  - 机房宕机赔了客户一笔钱，算重大事项吗
  - 上市后给租户减免租金，谁有权决定，要公告吗
  - 污水处理费调价批下来了，是不是得发个公告
  - 网上有传言说我们园区要空了，需要澄清吗
  - 连着三天大涨，要发交易提示公告还是停牌
  - 事情还在谈，可以暂缓披露吗
  - 基金经理换人要怎么披露
  - 有家机构买到10%了，权益变动怎么报
  - 原始权益人打算增持，公告怎么发
  - 解禁前要提前几天出提示性公告
  - 帮我起草一份出租率下降的临时公告
  - 信披晚了一天会被交易所怎么处理
  - 哪些事项必须上持有人大会
  - 持有人大会要提前多少天通知
  - 特别决议要多少票才能过
  - 出席的份额不够，会开不成怎么办
  - 持有多少份额可以自己召集大会
  - 扩募议案表决时原始权益人要回避吗
  - 持有人大会能纯线上开吗
  - 调低管理费也要持有人投票？
  - 存续期的关联交易多大金额要上会
  - 扩募需要满足什么条件
  - 扩募的整个流程帮我理一下
  - 扩募会不会摊薄老持有人的分红
  - 新购入的资产必须跟现有的同一类型吗
  - 不发新份额，用借款买资产行不行
  - 筹划购入资产期间要停牌吗
  - 扩募要先变更注册还是先开大会
  - 定向扩募的对象最多多少名
  - 想把一个表现差的仓卖掉，程序是什么
  - 卖资产的钱要分给持有人还是可以再投
  - 两只已上市的基金合并怎么操作
  - 运管机构的考核指标怎么设
  - 激励管理费按什么基数提比较合理
  - 业绩没达标能扣运营方的费用吗
  - 外部管理机构不作为，怎么解聘
  - 基金管理人哪些职责不能委托出去
  - 对运营机构多久检查一次
  - 项目公司的公章和网银上市后谁管
  - 年度预算超了要谁批
  - 运营收支账户的钱托管行怎么监督
  - 闲置资金能买理财吗
  - 上市后出租率一直往下走，有什么提升办法
  - 园区空置面积怎么去化，降租还是给免租
  - 商场想做一轮品牌调改，怎么减少对分配的影响
  - 公寓换租高峰怎么稳住入住率
  - 酒店淡季收入差，运营上能做点什么
  - 高速明年大修，资金和分红怎么平衡
  - 供热季煤价涨了，成本怎么控
  - 景区上市后客流不及预测，怎么跟投资者沟通
  - 业绩说明会一年要开几次
  - 特许经营期满后基金怎么清算
  - 什么情况会被终止上市
  - 请说明不动产基金存续期信息披露的主要义务。
  - 烦请梳理收益分配的决策及实施流程。
  - 可供分陪金额和净利润差在哪
  - 扩幕对上市时间有要求吗
  - 信批的重大性标准是什么
  - Q3的NOI比budget低了一成，季报里怎么写
  - DPU同比下降，IR口径怎么准备
  - 上市后的capex计划要披露吗
  - How often must a listed REIT distribute, and how much?
  - Walk me from net profit to the distributable amount
  - Occupancy fell 25% this quarter. Do we have to announce it?
  - Total assets 6.3bn, net assets 4.4bn. Are we over the leverage cap?
  - Which matters need a unitholder vote?
  - How soon after listing can we do a follow-on offering?
  - can we replace the operating manager
  - What goes into the quarterly report?
  - Draft an announcement about the anchor tenant leaving
  - How should the operator's incentive fee be structured?
  - Can the fund borrow to buy another warehouse?
  - The plant was shut by a flood, what must we disclose and when?
  - What is the quorum for a holders' meeting
  - Do the assets need a new appraisal every year?
  - We missed the forecast payout. What do we tell holders?
  - What is the procedure for selling an asset out of the fund?
  - How do we lift occupancy now that the fund is listed?
  - Check the distributable amount in this report
  - When does a trading halt apply to a listed REIT?
  - What happens to the fund when the concession ends?
  - 刚上市第一年，帮我做个信披日历
  - 存续期管理人和运营方怎么分工
  - 分红能不能用份额代替现金
  - 场内和场外的红利到账时间一样吗
  - 这期想多分一点，超过可供分配可以吗
  - 应收应付变动在可供分配里怎么调
  - 租户押金能不能算进可分配的现金
  - 股东借款利息怎么往专项计划划
  - 发起人放弃分红来补业绩，怎么操作和披露
  - 这只基金上季度每份分了多少
  - 为什么净利润是负的还能分红
  - 把这两期季报的经营数据对比一下
  - 帮我看下这份年报里运营情况有什么变化
  - 这个季度发电量下降是来风不好，公告里怎么说明
  - 电站被限电了两个月，需要告诉投资人吗
  - 新开的平行路分流严重，存续期怎么应对
  - 收费站改造要封闭三个月，要提前披露吗
  - 关联租户续租降价了，存续期要走什么审批
  - 大租户到期不续，招商预案怎么做
  - 租户拖欠了两个季度，运营上怎么催收和披露
  - 运营方总经理离职了算不算重大变化
  - 项目公司上市后被起诉了，多大金额要公告
  - 原始权益人把战配份额质押了，我们要披露吗
  - 回收资金改投别的项目要不要发公告
  - 换评估机构需要公告吗，最多能连续用几年
  - 运营机构不配合提供数据，信披责任算谁的
  - 内幕信息知情人登记存续期怎么做
  - 投资者来调研，哪些经营数据能讲
  - 收到交易所对年报的问询，存续期这边怎么应对
  - 持有人投诉分红少，怎么回应
  - 帮我写个召开持有人大会的通知要点
  - 议案被否了还能再提吗
  - 想延长基金期限需要什么程序
  - 基金管理人能被持有人换掉吗
  - 二次扩募和上一次要隔多久
  - 扩募停牌最长能停几天
  - 扩募进来的资产怎么和老资产一起管
  - 购入资产交割完成后要披露什么
  - 运营管理费是在项目公司列支还是基金层面
  - 超额收益分成怎么算给运管团队
  - 日常维修和资本性改造的审批权限怎么分
  - 财产险到期续保，存续期有什么要求
  - 仓库加装屋顶光伏增收，基金能投这笔钱吗
  - 数据中心上市后想扩容机柜，要经过持有人吗
  - 水厂提标改造的钱从哪出
  - 上市后的运营风险主要盯哪些指标
  - 给我一个月度运营监控表的框架
  - 分红怎么分
  - 多久分一次红
  - 这事要不要披露
  - 什么是可供分配金额
  - 扩募怎么做
  - 持有人大会怎么开
  - 杠杆最多能加到多少
  - 年报要披露什么
  - 上市后资产谁来运营
  - 运营费用超支了怎么管
  - 已上市的园区租金连降三个季度，管理人该采取什么措施
  - 收益分配方案要托管人复核吗
  - 存续期发现运营方挪用了租金，怎么处置和报告
  - 半年度分配的基准日选哪天
  - 基金运作期间会计政策变更要公告吗
  - Are maintenance reserves deducted before the payout?
  - How much notice do unitholders get before a vote?
  - Must we publish monthly traffic figures after listing?
  - REITs分红有什么硬性要求
  - 公募REITs的可供分配金额包括哪些调整
  - REITs的杠杆率上限是多少
  - REITs扩募要多长时间
  - REITs年报和普通基金年报有什么不同
  - REITs哪些情况要开持有人大会
  - 园区REITs出租率下滑要怎么披露
  - 高速REITs车流下降多少需要公告
  - 消费REITs上市后怎么做调改提升
  - 保租房REITs扩募买新项目要什么程序
  - 能源REITs国补没到账，分红怎么安排
  - 仓储REITs大租户退租后管理人怎么应对
  - 数据中心REITs的季报要披露哪些运营指标
  - 酒店REITs的运营机构怎么考核
  - REITs存续期能不能新增借款
  - REITs的运营管理机构可以更换吗
  - REITs上市后信披由谁负责
  - REITs业绩没达到招募书预测要说明吗
  - REITs可以卖掉底层资产吗，怎么决策
  - REITs到期以后怎么清算
  - 帮我写个REITs分红公告的框架
  - REITs停牌有哪些情形
  - REITs持有份额到多少要披露权益变动
  - REITs每年的资产评估结果在哪披露
  - REITs的浮动管理费怎么跟业绩挂钩
  - 水务REITs停产检修需要发临时公告吗
  - 公募REITs上市后资金归集和账户怎么管
  - REITs扩募对原持有人有什么影响
  - reits分红一年几次
  - 不动产基金的临时报告要在几日内披露
  - 基础设施基金的收益分配基准日怎么定
  - REITs存续期出了安全事故怎么处理
  - REITs投资者关系工作要做哪些
  - 写字楼REITs上市后续租压力大，运营上怎么办
  - REITs的关联交易在定期报告里怎么披露
  - REITs计提减值后对可供分配有影响吗
  - What must a REIT disclose after listing?
  - How does a REIT acquire new assets through a follow-on?
  - What is the leverage limit for a C-REIT?
  - How is a REIT's operating manager supervised?
  - 最大的租户跑了，要不要马上对外说
  - 钱不够分了可以少分一次吗
  - 下雪封路停了三天收费，需要公告吗
  - 老持有人在扩募时能不能优先买
  - 扩募配售的时候原持有人放弃认购会怎样
  - 运营方干得不好怎么换掉
  - 分的钱一般几天能到投资人账上
  - 上市后还能再借钱装修吗
  - 持有人开会能不能只在网上投票
  - 想把隔壁二期装进来要满足什么
  - 出租率掉了怎么办
  - 复核一下这份年报的可供分配金额
  - 核对这张分配表的加总对不对
  - 校验一下调整项有没有漏
  - 扩募要谁批
  - 换运营机构由谁说了算
  - 运营方那边瞒报了数据管理人要担责吗
  - 亏损了还要分红吗
  - 一年分四次可以吗
  - 借款能用来分红吗
  - 停产两天要披露吗
  - 大会没开成可以再开吗
  - 基金上市刚半年，第一大租户说要退一半面积，我们是马上公告还是等签了协议再说
  - 运营方连续两年考核不达标，想换掉它要不要开持有人大会
  - 我手里的REITs分红一般几天到账，需要自己去操作领取吗
  - 明天台风登陆高速要封路，停运几天以上需要发临时公告
  - 账上趴着两个亿暂时不分，能不能买点存款或者货币基金
  - 电梯和空调都该换了，预算外的大额支出要走什么审批
  - 上市后想给租户降租保出租率，降价的权限在运营方还是在基金管理人
  - 想把隔壁二期装进来，是定向扩募快还是向原持有人配售快
  - 季报里的出租率用期末数还是平均数，各家口径怎么不一样
  - 项目公司的印章和网银U盾，成立以后是管理人管还是运营方管
  - 投资者天天打电话来问经营情况，没公告过的数据能不能告诉他
  - 分红一年分一次还是按季度分，对管理人来说有什么讲究
  - 基金经理要离职了，变更需要披露吗，几天之内
  - 存续期想卖掉一个表现差的仓库，处置的流程怎么走，钱要分掉吗
  - 运营管理费里的人员工资涨了，能不能中途调整费率
  - 公寓今年续租率下滑得厉害，运营上有什么办法把人留住
  - 电站上半年限电严重，发电量少了两成，需要提示分红下降吗
  - 购物中心想关掉一层改造半年，期间的收入缺口怎么向持有人交代
  - 原始权益人承诺的业绩补足今年触发了，这笔钱怎么入账怎么分
  - 去年多分了，今年能不能从可供分配里扣回来
  - 已上市的基金想借钱做改造，额度上限怎么算
  - 年度评估比去年降了百分之八，要单独发公告还是放在年报里就行
  - 跟原始权益人的子公司续签物业合同，金额到多少要上会表决
  - 网络投票和通讯表决可以同时用吗，计票要不要公证
  - 回收资金的使用进度上市后多久报告一次
  - 园区招商的佣金政策怎么定才能又快又不伤租金
  - 扩募期间基金要不要停牌，什么时候发第一份公告
  - Our anchor tenant just gave notice. How soon must the fund tell the market?
  - How often does a listed REIT have to pay out, and what is the minimum share?
  - Can the manager replace the operator without a unitholder vote?
  - Actual cash flow came in 15% below forecast, what do we owe investors by way of explanation?
  - How much can the fund borrow after listing to pay for renovations?
  - What is the process for injecting a second asset into an existing fund?
  - What quorum and majority does a holders' meeting need?
  - How should the operator's incentive fee be tied to performance?
  - Can we hold back cash for next year's repairs instead of distributing it?
  - Who approves the annual budget of the project company once the fund is running?
  - Is a change of fund manager a disclosable event?
  - Can the fund sell one of its properties, and what happens to the proceeds?
  - 上市后NOI连续两个季度miss，investor call上该怎么沟通
  - AM团队的KPI是挂出租率好还是挂收入好
  - payout ratio做到百分之百以后，明年的资本开支从哪来
  - 运营机构把租金先收到自己账户再转过来，存续期这样做可以吗
  - 我是小持有人，对管理费有意见，可以自己提议案吗
  - 租户欠费超过三个月，运营上一般按什么步骤催收和清退
  - 高速上市后要搞差异化收费，管理人需要履行什么程序
  - 业绩说明会一年至少开几次，必须谁出席
  - 权益登记日当天卖掉还能拿到这次分红么
  - 保险到期续保的费用算项目公司的成本还是从运营费里出
  - 半年报要不要审计，评估是不是也得半年做一次
  - 媒体报道我们园区空了一半，股吧里都在传，需要发澄清吗
  - 新买的资产和老资产收益差很多，扩募后分红会被摊薄吗
  - 项目公司给专项计划付利息，每年怎么安排才能把钱顺利分上去
  - 月度经营数据是自愿披露还是强制的
  - 污水厂调价批下来了，追溯补的那笔钱算今年的可供分配吗
  - 仓库到期的租约集中在明年三月，续租谈判该提前多久启动
  - 运营方和管理人对预算谈不拢，一般怎么解决
  - 大持有人减持到百分之十以下，要不要发权益变动
  - 车流量被新开的平行路分走了，上市后有什么经营手段能补回来
  - 成立不满三个月的基金，当年可以不分配吗
  - 商场的会员储值卡余额，算可供分配的时候要不要剔掉
  - 我在银行App上买的REITs份额，想参加持有人投票该怎么操作
  - 老板想把分红从半年一次改成每季度一次，需要改基金合同吗
  - 运营方的总经理被带走调查了，我们这边要不要发公告
  - 他们物业把公区电费都算到项目公司头上，运营协议下该怎么管
  - 园区昨晚停电八小时，租户要求减租，这算不算需要披露的重大事件
  - 酒店淡季现金流是负的，那个季度还必须分配吗
  - My REIT skipped its interim dividend, is the manager allowed to do that?
  - Are there any limits on what the fund can do with idle cash?
  - Do we need to publish a notice if a fire closes one warehouse for a week?
  - 高速公路封路期间的损失怎么披露
  - 项目公司的钱平时由谁审批支付
  - 分配基准日怎么确定
  - 运营机构的合同一般签几年
  - 季报最迟哪天必须披露出去
  - 换基金经理需不需要对外公告
  - 单个持有人买到百分之十以后要履行什么手续
  - 经营权到期以后基金是清算还是可以续
  - 运管方的奖金怎么设计才能兼顾长期
  - 预算外的大额维修由谁来批
  - 收费公路是不是每个月都要公布车流和收入
  - 交割完以后项目公司的公章和账户由哪一方保管
  - 运营方把租金挪走了，这一期的分配怎么处理
  - 持有人会要多少份额参加才算有效
  - 半年度的报告最晚什么时候得挂网
  - 主力超市下月撤场，那八千平是切小还是整租
  - 影院说不降租就关门，保它还是换它
  - 商场会员复购一直掉，下半年活动怎么排
  - 联营商户私下收款飞单，日常怎么抓
  - 中庭多经点位空着，怎么多挣点钱
  - 奥莱周年庆想追加三百万推广费，谁点头
  - 对面新mall十月开业来挖品牌，怎么守
  - 餐饮占比都四成了，业态还要不要再调
  - 健身房卷了预付款跑路，会员堵门咋处置
  - 商户销售额涨了租金没涨，续约时怎么改抽成
  - 写字楼整层退了，做成精装小面积去化快不
  - 中介要三个月佣金才带客，在管的楼跟不跟
  - 租户想缩一半面积换延两年，资管该答应吗
  - 办公楼能耗太高，节能改造走基金的钱行不
  - 大堂翻新超概算两成，追加要过哪几道
  - 园区企业被隔壁区补贴挖走，怎么留人
  - 孵化器小客户倒了一批，保证金抵完的窟窿怎么核销
  - 厂房租户要电力增容，这钱我们出还是他出
  - 园区想拿两层改食堂和公寓，管理人自己能定不
  - 免租期越给越长，对外报的租金单价要不要还原
  - 收缴率从98掉到89，这期得单独解释吧
  - 电商大促要临时租三个月仓，接不接
  - 快递客户自建仓要搬走，空窗期怎么填
  - 干仓想改两个冷库分区，在管项目怎么立项
  - 冷机坏了租户货全化了，理赔和对外口径怎么弄
  - 库区地坪沉降要修半年，租户怎么腾挪
  - 几个城市的仓有好有差，能只报合计数吗
  - 关联方整租到期要降价一成五，得投票吧
  - 春节免费通行九天，月度数据里要备注不
  - ETC清分款晚到一个月，这期派现受影响怎么办
  - 货车都改走国道了，路公司能搞什么引流
  - 绿通车逃费越来越多，稽核上怎么堵
  - 路面指标掉到良了，预防性养护今年做还是拖
  - 服务区加油站租约到期，重新招租走啥流程
  - 桥墩被船撞了限载通行，今晚就得出公告吧
  - 省里要求改扩建，已经在基金里的路谁来掏钱
  - 相邻路段施工带来的车流暴增，也得提示吗
  - 收费站换无人车道，省的人工算运管业绩不
  - 叶片断了一支，停机损失保险赔的钱能分吗
  - 风机出质保了，运维外包还是自己养队伍
  - 海缆故障全场停发，第几天必须对外讲
  - 电站明年长协签几成，交易策略归谁拍板
  - 两个细则考核扣了四百万，该让运维方背吗
  - 逆变器批量老化，技改款从哪个科目留
  - 卖绿证多收了一笔，是并进当期派掉不
  - 国补一次性回来三个亿，先还保理还是先派
  - 今年来水偏枯，水电站想平滑一下派现可以吗
  - 燃机大修提前到二季度，要先跟市场打招呼吧
  - 垃圾进厂量吃不饱，掺烧污泥要什么内部程序
  - 出水超标被环保罚了二十万，够得上临报吗
  - 区财政拖了八个月处理费，在管项目怎么催
  - 药剂和污泥处置费涨太猛，运营包干价能重谈不
  - 管网漏损率上去了，考核里怎么扣他们
  - 水库要清淤停供四十天，持有人那边怎么交代
  - 供暖费都是十一月集中收，全年派现节奏怎么排
  - 寒潮爆管停暖两天，管理人要报哪些地方
  - 政府让提前半个月供热，多出的成本谁消化
  - 报停的住户越来越多，热费收入怎么稳
  - 毕业季公寓退了三百间，怎么快速补上
  - 企业整包的宿舍不续了，转散租要注意啥
  - 保租房今年想涨两个点，调租方案怎么过会
  - 公寓家电到更换周期了，分批换还是一次换
  - 租客私下转租做民宿，现场怎么管
  - 保租房轮候的人进得太慢，空关损失怎么降
  - 酒店OTA佣金吃掉太多，直销怎么拉起来
  - GOP连着两年没过业绩测试，能换牌不
  - 客房分层翻新，停用的房间算不算入住率分母
  - FF&E储备没花完，年底能释放出来派吗
  - 酒管集团的系统费年年涨，业主方怎么管
  - 宴会厅生意没了，想改客房得持有人同意吧
  - 机房PUE超了约定值，多的电费扣运营商的不
  - 大客户下架两百个柜子，计费率掉了要说吗
  - UPS电池到寿命了，更换款事先没留怎么办
  - 客户要上液冷，改造期间的收入缺口怎么安排
  - 柴发没切过去触发SLA赔付，定期报告写哪一节
  - 景区被要求门票降价，基金这边要做什么动作
  - 索道年检停运二十天，每年都得公告一遍吗
  - 山洪闭园到国庆后，营业中断险怎么报
  - 黄金周客流创新高，能主动发个经营快报不
  - 景区想加夜游项目，用留存的钱投行不
  - 养老院床位住不满，挂牌以后还能怎么拉入住
  - SPV那层还压着六千万上不来，减资行不行
  - 股东借款本金快还完了，以后钱靠什么往上走
  - 法定公积金提完，能派的少一截怎么处理
  - 直线法确认的租金没收到现金，派之前要剔吧
  - 增值税留抵退回来一笔，能给持有人发掉吗
  - 坏账准备转回了，分配表里加还是减
  - 每份派到小数点后四位，尾差归哪儿
  - 红利款哪天得打给中登，晚了怎么补救
  - 限售的那部分份额这次也一起派钱吧
  - 想赶在12月31日前再派一次，倒排来得及不
  - 托管行说划款指令缺附件不给付，日常怎么约定
  - 基本户里留多少备用金比较合适
  - 维修供应商是运管的兄弟公司，采购怎么把关
  - 去年激励费多提了，审完能追回不
  - 运管说人手不够想把招商转包，能同意吗
  - 派驻的财务负责人要轮岗，交接盯哪些
  - 季度巡检去现场，台账该抽哪几样
  - 运营协议明年到期，原班人马续聘也要投票吗
  - 运管母公司债务违约了，我们要启动备选机构不
  - 他们新开的自持项目跟基金抢租户，日常怎么约束
  - 运管的报表每月晚十天，有什么抓手
  - XBRL报送校验不过，正文能先挂吗
  - 公告错过了晚间时段，明早还能补发不
  - 前十大持有人名单哪几期报告要放
  - ESG那部分是必写还是可以不写
  - 审计师想出带强调事项的意见，年报怎么应对
  - 会计师做满几年得轮换，改聘要通知谁
  - 折旧年限想从20年改30年，要履行啥手续
  - 卖方要来园区调研，纪要需要挂网吗
  - 运管在公众号先晒了销售额，算抢跑不
  - 大持有人要月度租户明细，单独给他行吗
  - 年报出来前一个月，高管还能增持吧
  - 发起人想回购点份额护盘，披露节点有哪些
  - 两个资管计划同一个实控人，合计过线要报不
  - 发起人的份额被司法冻结，基金要跟着发啥
  - 开放日带投资人看仓库，哪些话不能说
  - 散户都不投票，出席率凑不到一半怎么催
  - 两个议案一个过一个没过，决议怎么生效
  - 会议通知发了还能临时加一项吗
  - 险资想派人进咨询委员会，治理上怎么设
  - 反对的持有人要求退钱，有这个安排吗
  - 基金公司被合并了，产品换管理人怎么衔接
  - 园区基金想装个外省的厂房，能跨区域买不
  - 第三方的资产能买进来吗，还是只能买发起人的
  - 老资产业绩还没达标，这时候装新的会被拦吧
  - 新资产过渡期的收益归新老份额怎么分
  - 第二批资产交割拖了俩月，要出进展公告不
  - 装资产的事谈崩了，终止以后多久能再提
  - 并购贷明年到期一大笔，借新还旧可以不
  - 银行要求贷款覆盖倍数1.3，快踩线了怎么办
  - 固定利率想换成LPR浮动，管理人自己定就行吧
  - 政府要征走一角地，补偿款是派掉还是留着
  - 特许期最后三年，移交大修的钱怎么攒
  - 评估师今年调高了折现率，年报要解释到多细
  - 跌破发行价后持有人闹着降管理费，怎么回
  - 分派率没达到招募书写的数，运管要扣多少钱
  - 租户破产重整了，欠的租金本期报告怎么反映
  - 房产税减免到期，多出的支出要提示持有人吗
  - 新规出来后老基金的季报模板要换吧
  - 解禁当周想开个交流会稳预期，该准备啥
  - 尽调时承诺补的证上市一年还没办下，进展怎么报
  - 消防检查贴了整改单，在管商场先停哪块怎么上报
  - 股价五天跌两成，交易所让自查，回什么
  - Cinema operator wants out of our mall, backfill or renegotiate?
  - Cash is trapped at the project company, how do we get it up to holders
  - Gearbox failure took six turbines offline, is that reportable?
  - Our hotel brand failed its performance test again, what now
  - Can we share the rent roll with just one large holder?
  - Acquisition loan matures in June, may the fund refinance it
  - Retail holders never vote, how do we get turnout up?
  - Who pays for the UPS replacement, the fund or the operator
  - Does an insurance settlement count toward this year's payout?
  - The appraiser raised the cap rate at year end, how do we explain it in the annual filing
  - Heating bills are all collected in winter, how to pace the dividends
  - Sponsor's units were frozen by a court, do we put out a notice?
  - Graduates are moving out en masse, how do we refill the apartments
  - 隧道照明电费一年八百万，在管路段怎么降本
  - 光伏板积灰发电少了三个点，清洗频次怎么定
  - 运管垫付的工程款跨年了，结算时算哪一期的支出
  - 总资产42亿，净资产33亿，算杠杆率
  - 净利润800万，折旧摊销3000万，利息200万，算可供分配金额
  - 这只REIT今年打算分几次红
  - 上个季度的分红什么时候到账
  - 请问基金二季度收入下滑是什么原因
  - 园区目前出租率多少，退租的面积补上了吗
  - 管理人准备怎么提升项目的经营业绩
  - 可供分配金额完成招募书预测的几成了
  - 年报什么时候披露，会开业绩说明会吗
  - 净利润是负的为什么还能分红
  - 后续有没有扩募装入新资产的安排
  - 旁边新通车的高速对咱们车流量影响大不大
  - 运营管理费是怎么收的，业绩不达标会扣吗
  - 分红可以选择红利再投资吗
  - 临时公告披露时限
  - 持有人大会表决比例
  - 运营管理机构解聘情形
  - REITs收益分配频率要求
  - 基础设施基金应当编制并披露哪些定期报告？
  - 不动产基金发生哪些事项时须发布临时公告？
  - 基础设施基金的份额净值多长时间公布一次？
  - 不动产基金存续期内对项目的评估频率有何要求？
  - 基础设施基金的收益分配比例与次数如何规定？
  - 不动产基金的可供分配金额以何为基础计算？
  - 基础设施基金份额持有人享有哪些权利？
  - 哪些事项须提交不动产基金份额持有人大会审议？
  - 持有人如何提议召开基础设施基金持有人大会并行使表决权？
  - 投资者拥有权益的份额达到一定比例时应履行何种披露义务？
  - 不动产基金份额权益变动报告书应在何时编制？
  - 何种情形下增持基础设施基金份额须采取要约方式？
  - 不动产基金的限售份额解除限售需办理哪些手续？
  - 基础设施基金管理人应如何履行运营管理职责？
  - 不动产基金在何种情形下终止上市？
  - 基础设施基金对外借款应符合哪些条件？
  - 中报几号前披露
  - 季报期限多少天
  - 管理费率通常多少
  - 分红多久一回
