"""Tables, their hands, and asking a bot."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

from games.kit.chance import parse_seed, seeded_source
from games.kit.errors import InvalidInput, require_between, require_choice
from games.lobby.gate import costly
from games.lobby.live import services as live
from games.lobby.live.records import FRIEND, PERSON, Seat
from games.lobby.records import Record, Saver
from games.poker import dealer
from games.poker.bots import View, bot_named
from games.poker.bots.policy import Mix, draw
from games.poker.bots.roster import BOTS, table_bots
from games.poker.engine.actions import Action
from games.poker.engine.referee import run_betting, view_of
from games.poker.engine.table import Stakes
from games.poker.histories import Hand
from games.poker.repository import hands

MOST_ACTIONS = 100


def who_can_sit() -> dict[str, str]:
    return {FRIEND: "Open, for a friend", PERSON: "You", **table_bots()}


def open_table(stakes: Stakes, players: Sequence[tuple[str, str]], saver: Saver) -> str:
    """Each player is a name, which may be blank, and who sits there."""
    stakes.check()
    seats, kinds = [], [who for _, who in players]
    for chair, (name, who) in enumerate(players):
        require_choice(who, who_can_sit(), field=f"players.{chair}.who", what="kind of player")
        usual = {PERSON: "Host", FRIEND: f"Seat {chair + 1}"}.get(
            who, f"{who.capitalize()} {kinds[: chair + 1].count(who)}"
        )
        seats.append(
            Seat(name.strip() or usual, saver.visitor if who == PERSON else None, who * (who in BOTS))
        )
    if kinds.count(PERSON) > 1:
        raise InvalidInput("You can take only one seat, since hole cards are private.", field="players")
    title = f"{'Sit-and-go' if stakes.level_hands else 'Cash game'} for {len(seats)}"
    return live.start("poker", "table", title, asdict(stakes), seats, saver)


def bet(table_id: str, visitor: int, version: int, action: str) -> None:
    live.move("poker", table_id, version, partial(dealer.bet, visitor=visitor, action=Action.parse(action)))


def ask(table_id: str, visitor: int, request: str, hand: int | None = None) -> None:
    live.change(
        table_id, partial(dealer.ask, visitor=visitor, request=dealer.Request(request, hand)), game="poker"
    )


def hand_of(record: Record) -> Hand:
    return hands.to_hand(record)


def ask_bot(name: str, view: View, seed: object) -> tuple[Action, Mix]:
    bot, source = bot_named(name), seeded_source(parse_seed(seed), "bot")
    require_between(len(view.betting.turns), 0, MOST_ACTIONS, field="actions", what="The number of actions")
    with costly():
        mix = bot(view)
    return draw(mix, source), mix


def warm_up() -> None:
    view = view_of(run_betting([1000] * 2, 5, 10, ["call", "check"]), "Ah Kh", "2c 7d 9h")
    for name in ("casual", "regular", "shark"):
        bot_named(name)(view)
