"""The shark's strength where `cardsite arena` has no option. `MEASURES=sit_and_gos` runs one of them."""

import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from unittest import mock

import numpy as np

from games.kit.cards import DECK
from games.kit.chance import seeded_source
from games.kit.shuffle import shuffled
from games.poker.bots import bot_named, regular
from games.poker.bots.arena.entrants import Entrant, SeatedBot
from games.poker.bots.arena.luck import fair_stack, luck_of_answer
from games.poker.bots.arena.matches import Outcome, Pairing, Rules, as_seen
from games.poker.bots.arena.results import per_hundred
from games.poker.bots.memory import OpenPlayer
from games.poker.bots.shark import player
from games.poker.engine.betting.posts import bomb_pot_posts, usual_posts
from games.poker.engine.betting.rules import Betting
from games.poker.engine.hand.state import HandState
from games.poker.engine.ranking.dealing import hole_cards
from games.poker.engine.table.config import TableConfig
from games.poker.engine.tournament.icm import icm
from games.poker.engine.variants import HOLDEM
from tests.benchmarks.measure import row

SEED = int(os.environ.get("SEED", 2027))
SHARE = float(os.environ.get("SHARE", 1))
"""Of the usual length."""
LOOSE_HANDS, MATCH = 200, 500
SIT_AND_GO = TableConfig(seats=6, small_blind=10, big_blind=20, buy_in=1500, level_hands=10)
PRIZES = (3.9, 2.1)
"""In buy-ins: 65% and 35% of six."""


def run():
    for name in os.environ.get("MEASURES", "turncoat,sit_and_gos,three_in_the_pot").split(","):
        yield from globals()[name]()


def on_all_cores(function, count):
    with ProcessPoolExecutor() as pool:
        return np.array(list(pool.map(function, range(max(round(SHARE * count), 2)))))


def rate(results):
    found = per_hundred(results.tolist())
    return f"{found.value:+.1f} ± {found.margin:.1f}"


class Turncoat(OpenPlayer):
    """It plays as `casual` does, and then as `fixed-shark`."""

    hands = 0

    def policy(self, view):
        bot = bot_named("casual" if self.hands < LOOSE_HANDS else "fixed-shark")
        return bot.for_all(view.betting, view.board)

    def hand_ended(self, hand):
        self.hands += 1


def turncoat():
    loose, sound, fixed = on_all_cores(against_the_turncoat, 8).T
    hands = f"{2 * MATCH * len(loose):,} hands"
    whole = (loose + sound) / MATCH
    beside = f"`fixed-shark`: {rate(fixed / MATCH)}", f"the lead: {rate(whole - fixed / MATCH)}"
    yield row(f"`shark` against a bot that turns sound after 200 of 500, {hands}", rate(whole), *beside)
    yield row(
        "The 300 hands after it has turned", rate(sound / (MATCH - LOOSE_HANDS)), "`fixed-shark`: 0", ""
    )


def against_the_turncoat(match):
    """Big blinds before it turns, and after; and `fixed-shark`'s, which has only itself to play after."""
    outcomes = [Outcome.empty(2) for _ in range(3)]
    rival = Entrant("turncoat", new_player=Turncoat)
    for name, length in (("shark", MATCH), ("fixed-shark", LOOSE_HANDS)):
        pairing = Pairing(Entrant.of(bot_named(name)), rival, Rules(2, SEED))
        for rotation in range(2):
            seated = [SeatedBot(pairing.challenger, name), SeatedBot(rival, rival.name)]
            for hand in range(length):
                seat, part = (rotation + hand) % 2, int(hand >= LOOSE_HANDS) if name == "shark" else 2
                pairing.play_hand(
                    seated[::-1] if seat else seated, seat, MATCH * match + hand, outcomes[part]
                )
    return [each.by_seat.sum() / 2 for each in outcomes]


def sit_and_gos():
    counted, less_luck = on_all_cores(one_sit_and_go, 600).T
    work = f"`shark`'s return in {len(counted):,} sit-and-gos against five `regular`s, less luck, per cent"
    yield row(work, rate(less_luck), f"as counted: {rate(counted)}", "")


