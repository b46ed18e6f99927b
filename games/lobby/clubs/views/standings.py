"""A club's own page, and its standings and results as CSV."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.lobby.accounts.visitors import visitor_of
from games.lobby.clubs import amounts
from games.lobby.clubs.parts import Scoring
from games.lobby.clubs.records import Club
from games.lobby.clubs.services import clubs, members, nights
from games.lobby.clubs.services import standings as services
from games.lobby.clubs.standings import running_totals, score, season_of, standings
from games.lobby.clubs.views.common import chart_over, for_members, invitation_to, selection
from games.lobby.registry import all_games, game_named
from games.lobby.web.pages import long_spreadsheet, spreadsheet

LINES_DRAWN, LATEST_NIGHTS = 8, 5
RANKED_BY = {Scoring.NET: "Net", Scoring.PLACE: "Points", Scoring.SCORE: "Wins"}


@require_safe
@for_members
def home(request: HttpRequest, club: Club) -> HttpResponse:
    chosen = selection(request, club)
    latest, _ = nights.page_of(club, 1, LATEST_NIGHTS)
    names = members.names_of(club)
    ranked = standings(chosen.leaderboard, chosen.nights, chosen.seasons)
    context: dict[str, Any] = {
        "club": club,
        "names": names,
        "in_progress": [
            (game_named(each.game), each) for each in clubs.being_played(club, visitor_of(request))
        ],
        "starts": [(game, start) for game in all_games() for start in game.parts.clubs.starts],
        "chosen": chosen,
        "board": chosen.leaderboard,
        "standings": ranked,
        "decimals": amounts.decimals_needed(standing.net for standing in ranked),
        "has_luck": any(standing.luck is not None for standing in ranked),
        "nights": latest,
    }
    if not latest and sum(member.has_device for member in members.all_of(club).values()) == 1:
        context["invitation"] = invitation_to(request, club)
    if len(chosen.nights) > 1:
        drawn = [standing.member for standing in ranked[:LINES_DRAWN]]
        if club.you.id not in drawn and any(standing.member == club.you.id for standing in ranked):
            drawn[-1] = club.you.id
        totals = running_totals(chosen.nights, chosen.seasons, drawn)
        context["chart"] = chart_over(chosen.nights, {names[member]: totals[member] for member in drawn})
        context["ranked_by"] = RANKED_BY[chosen.leaderboard.scoring]
    return render(request, "lobby/clubs/club.html", context)


@require_safe
@for_members
def standings_csv(request: HttpRequest, club: Club) -> HttpResponse:
    chosen = selection(request, club)
    names, board = members.names_of(club), chosen.leaderboard
    rows = [
        {
            "rank": each.rank,
            "name": names[each.member],
            "nights": each.nights,
            "wins": each.wins,
            **({"points": each.points} if board.has_points else {}),
            **({"net": amounts.as_number(each.net)} if board.has_money else {}),
            **(
                {"average": round(each.average_score, 2), "best": each.best_score} if board.has_scores else {}
            ),
            "luck": amounts.as_number(each.luck),
        }
        for each in standings(board, chosen.nights, chosen.seasons)
    ]
    headings = rows[0].keys() if rows else ["rank", "name", "nights", "wins"]
    return spreadsheet(f"standings-{board.key}", [headings, *(row.values() for row in rows)])


@require_safe
@for_members
def results_csv(request: HttpRequest, club: Club) -> StreamingHttpResponse:
    """Every result that counts, a row each."""
    seasons, names = clubs.seasons(club), members.names_of(club)

    def rows() -> Iterator[list[object]]:
        yield ["date", "season", "game", "night", "name", "place", "points", "net", "score", "luck", "won"]
        for night in filter(lambda night: night.counts, services.every_night(club)):
            heading = [night.date, season_of(night, seasons).name, night.leaderboard.label, night.title]
            for result, points, won in score(night, seasons):
                yield [
                    *heading,
                    names[result.member],
                    result.place,
                    points if night.leaderboard.has_points else None,
                    amounts.as_number(result.net),
                    result.score,
                    amounts.as_number(result.luck),
                    int(won),
                ]

    return long_spreadsheet("club-results", rows())
