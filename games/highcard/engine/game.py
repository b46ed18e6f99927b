"""The game: deal, play a round, notice the end. The fast twin is `kernels.play_games`."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import islice
from random import Random, SystemRandom
from typing import Any, Self

from games.highcard.engine.decks import whole_numbers
from games.highcard.engine.plugins import is_predictable
from games.highcard.engine.results import Battle, Kind, Lay, Outcome, RoundResult
from games.highcard.engine.rules import Rules
from games.highcard.engine.state import GameState
from games.highcard.engine.strategies import CUSTOM, History, View, read_strategies, top
from games.highcard.engine.table import Table
from games.kit.chance import parse_seed
from games.kit.errors import IllegalMove, InvalidInput, require_between
from games.kit.names import clean_names
from games.kit.words import quote

MIN_PLAYERS, MAX_PLAYERS = 2, 26


class CardGame:
    def __init__(
        self,
        deck: Iterable[int] | str,
        names: Sequence[str] = ("A", "B"),
        seed: int | Random | None = None,
        shuffle: bool = True,
        *,
        strategies: Sequence[object] | None = None,
        **rules: Any,
    ) -> None:
        require_between(len(names), MIN_PLAYERS, MAX_PLAYERS, field="names", what="The number of players")
        self.names = clean_names(names)
        self.rules = Rules(**rules)
        self._compare, scoring, self._end = self.rules.plugins()
        self._strategies = read_strategies(strategies, len(names))
        self._random = seed if isinstance(seed, Random) else Random(parse_seed(seed))

        cards = whole_numbers(deck)
        if shuffle:
            self._random.shuffle(cards)
        self._deck, self._sorted_deck = tuple(cards), tuple(sorted(cards))
        if self.rules.extra_cards == "drop":
            del cards[len(cards) // len(names) * len(names) :]
        self.dealt = tuple(tuple(cards[seat :: len(names)]) for seat in range(len(names)))

        self._table = Table(self.names, self.dealt, to_hand=self.rules.winnings == "hand", scoring=scoring)
        self.players, self.pot = self._table.players, self._table.pot
        self.log: list[RoundResult] = []
        self.battles: list[Battle] = []
        """Those of the round that is under way."""
        self._shown: dict[str, list[int]] = {name: [] for name in self.names}
        self._choices: dict[int, int | None] = {}
        self._seen: dict[Hashable, int] = {}
        self._outcome: Outcome | None = None
        self._next_round()

    # Playing by the round.

    def play(self) -> str:
        while not self.is_over():
            self.play_round()
        return self.winner()

    def play_round(self) -> RoundResult:
        if self.is_over():
            raise RuntimeError("The game is over.")
        while True:
            for seat in self.waiting():
                if result := self.apply(seat, self.choose(seat)):
                    return result

    def is_over(self) -> bool:
        return self._outcome is not None

    def outcome(self) -> Outcome | None:
        """None until the game is over."""
        return self._outcome

    def scores(self) -> dict[str, int]:
        return {player.name: player.score for player in self.players}

    def winner(self) -> str:
        """A name, or "tie" when nobody won. Before the end it is whoever leads."""
        return (self._outcome.winner if self._outcome else self._leader()) or "tie"

    # Playing by the card, as people do.

    def waiting(self) -> list[int]:
        """The seats that have yet to choose a card for the next battle."""
        return [seat for seat, card in self._choices.items() if card is None]

    def legal_actions(self, seat: int) -> list[int]:
        """The cards that a seat may turn up now, from the top down."""
        if seat not in self.waiting():
            return []
        return list(islice(self.players[seat].hand, self._face_down(seat), None))

    def view(self, seat: int, luck: float = 0.0) -> View:
        sizes = tuple(len(player.hand) for player in self.players)
        shown = tuple(map(History, self._shown.values()))
        return View(seat, self.rules, self._sorted_deck, sizes, len(self.pot), shown, luck)

    def choose(self, seat: int) -> int:
        """The card that the seat's strategy would play."""
        strategy = self._strategies[seat]
        if strategy.choose_card is top:  # Copying the hand for it would make the base game quadratic.
            return self.players[seat].hand[self._face_down(seat)]
        if strategy.takes_view:
            return strategy.choose_card(self.legal_actions(seat), self.view(seat, self._random.random()))
        return strategy.choose_card(self.legal_actions(seat))

    def apply(self, seat: int, card: int) -> RoundResult | None:
        """Choose a card. The last choice turns them all up, and gives the result if that ends the round."""
        if self._choices.get(seat, False) is not None:
            raise IllegalMove("That seat has no card to play just now.")
        player = self.players[seat]
        try:
            place = player.hand.index(card, self._face_down(seat))
        except ValueError:
            raise IllegalMove(f"{player.name} does not hold {quote(card)} to play.", field="card") from None
        self._choices[seat] = player.hand[place]
        return None if None in self._choices.values() else self._fight()

    # Snapshots.

    def state(self) -> GameState:
        return GameState(
            names=self.names,
            rules=tuple(
                (name, CUSTOM if callable(rule) else rule) for name, rule in vars(self.rules).items()
            ),
            strategies=tuple(strategy.name for strategy in self._strategies),
            deck=self._deck,
            hands=tuple(tuple(player.hand) for player in self.players),
            won=tuple(tuple(player.won) for player in self.players),
            pot=tuple(self.pot),
            log=tuple(self.log),
            battles=tuple(self.battles),
            choices=tuple(self._choices.items()),
            chance=None if isinstance(self._random, SystemRandom) else self._random.getstate()[1],
        )

    @classmethod
    def resume(cls, state: GameState, **plugins: Any) -> Self:
        """Go on from a snapshot. It cannot hold functions, so pass your own plug-ins again."""
        options = {**dict(state.rules), "strategies": state.strategies, **plugins}
        for option, value in options.items():
            if CUSTOM in (value if option == "strategies" else [value]):
                raise InvalidInput(f"This game had its own {option}. Pass it to resume().", field=option)
        chance = Random() if state.chance else SystemRandom()
        if state.chance:
            chance.setstate((Random.VERSION, state.chance, None))

        game = cls(state.deck, state.names, chance, shuffle=False, **options)
        for result in state.log:
            for battle in result.battles:
                game._lay(battle)
            game._close(result)
        for battle in state.battles:
            game._lay(battle)
        game._choices = dict(state.choices)
        if tuple(tuple(player.hand) for player in game.players) != state.hands:
            raise InvalidInput("The hands of this state do not follow from its deck and log.", field="state")
        return game

    # One round, step by step.

    def _face_down(self, seat: int) -> int:
        """In a war a short hand keeps one card to turn up."""
        return min(self.rules.face_down or 0, len(self.players[seat].hand) - 1) if self.battles else 0

    def _fight(self) -> RoundResult | None:
        battle = tuple(
            Lay(self.names[seat], card, tuple(islice(self.players[seat].hand, self._face_down(seat))))
            for seat, card in self._choices.items()
            if card is not None
        )
        tied = self._best(battle)
        self._lay(battle)

        left = tied
        if len(tied) > 1 and self.rules.ties == "war":
            left = [name for name in tied if self._table.named[name].hand]
            if len(left) > 1:
                self._choices = {self.names.index(name): None for name in left}
                return None
        if len(left) == 1:
            return self._close(RoundResult(tuple(self.battles), left[0], 0, self._pick_up(left[0])))
        return self._close(RoundResult(tuple(self.battles), None, len(self.pot), tied=tuple(tied)))

    def _best(self, battle: Battle) -> list[str]:
        answer = self._compare({lay.name: lay.up for lay in battle})
        winners = {answer} if isinstance(answer, str) else set(answer)
        best = [lay.name for lay in battle if lay.name in winners]
        if not best or len(best) != len(winners):
            message = f"The comparison must name one or more of the players who played, not {quote(answer)}."
            raise InvalidInput(message, field="compare")
        return best

    def _lay(self, battle: Battle) -> None:
        self._table.lay(battle)
        self.battles.append(battle)
        for lay in battle:
            self._shown[lay.name].append(lay.up)

    def _pick_up(self, winner: str) -> tuple[int, ...]:
        cards = list(self.pot)
        if self.rules.pickup == "shuffled":
            self._random.shuffle(cards)
        elif self.rules.pickup == "winner_first":
            owned = zip(self._table.laid_by, cards, strict=True)
            cards = [card for _, card in sorted(owned, key=lambda pair: pair[0] != winner)]
        return tuple(cards)

    def _close(self, result: RoundResult) -> RoundResult:
        if result.winner is not None:
            self._table.award(result.winner, result.taken)
        self.log.append(result)
        self.battles.clear()
        self._next_round()
        return result

    def _next_round(self) -> None:
        self._choices = {seat: None for seat, player in enumerate(self.players) if player.hand}
        if self._end(self.players) or not self._choices:
            self._finish()
        elif period := self._repeats():
            self._finish("cycle", period)
        elif len(self.log) == self.rules.max_rounds:
            self._finish("capped")

    def _repeats(self) -> int:
        """The rounds since the table last stood like this, if that proves a cycle. Otherwise 0."""
        if self.rules.winnings == "pile" or self.rules.pickup == "shuffled":
            return 0
        plugins = [self._compare, self._end, *(self._strategies[seat] for seat in self._choices)]
        if not all(map(is_predictable, plugins)):
            return 0
        position = self._table.position(with_owners=self.rules.pickup == "winner_first")
        return len(self.log) - self._seen.setdefault(position, len(self.log))

    def _finish(self, stopped: Kind | None = None, period: int | None = None) -> None:
        if self.pot and self.rules.leftover == "split":
            self._table.split(self.log[-1].tied)
        winner = None if stopped else self._leader()
        kind = stopped or ("win" if winner else "tie")
        self._outcome = Outcome(kind, winner, self.scores(), len(self.log), len(self.pot), period)
        self._choices = {}
        self._seen.clear()

    def _leader(self) -> str | None:
        first, second, *_ = sorted(self.players, key=lambda player: player.score, reverse=True)
        return first.name if first.score > second.score else None
