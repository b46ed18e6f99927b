"""Every move at a table. `dealing`, `buying`, `showing` and `directing` have the rules of those four."""

from itertools import count

from games.kit.errors import IllegalMove, InvalidInput
from games.poker.engine.betting.actions import FOLD, Action
from games.poker.engine.table import buying, directing, moves, showing
from games.poker.engine.table.config import TableConfig
from games.poker.engine.table.dealing import deal_hand
from games.poker.engine.table.dealt_hand import DealtHand
from games.poker.engine.table.moves import Choices, HostRequest, Move, PlayerRequest, TableEvent, Waiting
from games.poker.engine.table.payout import settle_if_decided, take_up_new_rules
from games.poker.engine.table.player import Entry, Player
from games.poker.engine.table.state import TableState
from games.poker.engine.table.view import TableView, Views


class Table(TableState):
    """It has no clock: whoever runs it reads `waiting_for`, and applies the move when the time comes."""

    def legal_actions(self, table_seat: int) -> Choices:
        player = self._player_at(table_seat)
        requests = {
            PlayerRequest.COME_BACK if player.sitting_out else PlayerRequest.SIT_OUT,
            PlayerRequest.SHOW if player.mucks else PlayerRequest.MUCK,
        }
        if not player.checks_or_folds:
            requests.add(PlayerRequest.CHECK_FOLD)
        if player.checks_or_folds or player.will_call is not None:
            requests.add(PlayerRequest.WAIT_MY_TURN)
        if self.can_rebuy(player):
            requests |= {PlayerRequest.REBUY, PlayerRequest.TOP_UP}
        elif self.is_playing(player) and not self.is_tournament:
            requests.add(PlayerRequest.NO_TOP_UP if player.tops_up else PlayerRequest.TOP_UP)
        if self.config.straddle:
            requests.add(PlayerRequest.NO_STRADDLE if player.straddles else PlayerRequest.STRADDLE)
        if self.is_asked(player):
            requests |= {PlayerRequest.RUN_TWICE, PlayerRequest.RUN_ONCE}
        if showing.can_hunt_rabbit(self):
            requests.add(PlayerRequest.RABBIT)
        has_the_turn = self.to_act is player and not self.paused
        return Choices(self._hand().legal_actions() if has_the_turn else None, frozenset(requests))

    def view(self, table_seat: int | None, views: Views | None = None) -> TableView:
        """The table as the player in this seat may see it. None is a spectator.

        To see it from several seats, pass the same `Views(table)` each time.
        """
        views = views or Views(self)
        if table_seat is None:
            return views.public
        return views.of(self._player_at(table_seat), self.legal_actions(table_seat))

    def apply(self, move: Move) -> list[TableEvent]:
        """Make the move, and give what came of it. An illegal move changes nothing."""
        match move:
            case moves.Sit():
                return self._sit(move)
            case moves.Leave():
                return self._leave(self._player_at(move.table_seat))
            case moves.Act():
                return self._act_in_turn(self._player_at(move.table_seat), move)
            case moves.Ask():
                return self._grant(self._player_at(move.table_seat), move.request, move.amount)
            case moves.ShowCards():
                return showing.show(self, self._player_at(move.table_seat), move.cards)
            case moves.CallInAdvance():
                self._agree_to_call(self._player_at(move.table_seat), move.amount)
                return []
            case HostRequest():
                return self._grant_the_host(move)
            case moves.ChangeRules():
                return self._change_rules(move.config)
            case moves.DealHand():
                self._require_waiting_for(Waiting.DEAL)
                deal_hand(self, move.source)
                self._offer_to_run_twice()
                return []
            case moves.ClearHand():
                self.hand, self.time_bank = None, 0
                return []
            case moves.Arrive():
                return directing.arrive(self, move)
            case moves.Depart():
                return directing.depart(self, self._player_at(move.table_seat), move)
            case moves.DealAt():
                directing.deal(self, move)
                return []
            case moves.RunOut():
                self._require_waiting_for(Waiting.RUN_OUT)
                self.hand = self._hand().with_(revealed=self._hand().revealed + 1)
                return settle_if_decided(self)
            case moves.TimeOut() if self.waiting_for() is Waiting.AGREEMENT:
                return self._decide_the_runs(twice=False)
            case moves.TimeOut():
                self._require_waiting_for(Waiting.PERSON)
                return self._time_out()
            case moves.ActForAbsent():
                self._require_waiting_for(Waiting.ABSENT_PLAYER)
                return self._act_for_absent()
            case moves.CallOff():
                return [self._call_off(), *take_up_new_rules(self)]

    # Coming and going.

    def _sit(self, move: moves.Sit) -> list[TableEvent]:
        if self.entry_is_closed:
            raise IllegalMove("Once a tournament has begun, nobody can take over a seat.")
        occupant = self.seated.get(move.table_seat)
        if occupant and not (occupant.bot and move.bot):
            raise IllegalMove(f"{occupant.name} is in that seat. Remove them first.")
        player = next((each for each in self.players if move.owner and each.owner == move.owner), None)
        if player and player.table_seat is not None:
            raise IllegalMove("You already have a seat at this table.")
        if any(each.name == move.name for each in self.players if each is not player):
            message = f"Somebody in this table's ledger is already called “{move.name}”."
            raise InvalidInput(message, field="name")

        events = self._leave(occupant) if occupant else []
        name = move.name or self._name_for(move.bot)
        # Where there is a choice, a person has no chips until they make it.
        buy_in = 0 if move.owner and self.config.has_choice_of_buy_in else self.config.buy_in
        if player is None:
            player = Player(
                name, owner=move.owner, bot=move.bot, table_seat=None, stack=buy_in, bought=buy_in
            )
            self.players.append(player)
        player.name = name
        player.table_seat = move.table_seat
        player.sitting_out = player.timed_out = False
        if player.entry is Entry.PLAYING:  # Or changing seats would dodge the blinds.
            player.entry = Entry.RETURNING
        return [*events, moves.SatDown(name)]

    def _name_for(self, bot: str) -> str:
        taken = {player.name for player in self.players}
        numbered = (f"{bot.capitalize()} {number}" for number in count(1))
        return next(name for name in numbered if name not in taken)

    def _leave(self, player: Player) -> list[TableEvent]:
        """A hand that they are in is given up when its turn comes."""
        player.will_call, player.tops_up = None, False
        if not self.hands_dealt and not self.is_directed:
            self.players.remove(player)
        elif self.is_tournament:  # The stack stays in its seat, and is blinded away.
            player.was_bot = player.was_bot or bool(player.bot)
            player.owner, player.bot = None, ""
            player.sitting_out = player.checks_or_folds = True
        else:
            player.table_seat = None
        return [moves.Left(player.name)]

    # Requests.

    def _grant(self, player: Player, request: PlayerRequest, amount: int) -> list[TableEvent]:
        match request:
            case PlayerRequest.SIT_OUT | PlayerRequest.COME_BACK:
                player.sitting_out = request is PlayerRequest.SIT_OUT
                player.timed_out = False
                if not player.sitting_out:
                    player.checks_or_folds = False
            case PlayerRequest.CHECK_FOLD | PlayerRequest.WAIT_MY_TURN:
                player.checks_or_folds = request is PlayerRequest.CHECK_FOLD
                player.will_call = None
            case PlayerRequest.MUCK | PlayerRequest.SHOW:
                player.mucks = request is PlayerRequest.MUCK
            case PlayerRequest.NO_TOP_UP:
                player.tops_up = False
            case PlayerRequest.TOP_UP if self.is_playing(player) and not self.is_tournament:
                buying.choose_buy_in(self, player, amount)
                player.tops_up = True
            case PlayerRequest.REBUY | PlayerRequest.TOP_UP:
                return buying.rebuy(self, player, amount)
            case PlayerRequest.STRADDLE if not self.config.straddle:
                raise IllegalMove("The host has not allowed straddles.")
            case PlayerRequest.STRADDLE | PlayerRequest.NO_STRADDLE:
                player.straddles = request is PlayerRequest.STRADDLE
            case PlayerRequest.RUN_TWICE | PlayerRequest.RUN_ONCE:
                return self._answer(player, twice=request is PlayerRequest.RUN_TWICE)
            case PlayerRequest.RABBIT:
                return showing.hunt_rabbit(self)
        return []

    def _agree_to_call(self, player: Player, amount: int) -> None:
        if amount != self.price_for(player):
            raise IllegalMove("The betting had already changed, so that was not done.", field="amount")
        player.will_call, player.checks_or_folds = amount, False

    def _grant_the_host(self, request: HostRequest) -> list[TableEvent]:
        match request:
            case HostRequest.PAUSE | HostRequest.RESUME:
                self.paused = request is HostRequest.PAUSE
            case HostRequest.START:
                return self._start()
            case HostRequest.CLOSE:  # The hand in play must be finished first.
                self.closing, self.paused = True, False
            case HostRequest.STAY_OPEN:
                self.closing = False
            case HostRequest.BOMB_POT if self.is_tournament:
                raise IllegalMove("A sit-and-go has no bomb pots.")
            case HostRequest.BOMB_POT if not self.bomb_pot_called:
                self.bomb_pot_called = True
                return [moves.BombPotCalled((self.next_config or self.config).bomb_pot_amount)]
            case HostRequest.NO_BOMB_POT if self.bomb_pot_called:
                self.bomb_pot_called = False
                return [moves.BombPotCalled(0)]
        return []

    def _change_rules(self, new: TableConfig) -> list[TableEvent]:
        old = self.config
        if (new.seats, new.level_hands, new.decimals) != (old.seats, old.level_hands, old.decimals):
            raise IllegalMove("A table keeps its seats, its format and its unit. Open a new one for others.")
        if self.is_tournament and (new.blinds(0), new.buy_in) != (old.blinds(0), old.buy_in):
            raise IllegalMove("A sit-and-go keeps its blinds and its buy-in.", field="big_blind")
        self.next_config = None if new.check() == old else new
        return take_up_new_rules(self)

    def _start(self) -> list[TableEvent]:
        """A sit-and-go starts without those who have not agreed to play, so that they lose nothing."""
        self.started = True
        if not self.is_tournament or self.hands_dealt:
            return []
        not_ready = [player for player in self.players if player.sitting_out]
        return [event for player in not_ready for event in self._leave(player)]

    # One hand.

    def _act_in_turn(self, player: Player, move: moves.Act) -> list[TableEvent]:
        if self.paused:
            raise IllegalMove("The table is paused.")
        if self.to_act is not player:
            raise IllegalMove("It is not your turn.")
        unspent, legal = min(move.time_bank_left, self.time_bank), self._hand().legal_actions()
        try:
            events = self._act(move.action)
        except IllegalMove:
            if not self.config.decimals:
                raise
            message = f"That is not allowed. The player may {legal.in_words(self.config.decimals)}."
            raise IllegalMove(message, field="action") from None
        player.time_bank_used -= unspent
        return events

    def _time_out(self) -> list[TableEvent]:
        """The player goes on to their time bank. With none left, they check or fold, and sit out."""
        player = self._player_to_act()
        if seconds := self.time_bank_of(player):
            self.time_bank, player.time_bank_used = seconds, self.config.time_bank
            return [moves.TimeBankStarted(player.name)]
        player.sitting_out = player.timed_out = True
        return [moves.TimedOut(player.name), *self._act_for_absent()]

    def _act_for_absent(self) -> list[TableEvent]:
        """One who has left folds even when a check is free."""
        player, legal = self._player_to_act(), self._hand().legal_actions()
        if player.will_call is not None:
            return self._act(legal.stay)
        player.checks_or_folds = player.sitting_out  # Asked for in advance, it is used once.
        return self._act(FOLD if player.has_left else legal.give_up)

    def _act(self, action: Action) -> list[TableEvent]:
        actor = self._player_to_act()
        self.hand, self.time_bank = self._hand().after(action), 0
        for player in self.dealt_in:
            if player.will_call is not None and (
                player is actor or player.will_call != self.price_for(player)
            ):
                player.will_call = None
        if self.hand.betting.to_act is None:
            muckers = tuple(seat for seat, player in enumerate(self.dealt_in) if player.mucks)
            self.hand = self.hand.with_(muckers=muckers)
            self._offer_to_run_twice()
        return settle_if_decided(self)

    def _offer_to_run_twice(self) -> None:
        """Bots always agree. Somebody who has left or timed out cannot."""
        hand = self._hand()
        if not hand.can_run_twice:
            return
        contenders = {seat: self.dealt_in[seat] for seat in hand.betting.still_in}
        if not any(player.has_left or player.timed_out for player in contenders.values()):
            people = tuple(seat for seat, player in contenders.items() if not player.bot)
            self.hand = hand.with_(asked=people, runs_twice=not people)

    def _answer(self, player: Player, *, twice: bool) -> list[TableEvent]:
        hand, seat = self.hand, self.hand_seat_of(player)
        if hand is None or seat not in hand.asked:
            agreed = hand is not None and (hand.runs_twice or bool(hand.asked))
            if hand is not None and seat in hand.betting.still_in and twice == agreed:
                return []  # It is as they wish already.
            raise IllegalMove("It is not the time to choose how often to run it.")
        others = tuple(each for each in hand.asked if each != seat)
        if twice and others:
            self.hand = hand.with_(asked=others)
            return []
        return self._decide_the_runs(twice=twice)

    def _decide_the_runs(self, *, twice: bool) -> list[TableEvent]:
        self.hand = self._hand().with_(asked=(), runs_twice=twice)
        return [moves.RunDecided(twice)]

    def _call_off(self) -> moves.CalledOff:
        """Stacks change only when a hand is paid out, so dropping it gives everybody theirs back."""
        was_in_hand = self.in_hand
        self.hand, self.time_bank = None, 0
        if was_in_hand:
            return moves.CalledOff(self.hands_dealt)
        self.paused = True  # Dealing again at once could only fail again.
        return moves.CalledOff(None)

    # What a move needs.

    def _player_at(self, table_seat: int) -> Player:
        if player := self.seated.get(table_seat):
            return player
        raise IllegalMove("Nobody is in that seat.")

    def _player_to_act(self) -> Player:
        assert self.to_act
        return self.to_act

    def _hand(self) -> DealtHand:
        assert self.hand
        return self.hand

    def _require_waiting_for(self, what: Waiting) -> None:
        if self.waiting_for() is not what:
            raise IllegalMove("It is not the time for that.")
