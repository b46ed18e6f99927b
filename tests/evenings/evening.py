"""A whole evening at one game, as careless people would spend it.

`EVENINGS=200 .venv/bin/pytest tests/evenings` is the long run. A seed fixes people, cards and bots.
"""

import os
import random
from collections import Counter
from contextlib import contextmanager, suppress

from django.http import QueryDict
from django.test import Client
from django.utils import timezone

from games.kit.errors import InvalidInput
from games.lobby.accounts import services as accounts
from games.lobby.accounts.repository import credentials
from games.lobby.accounts.visitors import COOKIE
from games.lobby.chat import services as chat
from games.lobby.errors import Forbidden, NotFound, Stale
from games.lobby.live import seating
from games.lobby.live import services as live
from games.lobby.live.invitations import invite
from games.lobby.live.screens import Painter
from games.lobby.live.snapshot import Snapshot
from games.lobby.models import Participant, SavedGame
from games.lobby.push import scheduler
from games.lobby.saved import services as saved_games
from games.lobby.saved.records import SaveRequest
from tests.evenings.club import ClubEvening

MOST_TURNS = 20_000


def seeds(usual):
    return range(int(os.environ.get("EVENINGS", usual)))


class Person:
    def __init__(self, name):
        self.name, self.browser = name, Client()
        self.visitor, self.browser.cookies[COOKIE] = credentials.issue(credentials.COOKIE)


