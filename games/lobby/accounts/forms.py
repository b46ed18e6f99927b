"""Django's own forms, with every check of a password counted against the limit."""

from typing import Any

from django import forms
from django.contrib import auth
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import User


def _require_password(user: User, password: str) -> str:
    if auth.authenticate(username=user.username, password=password) != user:
        raise forms.ValidationError("That is not your password.")
    return password


class SignIn(auth_forms.AuthenticationForm):
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match.",
    }


class SignUp(auth_forms.UserCreationForm[User]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Letters, digits and @ . + - _. Only you and the host see it."
        self.fields["password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["password2"].label = "The password again"
        self.fields["password2"].help_text = ""


class ChangePassword(auth_forms.PasswordChangeForm):
    user: User
    keep_tokens = forms.BooleanField(
        label="Keep my API tokens working", required=False, help_text="Otherwise they are revoked."
    )

    def __init__(self, *args: Any, has_tokens: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not has_tokens:
            del self.fields["keep_tokens"]
        self.fields["new_password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["new_password2"].label = "The new password again"
        self.fields["new_password2"].help_text = ""

    def clean_old_password(self) -> str:
        return _require_password(self.user, self.cleaned_data["old_password"])

    def is_done_already(self) -> bool:
        """Whether the only fault is an old password that this very change has replaced."""
        if self.errors.keys() != {"old_password"}:
            return False
        new = self.cleaned_data["new_password1"]
        return auth.authenticate(username=self.user.username, password=new) == self.user


class Confirm(forms.Form):
    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> str:
        return _require_password(self.user, self.cleaned_data["password"])
