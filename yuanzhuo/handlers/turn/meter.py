"""Counting what a turn spends on the model, and holding it to the member's and the chat's limits."""

from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from yuanzhuo.core.language import Text
from yuanzhuo.core.messages import Incoming
from yuanzhuo.handlers.turn.chat import Chat
from yuanzhuo.handlers.turn.state import AgentUse
from yuanzhuo.llm import Completion, Failure, Model, ModelError, Prompt

MINUTE = 60


class LimitError(ModelError):
    def __init__(self, limit: str, until: float, notice: Text) -> None:
        super().__init__(Failure.LIMITED)
        self.limit = limit
        self.until = until
        self.notice = notice


class Meter:
    def __init__(self, chat: Chat, incoming: Incoming) -> None:
        self.chat = chat
        self.incoming = incoming
        self.calls = 0
        self._counted = False
        self.filtered = False

    def admit(self) -> None:
        """Raises LimitError. However many calls a turn makes, it is one answer to its member."""
        now = self.chat.services.clock()
        self._check_budget(now)
        if not self._counted and self.incoming.timer is None:
            self._count_answer(now)
            self._counted = True
        self.calls += 1

    def _check_budget(self, now: float) -> None:
        tuning = self.chat.payer.setup.tuning
        budget = tuning.limits.daily_tokens
        if self.chat.spent_today(now) >= budget:
            midnight = tuning.chat.local_time(now).replace(hour=0, minute=0, second=0, microsecond=0)
            notice = Text(
                f"本群今天的模型预算（{budget:,} tokens）已用完，零点恢复。此前需要模型的请求不再回复；"
                "计算器、/library search 等不用模型的功能照常。",
                f"This chat has used today's model budget ({budget:,} tokens). Until midnight, requests that "
                "need the model get no reply; calculators and /library search still work.",
            )
            raise LimitError(f"budget {budget}", (midnight + timedelta(days=1)).timestamp(), notice)

    def _count_answer(self, now: float) -> None:
        spending, member = self.chat.spending(now), self.incoming.sender
        spending.answered_at = {
            who: recent
            for who, moments in spending.answered_at.items()
            if (recent := [moment for moment in moments if moment > now - MINUTE])
        }
        recent = spending.answered_at.setdefault(member.id, [])
        most = self.chat.payer.setup.tuning.limits.answers_per_minute
        if len(recent) >= most:
            until = recent[-most] + MINUTE
            wait = ceil(until - now)
            notice = Text(
                f"{member.label}，已达到每人每分钟 {most} 次模型回答的上限。"
                f"请 {wait} 秒后再问，期间的提问不再回复。",
                f"{member.label}, you have reached the limit of {most} model answers a minute. "
                f"Ask again in {wait} s; questions until then get no reply.",
            )
            raise LimitError(f"member {member.id}", until, notice)
        recent.append(now)

    def record(self, agent: str, completion: Completion | None, *, failed: bool) -> None:
        tokens = completion.prompt_tokens + completion.completion_tokens if completion else 0
        self.chat.services.model_counts.update(model_calls=1, model_tokens=tokens, model_failures=int(failed))
        self.chat.services.traffic.count("tokens", tokens, self.chat.services.clock())
        spending = self.chat.spending(self.chat.services.clock())
        self.chat.draw(tokens, self.chat.services.clock())
        for tally in (spending.today, spending.ever):
            use = tally.agents.setdefault(agent, AgentUse())
            use.calls += 1
            if completion:
                use.prompt_tokens += completion.prompt_tokens
                use.completion_tokens += completion.completion_tokens

    def is_news(self, error: LimitError) -> bool:
        """True the first time that a limit is met; that notice stands until the limit resets."""
        now = self.chat.services.clock()
        spending = self.chat.spending(now)
        spending.noticed_until = {limit: end for limit, end in spending.noticed_until.items() if end > now}
        if error.limit in spending.noticed_until:
            return False
        spending.noticed_until[error.limit] = error.until
        return True


@dataclass(frozen=True)
class MeteredModel:
    model: Model
    meter: Meter
    agent: str

    async def complete(self, prompt: Prompt) -> Completion:
        self.meter.admit()
        completion, failed, refused = None, True, False
        try:
            async with self.meter.chat.platform.working(self.meter.incoming):
                completion = await self.model.complete(prompt)
                failed = False
                return completion
        except ModelError as error:
            completion, refused = error.billed, error.failure is Failure.NO_TOOLS and not error.billed
            self.meter.filtered |= error.failure is Failure.FILTERED
            raise
        finally:
            if refused:  # no model was reached, and the question is put again without tools
                self.meter.calls -= 1
            else:
                self.meter.record(self.agent, completion, failed=failed)
