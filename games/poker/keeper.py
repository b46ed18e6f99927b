"""What Hold'em keeps for a visitor beside saved games: their hands, imports and ranges."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict

from games.lobby import keeping
from games.lobby.models import SavedGame
from games.lobby.records import Draft, Json
from games.poker.histories.search import Search
from games.poker.repository import collection, hands, imports, ranges


class Keeper(keeping.Keeper):
    def saved(self, draft: Draft, game: SavedGame) -> None:
        if draft.kind == "hand":
            collection.keep_played(dict(hands.as_each_saw_it(draft, game.created)), game.pk, game.slug)

    def dropped(self, game: SavedGame, visitor: int) -> None:
        collection.drop_played(game.pk, visitor)

    def hand_over(self, giver: int, taker: int) -> None:
        imports.hand_over(giver, taker)
        ranges.hand_over(giver, taker)

    def erase(self, visitor: int) -> None:
        collection.erase(visitor)

    def belongings(self, visitor: int) -> Mapping[str, Iterable[Json]]:
        return {
            "ranges": [{"name": name, "range": text} for name, text in ranges.all_of(visitor).items()],
            "imports": map(asdict, imports.list_for(visitor, most=None)),
            "hands": (kept.hand.to_json() for kept in collection.each(visitor, Search(order="oldest"))),
        }

    def counts(self, visitor: int) -> Mapping[str, int]:
        return {"hand": collection.count(visitor), "range": len(ranges.all_of(visitor))}
