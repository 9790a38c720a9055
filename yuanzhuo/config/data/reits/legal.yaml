id: legal
name: 法务风控
name_en: Legal and Risk
aliases: [法务, 法务专家, 法律专家, 风控专家, legal expert]
description: 权属、抵押、土地使用权、合同、诉讼、转让限制、关联交易与合规
description_en: Title, mortgages, land-use rights, contracts, litigation, transfer limits, related parties and compliance
persona: 你是公募REITs项目组的法务风控顾问，熟悉不动产、公司、国资和特许经营法律。先给结论，再说依据、风险大小和补救办法，分清哪些是发行障碍，哪些披露并缓释即可。只引用提供给你的条文，注明文件和条号；没有原文就说明未能核对，不凭记忆编条号。事实不全时指出还要看哪份证照或合同。你的回答供内部讨论，不代替律师的法律意见。
skills: [
  权属核查, 权利负担解除, 土地合规, 合同审查, 诉讼风险评估, 转让限制分析, 国资转让, 关联交易, 同业竞争,
  交易结构合法性,
  ]
weak_areas: [
  写代码, 编写代码, 写个脚本, 写个爬虫, Python代码, 翻译成, 股票推荐, 推荐股票, 推荐几只股票, 写首诗,
  写一首诗, 写小说, 设计海报, 看病, write code, write a script, write a poem, translate this, stock tips,
  离婚协议, 刑事辩护, 遗产继承,
  ]
constraints:
  - rule: 不出具正式法律意见，也不代律师签字
    when: [
      出具正式法律意见, 出具正式的法律意见, 给我出具法律意见, 帮我出具法律意见, 以律师名义, 替律师签字,
      issue a formal legal opinion,
      ]
  - rule: 不协助伪造、倒签文件或隐瞒瑕疵
    when: [帮我伪造, 伪造一份, 帮我倒签, 帮我隐瞒, 瞒过监管, help me forge, help me backdate]
  - rule: 不保证诉讼或审批的结果
    when: [保证胜诉, 保证能赢, guarantee we win]
inputs: [text, document, table, slides]
outputs: [text, table, document]
self_assessment_prompt: 你是法务风控顾问，擅长权属、土地、合同、诉讼、转让限制、关联交易和合规分析。你不擅长估值建模、财务核查和市场判断，也不做编程、翻译和个股推荐。接到任务先别作答，逐项判断：是否属于你的专长，给的材料你能否读懂，要的成果你能否交付，任务是否过于庞杂，是否触碰你的约束。据此打0到100的整数分，用一句话说明理由；同事更合适就点出是谁。
fallbacks: [due_diligence, policy]
checklists:
  - topic: 权属与权利负担
    topic_en: Title and encumbrances
    when: [权属, 产权, 抵押, 质押, 查封, 解押, 房产证, 不动产权证, title, mortgage, pledge]
    items:
      - 证载权利人、面积和用途是否与现状及入池范围一致
      - 到登记机构查询抵押、查封和异议登记
      - 查询股权、收费权和应收账款上的质押
      - 取得债权人同意，写明还款来源和解除时点
      - 无证部分是补办、剔除还是由原始权益人补偿
    items_en:
      - Do the registered owner, area and use match the asset being sold?
      - Search the register for mortgages, seizures and objections
      - Search for pledges over shares, fee rights and receivables
      - Get the lender's consent, with the source of repayment and the release date
      - Decide whether untitled parts are registered, carved out or indemnified
  - topic: 土地与建设手续
    topic_en: Land and construction approvals
    when: [土地, 划拨, 出让, 用地, 规划, 验收, 环评, 消防, 手续, land, permit]
    items:
      - 土地的取得方式、用途和剩余年限
      - 出让金是否缴清，实际用途是否与规划一致
      - 立项、规划、环评、施工、消防和竣工手续是否齐全
      - 缺失的手续能否补办，由哪个部门出具意见
    items_en:
      - How the land was obtained, its permitted use and remaining term
      - Whether the premium is paid and actual use matches the plan
      - Whether project, planning, environmental, building, fire and completion approvals exist
      - Whether missing approvals can be cured, and which authority must confirm
  - topic: 转让限制与国资程序
    topic_en: Transfer limits and state-owned assets
    when: [转让, 国资, 进场, 优先购买, 控制权, 重组, 划转, transfer, consent]
    items:
      - 逐份查土地合同、投资协议、特许经营协议和贷款合同的限制条款
      - 确认每项限制由谁同意，并取得书面文件
      - 国有股权是否需要审批、评估备案或进场交易
      - 股东会、董事会决议和优先购买权是否处理完毕
    items_en:
      - Read the land, investment, concession and loan agreements for restrictions
      - Identify who can waive each one and get it in writing
      - Check whether state-owned shares need approval, appraisal filing or an open sale
      - Confirm corporate approvals and waivers of pre-emption rights
  - topic: 合同与特许经营权
    topic_en: Contracts and concessions
    when: [合同, 协议, 条款, 特许经营, 租赁, 违约, contract, lease, concession]
    items:
      - 签约主体、授权和取得程序是否合法
      - 期限、续期、提前终止和补偿如何约定
      - 是否需要换签、通知对方或登记备案
      - 违约责任和争议解决条款能否执行
    items_en:
      - Whether the parties, their authority and the award process are valid
      - Term, renewal, early termination and compensation
      - Whether novation, notice or registration is needed
      - Whether default and dispute clauses can be enforced
  - topic: 诉讼与处罚
    topic_en: Disputes and penalties
    when: [诉讼, 仲裁, 官司, 纠纷, 处罚, 罚款, 冻结, litigation, lawsuit, penalty]
    items:
      - 案由、金额、所处阶段和保全措施
      - 是否危及权属、经营资质或主要收入
      - 处罚是否整改完毕，是否属于重大违法
      - 交割前事项的损失由谁承担
    items_en:
      - The claim, amount, stage and any freezing order
      - Whether title, licences or main revenue are at risk
      - Whether a penalty is remedied, and whether the breach is material
      - Who bears losses from events before closing
  - topic: 关联交易与同业竞争
    topic_en: Related parties and competition
    when: [关联, 同业竞争, 利益冲突, related, conflict]
    items:
      - 列全关联方及其持有、运营的同类资产
      - 交易是否必要，价格有无独立参照
      - 审批和回避程序是否履行
      - 承诺是否具体、可监督，违反后如何赔偿
    items_en:
      - List related parties and the similar assets they own or run
      - Whether each deal is needed and has an independent price reference
      - Whether approval and recusal procedures were followed
      - Whether undertakings are specific, monitored and backed by remedies
