"""Dealing, judging, hunting, and saving what they show."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from games.kit.chance import parse_seed
from games.kit.errors import InvalidInput, require_between
from games.kit.fairness import Fairness, measure_fairness
from games.kit.jit import cores
from games.kit.shuffle import shuffled_decks
from games.kit.words import upper_first
from games.lobby import services as lobby
from games.lobby.gate import costly
from games.lobby.records import Record, Saver
from games.poker.engine import Deal, Showdown, deal, judge
from games.poker.engine import hunt as hunting
from games.poker.engine.categories import HAND_PHRASES, parse_hand_name
from games.poker.repository import deals as repository

HUNT_SECONDS = 2.0
FEWEST_SHUFFLES, MOST_SHUFFLES = 1000, 1_000_000  # With fewer, the chi-square test is unsound.


@dataclass(frozen=True)
class SeededDeal:
    seed: int
    showdown: Showdown


@dataclass(frozen=True)
class HuntReport:
    seed: int
    hand: str
    deals: int
    hands_per_second: int
    showdown: Showdown | None

    @property
    def headline(self) -> str:
        if self.showdown:
            return f"{upper_first(HAND_PHRASES[self.hand])} won deal {self.deals:,}"
        return f"{upper_first(HAND_PHRASES[self.hand])} won none of {self.deals:,} deals"


def deal_to_river(players: int, seed: object = None) -> SeededDeal:
    seed = parse_seed(seed)
    return SeededDeal(seed, judge(deal(players, seed)))


def judge_typed(board: str, hands: Sequence[str], names: Sequence[str] | None = None) -> Showdown:
    return judge(Deal.parse(board, hands, names))


def hunt(
    players: int, hand: str, seed: object = None, *, start: int = 0, max_deals: int | None = None
) -> HuntReport:
    seed, hand = parse_seed(seed), parse_hand_name(hand)
    with costly():
        began = time.perf_counter()
        found = hunting.hunt(
            players,
            hand,
            seed,
            start=start,
            max_deals=max_deals,
            threads=cores(),
            keep_going=lambda: time.perf_counter() - began < HUNT_SECONDS,
        )
        rate = round(found.hands_ranked / (time.perf_counter() - began))
    return HuntReport(seed, hand, found.deals, rate, judge(found.deal) if found.deal else None)


def compare_shuffles(shuffles: int) -> tuple[Fairness, Fairness]:
    """The real shuffle, then the biased one."""
    require_between(shuffles, FEWEST_SHUFFLES, MOST_SHUFFLES, field="shuffles", what="The number of shuffles")
    with costly():
        return measure_fairness(shuffled_decks(shuffles)), measure_fairness(
            shuffled_decks(shuffles, biased=True)
        )


def save_deal(dealt: SeededDeal, saver: Saver) -> str:
    title = f"A deal for {len(dealt.showdown.players)}"
    draft = repository.to_draft(dealt.showdown, kind="deal", title=title, setup={"seed": str(dealt.seed)})
    return lobby.save(draft, saver)


def save_showdown(showdown: Showdown, saver: Saver) -> str:
    title = f"A showdown for {len(showdown.players)}"
    return lobby.save(repository.to_draft(showdown, kind="showdown", title=title, setup={}), saver)


def save_hunt(report: HuntReport, saver: Saver) -> str:
    if not report.showdown:
        raise InvalidInput(
            f"{report.headline}, so there is no table to save.", code="not_found", field="hand"
        )
    setup = {"seed": str(report.seed), "hand": report.hand, "deal": report.deals}
    return lobby.save(
        repository.to_draft(report.showdown, kind="hunt", title=report.headline, setup=setup), saver
    )


def replay(record: Record, step: int) -> tuple[Deal, Showdown | None]:
    """A saved deal, and how it stood after `step` entries of its log. Before the flop nobody has a hand."""
    require_between(step, 1, len(record.log), field="step", what="The step")
    whole = repository.from_record(record)
    if step == 1:
        return whole, None
    return whole, judge(Deal(whole.board[: step + 1], whole.hands, whole.names))
