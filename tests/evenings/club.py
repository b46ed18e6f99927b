"""What goes on in a club while one of its games is being played."""

import random
from contextlib import suppress

from games.kit.errors import InvalidInput
from games.lobby.clubs import models
from games.lobby.clubs.services import clubs, members
from games.lobby.errors import Forbidden, NotFound
from games.lobby.saved.records import SaveRequest


class ClubEvening:
    def __init__(self, people, seed):
        self.chance = random.Random(f"club {seed}")
        # An organiser who does not play keeps the club alive, whoever deletes their account.
        self.organiser = type(people[0])("Organiser")
        request = SaveRequest(self.organiser.visitor)
        self.id = clubs.create("Club", founder="Organiser", minutes_behind_utc=0, save_request=request)
        self.row, self.invitation = models.Club.objects.values_list("pk", "invitation").get(slug=self.id)
        for person in people[:2]:
            members.join(self.invitation, person.visitor, name=f"Member {person.name}", claim=None)

    def meanwhile(self, people):
        if self.chance.random() > 0.1:
            return
        person, organiser = self.chance.choice(people), self.organiser.visitor
        others = list(models.ClubMember.objects.exclude(visitor=organiser).values_list("pk", flat=True)) or [
            0
        ]
        one, other, name = (
            self.chance.choice(others),
            self.chance.choice(others),
            f"Name {self.chance.random()}",
        )
        with suppress(InvalidInput, Forbidden, NotFound):
            match self.chance.randrange(5):
                case 0:
                    members.join(self.invitation, person.visitor, name=name, claim=None)
                case 1:
                    members.join(self.invitation, person.visitor, name="", claim=one)
                case 2:
                    members.rename(self.id, organiser, one, name)
                case 3:
                    members.take_out(self.id, organiser, one)
                case 4:
                    members.merge(self.id, organiser, gone=one, kept=other)

    def check(self, expected):
        """The game counts once. In a cash game two lines may be one member, so only their sum is sure."""
        column, values = expected
        nights = models.ClubNight.objects.all()
        results = models.ClubResult.objects.all()
        stored = list(results.values_list(column, flat=True))
        assert len(nights) <= 1
        if any(night.leaderboard == "cash" for night in nights):
            assert sum(stored) == sum(values)
            assert len(stored) <= len(values)
        else:
            assert sorted(stored) == sorted(values) or (not nights and not any(values))
        for night in nights:
            if night.leaderboard in ("cash", "tournaments") and not night.had_bots:
                assert sum(result.net or 0 for result in results) == 0
                assert abs(sum(result.luck for result in results)) <= len(values), (
                    "luck is somebody's bad luck"
                )
        pages = ["", "debts/", *(f"nights/{night.slug}/" for night in nights)]
        for page in [*pages, *(f"members/{result.member_id}/" for result in results)]:
            assert self.organiser.browser.get(f"/clubs/{self.id}/{page}").status_code == 200
