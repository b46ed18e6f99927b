"""Random hands from the engine, written as PokerStars would."""

from games.poker.engine.hand.codec import write_event
from games.poker.engine.hand.log import hand_log
from tests.poker.engine.hands import any_action, dealt


def random_play(chance, *, ante=0, short=True):
    size = chance.randint(2, 9) if short else 6
    stacks = [
        chance.choice([3, 25, 180, 1000, 2000]) + chance.randrange(40) if short else 1000 for _ in range(size)
    ]
    play = dealt(chance, stacks, 5, 10, ante)
    while play.betting.to_act is not None:
        legal = play.betting.legal_actions()
        tight = not short and not play.betting.street and chance.random() < 0.65
        play.betting.apply(legal.give_up if tight else any_action(chance, play.betting))
    return play


def as_pokerstars(play, number, names=None):
    betting = play.betting
    names, bet = names or [f"player{seat}" for seat in range(len(play.hands))], 0
    lines = [
        f"PokerStars Hand #{number}:  Hold'em No Limit ($5/$10 USD) - 2024/{number % 12 + 1:02}/{number % 28 + 1:02} 12:{number % 60:02}:00 ET",
        f"Table 'Wren' 9-max Seat #{len(names)} is the button",
        *(
            f"Seat {seat + 1}: {names[seat]} (${stack} in chips)"
            for seat, stack in enumerate(betting.starting_stacks)
        ),
    ]
    for kind, data in map(write_event, hand_log(play, names)):
        name = names[data.get("seat", 0)]
        if kind == "post":
            bet = max(bet, data["amount"])
            lines.append(
                f"{name}: posts {data['what'].replace('_', ' ').replace('ante', 'the ante')} ${data['amount']}"
            )
        elif kind == "cards" and data["seat"] == number % len(names):
            lines += ["*** HOLE CARDS ***", f"Dealt to {name} [{' '.join(data['cards'])}]"]
        elif kind in ("fold", "check", "call", "bet", "raise"):
            size = (
                f" ${data['to'] - bet} to ${data['to']}"
                if kind == "raise"
                else f" ${data['amount']}" * bool(data["amount"])
            )
            bet = max(bet, data["to"])
            lines.append(f"{name}: {kind}s{size}")
        elif kind == "board":
            *before, new = cards = data["cards"]
            shown = f"[{' '.join(cards)}]" if len(cards) == 3 else f"[{' '.join(before)}] [{new}]"
            bet = 0
            lines.append(f"*** {('FLOP', 'TURN', 'RIVER')[len(cards) - 3]} *** {shown}")
        elif kind == "return":
            lines.append(f"Uncalled bet (${data['amount']}) returned to {name}")
        elif kind == "show":
            lines.append(f"{name}: shows [{' '.join(data['cards'])}] (a hand)")
        elif kind == "pot":
            lines += [f"{names[seat]} collected ${chips} from pot" for seat, chips in data["awards"]]
    lines += ["*** SUMMARY ***", f"Total pot ${sum(pot.amount for pot in play.ending().pots)} | Rake $0"]
    return "\n".join(
        [*lines, *(f"Seat {seat + 1}: {name} played" for seat, name in enumerate(names)), "\n\n"]
    )
