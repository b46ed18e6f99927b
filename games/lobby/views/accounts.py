"""Signing up, in and out; and downloading or deleting everything, which a guest can do too."""

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required, login_required
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lobby import limits
from games.lobby.accounts import forms, services
from games.lobby.errors import Forbidden, NotFound
from games.lobby.gate import costly
from games.lobby.views.pages import long_download, tool
from games.lobby.visitors import visitor_of


@require_safe
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    context = {"has_data": visitor_of(request) is not None, "open": settings.SIGN_UP}
    return render(request, "lobby/account.html", context)


class SignIn(auth_views.LoginView):
    form_class = forms.SignIn
    template_name = "lobby/sign_in.html"

    def get_success_url(self) -> str:
        messages.success(self.request, f"You are signed in as {self.request.user}.")
        return super().get_success_url()

    def get_context_data(self, **kwargs: object) -> dict[str, object]:
        return super().get_context_data(**kwargs) | {"open": settings.SIGN_UP}


@login_not_required
@tool
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.SIGN_UP:
        raise Forbidden("Sign-up is closed on this site. Ask its host for an account.")
    form, after = (
        forms.SignUp(request.POST if request.method == "POST" else None),
        request.GET.get("next", ""),
    )
    if form.is_valid():
        limits.spend(limits.SIGN_UPS)
        with costly():
            user = form.save(commit=False)
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            form.add_error("username", "Somebody has just taken that name.")
        else:
            auth.login(request, user)
            messages.success(request, "You have an account, and all that you had saved is in it.")
            return redirect(
                after if after[:1] == "/" and url_has_allowed_host_and_scheme(after, None) else "account"
            )
    return render(request, "lobby/sign_up.html", {"form": form}, status=400 if form.errors else 200)


@login_required
@tool
@never_cache
def password(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = forms.ChangePassword(request.user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with costly():
            auth.update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed, and your other browsers are signed out.")
        return redirect("account")
    return render(request, "lobby/password.html", {"form": form}, status=400 if form.errors else 200)


@require_safe
@never_cache
def download(request: HttpRequest) -> StreamingHttpResponse:
    if (visitor := visitor_of(request)) is None:
        raise NotFound("This site holds nothing of yours.")
    user = request.user
    account = {"name": user.username, "joined": user.date_joined} if isinstance(user, User) else None
    return long_download("cardsite.json", "application/json", services.download(visitor, account))


@tool
@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    sent = request.POST if request.method == "POST" else None
    form = forms.Confirm(request.user, sent) if isinstance(request.user, User) else None
    if sent is not None and (form is None or form.is_valid()):
        if visitor := visitor_of(request):
            services.erase(visitor)
        auth.logout(request)
        messages.success(request, "Everything of yours is deleted.")
        return redirect("home")
    return render(request, "lobby/erase.html", {"form": form}, status=400 if form and form.errors else 200)
