# Signs of what a message is for, in any field. Each entry is a regular expression, matched against
# half-width, simplified, lower-case text. English entries are under `en`, and match whole words.

# It asks something.
question:
  zh: ['\?', 吗, 么样, 如何, 为何, 有何, 何时, 何种, 何处, 是否, 能否, 可否, 与否, 有无, 百分之几, 第几, 有没有,
    # After a negative or before 都, a question word asks nothing: 没什么问题, 不怎么忙, 谁都行.
    '什么(?<!没什么)(?<!没有什么)(?<!没[出说发花]什么)(?![都也])(?!的\W*$)(?!.什么)(?<!什么.什么)', '啥(?<!没啥)(?<!没有啥)(?![都也])(?!的\W*$)(?!.啥)(?<!啥.啥)',
    '怎么(?<![没不]怎么)(?!.?[都也])', 怎样, 咋, '哪(?!怕|.?都[行可能好])', '谁(?![都也])',
    '多少(?<![没不]多少)(?<![没不][了花剩差]多少)(?!有[点些])', '多久(?<![没不]多久)(?<!没[过等]多久)', '多[大长高低远快宽细深严粗厚重贵](?<!没多.)(?!了)',
    '几(?<![没好这那十]几)(?<!没[剩有]几)(?<!^前几)[日套个年天次成倍月种类轮步项家条分档级期周号点折块份样道层]',
    '几(?<![没好这那十了前]几)(?<!没[剩有]几)[^\W乎何率]{1,2}\W*$',
    # 能不能, 合不合法, 影响不影响
    '不(?<=(?P<verb>[^不动时\W])不)(?P=verb)', '不(?<=(?P<verbs>\w\w)不)(?P=verbs)', 算不,
    # A guess put up to be confirmed.
    '(?:有问题|有风险|有瑕疵|有效|无效|违规|违法|不合规)的?吧',
    '不(?=[,.。! ]|$)', '没(?=[,.。! ]|$)', '否(?=[,.。! ]|$)', '嘛(?=[,.。! ]|$)', '么(?<![什怎这那多要]么)(?=[,.。! ]|$)', '没有(?=[,.。! ]|$)',
    '^(?:那|如果|要是|还有|至于)(?!.{0,20}[我着在]).{1,20}呢\W*$',
    '还是(?<=[^,.。!?过但也我你他]还是)(?![要得会很挺有没不]|算了)', '是(?<![但可还就于总]是)[^,.。!?]{2,30},?还是']
  en: ['(?:^|(?<=[,.:;!] ))(?:and |so |but |also |then )?(?:what|how|why|when|where|which|who|whose|is|are|can|could|should|would|does|do|did|will|must|may|has|have|any)',
    wondering, whether]

# It tells the listener to do a piece of brain work.
task:
  zh: [请问, 请教, '求(?:一?[个份]|推荐|科普|分析)(?<![要需请追]求.)', 想问, 问一下, 问下, 问问, 问个, 咨询, 求教, 求助, 求解, 求指, 指点, 想了解, 想知道, 想听, 想确认, 帮我, 帮忙, 帮看, 帮着, 麻烦,
    '请(?=[你您从把给就帮按用以结对列说讲写分解介梳总评测估计比拟起整简判推提出做])', '给(?:我|我们)?(?:一?[个份套张些点]|出|一下|下)',
    '(?:分析|解读|解释|介绍|梳理|总结|归纳|评估|测算|估算|计算|对比|比较|比|判断|说明|整理|盘点|科普|普及|概括|审|列|算|讲|说|捋|理|估|测|查|写|拟|排|画|核对|复核|校验|检查)一?下(?![午周来去])',
    说说, 讲讲, 聊聊, 谈谈, 算算, 比比, 列出, 列举, '[列写拟出编讲来搭做开画]一?[个份段篇版张场局]', '^[按用以照].{1,20}(?:算|测算|估值|折现|画)(?![了过完的出得])', 继续写, 起草, 续写, 接着写, 举个例, 举例, 展开, 烦请, 算个, '^把.{2,24}(?:提炼|归纳|总结|改写|改成|折|分个?类|算)', '(?:具体|详细|简单|通俗)一?[点些]',
    # A bare order that opens a clause, as after a list of figures: …折现率6.5%，算估值.
    '算(?<![^,;:。 计测估]算)(?<![^,;:。 ][计测估]算)(?![了是出不得上来起过完好错你我他机器])(?![^,;:。]*[的了])', '求(?<=[0-9%年万亿元][,;。 ]求)', '^求.{2,16}(?:条文|规定|依据|出处|公式)', '^(?:整理|梳理|生成|草拟)一?[个份张版]',
    '^(?:分析|解读|解释|介绍|梳理|总结|归纳|测算|估算|计算|对比|比较|简述|概述|模拟|推演|演练|核对|复核|校验)(?![师了过完的])']
  en: [please, pls, help me, help us, tell me, give me, give us, show me, 'walk (?:me|us)', '(?:i|we) (?:need|want|would like)',
    "(?:^|(?<=[,.:;!] ))(?:explain|summari[sz]e|list|compare|outline|draft|describe|estimate|calculate|analy[sz]e|assess|write|simulate|suggest|review|check|break down|run|start|compute|work out|value (?:it|this)|build|split|continue|let's)"]

