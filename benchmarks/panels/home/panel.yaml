subject: 家庭装修
