"""WeCom (企业微信): a smart robot on its long connection."""