class Evening:
    """A game's own class supplies `open`, `move`, `check` and `check_the_end`. Odd seeds are in a club."""

    mishaps = 0.12
    """The share of turns in which something other than play happens."""

    def __init__(self, seed):
        self.chance, self.happened = random.Random(seed), Counter()
        self.people = [Person(f"Guest {number}") for number in range(4)]
        self.host = self.people[0]
        self.club = ClubEvening(self.people, seed) if seed % 2 else None
        self.id = self.open(SaveRequest(self.host.visitor, club=self.club and self.club.row))
        self.painter = Painter(self.id)
        self.begun = SavedGame.objects.get(slug=self.id).pk

    def run(self, turns):
        """So many turns with mishaps, and then calm play, which must bring the game to its end."""
        try:
            for turn in range(MOST_TURNS):
                seen = self.look()
                self.check(seen)
                if not seen.in_play:
                    break
                if self.club:
                    self.club.meanwhile(self.people)
                if turn >= turns:
                    self.wind_up(seen)
                elif self.chance.random() < self.mishaps:
                    self.chance.choice(self.troubles())()
                    self.draw(self.chance.choice(self.people))
                    continue
                self.go_on()
            else:
                raise AssertionError("The game never ended.")
        except NotFound:
            assert self.happened["delete"] or self.happened["erase"]
            assert not SavedGame.objects.filter(slug=self.id).exists()
        else:
            self.check_the_end(seen)
            if self.club:
                self.club.check(self.for_the_club(seen))
        self.draw_what_was_saved()

    def for_the_club(self, seen):
        """What a club should have counted: a column of its results, and the values that are in it."""
        return "net", []

    def look(self, person=None):
        return live.view_of(self.id, person and person.visitor)

    def has_the_turn(self, seen):
        return seen.view.your_turn

    def go_on(self):
        """Somebody moves, or time passes. If neither can happen, the game must be waiting for players."""
        turns = [(person, self.look(person)) for person in self.people]
        turns = [(person, seen) for person, seen in turns if seen.in_play and self.has_the_turn(seen)]
        if turns:
            person, seen = self.chance.choice(turns)
            self.draw(person, rarely=True)
            move = self.move(person, seen)
            move()
            if self.chance.random() < 0.1:  # A double tap.
                self.look()  # It makes any step that is due.
                before = live.repository.load(self.id)
                with suppress(Stale):
                    move()
                after = live.repository.load(self.id)
                assert after.state == before.state
                assert self.look().version == before.version or self.is_a_request(seen)
        elif not self.let_time_pass():
            self.unblock(self.look())

    def is_a_request(self, seen):
        """Whether the move is one that is granted again, so that repeating it raises the version."""
        return False

    def let_time_pass(self):
        return SavedGame.objects.filter(slug=self.id, due__isnull=False).update(due=timezone.now())

    def unblock(self, seen):
        assert seen.open_seats or not seen.in_play, "The game is waiting for nobody."
        self.arrive()

    def wind_up(self, seen):
        pass

    def troubles(self):
        return [
            self.arrive,
            self.join,
            self.hand_over,
            self.hand_over,
            self.let_time_pass,
            self.let_time_pass,
            self.delete,
            self.erase,
            self.restart,
            self.chat,
            self.wake_unwatched,
        ]

    @contextmanager
    def trying(self, what):
        """People also ask for what they cannot have."""
        with suppress(InvalidInput, Forbidden):
            yield
            self.happened[what] += 1

    def arrive(self):
        self.happened["names"] += 1
        self.people.append(person := Person(f"Friend {self.happened['names']}"))
        with self.trying("join"):
            seating.join(self.id, person.visitor, person.name)
        if not self.look(person).seated:
            self.people.pop()

    def join(self):
        person = self.chance.choice(self.people)
        with self.trying("join"):
            seating.join(self.id, person.visitor, person.name)

    def chat(self):
        person = self.chance.choice(self.people)
        with self.trying("chat"):
            if self.chance.random() < 0.3:
                chat.mute(self.id, person.visitor, self.chance.randrange(2), muted=self.chance.random() < 0.5)
            chat.say(self.id, person.visitor, f"<i>{self.chance.random()}")

    def wake_unwatched(self):
        """Everybody loses their signal, and the scheduler finds the game due."""
        Participant.objects.update(seen=None)
        if self.let_time_pass():
            SavedGame.objects.filter(slug=self.id).update(wake=timezone.now())
            scheduler.wake(self.id, timezone.now())

    def hand_over(self):
        person = self.chance.choice([self.the_host(), self.chance.choice(self.people)])
        seen = self.look(person)
        bots = [bot for bot in seen.bots if bot != "shark"]
        to = self.chance.choice(["open", "open", "me", "nobody", *bots[:2]])
        with self.trying("hand over"):
            seating.hand_over(self.id, person.visitor, self.chance.randrange(len(seen.seats) or 1), to)

    def the_host(self):
        return next((person for person in self.people if self.look(person).hosting), self.people[0])

    def on_turn_or_anybody(self):
        waited_for = [person for person in self.people if self.has_the_turn(self.look(person))]
        return self.chance.choice([*waited_for, self.chance.choice(self.people)])

    def delete(self):
        person = self.on_turn_or_anybody()
        with suppress(NotFound):
            saved_games.delete(self.id, person.visitor)
            self.happened["delete"] += 1

    def erase(self):
        person = self.on_turn_or_anybody()
        accounts.erase(person.visitor)
        self.happened["erase"] += 1
        self.happened["names"] += 1
        self.people[self.people.index(person)] = Person(f"Friend {self.happened['names']}")

    def restart(self):
        """The server dies in the middle of a step, and another takes over."""
        with suppress(SystemExit), killed_at_the_commit():
            self.let_time_pass()
            self.look()

    def draw(self, person, *, rarely=False):
        if not rarely or self.chance.random() < 0.2:
            self.page(person, f"/play/{self.id}/")
            self.page(person, f"/api/v1/play/{self.id}")
            self.check_what_was_pushed(person)

    def check_what_was_pushed(self, person):
        """The painter has been drawing all evening, and must give what a new one would."""
        asked = (
            Snapshot(live.repository.load(self.id)),
            person.visitor,
            QueryDict(),
            invite("http://a.example/"),
        )
        assert self.painter.frame(*asked) == Painter(self.id).frame(*asked)

    def page(self, person, address):
        response = person.browser.get(address, follow=True)
        if response.status_code == 404:
            raise NotFound(address)
        assert response.status_code == 200, address
        return response

    def draw_what_was_saved(self):
        for game in SavedGame.objects.filter(pk__gte=self.begun):
            person = self.chance.choice(self.people)
            self.page(person, game.get_absolute_url())
            self.page(person, f"{game.get_absolute_url()}?step=0")
            self.page(person, f"/api/v1/saved/{game.slug}")
        for person in self.people:
            self.page(person, "/saved/")


@contextmanager
def killed_at_the_commit():
    def die(*arguments):
        raise SystemExit

    commit, live.repository.commit = live.repository.commit, die
    try:
        yield
    finally:
        live.repository.commit = commit
