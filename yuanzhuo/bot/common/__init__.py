"""What the channels on aiohttp share: Feishu, WeCom and DingTalk."""
