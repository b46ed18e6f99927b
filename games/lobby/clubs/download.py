"""A club, in the download of a member's data. It holds what every member may see."""

from games.lobby.clubs.amounts import as_number
from games.lobby.clubs.records import Club, Names, Night, Result
from games.lobby.clubs.repository import clubs, members, nights, payments
from games.lobby.records import Json


def write_club(club: Club) -> Json:
    everybody, names = members.all_of(club.row), members.names_of(club.row)
    return {
        "id": club.id,
        "name": club.name,
        "you": club.you.name,
        "members": [
            {"name": member.name, "organiser": member.is_organiser, "plain_name": not member.has_device}
            for member in everybody.values()
        ],
        "seasons": [
            {
                "name": season.name,
                "starts": None if season.is_first else season.starts,
                "points": season.points,
            }
            for season in clubs.seasons(club.row)
        ],
        "nights": [_write_night(night, names) for night in nights.each(club.row)],
        "payments": [
            {
                "payer": names[payment.payer],
                "payee": names[payment.payee],
                "amount": as_number(payment.amount),
                "date": payment.made,
                "marked_by": payment.marked_by,
                "taken_back_by": payment.taken_back_by or None,
            }
            for payment in reversed(payments.all_of(club.row))
        ],
    }


def _write_night(night: Night, names: Names) -> Json:
    corrections = nights.corrections_of(night.id) if night.is_corrected else []
    return {
        "id": night.id,
        "game": night.leaderboard.key,
        "title": night.title,
        "date": night.date,
        "counts": night.counts,
        "adds_debts": night.adds_debts,
        "saved_game": night.game_id,
        "results": [_write_result(result, names) for result in night.results],
        "corrections": [
            {"date": each.made, "by": each.by or None, "changes": each.changes, "reason": each.reason}
            for each in corrections
        ],
    }


def _write_result(result: Result, names: Names) -> Json:
    return {
        "name": names[result.member],
        "net": as_number(result.net),
        "place": result.place,
        "score": result.score,
        "luck": as_number(result.luck),
    }