# Without asking outright, it reports a fault or puts up a guess. This counts only where examples are few.
doubt:
  zh: [报错, 出错, 失败, 异常, 故障, 卡住, 卡死, 没反应, '[^\W对来了说算谈比赶顾]不(?:上|了|起来|出来|出去|进去|开|通|动)', '[就应该是能可会][^,。]*吧\W*$']
  en: ["(?:won|can|doesn|isn)'t \\w+", not working, 'fail(?:s|ed|ing)', 'errors?', broken, stuck]

# It asks for knowledge or judgement, which a colleague's whereabouts or a file's progress is not.
knowledge:
  zh: [如何, '怎[么样](?!还|又|这么|那么|没|不|了|回事|说|样了)', 哪些, 哪几, 哪种, 哪类, 是否, 能否, 区别, 差别, 差异, 要求, 条件, 规定, 标准, 依据, 影响, 一般, 通常,
    应该, 应当, 必须, 需要, 允许, 算不算, 合理, 合适, 后果, 风险, 原因, 为什么, 意思, 什么是, 是什么, 是啥, 是多少, '[看查做]什么', 含义, 口径, 步骤, 程序, 要点, 重点, 注意, 上限, 下限,
    比例, 门槛, 时限, 情形, 规则, 至少, 最多, 最长, 最低, 多久, 利弊, 办法, 措施, 限制, 义务, 构成, 适用, 由谁, 要谁, '谁(?:同意|批|承担|决定|有权|担责|说了算)', 有效吗, 合法, 合规吗, 正常吗, 要紧,
    # A verdict on a figure: 算高还是低, 偏贵吗.
    '算(?<![打预就总]算)(?:[高低贵]|便宜|正常)', '偏[高低贵]', 高不高, 低不低, 贵不贵]
  en: ['how (?:do|does|is|are|should|to|long|much|often|can|would)', 'what (?:is|are|happens|does|should)', why, difference, 'requireds?',
    'requirements?', 'rules?', must, should, allowed, 'typical(?:ly)?', usually, 'risks?', impact, affect, explain]

# It arranges the team's day: files, meetings, travel, accounts.
errand:
  zh: [邮箱, 邮件, 微信, 钉钉, 飞书, 网盘, '共享[盘表文]', 群里, 群文件, '私[发聊信]', '[发转传抄](?:给)?[我你](?!们的)', '发一?[下份](?![来去])', '(?:文件|报告|材料|稿|通知|周报|版本?)(?:能不能|能|可以)发(?![行起])', 发过来, 发过去, 发群, 传一下, 转发, '[发转寄传]给', '[再重][发传]一?[次遍下个份]', 下载, 没收到,
    '收到了?[没吗]', 会议室, 会议号, 会议链接, 腾讯会议, 例会, 周会, 晨会, 电话会, 启动会, 碰头, 碰一下, 对一下, 开会, 纪要, 拨入, 入会, 投屏, 改到, 改期, 几点, '点(?<=[0-9一二两三四五六七八九十]点)(?:半|钟|前|开|到|见|在|的会)',
    高铁票, 机票, 车票, 航班, '订[了个票餐房车两一]', 订酒店, 打车, 派车, 接机, 接站, 集合, 出差, 报销, 发票, 快递, '寄[出给到了过]', 单号, 打印, 复印, 扫描件, 装订, 胶装,
    工位, 前台, 楼下, 门禁, 工牌, 行政, 请假, 加班, 值班, 账号, 密码, 链接, 打不开, 只读, 手机号, 电话号, 联系方式, 通讯录, 名片, 对接人, 联系人,
    '催一?[催下]', 说一声, 告诉我一声, '谁(?:[在去那手拿的家]|有(?![权责义资]))', 在谁, '谁(?:看[到见]|见过|动了)', '谁来[写改做跟接订]', '哪位[有在帮去同]', '[写改弄做看签盖填传发][完好]了?[吗没]', '到哪[了儿]', 放哪, 在哪个文件夹, 文件夹,
    最新版, '第[0-9一二三四五六七八九十]+页', 字体, 排版, 页码, 错别字, 有空, '方便[吗不]', 在不在公司, 照片, 合影, 报名, 签到, 几个人,
    用印, 餐费, 差旅, 页眉, 标黄, 哪些人, 哪几位, 项目组, 身份证, 讨论会, 沟通会, 分工表, 包间, 拼车]
  en: ['e-?mail(?:ed)?', inbox, dial-in, zoom, calendar, meeting room, '(?:the|a|our) call', 'send (?:me|it|over|the)', sent, forward, shared drive, folder,
    password, login, link, 'flights?', taxi, 'print(?:ed|er)?', courier, reschedule, booked, copies, resend, tracker, can someone, are we using, '\d+ ?[ap]m', 'anyone (?:got|have|seen)', who has, "who's", latest version, 'are you (?:free|around|in)']

