"""Reading a chat's stored assessments, and scripting the model's."""

import json

from tests.support.group import CHAT
from yuanzhuo.handlers.experts.assessment import ASSESSMENTS, StoredAssessment
from yuanzhuo.storage import records


async def stored(group, chat=CHAT):
    found = await records.latest(group.database, chat, ASSESSMENTS.kind, "", None)
    return [StoredAssessment.model_validate_json(value) for value in found.values()]


def scores(others=10, **by_agent):
    """A model that gives each candidate of each task this score."""

    def answer(body):
        return {
            "assessments": [
                {"task": task["task"], "agent": agent, "score": by_agent.get(agent, others), "reason": "理由"}
                for task in json.loads(body["messages"][-1]["content"])
                for agent in task["candidates"]
            ]
        }

    return answer