def one_sit_and_go(number):
    """Its profit in buy-ins, and that less the luck of its showdowns, which averages zero."""
    shark = SeatedBot(Entrant.of(bot_named("shark")), "shark")
    seated = [SeatedBot(Entrant.of(bot_named("regular")), f"regular {each}") for each in range(5)]
    seated.insert(number % 6, shark)
    stacks, luck, hands = dict.fromkeys(seated, SIT_AND_GO.buy_in), 0, 0
    while shark in seated and len(seated) > 1:
        blinds, seat, before = (
            SIT_AND_GO.blinds(hands),
            seated.index(shark),
            [stacks[each] for each in seated],
        )
        betting = Betting(before, usual_posts(len(seated), *blinds), blinds.big_blind)
        state, ranges, _ = play_hand(seated, seat, betting, f"sit-and-go/{number // 6}/{hands}", PRIZES)
        after = state.ending().stacks
        luck += worth_of_a_chip(betting, seat) * (after[seat] - fair_stack(state, seat, ranges))
        stacks.update(zip(seated, after, strict=True))
        ahead = sum(left > 0 or had > before[seat] for had, left in zip(before, after, strict=True))
        level = sum(not left and had == before[seat] for had, left in zip(before, after, strict=True))
        seated, hands = [each for each in [*seated[1:], seated[0]] if stacks[each]], hands + 1
    prize = PRIZES[0] if shark in seated else sum(PRIZES[ahead : ahead + level]) / level
    return prize - 1, prize - 1 - luck


def worth_of_a_chip(betting, seat):
    """In buy-ins, between winning this pot and losing it."""
    if seat not in betting.still_in or len(betting.still_in) == 1:
        return 0
    pots, returned = betting.pots()
    pot = sum(each.amount for each in pots if seat in each.eligible)
    worth = []
    for winner in (seat, next(each for each in betting.still_in if each != seat)):
        stacks = [stack + returned.get(each, 0) for each, stack in enumerate(betting.stacks)]
        stacks[winner] += pot
        worth.append(icm(stacks, PRIZES)[seat])
    return (worth[0] - worth[1]) / pot


def three_in_the_pot():
    solving, by_rules = on_all_cores(one_bomb_pot, 1200).T
    work = f"`fixed-shark` against two `regular`s, in {3 * len(solving):,} bomb pots of 7.5 big blinds"
    beside = (
        f"by `regular`'s rules while three are in: {rate(by_rules)}",
        f"the lead: {rate(solving - by_rules)}",
    )
    yield row(work, rate(solving), *beside)


def one_bomb_pot(number):
    won = []
    for way in (player.multiway.play, regular.play):
        player.READER.forget()
        with mock.patch.object(player.multiway, "play", way):
            won.append(np.mean([bomb_pot_from(seat, number) for seat in range(3)]))
    return won


def bomb_pot_from(seat, number):
    seated = [
        SeatedBot(Entrant.of(bot_named("fixed-shark" if at == seat else "regular")), "") for at in range(3)
    ]
    betting = Betting([10_000] * 3, bomb_pot_posts(3, 250), 100)
    state, ranges, lucky = play_hand(seated, seat, betting, f"bomb-pot/{number}")
    return (fair_stack(state, seat, ranges) - lucky) / 100 - 100


def play_hand(seated, seat, betting, name, prizes=()):
    """The finished hand, the ranges that it left, and the seat's luck in how bets were answered."""
    source, names = seeded_source(SEED, name), [bot.name for bot in seated]
    deck = shuffled(DECK, source)
    state = HandState(betting, hole_cards(deck, len(seated), HOLDEM), tuple(deck[-5:]))
    luck = [seeded_source(SEED, f"{name}/{each}") for each in range(len(seated))]
    ranges, lucky = np.ones((len(seated), 1326)), 0
    seated[seat].hand_started(names, seat)
    while (acting := betting.to_act) is not None:
        action, chances, policy = seated[acting].move(replace(state.view(), prizes=prizes), luck[acting])
        lucky += luck_of_answer(state, seat, ranges, policy, action)
        ranges[acting] *= chances
        betting.apply(action)
    seated[seat].hand_ended(as_seen(state, names, seat))
    assert not seated[seat].faults
    return state, ranges, lucky