# It is about private life.
everyday:
  zh: [吃, 喝, 饭, 外卖, 奶茶, 咖啡, 火锅, 食堂, 夜宵, 聚餐, 团建, 天气, 下雨, 下雪, 降温, 周末, 放假, 假期, 下班, 睡, 电影, 追剧, 游戏, 打球, 球赛, 健身, 跑步, 减肥,
    感冒, 孩子, 小孩, 我家, 我妈, 我爸, 老婆, 老公, 媳妇, '对象[的是]?(?=[我你说])|相亲', 男朋友, 女朋友, 老家, 房东, 室友, 宠物, 猫, 狗, 手机, 淘宝, 拼多多, 闲鱼, 抖音, 小红书, 朋友圈, 公众号,
    花呗, 信用卡, 房贷, 个税, 工资, 年终奖, 公积金, 驾照, 签证, 生日, 红包, 堵车, 哈哈, 呵呵, 嘿嘿, 笑死, 救命, 离谱, '怎么就?(?:这么|那么|又)', 心累, 唉, '[😂🤣😭😅😄😁🙈]']
  en: [lunch, dinner, breakfast, coffee, drinks, beer, weekend, weather, movie, gym, birthday, 'my (?:kid|wife|husband|mom|dad|cat|dog|landlord)', lol, haha]

# It is about a person's own money or health: insurance, funds and shares, banking, medicine.
personal:
  zh: [保险条款, 保险人, 保险金, 保险合同, 保险责任, 保险期, 保险产品, 投保, 保单, 保费, 保额, 退保, 续保, 核保, 免赔, 赔付, 受益人, 等待期, 犹豫期,
    '(?:重疾|医疗|意外|寿|车|年金|养老|健康|门诊|财产|责任|万能|分红)险', 医保, 疾病, 重疾, 确诊, 诊断, 症, 患者, 患有, 手术, 治疗, 住院, 门诊, 药, 癌, 瘤, '[性脏尿血肾肝肺]病', 身故, 伤残,
    '基金[0-9a-c一二甲乙](?![0-9%年般定次个旦级])', 两只基金, '(?:股票|债券|混合|货币|指数|偏股|偏债)型?基金', 混合, 债基, 定投, 赎回, 重仓, '[持加减补建满清]仓', '止[盈损]', 回本, 被套, 割肉, 抄底,
    个股, '(?:科技|银行|地产|医药|龙头|蓝筹|概念|消费|券商|成长|价值)股(?![东权份])', 股票, 股市, 炒股, 股价, a股, 港股, 美股, 大盘, 板块, '成[份分]股', 创业板, 科创, 沪深300, 中证500, 纳指, 白酒, 半导体, 军工, 黄金, 期货, 期权, 可转债, ipo, qdii, 比较基准, 投资策略,
    '[0123456](?<![0-9].)[0-9]{5}(?<!508...|180...)(?![0-9平元万吨])', 理财产品, 存款, 存单, 银行卡, 借记卡, 储蓄, 网银, 手机银行, 支付宝, 余额宝, 转账, 取款, 开户]
  en: ['my (?:insurance|policy|portfolio|savings|account|bank|doctor)', stocks, 'mutual funds?', 'index funds?', credit card, bitcoin, 'symptoms?']

# It asks how far some piece of work has got.
progress:
  zh: ['了[吗没么嘛吧]', '[完好来]没', '(?:什么|啥)时候(?:给|去|来|到|回|能好)', 咋说, 怎么说, 怎么样了, 咋样了, 得怎么样, 进展, '到哪一?步了', '还[在开要用]?[吗不]\W*$', 来着, '[今明后昨][天晚早]', '[这本下上]?周[一二三四五六日]', '[上下]午(?!好)', 待会, 等会, 一会儿]
  en: [yet, today, tonight, tomorrow, yesterday, '(?:mon|tues|wednes|thurs|fri)day', did you, have you, are you]

