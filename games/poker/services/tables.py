"""Tables, their hands, and asking a bot."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from games.kit.chance import parse_seed, seeded_source
from games.kit.errors import InvalidInput, blame, require_between, require_choice
from games.kit.notation import parse_cards
from games.lobby.errors import NotFound
from games.lobby.live import services as live
from games.lobby.live.records import FRIEND, PEOPLE, PERSON, Seat
from games.lobby.saved import services as saved_games
from games.lobby.saved.records import Record, SaveRequest
from games.lobby.throttling.gate import costly
from games.poker.bots import View, bot_named, roster
from games.poker.bots.policy import Mix, draw
from games.poker.bots.roster import table_bots
from games.poker.engine.betting.actions import Action
from games.poker.engine.hand.referee import run_betting, view_of
from games.poker.engine.table.config import TableConfig
from games.poker.engine.table.view import TableView
from games.poker.engine.variants import OMAHA
from games.poker.histories.history import HandHistory
from games.poker.live import driver
from games.poker.live.view import LiveTableView
from games.poker.records import ClosedTable, HandLink
from games.poker.repository.codecs import played_hands, table_logs, tables
from games.poker.services.icm import require_prizes

MOST_ACTIONS = 100


def who_can_sit() -> dict[str, str]:
    return {FRIEND: PEOPLE[FRIEND], PERSON: "You", **table_bots()}


def open_table(config: TableConfig, players: Sequence[tuple[str, str]], save_request: SaveRequest) -> str:
    """Open a table, and return its id. Each player is a name, which may be blank, and who sits there."""
    config.check()
    seats, kinds = [], [who for _, who in players]
    for number, (name, who) in enumerate(players):
        require_choice(who, who_can_sit(), field=f"players.{number}.who", what="kind of player")
        if who == PERSON:
            seats.append(Seat(name.strip() or "Host", visitor=save_request.visitor))
        elif who == FRIEND:
            seats.append(Seat(name.strip() or f"Seat {number + 1}"))
        else:
            seats.append(
                Seat(name.strip() or f"{who.capitalize()} {kinds[: number + 1].count(who)}", bot=who)
            )
    if kinds.count(PERSON) > 1:
        raise InvalidInput("You can take only one seat, since hole cards are private.", field="players")
    title = f"{'Sit-and-go' if config.level_hands else 'Cash game'} for {len(seats)}"
    if config.variant != "holdem":
        title = f"{config.variant.capitalize()} {title.lower()}"
    setup = tables.write_config(config)
    return live.start("poker", tables.KIND, title=title, setup=setup, seats=seats, save_request=save_request)


def bet(table_id: str, visitor: int, version: int, action: str) -> None:
    decide = partial(driver.bet, visitor=visitor, action=Action.parse(action))
    live.move("poker", table_id, version, decide, kind=tables.KIND)


def ask(
    table_id: str, visitor: int, request: str, hand: int | None = None, *, amount: int = 0, cards: str = ""
) -> None:
    with blame("cards"):
        shown = parse_cards(cards)
    decide = partial(driver.ask, visitor=visitor, request=request, hand=hand, amount=amount, cards=shown)
    live.change(table_id, decide, game="poker", kind=tables.KIND)


def change_rules(table_id: str, visitor: int, changed: Callable[[TableConfig], TableConfig]) -> None:
    decide = partial(driver.change_rules, visitor=visitor, changed=changed)
    live.change(table_id, decide, game="poker", kind=tables.KIND)


def public_view(table_id: str) -> TableView:
    """A table, open or closed, as a spectator sees it."""
    view = live.view_of(table_id, None).view
    if not isinstance(view, LiveTableView):
        raise NotFound("That game is no poker table.")
    return view.table


def closed_table(record: Record) -> ClosedTable:
    return table_logs.read_closed(record)


def last_hand(closed: ClosedTable, visitor: int | None) -> HandHistory | None:
    """As this visitor may see it. None if there was none, or it has been deleted."""
    link = next((entry for entry in reversed(closed.log) if isinstance(entry, HandLink)), None)
    try:
        return hand_of(saved_games.read(link.id, visitor)) if link else None
    except NotFound:
        return None


def hand_of(record: Record) -> HandHistory:
    return played_hands.to_history(record)


def ask_bot(name: str, view: View, seed: object) -> tuple[Action, Mix]:
    bot, source = bot_named(name), seeded_source(parse_seed(seed), "bot")
    roster.require_plays(name, view.variant)
    require_between(len(view.betting.turns), 0, MOST_ACTIONS, field="actions", what="The number of actions")
    if view.prizes:
        require_prizes(view.prizes)
        if list(view.prizes) != sorted(view.prizes, reverse=True):
            raise InvalidInput(
                "Give first place's prize first. None may be larger than the one before.", field="prizes"
            )
    with costly():
        mix = bot(view)
    return draw(mix, source), mix


def warm_up() -> None:
    view = view_of(run_betting([1000] * 2, 5, 10, ["call", "check"]), "Ah Kh", "2c 7d 9h")
    for name in ("casual", "regular", "shark"):
        bot_named(name)(view)
    bot_named("shark")(replace(view_of(run_betting([100] * 3, 5, 10), "Ah Kh", ""), prizes=(2, 1)))
    bot_named("regular")(view_of(run_betting([1000] * 2, 5, 10), "Ah Kh Qd Jd", "", OMAHA))
