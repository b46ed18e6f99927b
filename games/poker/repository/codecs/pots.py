"""A settled hand from a real table as a saved game, and back."""

from games.kit.cards import Card
from games.kit.money import write_amount
from games.kit.notation import parse_cards, write_cards
from games.kit.versions import require_readable
from games.kit.words import whom
from games.lobby.records import Json
from games.lobby.saved.records import Draft, Event, Record, Result
from games.poker.engine.betting.pots import Pot
from games.poker.engine.hand.settlement import Contribution, Settlement
from games.poker.engine.variants import HOLDEM
from games.poker.repository.codecs.deals import read_variant, write_variant
from games.poker.tool_records import SettledHand

KIND, VERSION = "pots", 1


def write_pots(hand: SettledHand) -> Draft:
    names = [stake.name for stake in hand.settlement.stakes]
    what = "Pots" if hand.variant is HOLDEM else f"{hand.variant.label} pots"
    return Draft(
        game="poker",
        kind=KIND,
        format_version=VERSION,
        title=f"{what} for {len(names)}",
        names=names,
        setup={
            "chip": hand.chip,
            "button": hand.button,
            "decimals": hand.decimals,
            **write_variant(hand.variant),
        },
        log=_write_log(hand),
        result=_write_result(hand),
    )


def read_pots(record: Record) -> SettledHand:
    """The hand as it was settled when it was saved. Nothing is judged again."""
    require_readable(record.format_version, newest=VERSION, what="This hand")
    [table] = [entry.data for entry in record.log if entry.kind == "stakes"]
    returns = [entry.data for entry in record.log if entry.kind == "return"]
    pots = [entry.data for entry in record.log if entry.kind == "pot"]
    settlement = Settlement(
        stakes=[_read_stake(player) for player in table["players"]],
        pots=[Pot(amount=pot["amount"], eligible=tuple(pot["eligible"]), level=pot["level"]) for pot in pots],
        awards=[dict(pot["awards"]) for pot in pots],
        reasons=[pot["reason"] for pot in pots],
        returned={each["seat"]: each["amount"] for each in returns},
    )
    return SettledHand(
        settlement=settlement,
        board=parse_cards(" ".join(table["cards"])),
        chip=record.setup["chip"],
        button=record.setup["button"],
        decimals=record.setup["decimals"],
        variant=read_variant(record.setup),
        second_board=parse_cards(" ".join(table.get("second_board", ()))),
    )


def _write_log(hand: SettledHand) -> list[Event]:
    settlement = hand.settlement
    players = [_write_stake(stake) for stake in settlement.stakes]
    table: dict[str, object] = {"players": players, "cards": write_cards(hand.board)}
    if hand.second_board:
        table["second_board"] = write_cards(hand.second_board)
    log = [Event("stakes", table)]
    for seat, amount in settlement.returned.items():
        log.append(Event("return", {"seat": seat, "amount": amount}))
    for pot, awards, reason in zip(settlement.pots, settlement.awards, settlement.reasons, strict=True):
        data = {
            "amount": pot.amount,
            "level": pot.level,
            "eligible": list(pot.eligible),
            "reason": reason,
            "awards": [[seat, amount] for seat, amount in awards.items()],
        }
        log.append(Event("pot", data))
    return log


def _write_stake(stake: Contribution) -> Json:
    return {
        "name": stake.name,
        "put_in": stake.put_in,
        "folded": stake.folded,
        "cards": write_cards(stake.cards),
        "place": stake.place,
    }


def _read_stake(stored: Json) -> Contribution:
    return Contribution(
        name=stored["name"],
        put_in=stored["put_in"],
        folded=stored["folded"],
        cards=parse_cards(" ".join(stored["cards"])),
        place=stored["place"],
    )


def _write_result(hand: SettledHand) -> Result:
    settlement = hand.settlement
    won = {stake.name: chips for stake, chips in zip(settlement.stakes, settlement.won, strict=True) if chips}
    paid = [f"{write_amount(chips, hand.decimals)} to {whom(name)}" for name, chips in won.items()]
    returned = [
        f"{write_amount(chips, hand.decimals)} uncalled, back to {whom(settlement.stakes[seat].name)}"
        for seat, chips in settlement.returned.items()
    ]
    # Lists show the hand that won the main pot, on the first board.
    held: tuple[Card, ...] = ()
    if settlement.awards:
        first_winner = next(iter(settlement.awards[0]))
        held = settlement.stakes[first_winner].cards
    best = hand.variant.best_hand(held, hand.board) if held and len(hand.board) == 5 else None
    return Result(
        text="; ".join(filter(None, [", ".join(paid), *returned])) or "Nothing was put in",
        winners=list(won),
        winning_hand=best.category.slug if best else "",
        preview={
            "hand": write_cards(held),
            "board": write_cards(hand.board),
            "best": write_cards(best.best) if best else [],
        },
    )
