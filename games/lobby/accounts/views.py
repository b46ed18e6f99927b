"""Signing up, in and out; and downloading or deleting everything, which a guest can do too."""

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lobby.accounts import forms, services
from games.lobby.accounts.visitors import get_or_create_visitor, visitor_of
from games.lobby.errors import Forbidden, NotFound
from games.lobby.saved import services as saved_games
from games.lobby.throttling import limits
from games.lobby.throttling.gate import costly
from games.lobby.web.pages import get_or_post, long_download


@require_safe
@never_cache
def account(request: HttpRequest) -> HttpResponse:
    context = {"has_data": visitor_of(request) is not None, "open": settings.SIGN_UP}
    return render(request, "lobby/accounts/account.html", context)


class SignIn(auth_views.LoginView):
    form_class = forms.SignIn
    template_name = "lobby/accounts/sign_in.html"

    def get_success_url(self) -> str:
        messages.success(self.request, f"You are signed in as {self.request.user}.")
        return super().get_success_url()

    def get_context_data(self, **kwargs: object) -> dict[str, object]:
        return super().get_context_data(**kwargs) | {"open": settings.SIGN_UP}


@login_not_required
@get_or_post
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return already_signed_in(request)
    if not settings.SIGN_UP:
        raise Forbidden("Sign-up is closed on this site. Ask its host for an account.")
    form = forms.SignUp(request.POST if request.method == "POST" else None)
    if form.is_bound and (user := _new_account(request, form) or _own_account(request, form)):
        auth.login(request, user)
        messages.success(request, "You have an account, and all that you had saved is in it.")
        after = request.GET.get("next", "")
        is_ours = after.startswith("/") and url_has_allowed_host_and_scheme(after, None)
        return redirect(after if is_ours else "account")
    return render(request, "lobby/accounts/sign_up.html", {"form": form}, status=400 if form.errors else 200)


def already_signed_in(request: HttpRequest) -> HttpResponse:
    messages.info(request, f"You are signed in as {request.user}. For another account, sign out first.")
    return redirect("account")


def _new_account(request: HttpRequest, form: forms.SignUp) -> User | None:
    if not form.is_valid():
        return None
    limits.spend(limits.SIGN_UPS)
    with costly():
        user = form.save(commit=False)
    if services.create(user, visitor_of(request)):
        return user
    form.add_error("username", "Somebody has just taken that name.")
    return None


def _own_account(request: HttpRequest, form: forms.SignUp) -> User | None:
    """The account that this same form has made already: a second click loses the first one's answer."""
    name = form.fields["username"].to_python(request.POST.get("username"))
    if not name or not name.isprintable() or not services.is_taken(name):
        return None
    user = auth.authenticate(request, username=name, password=request.POST.get("password1", ""))
    return user if isinstance(user, User) else None


@get_or_post
@never_cache
def password(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User):
        if request.method == "POST":
            messages.info(request, "Sign in again. If you have just changed your password, use the new one.")
        return auth_views.redirect_to_login(request.path)
    visitor = get_or_create_visitor(request)
    tokens = services.count_tokens(visitor)
    sent = request.POST if request.method == "POST" else None
    form = forms.ChangePassword(request.user, sent, has_tokens=bool(tokens))
    if form.is_valid():
        with costly():
            auth.update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is changed, and your other browsers are signed out.")
        if form.cleaned_data.get("keep_tokens"):
            messages.info(request, "Your API tokens still work.")
        elif saved_games.revoke_tokens(visitor):
            messages.info(request, "Your API tokens are revoked, so your programs need new ones.")
        return redirect("account")
    if form.is_done_already():
        messages.info(request, "That is your password already.")
        return redirect("account")
    return render(request, "lobby/accounts/password.html", {"form": form}, status=400 if form.errors else 200)


@require_safe
@never_cache
def download(request: HttpRequest) -> StreamingHttpResponse:
    if (visitor := visitor_of(request)) is None:
        raise NotFound("This site holds nothing of yours.")
    user = request.user
    account = {"name": user.username, "joined": user.date_joined} if isinstance(user, User) else None
    return long_download("cardsite.json", "application/json", services.download(visitor, account))


@get_or_post
@never_cache
def delete(request: HttpRequest) -> HttpResponse:
    sent = request.POST if request.method == "POST" else None
    form = forms.Confirm(request.user, sent) if isinstance(request.user, User) else None
    if sent is None or (form and not form.is_valid()):
        return render(
            request, "lobby/accounts/erase.html", {"form": form}, status=400 if form and form.errors else 200
        )

    visitor = visitor_of(request)
    meant_an_account = "password" in sent
    if visitor is None or (meant_an_account and not form):
        messages.info(
            request,
            "You are not signed in, so this deleted nothing. "
            "If your account is still there, sign in, and delete it from its page.",
        )
        return redirect("account")
    services.erase(visitor)
    auth.logout(request)
    messages.success(request, "Everything of yours is deleted.")
    return redirect("home")
