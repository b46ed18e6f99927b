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
from games.lobby.saved import services as saved_games
from games.lobby.saved.records import Record, SaveRequest
from games.lobby.throttling.gate import costly
from games.poker.engine import Deal, Showdown, deal, judge
from games.poker.engine.ranking import hunt as hunting
from games.poker.engine.ranking.categories import HAND_PHRASES, Category, parse_hand_name
from games.poker.engine.variants import HOLDEM
from games.poker.repository.codecs import deals as codec
from games.poker.tool_records import LoggedDeal, LoggedRound

HUNT_SECONDS = 2.0
FEWEST_SHUFFLES, MOST_SHUFFLES = 1000, 1_000_000  # With fewer, the chi-square test is unsound.


@dataclass(frozen=True)
class SeededDeal:
    seed: int
    showdown: Showdown


@dataclass(frozen=True)
class HuntReport:
    """How a hunt ended: dealing again and again until a kind of hand wins."""

    seed: int
    players: int
    hand: str
    """The slug of the hand that must win."""
    deals: int
    """The number of the last deal tried."""
    hands_per_second: int
    showdown: Showdown | None
    """The deal that the hand won, if it won one."""

    @property
    def headline(self) -> str:
        if self.showdown:
            return f"{upper_first(HAND_PHRASES[self.hand])} won deal {self.deals:,}"
        return f"{upper_first(HAND_PHRASES[self.hand])} won none of {self.deals:,} deals"

    @property
    def is_impossible(self) -> bool:
        """Whether the hand can never win at a table of this size."""
        return self.hand == Category.HIGH_CARD.slug and self.players > hunting.MOST_PLAYERS_WITHOUT_A_PAIR


@dataclass(frozen=True)
class ShufflesCompared:
    real: Fairness
    biased: Fairness


def deal_to_river(players: int, seed: object = None, variant: str = "holdem") -> SeededDeal:
    """Deal a table and judge it. With no seed, a fresh one is drawn."""
    seed = parse_seed(seed)
    return SeededDeal(seed, judge(deal(players, seed, variant)))


def judge_typed(
    board: str, hands: Sequence[str], names: Sequence[str] | None = None, variant: str = "holdem"
) -> Showdown:
    return judge(Deal.parse(board, hands, names, variant))


def hunt(
    players: int, hand: str, seed: object = None, *, start: int = 0, max_deals: int | None = None
) -> HuntReport:
    """Deal until `hand` wins, going on after deal number `start`. It gives up after `HUNT_SECONDS`."""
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
    return HuntReport(
        seed=seed,
        players=players,
        hand=hand,
        deals=found.deals,
        hands_per_second=rate,
        showdown=judge(found.deal) if found.deal else None,
    )


def compare_shuffles(shuffles: int) -> ShufflesCompared:
    """Measure the fairness of our shuffle, and of a biased one."""
    require_between(shuffles, FEWEST_SHUFFLES, MOST_SHUFFLES, field="shuffles", what="The number of shuffles")
    with costly():
        return ShufflesCompared(
            real=measure_fairness(shuffled_decks(shuffles)),
            biased=measure_fairness(shuffled_decks(shuffles, biased=True)),
        )


def save_deal(dealt: SeededDeal, save_request: SaveRequest) -> str:
    title = _title("deal", dealt.showdown)
    return saved_games.save(codec.write_deal(dealt.showdown, title=title, seed=dealt.seed), save_request)


def save_showdown(showdown: Showdown, save_request: SaveRequest) -> str:
    title = _title("showdown", showdown)
    return saved_games.save(codec.write_showdown(showdown, title=title), save_request)


def _title(what: str, showdown: Showdown) -> str:
    start = "A" if showdown.variant is HOLDEM else f"An {showdown.variant.label}"
    return f"{start} {what} for {len(showdown.players)}"


def save_hunt(report: HuntReport, save_request: SaveRequest) -> str:
    if not report.showdown:
        message = f"{report.headline}, so there is no table to save."
        raise InvalidInput(message, code="not_found", field="hand")
    draft = codec.write_hunt(
        report.showdown, title=report.headline, seed=report.seed, hand=report.hand, deal_number=report.deals
    )
    return saved_games.save(draft, save_request)


def read_saved(record: Record) -> LoggedDeal:
    return codec.read_deal(record)


def judge_after(whole: Deal, played: Sequence[LoggedRound]) -> Showdown | None:
    """How a deal stood once these rounds were played. None before the flop, when nobody has a hand."""
    board = tuple(card for logged in played for card in logged.board_cards)
    if not board:
        return None
    return judge(Deal(board, whole.hands, whole.names, whole.variant))
