from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.kit.names import LONGEST_NAME
from games.lobby.clubs import models as _club_models  # noqa: F401  Django finds them through this module.
from games.lobby.fields import OrderedJson
from games.lobby.records import LONGEST_CHAT_LINE, LONGEST_TITLE, new_id
from games.lobby.saved.records import Audience


class Visitor(models.Model):
    """Somebody who has saved or played something. They need no account."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="visitor")
    created = models.DateTimeField(default=timezone.now)
    # To the day, and only for a guest's cookie or a token.
    seen = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.user.username if self.user else f"Guest {self.pk}"


class Credential(models.Model):
    """A cookie or an API token. Only its hash is kept, so a copy of the database opens no door."""

    class Kind(models.TextChoices):
        COOKIE = "cookie"
        TOKEN = "token"

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="credentials")
    kind = models.CharField(max_length=10, choices=Kind)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"A {self.kind} of visitor {self.visitor_id}"


class SavedGame(models.Model):
    slug = models.CharField("address", max_length=22, unique=True, default=new_id)
    game = models.CharField(max_length=20, db_index=True)
    kind = models.CharField(max_length=20)
    title = models.CharField(max_length=LONGEST_TITLE)
    format_version = models.PositiveSmallIntegerField()
    setup = OrderedJson()
    players = models.PositiveSmallIntegerField(db_index=True)
    result = models.TextField()
    # One name to a line, since several can share a win.
    winners = models.TextField(blank=True, db_index=True)
    winning_hand = models.CharField(max_length=20, blank=True, db_index=True)
    preview = OrderedJson(null=True)
    created = models.DateTimeField("date", default=timezone.now, db_index=True)
    idempotency_key = models.CharField(max_length=64, null=True, blank=True, unique=True, db_column="once")
    # For games that people play. `live.records.LiveGame` explains them.
    in_play = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)
    oldest_valid_version = models.PositiveIntegerField(default=0, db_column="asked")
    due = models.DateTimeField(null=True)
    # When the scheduler next looks at it. A step that is due with none waits for a visitor.
    wake = models.DateTimeField(null=True)
    # The game that runs this one, as a tournament does its tables. It goes when that does, and no sooner.
    parent = models.ForeignKey("self", models.CASCADE, null=True, db_index=False, related_name="+")

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["game", "kind"]),
            models.Index(fields=["wake"], condition=models.Q(wake__isnull=False), name="scheduled_games"),
            models.Index(fields=["parent"], condition=models.Q(parent__isnull=False), name="child_games"),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("saved-game", args=[self.slug])


class GameManager(models.Manager[Any]):
    """For a proxy that gives one game its own list in the admin."""

    def __init__(self, game: str = "") -> None:
        super().__init__()
        self.game = game

    def get_queryset(self) -> models.QuerySet[Any]:
        return super().get_queryset().filter(game=self.game)


class Participant(models.Model):
    """A seat in a game, or, with no seat, somebody who keeps the game without playing in it."""

    game = models.ForeignKey(SavedGame, models.CASCADE, related_name="participants")
    seat = models.PositiveSmallIntegerField(null=True)
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    visitor = models.ForeignKey(Visitor, models.SET_NULL, null=True, db_index=False, related_name="places")
    bot = models.CharField(max_length=40, blank=True)
    closed = models.BooleanField(default=False)
    score = models.IntegerField(null=True)
    # When they last had the game open, while it is in play.
    seen = models.DateTimeField(null=True)

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="one_participant_a_seat")]
        indexes = [models.Index(fields=["visitor", "game", "seat"])]

    def __str__(self) -> str:
        return self.name


class LogEntry(models.Model):
    game = models.ForeignKey(SavedGame, models.CASCADE, db_index=False, related_name="log")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    data = OrderedJson()
    audience = models.CharField(max_length=10, choices=[(each.value, each.value) for each in Audience])
    seat = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["number"]
        verbose_name_plural = "round log"
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_entry_a_number"),
            models.CheckConstraint(
                condition=~models.Q(audience=Audience.SEAT.value, seat=None), name="private_entry_has_a_seat"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.number}. {self.kind}"


class HiddenState(models.Model):
    """A game's undealt cards and unseen hands, apart so that no query for a page fetches them by accident."""

    game = models.OneToOneField(SavedGame, models.CASCADE, primary_key=True, related_name="hidden")
    state = OrderedJson()
    chat_is_public = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"The hidden state of game {self.pk}"


class ChatLine(models.Model):
    """Something said at a game in play. It is deleted when the game ends."""

    game = models.ForeignKey(SavedGame, models.CASCADE, related_name="chat")
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="+")
    name = models.CharField(max_length=LONGEST_NAME)
    text = models.CharField(max_length=LONGEST_CHAT_LINE)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"A line of chat in game {self.game_id}"


class ChatMute(models.Model):
    """It is the visitor who is muted, so that changing seats does not end it."""

    game = models.ForeignKey(SavedGame, models.CASCADE, related_name="+")
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Visitor {self.visitor_id} is muted in game {self.game_id}"


class Announcement(models.Model):
    """A game has changed. It is how server processes tell each other on SQLite, which has no NOTIFY."""

    slug = models.CharField(max_length=22)

    def __str__(self) -> str:
        return f"Announcement {self.pk}"


class Run(models.Model):
    """Long work. Its input, progress and result are all here, so any worker can take it up."""

    slug = models.CharField("address", max_length=22, unique=True, default=new_id)
    game = models.CharField(max_length=20)
    kind = models.CharField(max_length=20)
    title = models.CharField(max_length=LONGEST_TITLE)
    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="runs")
    input = OrderedJson()
    state = OrderedJson(null=True)
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField()
    status = models.CharField(max_length=10, default="running", db_index=True)
    step = models.PositiveIntegerField(default=0)
    task = models.CharField(max_length=36)
    created = models.DateTimeField("date", default=timezone.now)
    idempotency_key = models.CharField(max_length=64, null=True, blank=True, unique=True, db_column="once")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title


class Heartbeat(models.Model):
    worker = models.CharField(max_length=64, primary_key=True)
    seen = models.DateTimeField()

    def __str__(self) -> str:
        return f"Worker {self.worker}"


class Allowance(models.Model):
    """How much of one rate limit one visitor or address has used."""

    key = models.CharField(max_length=120, primary_key=True)
    ends = models.DateTimeField()
    used = models.IntegerField()

    def __str__(self) -> str:
        return self.key
