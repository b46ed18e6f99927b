"""A deal, a hunt or a showdown as a saved game, and back."""

from collections.abc import Sequence

from games.kit.cards import Card
from games.kit.notation import parse_cards, write_cards
from games.kit.versions import require_readable
from games.lobby.records import Json
from games.lobby.saved.records import Draft, Event, Record, Result
from games.poker.engine import Deal, Showdown
from games.poker.engine.variants import HOLDEM, VARIANTS, Variant
from games.poker.tool_records import Holding, LoggedDeal, LoggedRound, Round, Winner

VERSION = 1

_STREETS = {"flop": Round.FLOP, "turn": Round.TURN, "river": Round.RIVER}
_PART_OF_BOARD = {"flop": slice(0, 3), "turn": slice(3, 4), "river": slice(4, 5)}


def write_deal(showdown: Showdown, *, title: str, seed: int) -> Draft:
    return _draft(showdown, kind="deal", title=title, setup={"seed": str(seed)})


def write_showdown(showdown: Showdown, *, title: str) -> Draft:
    return _draft(showdown, kind="showdown", title=title, setup={})


def write_hunt(showdown: Showdown, *, title: str, seed: int, hand: str, deal_number: int) -> Draft:
    setup = {"seed": str(seed), "hand": hand, "deal": deal_number}
    return _draft(showdown, kind="hunt", title=title, setup=setup)


def read_deal(record: Record) -> LoggedDeal:
    """Any of the three kinds. The cards come from the log alone, never from dealing the seed again."""
    require_readable(record.format_version, newest=VERSION, what="This deal")
    rounds = [_read_round(entry) for entry in record.log]
    deal = Deal(
        board=tuple(card for logged in rounds for card in logged.board_cards),
        hands=tuple(holding.cards for logged in rounds for holding in logged.holdings),
        names=tuple(record.names),
        variant=read_variant(record.setup),
    )
    return LoggedDeal(deal, rounds)


def write_variant(variant: Variant) -> Json:
    """A setup that names no game is Hold'em's."""
    return {} if variant is HOLDEM else {"variant": variant.name}


def read_variant(setup: Json) -> Variant:
    return VARIANTS[setup.get("variant", HOLDEM.name)]


def _draft(showdown: Showdown, *, kind: str, title: str, setup: Json) -> Draft:
    return Draft(
        game="poker",
        kind=kind,
        format_version=VERSION,
        title=title,
        names=[player.name for player in showdown.players],
        setup={**setup, **write_variant(showdown.variant)},
        log=_write_log(showdown),
        result=_write_result(showdown),
    )


def _write_log(showdown: Showdown) -> list[Event]:
    players = [{"name": player.name, "cards": write_cards(player.cards)} for player in showdown.players]
    log = [Event("hole_cards", {"players": players})]
    for street, part in _PART_OF_BOARD.items():
        if cards := showdown.board[part]:
            log.append(Event(street, {"cards": write_cards(cards)}))
    if showdown.complete:
        winners = [
            {"name": winner.name, "hand": winner.hand.name, "best": write_cards(winner.hand.best)}
            for winner in showdown.winners
        ]
        log.append(Event("showdown", {"winners": winners}))
    return log


def _write_result(showdown: Showdown) -> Result:
    leader = showdown.winners[0]
    preview = {
        "hand": write_cards(leader.cards),
        "board": write_cards(showdown.board),
        "best": write_cards(leader.hand.best),
    }
    if not showdown.complete:
        return Result(showdown.verdict, preview=preview)
    return Result(
        text=showdown.verdict,
        winners=[winner.name for winner in showdown.winners],
        winning_hand=leader.hand.category.slug,
        preview=preview,
    )


def _read_round(entry: Event) -> LoggedRound:
    if entry.kind == "hole_cards":
        holdings = [Holding(each["name"], _read_cards(each["cards"])) for each in entry.data["players"]]
        return LoggedRound(Round.HOLE_CARDS, holdings=holdings)
    if entry.kind == "showdown":
        winners = [
            Winner(name=each["name"], hand_name=each["hand"], best=_read_cards(each["best"]))
            for each in entry.data["winners"]
        ]
        return LoggedRound(Round.SHOWDOWN, winners=winners)
    return LoggedRound(_STREETS[entry.kind], board_cards=_read_cards(entry.data["cards"]))


def _read_cards(names: Sequence[str]) -> tuple[Card, ...]:
    return parse_cards(" ".join(names))
