from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from games.kit.words import counted
from games.lobby.accounts import services


class Command(BaseCommand):
    help = "Remove guests who have not been here for some days, with all that only they keep. Accounts stay."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--days", type=int, required=True, help="how long they must have been away")
        parser.add_argument("--dry-run", action="store_true", help="only show what would be removed")

    def handle(self, *args: Any, days: int, dry_run: bool, **options: Any) -> None:
        if not 2 <= days <= 36_500:  # A visit is noted only once a day.
            raise CommandError(f"--days must be from 2 to 36,500, not {days}.")
        guests = services.idle_guests(days)
        for guest in guests:
            if dry_run or options["verbosity"] > 1:
                self.stdout.write(f"Visitor {guest}: {services.describe(guest)}")
            if not dry_run:
                services.erase(guest)
        if not dry_run:
            call_command("clearsessions")
        done = "Would remove" if dry_run else "Removed"
        self.stdout.write(f"{done} {counted(len(guests), 'guest')}. Games that somebody else keeps stay.")
