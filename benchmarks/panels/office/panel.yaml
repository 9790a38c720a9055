subject: 公司行政与人事
