"""A real SMTP server on loopback."""

import asyncio
import email
import email.policy
import socket
import threading
from contextlib import contextmanager

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import MISSING


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Mailbox:
    """Keeps its senders waiting while `open` is clear."""

    def __init__(self):
        self.port, self.letters, self.open = free_port(), [], threading.Event()
        self.open.set()
        self.trouble = None

    @contextmanager
    def in_trouble(self, trouble, settings):
        """Meanwhile it "refuses" every recipient, or "hangs" on them."""
        usual, self.trouble = settings.EMAIL_TIMEOUT, trouble
        settings.EMAIL_TIMEOUT = 0.3 if trouble == "hangs" else usual
        yield
        settings.EMAIL_TIMEOUT, self.trouble = usual, None

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.trouble == "hangs":
            await asyncio.Event().wait()
        return f"550 {address} is unknown" if self.trouble else MISSING

    async def handle_DATA(self, server, session, envelope):
        self.open.wait(30)
        self.letters.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@contextmanager
def mail_server(**options):
    mailbox = Mailbox()
    controller = Controller(
        mailbox, "127.0.0.1", mailbox.port, server_hostname="localhost", ready_timeout=60, **options
    )
    controller.start()
    try:
        yield mailbox
    finally:
        controller.stop()


@contextmanager
def mail_server_for(settings):
    """One that the site sends its mail to."""
    with mail_server() as mailbox:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mailbox.port
        yield mailbox
