"""An agent's move without a model: by the clock in a simulation, and in kind against a person."""

from yuanzhuo.domain_agents.negotiation import opponent
from yuanzhuo.domain_agents.negotiation.opponent import Choice
from yuanzhuo.domain_agents.negotiation.policy import rule_policy
from yuanzhuo.domain_agents.negotiation.rules import obstacle
from yuanzhuo.domain_agents.negotiation.state import EARNOUT, OFFER, SIGN, Action, Kind
from yuanzhuo.domain_agents.negotiation.trace import TONES, Move, Source, Terms, Trace, drawn

_TAGS = {Kind.ACCEPT: "close", Kind.EARNOUT: "create_value", Kind.THREATEN: "pressure"}


def rule_move(trace: Trace) -> Move:
    """The rule policy's choice. Its luck depends on the seed and the step alone, so branches share it."""
    state = trace.state
    _, draws = drawn(trace.scenario, trace.setup.seed)
    for _ in range(state.step):
        draws()
    draw, leaves = draws(), False
    terms: Terms = ()
    if trace.setup.reciprocal or trace.scenario.issues:
        kind, gain, leaves = (opponent.choose if trace.setup.reciprocal else _by_the_clock)(trace, draw)
        price, terms = _offer(trace, gain, draw) if kind is OFFER else (None, ())
    else:
        kind, price = rule_policy(*trace.setup.view(state.actor))(state, draw)
    tag = _TAGS.get(kind, "hold")
    if kind is OFFER and price != (last := state.prices[state.actor]):
        tag = "anchor" if last is None else "concede"
    tone = "hostile" if tag == "pressure" else TONES[min(int(state.tension * 4), 2)]
    return Move(
        source=Source.RULE, kind=kind, price=price, terms=terms, leaves=leaves, tags=(tag,), tone=tone
    )


def _by_the_clock(trace: Trace, draw: float) -> Choice:
    """The policy for price alone, shown each offer as the price that it amounts to."""
    state, side = trace.state, trace.state.actor
    view = trace.setup.view(side)
    worth = [trace.setup.worth(side, terms) for terms in trace.terms]
    seller, buyer = (None if p is None else p + w for p, w in zip(state.prices, worth, strict=True))
    kind, price = rule_policy(*view)(state._replace(prices=(seller, buyer)), draw)
    if kind is EARNOUT and obstacle(view.rules, state, EARNOUT):
        kind, price = OFFER, (seller, buyer)[side]
    return Choice(kind, 0.0 if price is None else view.surplus(state, price, state.earnouts[side]))


def _offer(trace: Trace, gain: float, draw: float) -> tuple[float, Terms]:
    """An offer that gains the mover this much, on terms as near the other side's as its price allows."""
    state, side = trace.state, trace.state.actor
    view, rules, sign = trace.setup.view(side), trace.scenario.rules, SIGN[side]
    bare, grid = (
        view.limit(state) + sign * gain - view.profile.belief * state.earnouts[side],
        10.0**rules.decimals,
    )
    for terms in (_proposed(trace, draw), trace.terms[side], trace.scenario.usual_terms):
        # Rounded in the side's own favour.
        price = -sign * ((1e-6 - sign * (bare - trace.setup.worth(side, terms)) * grid) // 1.0) / grid + 0.0
        if not view.permits(state, Action(OFFER, price), trace.setup.worth(side, terms)):
            price += sign / grid
        if rules.low <= price <= rules.high:
            break
    return min(max(price, rules.low), rules.high), terms


def _proposed(trace: Trace, draw: float) -> Terms:
    """The other side's terms. At times it asks for what it values most, and yields what it values least."""
    state, side, issues = trace.state, trace.state.actor, trace.scenario.issues
    if not issues or state.prices[1 - side] is None:
        return trace.terms[side]
    terms, weights = list(trace.terms[1 - side]), trace.setup.weights[side]
    if len(issues) > 1 and draw * 97 % 1 < trace.setup.profiles[side].creativity:
        for n, higher in ((weights.index(min(weights)), side), (weights.index(max(weights)), 1 - side)):
            terms[n] = (len(issues[n].options) - 1) * higher
    return tuple(terms)


def run(trace: Trace) -> Trace:
    """To the end, with the rule policy on both sides."""
    while not trace.state.end:
        trace = trace.play(rule_move(trace))
    return trace
