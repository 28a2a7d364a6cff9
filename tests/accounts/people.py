"""What the account tests share."""

import html
import re
import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection
from django.test import Client

from accounts.models import User

PASSWORD = "four legs and a gauss rifle"
NEW_PASSWORD = "jump jets over Tukayyid"


def make_user(name, **fields):
    return User.objects.create_user(name, password=PASSWORD, **fields)


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


def who(client):
    """The username that this client is signed in under, or None."""
    reply = client.get("/accounts/")
    return reply.context["user"].username if reply.status_code == 200 else None


def sign_in(name, password=PASSWORD):
    client = Client()
    client.post("/accounts/login/", {"login": name, "password": password})
    return client


def sign_up_form(name, **changes):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD, **changes}


def shown_secret(reply):
    found = re.search(r'<textarea id="secret"[^>]*>(.*?)</textarea>', reply.text)
    return html.unescape(found[1]) if found else None


def follow_reset(link):
    """Opens a reset link in a new browser, and chooses NEW_PASSWORD if it may."""
    client = Client()
    reply = client.get(link)
    if reply.status_code == 302:
        client.post(reply.url, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    return client


def together(count, step):
    """The results of `step(0)`, `step(1)`... started at one moment, each on its own connection."""
    start = threading.Barrier(count)

    def run(number):
        try:
            connection.ensure_connection()
            start.wait()
            return step(number)
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))