# It speaks to, or about, a particular colleague.
person:
  zh: ['[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董潘袁蔡蒋余杜叶程魏苏吕丁沈姚卢姜崔钟谭陆汪范金石廖贾夏韦方白邹孟熊秦邱江尹薛段雷侯龙史陶黎贺顾毛郝龚邵万钱严戴莫孔汤](?:总(?![结体额量计共是和价数收资部])|经理(?<!基金经理)|律(?![法])|老师|哥|姐|博士|主任|处长)',
    '[小老][王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑]', '@\w+', 你那边, 你这边, 你们那边, 你们组, '你手[上里头]', '有人(?!知道|了解|懂|清楚|举报)', 大家都, 你们都, 同事]
  en: [anyone, anybody, you guys]

# It is about you and me, where a question of knowledge is about things.
pronoun:
  zh: ['你(?![好们]|怎么看|觉得)', '我(?<![帮给教诉]我)(?!们|方|司|国|想[问请了知咨确]|是)', 咱, 他们, 她, 老板, 领导]
  en: ['you(?! (?:explain|help|think|tell))', your, my, he, she]

# It points to what was just said, and cannot be read alone.
refers_back:
  zh: ['^那', '^这(?:是?为|是?什么意思|算|不|会|要|能|该|有|对|跟|和)', '^所以', '^但', '^可是', '^不过', '^如果', '^要是', '^万一', '^假如', '^比如', '^然后', '^也就是', '^再', '^换',
    # It has no subject of its own.
    '^(?:一般|通常|大概|具体|到底|最[好坏快晚多少]|还)?(?:需|要|应该|该|得|有|没有|能|可以|会|是|对[^外赌]|跟|和|怎|如何|为[什啥]|什么时候|哪|谁|多[久少长]|的)',
    ',那', '^[^,]*(?:它|这[个种样些条点项块几两三]|这么[做说算]|那[种样些条])', 上面, 上述, 刚才, 你说的, 你提到, 前者, 后者, '第[一二三四五六0-9][点条个步种项]']
  en: ['^[^,.]*(?:that|this|it|those|them|then)', what about, how about, what if, how so]

# It asks for more, as a short follow-up does.
follow_up:
  zh: ['^还有', '^另外', '^(?:能|可以).*[吗不?]', 它, '这[个种样些条点项块]', '呢\W*$', 具体, 详细, 展开, 例子, 举例, 案例, 先例, 例外,
    '(?:为什么|为啥)(?![你我他她]|没人)', 依据, 出处, 来源, '哪一?条', 什么意思, '怎么[办做算解处操弄理改补]|如何', 多久, 多长时间, 别的, 其他, 确定, 真的吗, 简单, 通俗, 总结,
    解释, 再说, 再讲, 没懂, 不懂, 来得及, 多少钱, 起算, 含税, '截[止至]', '包[括含]', 算不算, 口径, 适用]
  en: [that, this, it, why, how long, how much, 'examples?', elaborate, more, 'details?', 'sources?', else, 'exceptions?', mean]

# It names the next subject and leaves the question out.
elliptic:
  zh: ['呢\W*$']
  en: ['^(?:and|same for)']

# It corrects the last answer or asks for it in another form, with or without a question.
about_answer:
  zh: ['^(?:你的?)?(?:回答)?太(?:长|啰嗦|笼统|简略|专业)了', '[一两三几]句话(?:说|讲|概括|总结)', '(?:说|讲|写)得?再?(?:细|具体|简单|通俗|清楚|白话)一?[点些]', '(?:整理|改|做|列|翻译|换)成(?:表|清单|要点|英文|中文|大白话)', '列个(?:表|清单)',
    '(?:原文|条文|出处|依据|公式)(?:贴|列|给)', '^不对[吧啊呀]', '^[我咱]们?(?:问|说|指)的不?是', '你(?:前面|上面|刚才|刚刚)?(?:说|提到|提|引用|引|列|算)的(?!对(?!不)|没错|有道理|是[啊的]?\W*$)', '^再[^,。]{1,6}一?[点些]呢', '^(?:第.[点条步项]|这[里段句]|最后一[点条句])?(?:还是)?[没不]太?[看听]?太?(?:懂|明白)',
    '^(?:这也?)?(?:太|有点|这么|那么)[高低久长短严松贵]了?[吧啊]',
    说人话, 我没说清, '^你(?:确定|漏了|算错)', '^你?(?:能|可以).{0,4}(?:举|解释|展开|详细|具体)', '接着[说讲]', '翻成[中英]文']
  en: [too long, shorter, in a table, 'in plain (?:english|words)', "that(?:'s| is) not what i", 'i (?:meant|was asking)', 'you (?:just )?(?:said|mentioned|cited)', are you sure, your source, do you mean]