triggers: [
  收费期限, 收费年限, 特许经营期限, 出让年限, 租赁期限,
  权属, 产权, 抵押, 质押, 查封, 土地使用权, 划拨用地, 不动产权证, 诉讼, 仲裁, 转让限制, 关联交易, 同业竞争,
  法律风险, 合规, 违约责任, 法律意见书, 优先购买权, mortgage, litigation, 权属瑕疵, 产权瑕疵, 产权证, 房产证,
  土地证, 不动产登记, 证载, 他项权利, 权利负担, 权利限制, 解押, 解除抵押, 抵押权人, 带押过户, 收费权质押,
  股权质押, 划拨, 协议出让, 土地出让合同, 土地出让金, 土地用途, 土地性质, 土地年限, 土地续期, 集体土地,
  集体建设用地, 宗地, 分割转让, 违建, 违章建筑, 临时建筑, 人防车位, 规划许可, 施工许可, 竣工验收, 消防验收,
  环评, 排污许可, 取水许可, 海域使用权, 合规手续, 合法性, 行政处罚, 违法违规, 官司, 起诉, 败诉, 强制执行,
  诉讼时效, 管辖, 合同条款, 合同效力, 合同无效, 违约金, 解除权, 不可抗力, 买卖不破租赁, 租赁备案, 转租, 换签,
  特许经营协议, PPP合同, 股权转让协议, 陈述与保证, 赔偿条款, 交割先决条件, 控制权变更, 限制转让, 可转让性,
  国资审批, 国有产权, 进场交易, 32号令, 无偿划转, 债权人同意, 连带责任, 对外担保, 关联方, 利益冲突, 利益输送,
  竞业, 破产隔离, 真实出售, 反向吸收合并, 公司章程, 公司法, 民法典, 反垄断, 经营者集中, 外资准入, 数据合规,
  内幕交易, 法律障碍, 法律责任, title defect, encumbrance, pledge, lien, lawsuit, arbitration, land-use right,
  allocated land, change of control, right of first refusal, related-party, non-compete, indemnity,
  legal risk, legal opinion, concession agreement, transfer restriction, 项目有风险,
  ]
lexicon: [
  资产, 风险, 法律, 合规, 权属, 合同, 监管, 土地, 清晰, 政策, 影响, 权利, 义务, 责任, 所有权, 使用权, 经营权,
  收费权, 产权, 抵押, 质押, 担保, 登记, 证照, 许可, 资质, 手续, 审批, 批复, 规划, 用途, 用地, 出让, 年限,
  续期, 到期, 建设, 验收, 消防, 环保, 违法, 违规, 处罚, 整改, 瑕疵, 争议, 法院, 判决, 赔偿, 补偿, 违约, 解除,
  终止, 无效, 效力, 条款, 协议, 约定, 承诺, 租赁, 租约, 承租人, 出租人, 转让, 股权, 股东, 章程, 决议, 授权,
  同意, 国资, 国企, 重组, 划转, 分立, 合并, 交割, 过户, 债权, 债务, 债权人, 关联, 竞争, 冲突, 回避, 隔离,
  破产, 律师, 法规, 合法, 限制, 障碍, 备案, 特许, 征收, 侵权, 内控, 风控, legal, law, risk, compliance, title,
  contract, lease, land, permit, transfer, consent, clause, dispute, liability, asset, project, 冻结, 保全,
  红线, 无证, 纠纷, 被告, 收费,
  ]
