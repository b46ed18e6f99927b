"""What is stored of clubs. Money and luck are whole numbers of hundredths."""

from django.db import models
from django.utils import timezone

from games.kit.names import LONGEST_NAME
from games.lobby.fields import OrderedJson
from games.lobby.records import LONGEST_CLUB_NAME, LONGEST_REASON, LONGEST_TITLE, new_id


class Club(models.Model):
    slug = models.CharField("address", max_length=22, unique=True, default=new_id)
    name = models.CharField(max_length=LONGEST_CLUB_NAME)
    invitation = models.CharField(max_length=22, unique=True, default=new_id)
    # Of its founder's clock. It decides only which date a late game belongs to.
    minutes_behind_utc = models.SmallIntegerField("minutes behind UTC", default=0)
    # Payer, payee and amount of what was left to pay after the last payment, so that the list holds still.
    debts = OrderedJson(default=list)
    created = models.DateTimeField("date", default=timezone.now)
    idempotency_key = models.CharField(max_length=64, null=True, blank=True, unique=True)

    def __str__(self) -> str:
        return self.name


class ClubMember(models.Model):
    """With no visitor it is a plain name: a regular who has no device, or somebody who has left."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    name = models.CharField(max_length=LONGEST_NAME)
    visitor = models.ForeignKey("lobby.Visitor", models.SET_NULL, null=True, related_name="memberships")
    is_organiser = models.BooleanField("organiser", default=False)

    class Meta:
        ordering = ["id"]
        verbose_name = "member"
        constraints = [models.UniqueConstraint(fields=["club", "visitor"], name="one_member_a_visitor")]

    def __str__(self) -> str:
        return self.name


class ClubAlias(models.Model):
    """Something else that a member is known by: a name that was merged into theirs, or another site's id."""

    member = models.ForeignKey(ClubMember, models.CASCADE, related_name="aliases")
    text = models.CharField(max_length=100)
    is_outside_id = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.text


class ClubSeason(models.Model):
    """It lasts until the next one starts."""

    club = models.ForeignKey(Club, models.CASCADE, db_index=False, related_name="seasons")
    name = models.CharField(max_length=LONGEST_CLUB_NAME)
    starts = models.DateField()
    points = OrderedJson(default=list)

    class Meta:
        ordering = ["starts"]
        verbose_name = "season"
        constraints = [models.UniqueConstraint(fields=["club", "starts"], name="one_season_starts_a_day")]

    def __str__(self) -> str:
        return self.name


class ClubGame(models.Model):
    """A game that was started from a club."""

    game = models.OneToOneField("lobby.SavedGame", models.CASCADE, primary_key=True, related_name="+")
    club = models.ForeignKey(Club, models.CASCADE, related_name="games")
    # These go by `Played.key`. They are kept here since players can leave, and can delete their hands.
    luck = OrderedJson(default=dict)  # Not rounded until it is a result.
    members = OrderedJson(default=dict)

    def __str__(self) -> str:
        return f"Game {self.pk} of club {self.club_id}"


class ClubNight(models.Model):
    slug = models.CharField("address", max_length=22, unique=True, default=new_id)
    club = models.ForeignKey(Club, models.CASCADE, db_index=False, related_name="nights")
    leaderboard = models.CharField(max_length=20)
    title = models.CharField(max_length=LONGEST_TITLE)
    date = models.DateField()
    game = models.OneToOneField("lobby.SavedGame", models.SET_NULL, null=True, related_name="+")
    had_bots = models.BooleanField(default=False)
    counts = models.BooleanField(default=True)
    adds_debts = models.BooleanField(default=True)
    # Once an organiser has changed its results, its game no longer does.
    has_typed_results = models.BooleanField(default=False)
    fingerprint = models.CharField(max_length=64, blank=True)
    idempotency_key = models.CharField(max_length=64, null=True, blank=True, unique=True)

    class Meta:
        ordering = ["-date", "-id"]
        verbose_name = "club night"
        indexes = [models.Index(fields=["club", "date"])]

    def __str__(self) -> str:
        return self.title


class ClubResult(models.Model):
    night = models.ForeignKey(ClubNight, models.CASCADE, db_index=False, related_name="results")
    # It cannot go while it has results, unless its whole club does.
    member = models.ForeignKey(ClubMember, models.RESTRICT, related_name="results")
    net = models.BigIntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)
    score = models.IntegerField(null=True)
    luck = models.BigIntegerField(null=True)

    class Meta:
        verbose_name = "result"
        constraints = [models.UniqueConstraint(fields=["night", "member"], name="one_result_a_night")]

    def __str__(self) -> str:
        return str(self.member)


class ClubCorrection(models.Model):
    night = models.ForeignKey(ClubNight, models.CASCADE, related_name="corrections")
    by = models.CharField(max_length=LONGEST_NAME, blank=True)
    # One to a line, in words.
    changes = models.TextField()
    reason = models.CharField(max_length=LONGEST_REASON, blank=True)
    created = models.DateTimeField("date", default=timezone.now)

    class Meta:
        ordering = ["id"]
        verbose_name = "correction"

    def __str__(self) -> str:
        return f"A correction to night {self.night_id}"


class ClubPayment(models.Model):
    """A note that one member has paid another. Nothing is paid through the site."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="payments")
    payer = models.ForeignKey(ClubMember, models.RESTRICT, related_name="+")
    payee = models.ForeignKey(ClubMember, models.RESTRICT, related_name="+")
    amount = models.BigIntegerField()
    marked_by = models.CharField(max_length=LONGEST_NAME)
    taken_back_by = models.CharField(max_length=LONGEST_NAME, blank=True)
    created = models.DateTimeField("date", default=timezone.now)

    class Meta:
        ordering = ["-id"]
        verbose_name = "club payment"

    def __str__(self) -> str:
        return f"Payment {self.pk}"
