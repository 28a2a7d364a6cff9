"""The forms of the account pages, most of them allauth's in our words."""

from typing import Any

from allauth.account import forms as allauth
from allauth.socialaccount.forms import SignupForm as SocialSignupForm
from django import forms
from django.conf import settings
from django.core.validators import MaxLengthValidator, RegexValidator
from django.db import transaction
from django.http import HttpRequest

from accounts.actions import open_account
from accounts.later import later
from accounts.models import User
from rules.names import count
from rules.refusal import Refusal

LONGEST_USERNAME = 30
USERNAME_VALIDATORS = [
    RegexValidator(r"^[\w.@+-]+\Z", "Use letters, digits and . _ - + @ only, with no spaces."),
    MaxLengthValidator(LONGEST_USERNAME, f"Use at most {LONGEST_USERNAME} characters."),
]
PASSWORD_HELP = "At least 8 characters, and not a common password."


def refuse(form: forms.Form, refusal: Refusal) -> None:
    form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)


def _email_field() -> forms.EmailField:
    use = "For resetting a forgotten password, and for your campaigns’ notices"
    return forms.EmailField(
        label="Email (optional)",
        required=False,
        max_length=254,
        help_text=f"{use}, which you can turn off."
        if settings.SENDS_MAIL
        else f"{use}, if this site starts sending mail.",
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class Reworded(forms.Form):
    """Gives fields the label and help in `wording`, and drops the placeholders that would repeat the labels."""

    wording: dict[str, tuple[str, str]] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)
            if name in self.wording:
                field.label, field.help_text = self.wording[name]
            if name in ("login", "username"):
                field.widget.attrs.update(autocapitalize="none", spellcheck="false", maxlength=LONGEST_USERNAME)


class SignInForm(Reworded, allauth.LoginForm):
    wording = {"password": ("Password", "")}


class SignUpForm(Reworded, allauth.SignupForm):
    field_order = ["username", "password1", "password2", "email"]
    wording = {
        "username": ("Username", "The name that your group will see."),
        "password1": ("Password", PASSWORD_HELP),
        "password2": ("Password again", ""),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"] = _email_field()

    def arguments(self) -> dict[str, str]:
        data = self.cleaned_data
        return {"username": data["username"], "password": data["password1"], "email": data["email"]}


class DiscordSignUpForm(Reworded, SocialSignupForm):
    wording = SignUpForm.wording

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["email"]

    @transaction.atomic
    def save(self, request: HttpRequest) -> User:
        self.sociallogin.user = user = open_account(username=self.cleaned_data["username"], password=None)
        self.sociallogin.save(request, connect=True)
        return user


class NewPassword(Reworded):
    wording = {
        "oldpassword": ("Current password", ""),
        "password1": ("New password", PASSWORD_HELP),
        "password2": ("New password again", ""),
    }
    user: User | None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.user and (tokens := self.user.tokens.count()):
            self.fields["revoke_tokens"] = forms.BooleanField(
                label=f"Revoke my {count(tokens, 'API token')}",
                required=False,
                help_text="A token works without your password. Tick this if someone else may have used your account.",
            )

    @transaction.atomic
    def save(self) -> None:
        super().save()  # type: ignore[misc]
        if self.user and self.cleaned_data.get("revoke_tokens"):
            self.user.tokens.all().delete()


class ChangePasswordForm(NewPassword, allauth.ChangePasswordForm):
    pass


class SetPasswordForm(NewPassword, allauth.SetPasswordForm):
    pass


class ResetPasswordForm(NewPassword, allauth.ResetPasswordKeyForm):
    pass


class ForgotPasswordForm(Reworded, allauth.ResetPasswordForm):
    wording = {"email": ("Email", "The address on your account.")}

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"])

    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        """Even looking the address up waits, so that a request does the same work whether or not it has an account."""
        later(lambda: self._look_up_and_send(request))
        return self.clean_email()

    def _look_up_and_send(self, request: HttpRequest) -> None:
        super().clean_email()
        super().save(request)


class PasswordForm(Reworded, allauth.ReauthenticateForm):
    """Wrong answers count against the same limit as at sign-in."""

    wording = {"password": ("Your password", "")}

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, user=user, **kwargs)
        if not user.has_usable_password():
            del self.fields["password"]


class EmailForm(PasswordForm):
    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, user=user, initial={"email": user.email}, **kwargs)
        self.fields = {"email": _email_field(), **self.fields}

    def clean_email(self) -> str:
        return str(self.cleaned_data["email"]).lower()


class TokenForm(forms.Form):
    name = forms.CharField(label="Name of a new token", max_length=80, help_text="What will use it: “Discord bot”.")

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_name(self) -> str:
        # This also keeps a reload of the page that shows a secret from making another token.
        name = str(self.cleaned_data["name"])
        if self.user.tokens.filter(name=name).exists():
            raise forms.ValidationError("You have a token of that name. Revoke it, or choose another name.")
        return name
