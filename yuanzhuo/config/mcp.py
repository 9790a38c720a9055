"""The MCP servers whose tools a host lends to the experts."""

from typing import Self

from pydantic import Field, SecretStr, model_validator

from yuanzhuo.config.section import Section


class McpServer(Section):
    url: SecretStr | None = None  # some services put the key in it
    headers: dict[str, SecretStr] = Field(default_factory=dict)
    command: str | None = None
    args: tuple[str, ...] = ()
    env: dict[str, SecretStr] = Field(default_factory=dict)
    timeout_seconds: float = Field(15, gt=0, le=300)
    tools: dict[str, tuple[str, ...]]  # by expert

    @model_validator(mode="after")
    def _one_way_to_reach_it(self) -> Self:
        if bool(self.url) == bool(self.command):
            raise ValueError("needs either a url or a command")
        if self.url and not self.url.get_secret_value().startswith(("http://", "https://")):
            raise ValueError("URL should start with http:// or https://")
        return self
