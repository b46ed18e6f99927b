"""Who owes whom in a club, and marking it paid."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.kit.errors import InvalidInput
from games.lobby.accounts.visitors import get_or_create_visitor
from games.lobby.clubs import amounts
from games.lobby.clubs.forms import PaymentForm
from games.lobby.clubs.records import Club
from games.lobby.clubs.services import debts as services
from games.lobby.clubs.services import members
from games.lobby.clubs.views.common import for_members, page_number
from games.lobby.web import forms
from games.lobby.web.pages import get_or_post, refused

PAYMENTS_A_PAGE = 20


@get_or_post
@for_members
def debts(request: HttpRequest, club: Club) -> HttpResponse:
    template = "lobby/clubs/debts.html"
    if request.method != "POST":
        return render(request, template, _context(request, club))
    form, visitor = PaymentForm(request.POST), get_or_create_visitor(request)
    try:
        if payment := form.value("take_back"):
            services.take_back(club.id, visitor, payment)
        else:
            services.mark_paid(club.id, visitor, form.paid(), seen=form.value("seen"))
    except InvalidInput as error:
        return refused(request, template, _context(request, club), error)
    return redirect("club-debts", club.id)


def _context(request: HttpRequest, club: Club) -> dict[str, Any]:
    owed = services.read(club)
    paid, page = services.page_of_payments(club, page_number(request), PAYMENTS_A_PAGE)
    own_first = sorted(owed.to_pay, key=lambda debt: club.you.id not in (debt.payer, debt.payee))
    return {
        "club": club,
        "debts": owed,
        "to_pay": [(debt, services.may_mark(club, debt)) for debt in own_first],
        "balances": sorted(owed.balances.items(), key=lambda balance: -balance[1]),
        "decimals": amounts.decimals_needed([*owed.balances.values(), *(payment.amount for payment in paid)]),
        "uneven": services.uneven_nights(club) if owed.discrepancy else [],
        "paid": [(payment, services.may_mark(club, payment)) for payment in paid],
        "page": page,
        "names": members.names_of(club),
        "choices": {str(member.id): member.name for member in members.all_of(club).values()},
        "payer": request.POST.get("payer", str(club.you.id)),
        "sent": forms.echo(request.POST),
    }
