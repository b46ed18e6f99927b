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
        self.fields["password2"].label, self.fields["password2"].help_text = "The password again", ""


class ChangePassword(auth_forms.PasswordChangeForm):
    user: User

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = "At least 8 characters, and not a common one."
        self.fields["new_password2"].label, self.fields["new_password2"].help_text = (
            "The new password again",
            "",
        )

    def clean_old_password(self) -> str:
        return _require_password(self.user, self.cleaned_data["old_password"])


class Confirm(forms.Form):
    password = forms.CharField(strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"}))

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> str:
        return _require_password(self.user, self.cleaned_data["password"])
