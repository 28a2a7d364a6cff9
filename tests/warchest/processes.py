"""The `warchest` command as a real process, and a plain HTTP client for it."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

CHECKOUT = Path(__file__).parents[2]
FOR_TESTS_ONLY = {"DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE", "PYTHONUNBUFFERED", "PYTHONDONTWRITEBYTECODE"}


class Site:
    def __init__(self, folder, program=CHECKOUT / "manage.py", python=sys.executable, **variables):
        self.folder, self.program, self.python = folder, program, python
        self.data = folder / "data"
        self.variables = {"WARCHEST_DATA_DIR": str(self.data), **variables}

    def start(self, *arguments, stderr=subprocess.PIPE):
        inherited = os.environ.keys() - FOR_TESTS_ONLY
        return subprocess.Popen(
            [self.python, self.program, *arguments],
            cwd=self.folder,
            env={name: os.environ[name] for name in inherited} | self.variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
            start_new_session=True,
        )

    def run(self, *arguments):
        """The exit status, standard output and standard error."""
        return finish(self.start(*arguments))

    def do(self, *arguments):
        """The output of a command that must succeed."""
        status, output, errors = self.run(*arguments)
        assert (status, errors) == (0, ""), output + errors
        return output

    @contextmanager
    def serving(self, *arguments, stderr=subprocess.PIPE):
        """Yields the process, with the `welcome` that it printed and the `url` at which it listens."""
        with self.start("serve", "--port", "0", "--workers", "2", *arguments, stderr=stderr) as server:
            try:
                server.welcome = ""
                while "Ctrl-C" not in server.welcome:
                    line = server.stdout.readline()
                    assert line, server.stderr and server.stderr.read()
                    server.welcome += line
                server.url = re.search(r"http://127[\d.]+:\d+", server.welcome)[0]
                yield server
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(server.pid, signal.SIGKILL)


def workers_of(server):
    """The ids of its workers that have not ended."""
    living = []
    for worker in Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split():
        with suppress(FileNotFoundError, ProcessLookupError):
            if Path(f"/proc/{worker}/stat").read_text().rpartition(") ")[2][0] not in "ZX":
                living.append(int(worker))
    return living


def finish(process):
    """Returns when the process, and every worker that shares its output, has ended."""
    try:
        output, errors = process.communicate(timeout=300)
    except subprocess.TimeoutExpired:
        os.killpg(process.pid, signal.SIGKILL)
        raise
    return process.returncode, output, errors


class Visitor:
    """Keeps cookies and follows redirects. Answers are a status and a text."""

    def __init__(self, *handlers):
        self.cookies = CookieJar()
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies), *handlers)

    def get(self, url, data=None, **headers):
        try:
            reply = self.opener.open(Request(url, data, headers), timeout=120)
        except HTTPError as error:
            reply = error
        with reply:
            self.headers = reply.headers
            return reply.status, reply.read().decode()

    def token(self, url):
        return re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(url)[1])[1]

    def post(self, url, fields):
        return self.get(url, urlencode({"csrfmiddlewaretoken": self.token(url), **fields}).encode(), Referer=url)
