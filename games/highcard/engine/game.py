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
from games.highcard.engine.table import CardPiles
from games.kit.chance import parse_seed
from games.kit.errors import IllegalMove, InvalidInput, require_between
from games.kit.names import clean_names
from games.kit.words import does, quote

MIN_PLAYERS, MAX_PLAYERS = 2, 26


class CardGame:
    """One game of High Card, War or a variation. `rules` are the fields of `Rules`."""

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

        self._piles = CardPiles(
            self.names, self.dealt, to_hand=self.rules.winnings == "hand", scoring=scoring
        )
        self.players, self.pot = self._piles.players, self._piles.pot
        self.log: list[RoundResult] = []
        self.battles: list[Battle] = []
        """Those of the round that is under way."""
        self._shown: dict[str, list[int]] = {name: [] for name in self.names}
        self._choices: dict[int, int | None] = {}
        """Each seat in the next battle, and its card once it has chosen."""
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
        return View(
            seat=seat,
            rules=self.rules,
            deck=self._sorted_deck,
            hand_sizes=sizes,
            pot_size=len(self.pot),
            shown=shown,
            luck=luck,
        )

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
        if seat not in self._choices or self._choices[seat] is not None:
            raise IllegalMove("That seat has no card to play just now.")
        player = self.players[seat]
        try:
            place = player.hand.index(card, self._face_down(seat))
        except ValueError:
            message = f"{does(player.name, 'do')} not hold {quote(card)} to play."
            raise IllegalMove(message, field="card") from None
        self._choices[seat] = player.hand[place]
        return None if None in self._choices.values() else self._fight()

    # Snapshots.

    def state(self) -> GameState:
        return GameState(
            names=self.names,
            rules=tuple(
                (name, CUSTOM if callable(rule) else rule) for name, rule in self.rules.as_keywords().items()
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
        """How many cards the seat lays face down in the next battle. A short hand keeps one to turn up."""
        if not self.battles:
            return 0
        return min(self.rules.face_down or 0, len(self.players[seat].hand) - 1)

    def _fight(self) -> RoundResult | None:
        """Turn up the chosen cards. It returns the round's result, or None if a war follows."""
        battle = tuple(
            Lay(self.names[seat], card, tuple(islice(self.players[seat].hand, self._face_down(seat))))
            for seat, card in self._choices.items()
            if card is not None
        )
        tied = self._best(battle)
        self._lay(battle)

        left = tied
        if len(tied) > 1 and self.rules.ties == "war":
            left = [name for name in tied if self._piles.named[name].hand]
            if len(left) > 1:
                self._choices = {self.names.index(name): None for name in left}
                return None
        if len(left) == 1:
            return self._close(
                RoundResult(tuple(self.battles), winner=left[0], pot_size=0, taken=self._pick_up(left[0]))
            )
        return self._close(
            RoundResult(tuple(self.battles), winner=None, pot_size=len(self.pot), tied=tuple(tied))
        )

    def _best(self, battle: Battle) -> list[str]:
        answer = self._compare({lay.name: lay.up for lay in battle})
        winners = {answer} if isinstance(answer, str) else set(answer)
        best = [lay.name for lay in battle if lay.name in winners]
        if not best or len(best) != len(winners):
            message = f"The comparison must name one or more of the players who played, not {quote(answer)}."
            raise InvalidInput(message, field="compare")
        return best

    def _lay(self, battle: Battle) -> None:
        self._piles.lay(battle)
        self.battles.append(battle)
        for lay in battle:
            self._shown[lay.name].append(lay.up)

    def _pick_up(self, winner: str) -> tuple[int, ...]:
        cards = list(self.pot)
        if self.rules.pickup == "shuffled":
            self._random.shuffle(cards)
        elif self.rules.pickup == "winner_first":
            owned = zip(self._piles.laid_by, cards, strict=True)
            cards = [card for _, card in sorted(owned, key=lambda pair: pair[0] != winner)]
        return tuple(cards)

    def _close(self, result: RoundResult) -> RoundResult:
        if result.winner is not None:
            self._piles.award(result.winner, result.taken)
        self.log.append(result)
        self.battles.clear()
        self._next_round()
        return result

    def _next_round(self) -> None:
        self._choices = {seat: None for seat, player in enumerate(self.players) if player.hand}
        if self._end(self.players) or not self._choices:
            self._finish()
        elif period := self._cycle_length():
            self._finish("cycle", period)
        elif self._rounds_played() == self.rules.max_rounds:
            self._finish("capped")

    def _cycle_length(self) -> int:
        """The rounds since the table last stood like this, if that proves a cycle. Otherwise 0."""
        if self.rules.winnings == "pile" or self.rules.pickup == "shuffled":
            return 0
        plugins = [self._compare, self._end, *(self._strategies[seat] for seat in self._choices)]
        if not all(map(is_predictable, plugins)):
            return 0
        return self._rounds_since(self._piles.position(with_owners=self.rules.pickup == "winner_first"))

    def _rounds_since(self, position: Hashable) -> int:
        """The rounds since this position first came, or 0 if it is new. It is remembered."""
        return len(self.log) - self._seen.setdefault(position, len(self.log))

    def _rounds_played(self) -> int:
        return len(self.log)

    def _finish(self, stopped: Kind | None = None, period: int | None = None) -> None:
        if self.pot and self.rules.leftover == "split":
            self._piles.split(self.log[-1].tied)
        winner = None if stopped else self._leader()
        kind = stopped or ("win" if winner else "tie")
        self._outcome = Outcome(
            kind=kind,
            winner=winner,
            scores=self.scores(),
            rounds=self._rounds_played(),
            pot=len(self.pot),
            period=period,
        )
        self._choices = {}
        self._seen.clear()

    def _leader(self) -> str | None:
        first, second, *_ = sorted(self.players, key=lambda player: player.score, reverse=True)
        return first.name if first.score > second.score else None
