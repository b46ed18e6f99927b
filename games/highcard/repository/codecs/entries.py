"""The entries of a game's log."""

from collections.abc import Sequence

from games.highcard.engine.decks import read_card, write_card
from games.highcard.engine.state import read_cards, write_cards
from games.highcard.records import Battles, Counts, Deal, End, Entry, Round, SeatLay
from games.lobby.records import Json
from games.lobby.saved.records import Event


def write_entry(entry: Entry) -> Event:
    match entry:
        case Round():
            return Event("round", _write_round(entry))
        case Deal():
            return Event("deal", _write_deal(entry))
        case End():
            return Event("end", _write_end(entry))


def read_deal(stored: Json) -> Deal:
    cards = stored["cards"]
    return Deal(cards=None if cards is None else tuple(map(read_cards, cards)), counts=_read_counts(stored))


def read_round(stored: Json) -> Round:
    return Round(
        number=stored["number"],
        battles=read_battles(stored["battles"]),
        winner=stored["winner"],
        won=stored["won"],
        pickup=None if stored["pickup"] is None else read_cards(stored["pickup"]),
        counts=_read_counts(stored),
    )


def read_end(stored: Json) -> End:
    return End(
        outcome=stored["outcome"],
        winner=stored["winner"],
        scores=stored["scores"],
        rounds=stored["rounds"],
        pot=stored["pot"],
        period=stored["period"],
    )


def read_battles(stored: Sequence[Sequence[Json]]) -> Battles:
    return tuple([tuple(map(_read_lay, battle)) for battle in stored])


def _write_deal(deal: Deal) -> Json:
    cards = None if deal.cards is None else [write_cards(hand) for hand in deal.cards]
    return {"cards": cards, **_write_counts(deal.counts)}


def _write_round(played: Round) -> Json:
    return {
        "number": played.number,
        "battles": [[_write_lay(lay) for lay in battle] for battle in played.battles],
        "winner": played.winner,
        "won": played.won,
        "pickup": None if played.pickup is None else write_cards(played.pickup),
        **_write_counts(played.counts),
    }


def _write_end(end: End) -> Json:
    return {
        "outcome": end.outcome,
        "winner": end.winner,
        "scores": end.scores,
        "rounds": end.rounds,
        "pot": end.pot,
        "period": end.period,
    }


def _write_lay(lay: SeatLay) -> Json:
    down = [None if card is None else write_card(card) for card in lay.down]
    return {"seat": lay.seat, "up": write_card(lay.up), "down": down}


def _read_lay(stored: Json) -> SeatLay:
    down = [None if card is None else read_card(card) for card in stored["down"]]
    return SeatLay(seat=stored["seat"], up=read_card(stored["up"]), down=tuple(down))


def _write_counts(counts: Counts) -> Json:
    return {"hands": counts.hands, "piles": counts.piles, "scores": counts.scores, "pot": counts.pot}


def _read_counts(stored: Json) -> Counts:
    return Counts(hands=stored["hands"], piles=stored["piles"], scores=stored["scores"], pot=stored["pot"])
