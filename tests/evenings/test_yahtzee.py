import pytest

from games.yahtzee import services
from games.yahtzee.engine.variants import ALL_RULES, UPPER
from games.yahtzee.records import Action
from tests.evenings.evening import Evening, seeds

pytestmark = pytest.mark.slow


class Yahtzee(Evening):
    def __init__(self, seed, kind):
        self.kind = kind
        self.rules = ALL_RULES[seed % len(ALL_RULES)]
        super().__init__(seed)

    def open(self, save_request):
        who = [
            "person",
            "friend",
            "friend",
            *(["easy", "perfect", "champion"] if self.kind == "game" else []),
        ]
        others = [("", self.chance.choice(who)) for _ in range(self.chance.randrange(4))]
        return services.start([(self.host.name, "person"), *others], self.rules, save_request, kind=self.kind)

    def move(self, person, seen):
        view = seen.view
        if self.kind == "scorepad":
            boxes = [box for box in self.rules.variant.boxes if box not in view.cards[view.seat].boxes]
            dice = (1, 2, *self.chance.choices(range(1, 7), k=3))
            action = Action("score", category=self.chance.choice(boxes), seat=view.seat, dice=dice)
        elif not view.dice:
            action = Action("roll")
        elif view.can_roll and self.chance.random() < 0.5:
            action = Action("roll", hold=self.chance.sample(range(5), self.chance.randrange(5)))
        else:
            action = Action("score", category=self.chance.choice(list(view.boxes)))
        act = self.chance.choice([services.act, services.act_on_page])
        return lambda: act(self.id, person.visitor, seen.version, action)

    def troubles(self):
        return [*super().troubles(), self.ask, self.ask, self.ask, self.correct, self.correct]

    def ask(self):
        person, action = self.chance.choice(self.people), Action(self.chance.choice(["take_back", "hint"]))
        with self.trying("request"):
            services.act(self.id, person.visitor, self.look().version, action)

    def correct(self):
        person, seen = self.chance.choice(self.people), self.look()
        seat = self.chance.randrange(len(seen.seats))
        box = self.chance.choice([*seen.view.cards[seat].boxes, "ones"])
        action = Action("correct", seat=seat, category=box, points=self.chance.choice([None, 0, 12, 20]))
        with self.trying("request"):
            services.act_on_page(self.id, person.visitor, seen.version, action)

    def check(self, seen):
        assert not seen.view.chances or sum(seen.view.chances) == pytest.approx(1)
        for card in seen.view.cards:
            upper = sum(card.boxes.get(box, 0) for box in UPPER)
            bonus = {"yahtzee": 35, "yatzy": 50}[self.rules.variant.name] if upper >= 63 else 0
            assert card.total == sum(card.boxes.values()) + bonus + card.yahtzee_bonus

    def check_the_end(self, seen):
        cards = {seat.number: seen.view.cards[seat.number] for seat in seen.seats if not seat.closed}
        assert all(len(card.boxes) == len(self.rules.variant.boxes) for card in cards.values())
        best = max((card.total for card in cards.values()), default=None)
        assert list(seen.view.winners) == [seat for seat, card in cards.items() if card.total == best]
        for seat in seen.seats:
            self.page(self.people[0], f"/saved/{self.id}/?player={seat.number + 1}")

    def for_the_club(self, seen):
        return "score", [
            seen.view.cards[seat.number].total for seat in seen.seats if not seat.closed and not seat.bot
        ]


@pytest.mark.parametrize("seed", seeds(4))
@pytest.mark.parametrize("kind", ["game", "scorepad"])
def test_an_evening(seed, kind):
    Yahtzee(seed, kind).run(turns=100)
