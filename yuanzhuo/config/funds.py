"""Where `yuanzhuo funds sync` fetches from, and how gently."""

from pydantic import Field

from yuanzhuo.config.endpoints import Address
from yuanzhuo.config.section import Section


class FundsSettings(Section):
    sse_list: Address = "https://query.sse.com.cn"
    sse_files: Address = "https://www.sse.com.cn"
    szse: Address = "https://reits.szse.cn"
    prices: Address = "https://push2his.eastmoney.com"
    pause_seconds: float = Field(5, ge=0)  # between two requests
