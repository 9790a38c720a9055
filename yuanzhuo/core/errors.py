"""The one error that is meant for a person's eyes."""

from yuanzhuo.core.language import Lang


class UserError(Exception):
    """Bad input, worded for whoever gave it. A chat shows it as a reply, the CLI as one line."""

    def __init__(self, zh: str, en: str | None = None) -> None:
        super().__init__(zh, en)
        self.zh = zh
        self.en = en or zh

    def text(self, lang: Lang) -> str:
        return lang.pick(self.zh, self.en)

    def __str__(self) -> str:
        return self.en
