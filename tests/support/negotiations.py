"""Small scenarios and games for tests of the negotiation engine."""

from tests.support.group import CHAT
from yuanzhuo.domain_agents.negotiation import Action, Kind, Move, Scenario, Source, new_trace
from yuanzhuo.handlers.features.negotiation.game import GAMES, Player
from yuanzhuo.storage import records
from yuanzhuo.storage.changes import Changes, commit

# Fixed limits that appear nowhere else, so that a leak can be searched for.
SELLER_LIMIT, BUYER_LIMIT = "77.3", "123.7"
SCENARIO = f"""id: rent
name: 续租
unit: 万元
rules: {{low: 40, high: 160, rounds: 10}}
seller: {{name: 房东, limit: {SELLER_LIMIT}, opening: 140}}
buyer: {{name: 租户, limit: {BUYER_LIMIT}, opening: 60}}
""".encode()


async def rent(group, how, **who):
    await group.send("/negotiate add", file=("rent.yaml", SCENARIO))
    return await group.send(f"/negotiate rent {how}", **who)


def public(*exchanges):
    replies = [reply for exchange in exchanges for reply in exchange.replies if not reply.popup]
    return " ".join(f"{reply.text} {[button.label for button in reply.buttons]}" for reply in replies)


def refused(exchange, reason):
    return reason in exchange.text and all(reply.popup for reply in exchange.replies)


def textbook(seller=None, buyer=None, **rules):
    """Limits of 80 and 120, each side opening at the other's, and no temper."""
    return Scenario.model_validate(
        {
            "id": "textbook",
            "name": "Textbook",
            "unit": "万元",
            "rules": {"low": 40, "high": 160, "decimals": 2, **rules},
            "seller": {"name": "Seller", "limit": 80, "opening": 120, **(seller or {})},
            "buyer": {"name": "Buyer", "limit": 120, "opening": 80, **(buyer or {})},
        }
    )


def played(*moves, scenario=None):
    """A trace of these moves: a number is an offer, a word an action."""
    trace = new_trace(scenario or textbook(), 1)
    for move in moves:
        trace = trace.inject(Action(Kind(move)) if isinstance(move, str) else Action(Kind.OFFER, move))
    return trace


async def stored_game(group, topic="", prices=None):
    """The topic's first game as stored. With `prices`, member 7 is made its buyer, after these offers."""
    [stored] = (await records.get(group.database, CHAT, GAMES.kind, [topic])).values()
    game = GAMES.shape.model_validate_json(stored)
    if prices:
        game.players[1] = Player(id="7", name="成员7")
        game.branches = [[Move(source=Source.PERSON, kind=Kind.OFFER, price=price) for price in prices]]
        changes = Changes()
        changes.documents[GAMES.kind, topic] = records.Record(game.model_dump_json())
        await commit(group.database, CHAT, changes, group.now)
    return game
