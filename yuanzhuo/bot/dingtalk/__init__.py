"""DingTalk (钉钉): a Stream robot."""
