import pytest

from games.highcard import services
from games.highcard.engine.setup import Setup
from games.lobby.models import LogEntry
from tests.evenings.evening import Evening, seeds

pytestmark = pytest.mark.slow


class HighCard(Evening):
    def open(self, save_request):
        pick = self.chance.choice
        players = [
            "person",
            *(pick(["person", "friend", "top", "counter"]) for _ in range(pick([1, 1, 2, 3]))),
        ]
        self.setup = Setup.of(
            deck=pick(["standard", [1, 2, 3] * 4, list(range(9))]),
            names=[self.host.name, *(f"Seat {number}" for number in range(1, len(players)))],
            strategies=["counter" if who == "counter" else "top" for who in players],
            extra_cards="deal",
            ties=pick(["pot", "war"]),
            leftover=pick(["discard", "split"]),
            winnings=pick(["pile", "hand"]),
            scoring=pick(["cards", "value"]),
            max_rounds=60,
        )
        return services.start(self.setup, players, save_request, choosing=pick([False, True]))

    def move(self, person, seen):
        seat, choices = seen.view.your_turn[0], seen.view.choices
        card = self.chance.choice(choices).card if choices else None
        play = self.chance.choice([services.play_card, services.play_card_on_page])
        return lambda: play(self.id, person.visitor, seen.version, seat, card)

    def check(self, seen):
        view = seen.view
        if seen.in_play:
            piles = view.recent[-1].counts.piles
            assert sum(view.hand_sizes) + sum(piles) + view.pot == len(self.setup.deck)

    def check_the_end(self, seen):
        deal, *rounds, end = (entry.data for entry in LogEntry.objects.filter(game__slug=self.id))
        assert [each["number"] for each in rounds] == list(range(1, end["rounds"] + 1))
        for each in (deal, *rounds):
            assert sum(each["hands"]) + sum(each["piles"]) + each["pot"] == len(self.setup.deck)


@pytest.mark.parametrize("seed", seeds(10))
def test_an_evening(seed):
    HighCard(seed).run(turns=60)
