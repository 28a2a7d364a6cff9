"""Only the allauth pages listed here exist. They keep allauth's route names, by which it finds them."""

from allauth.account import views as allauth
from django.urls import path, re_path

from accounts.limits import SIGN_INS, SIGN_UPS, limited
from accounts.views import discord, entrance, own, users
from accounts.views.discord import may_lead_to_discord
from accounts.views.leaving import may_sign_out

urlpatterns = [
    path("", may_lead_to_discord(own.account), name="account"),
    path("tokens/<int:token_id>/revoke/", own.revoke, name="account_revoke_token"),
    path("email/", own.email, name="account_email"),
    path("close/", may_sign_out(own.close), name="account_close"),
    path("users/", users.users, name="account_users"),
    path("users/<int:user_id>/reset/", users.reset, name="account_issue_reset"),
    path("owner/<slug:secret>/", entrance.claim, name="account_claim"),
    path("signup/", may_lead_to_discord(limited(entrance.SignUp.as_view(), SIGN_UPS)), name="account_signup"),
    path("login/", may_lead_to_discord(limited(entrance.SignIn.as_view(), SIGN_INS)), name="account_login"),
    path("discord/", discord.start, name="discord_login"),
    path("discord/callback/", discord.callback, name="discord_callback"),
    path("discord/signup/", discord.sign_up, name="socialaccount_signup"),
    path("discord/disconnect/", discord.disconnect, name="account_disconnect_discord"),
    path("logout/", may_sign_out(allauth.logout), name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("password/change/", allauth.password_change, name="account_change_password"),
    path("password/set/", allauth.password_set, name="account_set_password"),
    path("password/reset/", entrance.ForgotPassword.as_view(), name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>[0-9A-Za-z-]+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
]
