"""Made-up hands as PokerNow's JSON export has them."""

import json

from games.poker.engine.hand.codec import write_event
from games.poker.engine.hand.log import hand_log

TYPES = {
    "check": 0, "bet": 1, "big": 2, "small": 3, "missed_big": 4, "missed_small": 5, "straddle": 6, "call": 7,
    "raise": 8, "win": 10, "fold": 11, "ante": 13, "return": 16,
}  # fmt: skip
BLINDS = "2 small 1, 10 big 2"
ANN = {"id": "a1", "seat": 1, "name": "Ann", "stack": 100, "hand": ["Th", "Kh"]}
BO = {"id": "b-2", "seat": 2, "name": "Bo", "stack": 50}
ZOE = {"id": "z_3", "seat": 10, "name": "Zoë", "stack": 80}


def moves(text, **more):
    """Payloads from text such as `1 raise 6, 2 fold`: a seat, a verb and a value."""
    payloads = []
    for seat, verb, *value in map(str.split, text.split(", ")):
        payloads.append({"type": TYPES[verb], "seat": int(seat), **more})
        if value:
            payloads[-1]["value"] = int(value[0])
    return payloads


def board(turn, cards, run=1):
    return {"type": 9, "turn": turn, "run": run, "cards": cards.split(), "handsLabels": {"1": [{"c": 10}]}}


def show(seat, *cards):
    return {"type": 12, "seat": seat, "cards": cards}


def hand(*events, **fields):
    """Ann has the button. An event is a payload, or text for `moves`."""
    payloads = [each for event in events for each in (moves(event) if isinstance(event, str) else [event])]
    return {
        "id": "abcdefghijk4",
        "handVersion": 2,
        "number": "4",
        "gameType": "th",
        "cents": False,
        "smallBlind": 1,
        "bigBlind": 2,
        "ante": None,
        "straddleSeat": None,
        "dealerSeat": 1,
        "startedAt": 1710015301120,
        "bombPot": False,
        "sevenDeuceBounty": None,
        "doubleBoard": None,
        "players": [ANN, BO, ZOE],
        "events": [{"at": 1710015301120, "payload": payload} for payload in payloads],
        **fields,
    }


def export(*hands, you="a1", **style):
    whole = {"generatedAt": "2024-03-09T23:00:00.000Z", "playerId": you, "gameId": "pgl1", "hands": hands}
    return json.dumps(whole, ensure_ascii=False, **style)


SAME_AS_NOW = hand(
    f"{BLINDS}, 1 raise 6, 2 fold, 10 call 6",
    board(1, "Kd 7c 2s"),
    "10 check, 1 raise 8, 10 fold, 1 return 8",
    {"type": 15},
    "1 win 13",
)
EXPORT = export(SAME_AS_NOW, indent=1)


def both_ways(play):
    """A hand from the engine, in cents: its JSON, and the entries of its log."""
    names = [f"p{seat}" for seat in range(len(play.hands))]
    stacks = play.betting.starting_stacks
    who = [f'"{name} @ id{name}"' for name in names]
    listed = " | ".join(f"#{seat + 1} {who[seat]} ({stack / 100:.2f})" for seat, stack in enumerate(stacks))
    entries = [
        f"-- starting hand #4 (id: abcdefghijk4)  No Limit Texas Hold'em (dealer: {who[-1]}) --",
        f"Player stacks: {listed}",
    ]
    events, left = [], list(stacks)

    def both(seat, verb, words, value=""):
        events.append(f"{seat + 1} {verb} {value}")
        entries.append(words.format(who[seat], f"{(value or 0) / 100:.2f}"))

    for kind, data in map(write_event, hand_log(play, names)):
        seat = data.get("seat")
        if kind == "post":
            what = data["what"].replace("_", " ")
            left[seat] -= data["amount"]
            all_in = "" if left[seat] else " and go all in"
            both(seat, what.split()[0], f"{{}} posts a {what} of {{}}{all_in}", data["amount"])
        elif kind in ("check", "fold"):
            both(seat, kind, f"{{}} {kind}s")
        elif kind == "call":
            both(seat, "call", "{} calls {}", data["to"])
        elif kind == "bet":
            both(seat, "call" if data["to"] == 10 else "raise", "{} bets {}", data["to"])
        elif kind == "raise":
            both(seat, "raise", "{} raises to {}", data["to"])
        elif kind == "return":
            both(seat, "return", "Uncalled bet of {1} returned to {0}", data["amount"])
        elif kind == "board":
            cards = data["cards"]
            events.append(board(len(cards) - 2, " ".join(cards if len(cards) == 3 else cards[-1:])))
            entries.append(f"{('Flop', 'Turn', 'River')[len(cards) - 3]}: [{', '.join(cards)}]")
        elif kind == "show":
            events.append(show(seat + 1, *data["cards"]))
            entries.append(f"{who[seat]} shows a {', '.join(data['cards'])}.")
        elif kind == "pot":
            for winner, chips in data["awards"]:
                both(winner, "win", "{} collected {} from pot", chips)
    players = [
        {"id": f"id{name}", "seat": seat + 1, "name": name, "stack": stacks[seat]}
        for seat, name in enumerate(names)
    ]
    fields = {"cents": True, "smallBlind": 5, "bigBlind": 10, "dealerSeat": len(names), "players": players}
    return export(hand(*events, **fields)), [*entries, "-- ending hand #4 --"]
