id: supply
name: {zh: 设备供货合同, en: Supply contract}
keywords: [供货, 供应商, 采购, 多议题, supplier, procurement, multi-issue]
brief:
  zh: 一家工厂向供应商订一条包装线。除了价格，还要谈付款、交货和质保。双方看重的不一样，拿自己不在乎的去换在乎的，两边都能多得。
  en: A factory is ordering a packing line. Payment, delivery and the warranty are open as well as the price. The sides care about different things, so a trade can leave both better off.
unit: {zh: 万元, en: ×10k CNY}
rules:
  low: 40
  high: 160
  decimals: 1
  rounds: 10
  tension: 0.1
  trust: 0.7
  actions: [OFFER, ACCEPT, REJECT, THREATEN]
  max_threats: 2
# The options run from the buyer's favourite to the seller's. The limits assume the `usual` one, counted
# from 0. `seller` and `buyer` are what the whole run of options is worth to each, in the unit above.
issues:
  - name: {zh: 付款, en: Payment}
    options: [{zh: 货到付款, en: pay on delivery}, {zh: 预付一半, en: half in advance}, {zh: 全额预付, en: all in advance}]
    usual: 1
    seller: [16, 24]
    buyer: [3, 7]
  - name: {zh: 交货, en: Delivery}
    options: [{zh: 30天交货, en: delivery in 30 days}, {zh: 60天交货, en: delivery in 60 days}, {zh: 90天交货, en: delivery in 90 days}]
    usual: 1
    seller: [3, 7]
    buyer: [16, 24]
  - name: {zh: 质保, en: Warranty}
    options: [{zh: 质保3年, en: 3-year warranty}, {zh: 质保2年, en: 2-year warranty}, {zh: 质保1年, en: 1-year warranty}]
    usual: 1
    seller: [4, 12]
    buyer: [4, 12]
seller:
  name: {zh: 供应商, en: Supplier}
  persona: {zh: 销售总监，热情，爱谈自家的工艺。, en: "The sales director: warm, and proud of the workmanship."}
  secret: {zh: 你们现金很紧，车间却有空档。, en: "Cash is short; the shop is idle."}
  arguments:
    - {zh: 钢材和电机都得我们先垫钱。, en: "We pay for the steel and the motors up front."}
    - {zh: 价格之外的条款，也可以一起谈。, en: "We can talk about more than the price."}
  threat: {zh: 再定不下来，这个档期我就给别的客户了。, en: "If we cannot settle, the slot goes to another customer."}
  limit: [78, 92]
  opening: [128, 142]
  concession: [0.6, 1.5]
  aggression: [0, 0.3]
  stubbornness: [0, 0.4]
  creativity: [0.2, 0.6]
  risk_aversion: [0.2, 0.6]
  relationship: [0.2, 0.6]
buyer:
  name: {zh: 工厂, en: Factory}
  persona: {zh: 生产厂长，说话干脆，盯着排产表。, en: "The plant's manager: brisk, with an eye on the schedule."}
  secret: {zh: 旺季快到了，你们账上不缺钱。, en: "Peak season is near; cash is ample."}
  arguments:
    - {zh: 线晚一天到，我们就少出一天货。, en: "Each day without the line is a day's output lost."}
    - {zh: 价格之外的条款，也可以一起谈。, en: "We can talk about more than the price."}
  threat: {zh: 另一家供应商还在等我回话。, en: "Another supplier is waiting to hear from me."}
  limit: [108, 122]
  opening: [58, 72]
  concession: [0.6, 1.5]
  aggression: [0, 0.3]
  stubbornness: [0, 0.4]
  creativity: [0.2, 0.6]
  risk_aversion: [0.2, 0.6]
  relationship: [0.2, 0.6]
