"""The negotiation engine: deliberate, transition, attribute. It keeps no state and knows no chat.

    trace = new_trace(shipped()["acquisition"], seed=1)
    trace = trace.play(rule_move(trace))            # or `await model_move(model, trace)`
    trace = trace.inject(Action(Kind.OFFER, 50))    # override a step
    ended = run(trace)
    other = run(ended.branch(1))                    # what if, from after the first move

The names in `__all__` are public, and docs/negotiation.md describes them. The modules are internal.
"""

from yuanzhuo.domain_agents.negotiation.attribution import delta, explain
from yuanzhuo.domain_agents.negotiation.catalog import read_scenario, shipped, shocks
from yuanzhuo.domain_agents.negotiation.debriefing import debrief
from yuanzhuo.domain_agents.negotiation.deliberation import rule_move, run
from yuanzhuo.domain_agents.negotiation.export import dump_trace, load_traces
from yuanzhuo.domain_agents.negotiation.fitting import fit_traces
from yuanzhuo.domain_agents.negotiation.frontier import pareto_frontier
from yuanzhuo.domain_agents.negotiation.model_moves import model_move, run_with_model
from yuanzhuo.domain_agents.negotiation.montecarlo import simulate
from yuanzhuo.domain_agents.negotiation.rules import action_space, transition
from yuanzhuo.domain_agents.negotiation.scenario import Scenario
from yuanzhuo.domain_agents.negotiation.state import BUYER, SELLER, Action, End, IllegalMove, Kind, State
from yuanzhuo.domain_agents.negotiation.trace import Move, Source, Trace, new_trace, replay
from yuanzhuo.domain_agents.negotiation.wording import explain_by_model

__all__ = [
    "BUYER",
    "SELLER",
    "Action",
    "End",
    "IllegalMove",
    "Kind",
    "Move",
    "Scenario",
    "Source",
    "State",
    "Trace",
    "action_space",
    "debrief",
    "delta",
    "dump_trace",
    "explain",
    "explain_by_model",
    "fit_traces",
    "load_traces",
    "model_move",
    "new_trace",
    "pareto_frontier",
    "read_scenario",
    "replay",
    "rule_move",
    "run",
    "run_with_model",
    "shipped",
    "shocks",
    "simulate",
    "transition",
]