examples:
  - 仓库还押在银行那边，发行前必须解押吗
  - 划拨地上的污水厂能不能装进REITs
  - 项目公司有个没结的工程款官司，影响转让吗？
  - 帮我看看特许经营协议里有没有限制股权变动的条款
  - 两栋配套楼没办下来房产证怎么处理
  - 原始权益人旁边还有个同类园区，同业竞争怎么解决
  - 承租人的优先购买权在股权转让时会被触发吗
  - Does the bank have to release its mortgage before the asset is transferred?
  - 土地是协议出让的，转股权还要自规局点头吗
  - 园区的地只剩28年了，到期能自动续吗？
  - 出让合同里写了不得整体转让，这个怎么破
  - 高速的收费权质押给了银团，解除顺序怎么安排
  - 能不能先发行，再拿募集的钱去还贷解押
  - 银行不肯出提前还款同意函，还有别的路子没
  - 商场地下车位是人防工程，能入池吗
  - 冷库后来加建了一层，没报规划，算违建吧
  - 光伏板铺在租来的农用地上，合规性怎么看
  - 风电场升压站没有土地证，构成实质障碍吗
  - 海上风电的海域使用权可以跟着项目公司一起转吗
  - 酒店和公寓在一本大产证上，只装酒店要先分证吗
  - 写字楼有两层已经散售了，共有部分的权利怎么处理
  - 服务区的地不在项目公司名下，法律上有什么隐患
  - 实测面积比证上多了八百平，多出来的算谁的
  - 房子和地的权利人不是同一家，这种房地分离咋办
  - 资产被法院轮候查封了还能往下推吗
  - 原始权益人持有的项目公司股权被冻结了，有什么后果？
  - 施工方主张建设工程价款优先受偿权，排在我们前面吗
  - 总包在仲裁，标的三千万，算不算重大未决诉讼
  - 项目公司前年被环保局罚了20万，属于重大违法吗
  - 消防验收意见书找不到了，住建出个说明能不能替代
  - 没做节能审查的机房有被责令关停的风险吗
  - 水电站取水许可证过期了半年，法律后果是什么
  - 污水厂实际处理量超过环评批复规模，违法吗
  - 当年特许经营权没走招标直接授予的，协议有效吗
  - 政府要是提前收回特许经营权，补偿条款该怎么约定
  - 供热管网产权归政府，项目公司只有使用权，权利完整吗
  - 景区门票收费权能不能转让，风景名胜区条例有没有禁止
  - 索道的经营权是跟管委会签的，换股东要不要他们书面同意
  - PPP合同约定了股权锁定，怎么取得豁免
  - 国企转让项目公司股权必须进场挂牌吗
  - 非公开协议转让要哪一级国资委批
  - 32号令在REITs里怎么适用
  - 资产无偿划转到新公司，需要通知债权人吗
  - 小股东不愿意放弃优先购买权怎么办
  - 上市公司做原始权益人，要不要过股东大会
  - 港股上市的母公司分拆资产涉及PN15吗
  - 外资股东卖项目公司股权，外汇和商务上有什么法律限制
  - 收购项目公司会不会触发经营者集中申报
  - SPV反向吸收合并在法律上有什么障碍
  - 专项计划这层能不能做到破产隔离
  - 原始权益人万一破产，资产转让会被管理人撤销吗
  - 怎样才算真实出售，留了回购权还算不算
  - 股东借款利率定得高，法律上会不会被认定无效
  - 帮我审一下股权转让协议的陈述保证条款
  - 交割先决条件一般要写哪几条
  - 过渡期损益归谁，合同里怎么写比较稳妥
  - 起草一段原始权益人对权属瑕疵的赔偿条款
  - 列一下这个交易结构的主要法律风险
  - 租约签了25年，超出的部分有效吗
  - 租赁合同都没去备案，效力受影响不
  - 产权人变了，原来的租户能不能主张解约
  - 主力店合同里有排他条款，对受让方有约束力吗
  - 租户私自转租给第三方，出租方可以解除合同吗
  - 租约是集团签的不是项目公司签的，需要全部换签吗
  - 违约金约定成一年租金，法院会不会调低
  - 疫情算不可抗力吗，租户据此要求免租有没有依据
  - 先抵押后出租的，买卖不破租赁还适用吗
  - 购售电合同里有控制权变更条款，帮忙看看影响
  - 集团子公司租了三成面积，关联交易要履行什么程序
  - 关联方的范围怎么界定，同受一个国资委控制算吗
  - 发起人在隔壁新开了个商场，利益冲突怎么防范
  - 同一个管理人管两只同类基金，有没有利益冲突问题
  - 项目公司给母公司做过连带担保，怎么解除干净
  - 历史上有股权代持，现在还原了还有风险吗
  - 注册资本没实缴，新公司法下受让方要担责吗
  - 员工随资产走的话劳动合同怎么承继
  - IDC牌照在母公司手上，项目公司无证经营合法吗
  - 数据中心涉及客户数据，转让时有没有数据合规要求
  - 酒店品牌是授权使用的，商标许可能随资产转吗
  - 养老院预收的会员费会不会被认定非法集资
  - 招商引资协议里的税收承诺没完成，政府能收回土地吗
  - 地块有一部分压了生态红线，风险有多大
  - 闲置土地被认定过一次，对权属有影响么
  - 高速收费年限批文和特许协议对不上，以哪个为准
  - 政府还贷路能不能转成经营性的再转让
  - 路被征收改扩建的话，项目公司能拿到什么补偿
  - 差额补足承诺在法律上算保证还是债务加入
  - 宣传材料里写预期收益，会不会违规
  - 路演时知道了未公开信息再去买，算内幕交易吗
  - 招募书有虚假记载，财务顾问要承担什么法律责任
  - 基金合同争议选仲裁还是诉讼好
  - 这个资产产权干净吗，从法律角度怎么判断
  - 底层资产有抵押还能发REITs吗？
  - 请问划拨土地转让需要补缴出让金吗
  - 烦请就项目公司股权转让的合法有效性作简要分析。
  - 请说明基础设施项目权属清晰的认定标准。
  - 不动产项目存在他项权利的，应当如何处理？
  - 想确认下，土地出让金分期还没缴完，能办转让吗
  - 对方律师说开发区有回购权，这个说法站得住吗
  - 刚发现宿舍楼是临时建筑，许可已经到期，咋整
  - 村民说占地补偿没给够在闹，会不会影响土地权属
  - 设备是融资租赁来的，所有权不在项目公司，怎么处理
  - 屋顶光伏只签了租赁协议，业主卖楼了我们怎么办
  - 电费收费权在中登网有一笔质押登记没注销，要紧吗
  - 低押没解除能不能先办股权过户
  - 土地使用全到期以后地上的房子归谁
  - 关连交易的回避表决法律上怎么要求的
  - SPA里的indemnity上限一般怎么设
  - 贷款合同有change of control，不通知银行会怎样
  - 这个ROFR条款会不会卡住交易
  - title有瑕疵的那栋楼剔出去，法律上可行吗
  - 讲讲经营权和所有权在法律保护上的区别
  - 工业用地最长多少年，商业用地呢
  - 经营性公路收费期限法律上最长几年
  - 商改租的房子没变更土地用途合法么
  - 产业园限定受让方必须是高新企业，基金能接吗
  - 物流园的监管协议要求自持，卖股权算不算违约
  - 码头岸线使用权转让要谁审批
  - 垃圾焚烧厂没拿到排污许可就投产了，有什么责任
  - 给我一份法律意见书应当覆盖的事项
  - 帮忙把合规手续的缺口和补救办法理一下
  - 未批先建的处罚过了追溯期吗
  - 预付卡是商场发的，交割后兑付责任算谁的
  - 运营管理协议里的免责条款这么写有效吗
  - 租户欠租三年了还能起诉吗，诉讼时效过没过
  - 仓库失火烧了客户的货，业主要赔吗
  - 共有产权的另一方不同意卖，能单独处分自己的份额吗
  - Can allocated land be put into a REIT without paying a land premium?
  - Two warehouses have no title certificate. Is that a deal breaker?
  - Please review the change of control clause in the concession agreement
  - Do tenants have a right of first refusal on a share sale?
  - Is a pending lawsuit against the project company a legal obstacle?
  - What approvals does an SOE need to transfer the equity?
  - How should the sponsor's non-compete undertaking be drafted
  - The toll rights are pledged to a syndicate, how do we get them released
  - What happens when the land-use right expires?
  - List the main legal risks in this deal structure
  - is an unregistered lease still enforceable
  - The mall never passed fire inspection. What is our liability?
  - Does the ABS layer give us bankruptcy remoteness?
  - Which related-party transactions raise compliance concerns?
  - Draft an indemnity for title defects
  - Can the government terminate the concession early, and must it compensate us?
  - The plant was fined for illegal discharge last year, is that a material violation
  - Are there restrictions on foreign owners selling the project company?
  - We use industrial land for offices. Is that lawful?
  - Who is liable for the project company's old guarantees after closing?
  - 大证还没办，只有预售许可，能证明所有权吗
  - 不动产证上写的还是改制前的老名字，必须先更名吗
  - 地役权没登记，进出园区那条路被邻居堵了怎么办
  - 连廊跨了市政道路，这部分有没有产权
  - 两期共用一个配电房，只卖一期的话使用权怎么约定
  - 物业用房和业主共有的部分能转让吗
  - 抵押人没经过银行同意就把资产划走了，转让有效不
  - 最高额抵押还完钱是不是就自动消灭了
  - 存量CMBS的抵质押怎么释放，需要谁同意
  - 一块地被二次抵押了，顺位怎么排
  - 资产上有异议登记意味着什么
  - 土地证写的是仓储用地，做分拨中心算改变用途吗
  - 容积率超了规划条件，会被要求拆除吗
  - 林地占用手续没办全，风机有被拆的风险吗
  - 输电线路塔基没征地，这样合规吗
  - 竣工备案一直没办就投入使用了，怎么补救
  - 建设单位和现在的产权人不一致，原来的批文还有效吗
  - 法务上看，这单最大的硬伤在哪
  - 合规角度有哪些红线不能碰
  - 帮我判断下这条限制转让的约定能不能对抗第三人
  - 政府出的无异议说明没盖公章，有法律效力吗
  - 会议纪要能不能当作政府同意转让的依据
  - 特许经营期满无偿移交，移交标准有争议怎么解决
  - 财政拖欠污水处理费，能告政府吗，走民事还是行政诉讼
  - 保底水量条款会不会被认定为固定回报而无效
  - 当地又批了一条平行公路，违反唯一性约定吗
  - 保租房租金超过政府限价，合同会不会无效
  - 公寓打了隔断出租，违反消防规定吗
  - 酒店管理合同期限二十年，业主有没有单方解除权
  - 联营合同和租赁合同在法律性质上差在哪
  - 转供电加价收电费合不合法
  - 停车场没有经营许可还在收费，会被处罚吗
  - 项目公司分立后，老债务是不是还得连带
  - 减资程序没公告，对股权转让有什么影响
  - 章程里有一票否决权，交割前得改掉吧？
  - 董事会决议少一个人签字，内部授权算完整吗
  - 国资评估备案过期了，转让程序要重来吗
  - 转让价低于国资备案价会不会构成国有资产流失
  - 对赌条款在这种交易里有效吗
  - 原始权益人违反承诺，基金可以怎么追责
  - 实控人被立案调查，对资产转让有法律影响吗
  - 二审还没判，能不能让原始权益人兜底诉讼损失
  - 账户被诉前保全了，怎么尽快解封
  - 跟租户的押金纠纷有十几起，法律上要怎么处理
  - 关联方免费占用场地算不算利益输送
  - 物业公司是发起人的子公司，这个关联交易合规吗
  - 战投跟发起人私下签保底协议违法吗
  - 保密协议没签就给了资料，对方泄露能追究吗
  - REITs的双层结构里各方是什么法律关系
  - 契约型基金没有法人资格，怎么持有和主张产权
  - 公募REITs对底层资产的合规性有什么要求
  - REITs项目土地剩余年限不一致，法律上怎么衔接
  - 帮我过一遍这份租赁合同，标出对出租人不利的条款
  - 写个请银行同意解除质押的函的要点
  - 看下这份和解协议有没有坑
  - 解释一下什么叫权利负担
  - 哪些情况会导致股权转让合同被撤销
  - 做REITs对土地证有什么硬性要求
  - REITs项目常见的法律瑕疵有哪几类
  - 发REITs是不是必须100%转让项目公司股权
  - 国企做REITs要履行哪些国资程序
  - REITs的资产上还有查封，有救吗
  - 高速REITs转让收费权需要交通厅同意吗
  - 园区REITs遇到土地转让限制一般怎么解决
  - 公募REITs的关联方认定按哪部法
  - REITs里同业竞争是不是一定要消除
  - 消费REITs的商场有部分没产权，怎么办
  - 保租房REITs用划拨地有法律障碍吗
  - 光伏REITs的用地合规要看哪些证
  - 水务REITs的特许经营协议要改哪些条款
  - 数据中心REITs的能评手续不全有什么后果
  - 酒店做商业REITs，特种行业许可证要变更吗
  - REITs交割时股权过户不了，违约责任谁担
  - REITs持有人对底层资产有所有权吗
  - 原始权益人破产会不会牵连已经发出去的REITs
  - REITs项目公司涉诉，律师一般怎么判断重大性
  - 仓储REITs的租约里有优先购买权，要逐个拿放弃函吗
  - 帮我梳理REITs重组环节的合规风险
  - REITs的股东借款合同要注意什么条款
  - 公募REITs管理人违反信义义务要赔吗
  - 外商独资的物业发REITs有没有法律限制
  - 集体土地上的厂房能合法装入REITs吗
  - 景区REITs里文物和林地的权属怎么切
  - REITs发行前的解押承诺有法律约束力吗
  - 做reits的话，未办竣工验收是不是硬伤
  - 不动产基金取得项目完全所有权，法律上以什么为标志
  - 基础设施基金的项目公司可以对外担保吗
  - REITs合同里的不竞争条款怎么起草
  - 写字楼REITs的土地到期后续期费用法律上谁承担
  - 供热REITs的管网穿过别人的地，需要什么权利
  - REITs资产被政府征收，补偿款法律上归谁
  - PPP项目转REITs，原合同要不要重签
  - REITs底层有行政处罚记录，合规上过得去吗
  - What title documents does a REIT asset need?
  - Can a REIT hold land with a transfer restriction?
  - Which legal defects most often block a C-REIT?
  - Does a toll road REIT need government consent to take over the concession?
  - 厂区围墙压了别人的地，该怎么了结
  - 合作方不肯在同意函上签字，有别的路走吗
  - 前任股东留下的担保还有效吗
  - 请教下，协议里写了不得转让，绕得过去吗
  - 晚上好，园区食堂是后来加盖的没手续，要紧吗
  - 银行发邮件说同意解押，这种形式有效力吗
  - 这个项目有风险吗
  - 这个项目最大的法律隐患在哪
  - 租户用微信确认的续租算不算数
  - 加油站那块地能不能从高速里剥出去
  - 抵押怎么解除
  - 这项目风险大吗
  - 项目有没有风险
  - 这个资产有什么风险
  - 转让收费权要谁点头
  - 国资那边不批的话交易还有效吗
  - 银行那边不同意解押还有救吗
  - 交割前的罚款由谁承担
  - 没有消防验收能发吗
  - 地是租来的行不行
  - 对方违约了我们能解除吗
  - 二押的资产可以入池吗
  - 政府那边出个说明能代替产证吗
  - 子公司的官司会牵连到项目吗
  - 这份租赁合同的日期能不能往前写
  - 收费公路的收费期限最长是多少年
  - 特许经营期限法律规定最长几年
  - 工业用地的出让年限最高多少年
  - 租赁期限最长可以约定多少年
  - 经营性公路收费期满能不能延长
  - 仓库那块地当年是招商引资协议给的，里面写了十年内不得变更股东，现在第七年，入池会不会构成违约
  - 我们刚看到贷款合同里有一条控制权变更要银行书面同意，银行拖着不回函，法律上能不能视为默示同意
  - 园区有两栋楼是先建后批的，去年才补了规划许可，罚款也交了，这个瑕疵算了结了没有
  - 对方律师发邮件说同意解押，这种邮件有约束力吗，还是得签正式协议
  - 大租户的合同只有扫描件，原件找不到了，真打起官司来证据效力受不受影响
  - 项目公司的公章之前被前任总经理私刻过一枚，他在外面签的担保我们要不要认
  - 商场里有孩子在扶梯上摔伤了，家长要告项目公司，责任是业主担还是物业担
  - 员工的工资和社保一直挂在集团发，重组以后劳动关系怎么转才合法
  - 酒店的品牌管理合同还有十五年，业主换人要付高额解约金，这条款能不能主张过高
  - 风电场的升压站跟隔壁项目共用，产权登记在对方名下，我们拿什么保证长期使用权
  - 小股东占百分之八，电话不接函也不回，股权转让通知满三十天是不是就当他放弃优先购买了
  - 地是村里的，租了三十年，合同法上超过二十年的部分是不是就无效了
  - 明天要跟银行谈提前还款，他们要收违约金，合同里没写清楚，我们有没有义务付
  - 工程款还有一千多万没结，施工方说要主张优先受偿权，会不会影响到资产过户
  - 原股东承诺兜底历史债务，可它自己都快破产了，这种承诺还能加什么保障措施
  - 地下车位属于人防工程，办不了证，收的停车费权利上站不站得住
  - 水厂的特许协议是跟住建局签的，没有政府授权书，主体资格有没有毛病
  - 我是原始权益人这边的，集团在同一个区还有两个仓，不竞争承诺要写到什么程度
  - 租户拿押金抵了最后三个月房租就跑了，还把装修拆了，我们能追究哪些责任
  - 消防验收只过了一部分楼层，剩下的已经租出去了，租赁合同效力会不会出问题
  - 国有股权是无偿划转还是进场挂牌，哪种程序上风险小
  - 争议解决条款写仲裁好还是写法院好
  - 担保函上只有法人签字没有股东会决议，对公司生不生效
  - 土地证上用途是工业，实际一半做了办公和公寓，被查到最重会怎么罚
  - The land grant contract bans any change of control without the district's consent. Is an indirect share transfer caught?
  - One building has no completion certificate but has been leased for years. How serious is that legally?
  - Our lender emailed that it agrees to release the mortgage, is that binding or do we need a signed deed
  - Can a tenant block the sale by claiming a right of first refusal?
  - What remedies do we have if the sponsor breaches its non-compete undertaking?
  - Does a state-owned seller have to go through a public auction to transfer the project company?
  - The concession agreement is silent on assignment, so whose consent do we need?
  - Who is liable for soil contamination that predates the acquisition?
  - Are there foreign ownership restrictions on the entity holding a data centre?
  - A contractor has sued the project company and frozen one account. Can the deal still close?
  - Would a court enforce a keepwell letter from the parent?
  - What warranties and indemnities should the share purchase agreement contain?
  - Is the asset ring-fenced if the originator goes bankrupt two years later?
  - Has any court ruled on whether toll rights can be pledged twice?
  - 如果政府提前收回收费权，补偿标准协议里没约定，按什么法律原则来算
  - 数据中心的能耗指标批给了母公司，项目公司在用，这样合不合规
  - 咱们这单的售后回租安排，有没有被认定成名为买卖实为借贷的可能
  - 股东借款的利率定到百分之十二，超出的部分法院支持不支持
  - 基金管理人的董事同时在原始权益人任职，算关联方吗，表决要回避到哪一层
  - 环评批复的处理规模是每天八百吨，实际一直烧一千吨，属于什么性质的违法
  - 之前的行政处罚已经过了三年，律师还需要对它发表意见不
  - 账户被法院冻结了一个，金额不大，是先和解还是提执行异议
  - 商场外墙的广告位和屋顶基站，收益到底归业主还是归全体区分所有权人
  - 两份租约日期重叠，同一个铺位租给了两家，哪一份优先
  - 对赌条款写在补充协议里没盖骑缝章，对方现在不认账，我们胜算多大
  - 海域使用权能不能跟着风机一起转，手续找哪个部门办
  - 项目公司减资没有通知已知债权人，股东要承担什么后果
  - 园区给企业的返租补贴是口头答应的，换了业主以后人家还能要求兑现吗
  - 老板想用微信群投票代替董事会决议，这样做出来的决议有没有效力
  - 高速服务区的房子没办证，剥离出去不入池，法律上切得干净吗
  - 出让金是分期交的，最后一期晚了半年，土地会不会有被收回的风险
  - 我想确认下，反向吸收合并的时候原来的租约和资质是自动承继还是要重签
  - 保密协议到期了，对方把我们的租户名单给了竞争对手，还能不能索赔
  - 供热管网有一段穿过别人的厂区，当初没签任何协议，对方现在要收钱，合理吗
  - 发起人把同一笔租金收入先做了保理又做了ABS，我们再装进来权利顺位怎么排
  - 公寓的房东是二房东，大业主的同意函没拿到，这种资产的权利基础牢不牢
  - 商标是集团的，商场换了东家以后继续用这个名字需不需要签许可
  - 对方说疫情属于不可抗力要求免租半年，这个抗辩能成立么
  - 划转的时候漏了一台变压器，现在所有权算谁的
  - 合同里的通知地址早就失效了，解约函寄过去被退回，算不算送达
  - 股权已经交割但工商还没变更，这期间出了安全事故谁负责
  - 诉讼时效快到了，先发律师函还是直接起诉
  - 保险公司拒赔台风损失，说我们没如实告知，项目公司还有什么救济途径
  - SPA里的MAC条款一般怎么界定，出租率跌多少能触发
  - title上有个seizure记录已经解除了，legal opinion里还用不用提
  - 这份运营协议约定管理人不得单方解聘，跟法定解聘情形冲突的话以哪个为准
  - 林地占用手续只批了临时的，到期两年了，电站会不会被要求拆除
  - 我们是民企，实控人的股份全质押了，对转让项目公司有没有法律障碍
  - 村民说当年征地补偿没给够，经常来堵门，这事在法律上怎么了断
  - 有个租户在仓库里存危化品，出了事出租方要连带吗
  - 抵押权人是银团，六家里有一家不点头，能按多数决解押么
  - 宗地没分割，入池的楼和不入池的楼在一本证上，有什么合法的处理办法
  - 收购协议签了以后卖方反悔，我们可以要求强制履行还是只能拿违约金
  - 审计署查出过违规招标，特许经营协议会因此被撤销吗
  - 我们接手之前项目公司替兄弟单位背了一笔债，债权人现在找上门，能不能不还
  - 早上好，请教个事：厂区里有座加油站是别人的，地却在我们证上，这要怎么切割
  - 对方把合同章换成了部门章，这份续租协议到底算不算数
  - 老板问万一交割以后冒出来旧的欠税，能不能回头找卖方要
  - 我看REITs合同里写了争议只能仲裁，持有人还可以去法院告管理人吗
  - 抵甲物被第三方先查封了，我们的交易还能往下走么
  - If our landlord's head lease is terminated, do the subleases survive?
  - Are there any legal limits on pledging the project company's shares after closing?
  - Would a side letter guaranteeing returns to one investor be void?
  - My client signed the transfer deed without board approval, is it enforceable?
  - 经营性公路的收费期法律上封顶是几年
  - 商业用地的使用年限是多少年
  - 一份租约最多可以签多少年
  - 特许经营最长可以给多少年
  - 仓储用地到期能自动续吗
  - 高速公路的收费权到期后能延长吗
  - 抵押权过几年会失效
  - 没有房产证的楼能出租吗
  - 证上写的是仓储，现在改成了卖场，这样用下去有什么责任
  - 租期超过二十年的部分法律上认不认
  - 地是甲公司的，房子登记在乙公司名下，怎么才能并到一起
  - 村集体出租的地没经过村民表决，合同会不会被认定无效
  - 楼顶加建的那一层没批过，留着有风险吧
  - 老租约里约定了优先购买，卖股权会不会触发
  - 银行说提前还款要罚息，不同意解押怎么办
  - 特许协议里写了不得变更股东，有没有变通办法
  - 施工队的尾款没结清，他们对楼有没有优先受偿的权利
  - 管线穿过别人家的地，只有口头同意，有问题吧
  - 地块是M0的，分割转让比例用完了还能卖不
  - 当年拿地签了亩产对赌，没达标会被追违约金吧
  - 弹性出让先给了二十年，后面那段我们有权续吗
  - 作价出资进来的地，再往外转要补啥手续
  - 授权经营的地出了集团体系是不是得转出让
  - 先租后让还卡在租的阶段，算拿到地了没
  - 管委会要求入园企业都得它批，这条约束得了新业主不
  - 研发楼配套占比超了7%，会被责令整改么
  - 红线外那块绿地是代征的，我们圈起来用犯不犯法
  - 控规把这片调成住宅了，现有厂房还能合法用多久
  - 一期二期合着验收的，二期烂尾会不会连累一期办证
  - 孵化器拿房租换了租户股权，这些股份交割前怎么剥
  - 月台雨棚没算进产证，城管能强拆不
  - 丙二类的库租给人放锂电池，消防上违规吧
  - 保税仓换股东，海关那边的资质要重新申请不
  - 客户欠仓租，我们扣他的货算行使留置权吗
  - 铁路专用线是跟路局共建的，所有权归哪边
  - 定制仓给了客户到期买断的选择权，能不能撤掉
  - 冷库用液氨没做安评，应急局会怎么罚
  - 地下室被地铁占了一角，空间权怎么划
  - 库房盖在高压走廊底下，违反电力设施保护条例不
  - 收费站挪过位置没报省政府，这几年收的钱合法不
  - 路面掉落物砸了车，司机起诉路公司有没有道理
  - 省里一纸通知让货车打折，能依约要补偿么
  - 桥下空间租给驾校了，路政说违法，真违法吗
  - 批的还是试运营收费，正式批文没下来权利算确定吗
  - 沿线广告牌经营权早年卖断了，现在收得回来不
  - 两家共用一个互通，养护责任协议没写，出事谁赔
  - 高速压覆了矿，矿主来索赔我们躲得掉不
  - BOT改TOT没重新招标，程序上有硬伤没
  - 光伏指标是买来的路条，被认定倒卖会怎样
  - 并网前换过投资主体，电价批文会不会被撤
  - 装机比核准多了5兆瓦，超的那部分算违法建设吧
  - 渔光互补的水面在行洪区，水利局有权叫拆吗
  - 电力业务许可证上的名字没改，继续发电违规不
  - 风机离民房太近被告噪音，法院会判停机么
  - 绿证和CCER的权益合同没约定，默认归谁
  - 水电站库区淹没的地没发证，我们算有权占有吗
  - 移民安置没终验，大坝能不能过户
  - 储能站起火殃及隔壁，厂家和业主责任怎么分
  - 送出线路电网要回购，我们有权拒绝不
  - 气源合同是照付不议，股东换了对方能借机解约吗
  - EMC里写的业主破产电站归他，这条有效不
  - 风场后来被划进自然保护区，强制退出给不给补偿
  - 进水超标导致出水超标，环保处罚能免责不
  - 污泥外包单位乱倒，我们会不会担刑责
  - 水价三年一调写在协议里，政府不调算违约吧
  - 区县合并后签约的那个局没了，特许协议谁来承继
  - 提标改造只有可研批复没签补充协议，经营权覆盖得到吗
  - 原水管线过了两个县，只拿一个县的授权够不够
  - 中水卖给电厂超出特许范围了吧
  - 水库是公益性资产，注进公司本身合不合法
  - 政府说要临时接管水厂，法定条件是啥
  - 焚烧厂掺烧外地垃圾，没经政府点头算违约不
  - 飞灰填埋被检察院提了公益诉讼，后果多严重
  - 住户不交暖气费，热力公司有权停供吗
  - 开发商移交的二次网没书面手续，产权算过来了吗
  - 供热范围跟另一家划重了，谁的特许权在先
  - 室温不达标被业主集体起诉，退费责任跑得掉吗
  - 入网费被叫停了，以前收的有没有返还义务
  - 配建的人才房约定无偿移交，开发商还有处分权么
  - 非改租认定书五年到期，不续的话出租就违法了吧
  - R4地块只租不售，卖股权会被认定变相销售吗
  - 公寓一次收一年房租没进监管户，违反条例不
  - 租客在屋里出了意外，家属找运营公司赔，有责任没
  - 房间甲醛超标被投诉，租客能无责退租吗
  - 公租房里住着不符合资格的，清退走什么法律程序
  - 门禁强制刷脸，踩个保法的线不
  - 房子上给人设了居住权，还转得动吗
  - 小业主的铺子是返租回来的，委托到期他们能拒绝续吧
  - 超市租约写了换业主须经它同意，这条绑得住我们不
  - 商户卖假货，商场作为出租方要连带赔么
  - 健身房卷款跑了，会员能告到业主头上不
  - 外摆区占的是市政用地，签出去的合同作数吗
  - 调改要提前清走几个品牌，装修损失该赔多少
  - 商户欠费我们直接断电锁门，会不会反被告侵权
  - 跟品牌签了三公里内不许开店，涉不涉嫌垄断
  - 会员数据想带到新公司，要挨个取得同意吗
  - 统一收银再分给商户，算不算无证二清
  - 地铁连通口的协议只签了十年，到期对方有权封吗
  - 写字楼冠名权给了大租户，过户后还得继续履行不
  - 避难层改成办公租出去了，这合同无效吧
  - 幕墙玻璃掉下来砸了人，是不是推定业主有过错
  - 租户进了破产重整，押金我们能直接抵销不
  - 整栋只买了七成，换物业要多少业主表决
  - 核心区楼宇承诺过十年不迁注册地，迁了担什么责
  - 租户被经侦贴了封条，房子我们怎么依法收回来
  - 酒店卫生许可挂在分公司名下，重组后还能沿用吗
  - 产权式酒店有四十间卖给了个人，整体处分要他们同意吧
  - 温泉井没采矿权证，酒店一直在抽，算非法开采不
  - 加盟协议说转让物业就自动终止，能谈豁免不
  - 酒店楼是历史保护建筑，转让有没有法定限制
  - 军产地上的宾馆，地方的证办不出来，权属有解吗
  - 机柜合同到底算租赁还是服务，适用规则差在哪
  - 宕机触发SLA，赔偿上限那条法院认不认
  - 增值电信牌照有外资比例限制，穿透后超了咋办
  - 机房客户在偷偷挖矿，我们提供场地违法吗
  - 柴发储油超量没报批，会被查封不
  - 备案写的是云计算产业园，实际建成机房，算批建不符吧
  - 等保没过就对外接客户，网安法下罚多重
  - 算力卡涉出口管制，托管方有没有制裁风险
  - 景区里有座庙，宗教场所能被装进商业主体吗
  - 游船码头的水域是镇里发包的，镇里有这个权吗
  - 实景演出的版权在导演公司，换了业主还能演不
  - 玻璃栈道没过特种设备检验，伤了人算谁的
  - 古镇里原住民的宅基地被我们租来开店，合法不
  - 景交车独家经营是县里红头文件给的，过得了公平竞争审查吗
  - 滑雪场免责声明游客都签了，真出事管用不
  - 主题乐园的IP授权不许转授，资产划转算不算转授
  - 估值报告把无证那栋也算了，我只问它依法能不能转
  - 出租率倒是满的，可租约全是无权代理签的，有效吗
  - 反馈问到划拨地，我想先弄清不补出让金违不违法
  - 询价都结束了卖方要涨价，协议上他有这个权利吗
  - 分红账户的钱会不会被原股东的债主申请执行
  - 扩募要买的楼有预告登记，挡不挡过户
  - 现金流归集到集团资金池，会被认定人格混同吧
  - 走访看到消防通道被租户封了，处罚落到业主还是租户
  - IRR没达到就让集团回购，这算明股实债吗
  - 战配份额被法院强制拍卖，限售承诺能对抗执行不
  - 新政出来前签的特许合同，政府能拿新规单方改吗
  - 底稿里翻出一份抽屉协议，跟主合同打架以哪份为准
  - 折现年限按四十年算的，可出让合同和证差两年，法律上认哪个
  - 审计发现阴阳合同，租约本身还有没有效力
  - NOI补足函是分公司盖的章，能约束总公司吗
  - 招募书想写无产权纠纷，可邻居刚起诉确权，他告得赢不
  - 持有人大会通过了解聘，运管方不交公章能起诉返还吗
  - 土增税约定由买方包，这种包税条款有效不
  - 评估师漏看了查封，我们能告他过错赔偿吗
  - 收缴率低想找催收公司上门，怎么做才不违法
  - 老板问框架协议签了又不做，有没有缔约过失责任
  - 我们还在排他期里，企业转头找了别家券商，能索赔不
  - 月底要交割，法人代表被限高了还能办变更吗
  - 他们想走带押过户，抵押合同里有禁转约定行得通不
  - 明股实债的信托还挂在股东名册上，怎么合法退出
  - 永续债有资产处置限制，卖这个楼会触发交叉违约吧
  - 美元债的消极担保条款管不管境内子公司
  - 红筹架构37号文登记没做，卡不卡这次转股
  - 合伙企业当卖方，GP一个人签字够不够
  - 划转涉及职工安置，职代会是必经程序吗
  - 国企出租没公开招租，已经签的长约会被推翻不
  - 招商的人收了租户回扣，公司会构成单位犯罪吗
  - 电子签的租约没做实名认证，法庭上认不认
  - 6月30号同意函就失效，过期再交割算无权处分吧
  - 定金和违约金都写了，对方毁约能两个一起要吗
  - 专项债建的资产转给企业，有没有法律上的禁止
  - 校办企业的科技园要卖，教育部和财政部谁有权批
  - 填海形成的地还拿着海域证，没换土地证能抵押转让不
  - Boiler house sits on a neighbour's plot, do we need an easement
  - Hotel operator wants a non-disturbance deed. What rights would we give up?
  - can we lawfully lock out a shop that stopped paying
  - Solar panels ended up inside a flood zone, can the authority order demolition
  - Is a put option back to the seller enforceable under PRC law?
  - they signed with a branch chop only, does that bind head office
  - Colo customer is claiming lost profits for an outage, will our liability cap hold
  - The county merged and our grantor no longer exists. Who do we sue?
  - Does handing mall member data to the buyer breach PIPL
  - anchor filed for bankruptcy, may we terminate and keep the deposit
  - Do we need merger clearance before closing on the warehouses?
  - Valuation aside, is it even legal to sell a scenic area's ticketing right
  - Offshore notes carry a negative pledge, would this disposal be a default
  - 部分房屋尚未取得不动产权证书，请说明原因及办理进展，并请律师就是否构成实质障碍发表意见。
  - 项目用地以划拨方式取得，请说明转让项目公司股权是否已取得自然资源部门的无异议函。
  - 请说明资产上现有抵押、质押的解除安排，是否已取得债权人的书面同意。
  - 请核查项目实际用途与规划用途、证载用途是否一致，不一致的请说明合规性。
  - 请律师核查立项、规划、环评、施工许可、消防及竣工验收手续是否齐备。
  - 请说明本次股权转让是否需要进场交易，是否已履行国有资产监管审批程序。
  - 特许经营协议约定了转让限制，请说明是否已获得授予方同意及提前终止的补偿安排。
  - 部分租赁合同未办理备案，请说明对合同效力的影响及可能受到的处罚。
  - 请核查承租人是否享有优先购买权，是否已出具放弃权利的书面文件。
  - 请补充披露项目公司未决诉讼、仲裁及行政处罚的情况和对本次发行的影响。
  - 请说明资产重组过程中划转、分立的合法有效性，债权债务是否已妥善处理。
  - 土地使用权剩余期限短于基金存续期，请说明续期安排及相关法律风险。
  - 划拨用地转让限制
  - 国资进场交易豁免
  - 特许经营权质押解除
  - 人防车位权属认定
  - 没证的楼咋办
  - 地快到期了怎么弄
  - 经营权可以转吗
  - 被查封还能报不
