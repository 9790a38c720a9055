# Texts that people ask about and that the rule sheet does not cover: title, then the names that it goes by.
# Spaces, brackets and punctuation are ignored. A name in a question brings a notice, unless a document
# in the library has one of the names in its title or file name, so no name may be part of another title.
证监会《公开募集基础设施证券投资基金指引（试行）》:
  - 基础设施证券投资基金指引
  - 基础设施基金指引
  - 《基金指引》
  - 证监会REITs指引
  - 证监会的REITs指引
  - 证监会公告〔2020〕54号
  - 证监会公告〔2023〕55号
  - 54号文
  - CSRC infrastructure fund guideline
  - CSRC's infrastructure fund guideline
  - CSRC REITs guideline
国家发展改革委 958 号文（发改投资〔2021〕958号）:
  - 958号
  - 958文
  - 发改委958
  - 进一步做好基础设施领域不动产投资信托基金（REITs）试点工作的通知
  - NDRC 958
  - Circular 958
  - Notice 958
  - Document 958
  - No. 958
国家发展改革委 236 号文:
  - 236号文
  - 〔2023〕236号
  - 发改委236
  - NDRC 236
  - Circular 236
  - Notice 236
  - Document 236
国家发展改革委 1014 号文（发改投资〔2024〕1014号）:
  - 1014号
  - 1014文
  - 发改委1014
  - 项目常态化发行的通知
  - 常态化发行通知
  - NDRC 1014
  - Circular 1014
  - Notice 1014
  - Document 1014
  - No. 1014
财政部、税务总局 2022 年第 3 号公告（REITs 试点税收政策）:
  - 试点税收政策的公告
  - 2022年第3号
  - 2022年3号
  - 〔2022〕3号
  - 财税3号
  - 税务总局3号
  - 税收3号
  - 3号税收
  - 2022年税收
  - 2022年的税收
  - REITs税收政策
  - REITs的税收政策
  - REITs税收优惠
  - REITs的税收优惠
  - REITs税收公告
  - 2022 tax notice
  - 2022 REITs tax
# These subjects bring the notice too, since the texts that are held give only part of their rules.
证监会《基金指引》中另行规定持有人大会表决、关联交易和借款的条文:
  - 基础设施证券投资基金指引（试行）》
  - 三分之二
  - 特别决议
  - 持有人大会表决
  - 关联交易
  - 关联方交易
  - 关联方做交易
  - 关联方买
  - 关联方收购
  - 卖给关联方
  - 杠杆上限
  - 杠杆率上限
  - 杠杆率的上限
  - 借款上限
  - 并购贷款
  - two-thirds
  - related-party
