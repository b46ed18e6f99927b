"""What poker keeps for a visitor beside saved games: their hands, imports, ranges, notes and drills."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime

from games.lobby.accounts import visitor_data
from games.lobby.accounts.visitor_data import AfterSaving
from games.lobby.models import SavedGame
from games.lobby.records import Json
from games.lobby.saved.records import Draft, Event
from games.poker.analysis.search import Order, Search
from games.poker.engine.hand.codec import read_event
from games.poker.repository import collection, copies, drills, handover, imports, notes, ranges
from games.poker.repository.codecs import downloads, played_hands


class PokerData(visitor_data.VisitorData):
    def prepare(self, draft: Draft, created: datetime) -> AfterSaving | None:
        """Each player's own copy of a hand. Its facts include the equities of an all-in, which take time."""
        if draft.kind != played_hands.KIND:
            return None
        copies = [
            (collection.to_row(hand, visitor), collection.to_record(hand))
            for visitor, hand in played_hands.as_each_saw_it(draft, created)
        ]

        def keep(game: SavedGame, visitors: Collection[int]) -> None:
            rows = [(row, record) for row, record in copies if row.visitor_id in visitors]
            collection.keep_played(rows, game.pk, game.slug)

        return keep

    def extended(self, game: SavedGame, log: Sequence[Event]) -> None:
        collection.extend_played(game.pk, [read_event(entry.kind, entry.data) for entry in log])

    def dropped(self, game: SavedGame, visitor: int) -> None:
        copies.take_back(collection.drop_played(game.pk, visitor), None)

    def hand_over_most(self, giver: int, taker: int) -> None:
        handover.hand_over_most(giver, taker)

    def hand_over(self, giver: int, taker: int) -> None:
        handover.hand_over(giver, taker)
        ranges.hand_over(giver, taker)
        notes.hand_over(giver, taker)
        drills.hand_over(giver, taker)

    def erase(self, visitor: int) -> None:
        collection.erase(visitor)

    def belongings(self, visitor: int) -> Mapping[str, Iterable[Json]]:
        hands = collection.each(visitor, Search(order=Order.OLDEST))
        return {
            "ranges": [downloads.write_range(name, text) for name, text in ranges.all_of(visitor).items()],
            "imports": [downloads.write_import(batch) for batch in imports.list_for(visitor, most=None)],
            "hands": (downloads.write_hand(kept) for kept in hands),
            "player_notes": [
                downloads.write_player_note(*each) for each in notes.on_players(visitor).items()
            ],
            "drills": (downloads.write_card(*each) for each in drills.all_of(visitor)),
        }

    def counts(self, visitor: int) -> Mapping[str, int]:
        return {"hand": collection.count(visitor), "range": len(ranges.all_of(visitor))}
