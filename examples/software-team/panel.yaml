subject: 软件研发
subject_en: Software delivery
features: []
anchors: [线上, 生产环境, 服务端, production, backend]
not_for_us:
  - 中午一起吃饭吗
  - 数据库的密码发我一下
  - 部署文档发你邮箱了
  - 安全培训改到下午三点
  - 谁在用三号会议室
  - 今天的发布我来盯
  - 索引已经加好了
  - 漏洞报告收到了，谢谢
  - 值班表在哪个文件夹
  - I sent you the migration notes
  - Who has the staging password?
  - The deploy went fine, thanks all
