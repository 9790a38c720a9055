subject: 跨境电商
