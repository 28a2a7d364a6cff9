"""Tries docs/host/hosting.md on the last commit: .venv/bin/python scripts/try_hosting.py

Needs nginx, openssl, PostgreSQL, Docker Compose (but no engine) and a package index. Everything listens on loopback.
"""

import json
import os
import re
import secrets
import shutil
import ssl
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import contextmanager
from html import unescape
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPSHandler

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

import psycopg
from aiosmtpd.smtp import AuthResult

from tests import postgres
from tests.accounts.mail_server import free_port, mail_server
from tests.release.played_site import ID
from tests.warchest.backups import demo_of, frozen
from tests.warchest.faults import until
from tests.warchest.processes import CHECKOUT, Site, Visitor, finish

# A campaign's mail waits a while in case its reader is at the page.
MAIL_NOW = """
from django.utils import timezone
from campaigns.core.models import Notice
assert Notice.objects.update(mail_at=timezone.now())
"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def installed(folder, source, target):
    """A site on a new environment, which holds every file of the packages."""
    folder.mkdir()
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", "--constraint", "constraints.txt", target, cwd=source)
    [packages] = folder.glob("venv/lib/*/site-packages")
    for within, names in (
        ("", ["warchest", "accounts", "rules", "campaigns"]),
        ("warchest", ["templates", "static", "docs/play"]),
    ):
        for name in run("git", "ls-tree", "-r", "--name-only", "HEAD", *names, cwd=CHECKOUT).splitlines():
            assert (packages / within / name).is_file(), f"{name} was not installed."
    return Site(folder, folder / "venv/bin/warchest", python=folder / "venv/bin/python")


def tour(visitor, url, username, password, path, *, depth=1):
    """Signs in, hears of a change, and opens one of each kind of page and file within `depth` links of the path."""
    visitor.post(f"{url}/accounts/login/", {"login": username, "password": password})
    assert f"<h1>{username}</h1>" in visitor.get(f"{url}/accounts/")[1]
    with visitor.opener.open(f"{url}{path}stream/", timeout=20) as stream:
        visitor.post(f"{url}{path}invitations/new/", {"role": "player"})
        assert b"event: change\n" in iter(stream.readline, b"")
    links, types = [path], {}
    for _ in range(depth + 1):
        waiting, links = links, []
        for link in waiting:
            if (kind := ID.sub("", link.partition("?")[0])) not in types:
                with visitor.opener.open(url + link) as reply:
                    types[kind], content = reply.headers.get_content_type(), reply.read()
                if types[kind] == "text/html":
                    links += map(unescape, re.findall(r'(?:href|src)="(/[^"#]*)', content.decode()))
    assert len(types) > 15
    return types


def serves_the_demo(site, depth):
    with site.serving("--demo") as server:
        demo = json.loads((site.data / "demo.json").read_text())
        gm = demo["users"][0]
        types = tour(Visitor(), server.url, gm["username"], gm["password"], demo["campaign"]["path"], depth=depth)
    return ", ".join(f"{count} {name}" for name, count in Counter(types.values()).most_common())


@contextmanager
def nginx(folder, changes):
    block = re.search(r"```nginx\n(.*?)```", (CHECKOUT / "docs/host/hosting.md").read_text(), re.DOTALL)[1]
    for old, new in changes.items():
        assert old in block
        block = block.replace(old, new)
    paths = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    config = f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {paths} {block} }}"
    (folder / "nginx.conf").write_text(config)
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as server:
        try:
            until((folder / "pid").exists)
            yield
        finally:
            server.terminate()


def mailed_links(mail, start):
    return [link for letter in mail.letters for link in re.findall(rf"{re.escape(start)}\S*", letter.get_content())]


def behind_nginx(site):
    folder, plain, secure = site.folder, free_port(), free_port()
    url, certificate, key = f"https://127.0.0.1:{secure}", folder / "certificate.pem", folder / "key.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    run(*request.split(), "-keyout", key, "-out", certificate)
    (tls := ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)).load_cert_chain(certificate, key)

    def visitor():
        return Visitor(HTTPSHandler(context=ssl.create_default_context(cafile=certificate)))

    def knows(server, session, envelope, mechanism, sent):
        return AuthResult(success=tuple(sent) == (b"club", b"p@ss"))

    demo = json.loads((site.data / "demo.json").read_text())
    gm, path = demo["users"][0], demo["campaign"]["path"]
    reset_links = f"{url}/accounts/password/reset/key/"
    with mail_server(tls_context=tls, require_starttls=True, auth_required=True, authenticator=knows) as mail:
        site.variables |= {"WARCHEST_URL": url, "WARCHEST_SIGN_UP": "invitation", "SSL_CERT_FILE": str(certificate)}
        site.variables["EMAIL_URL"] = f"smtp+tls://club:p%40ss@127.0.0.1:{mail.port}?from=warchest@example.org"
        print(site.do("check", "--deploy", "--fail-level", "WARNING").strip())
        changes = {"listen 80": f"listen 127.0.0.1:{plain}", "listen 443": f"listen 127.0.0.1:{secure}"}
        changes["/etc/ssl/warchest"] = str(folder)
        with site.serving() as server, nginx(folder, changes | {"http://127.0.0.1:8000": server.url}):
            browser = visitor()
            assert browser.opener.open(f"http://127.0.0.1:{plain}/health/").url == f"{url}/health/"
            tour(browser, url, gm["username"], gm["password"], path)
            assert browser.headers["Strict-Transport-Security"]
            assert all(cookie.secure for cookie in browser.cookies)
            assert visitor().get(f"{url}/accounts/signup/")[0] == 403
            # Warchest's own refusal, and not nginx's 413.
            assert browser.get(f"{url}/accounts/email/", bytes(101 * 2**20), Referer=url)[0] == 400

            browser.post(f"{url}/accounts/email/", {"email": "gm@example.org", "password": gm["password"]})
            site.do("shell", "-c", MAIL_NOW)
            until(lambda: mailed_links(mail, f"{url}{path}"))
            visitor().post(f"{url}/accounts/password/reset/", {"email": "gm@example.org"})
            until(lambda: mailed_links(mail, reset_links))
            assert "Choose a new password" in visitor().get(mailed_links(mail, reset_links)[0])[1]

            stranger, reset = visitor(), f"{url}/accounts/password/reset/"
            token, statuses = stranger.token(reset), []
            for number in range(25):
                form = urlencode({"csrfmiddlewaretoken": token, "email": f"{number}@example.org"}).encode()
                statuses.append(stranger.get(reset, form, Referer=url, **{"X-Forwarded-For": f"192.0.2.{number}"})[0])
            assert 429 in statuses, "A forged address got round the limit."
            server.terminate()
            status, _, log = finish(server)
            # Of the oversized form, and nothing else.
            assert (status, log.count(" ERROR "), "RequestDataTooBig" in log) == (0, 1, True), log
            assert len(mailed_links(mail, reset_links)) == 1


def as_the_container(folder, source):
    compose = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    compose, password = [*compose, "config", "--format", "json"], secrets.token_hex(8) + "@/:"
    assert "POSTGRES_PASSWORD" in subprocess.run(compose, cwd=source, capture_output=True, text=True).stderr
    app = json.loads(run(*compose, cwd=source, env=os.environ | {"POSTGRES_PASSWORD": password}))["services"]["app"]
    health, start = map(json.loads, re.findall(r"CMD (\[.*\])", (source / "Dockerfile").read_text()))
    (context := folder / "context").mkdir()
    for name in re.findall(r"^!(.+)", (source / ".dockerignore").read_text(), re.MULTILINE):
        (shutil.copytree if (source / name).is_dir() else shutil.copy)(source / name, context / name)
    site, port, database_port = installed(folder / "container", context, "."), str(free_port()), free_port()
    with postgres.cluster() as host:
        with psycopg.connect(host=host, port=5432, user="postgres", autocommit=True) as admin:
            admin.execute(f"CREATE USER warchest PASSWORD '{password}'")
            admin.execute("CREATE DATABASE warchest OWNER warchest")
        postgres.stop(host)
        Path(host, "data/pg_hba.conf").write_text("host all all 127.0.0.1/32 scram-sha-256")
        postgres.start(host, "-c listen_addresses=127.0.0.1", database_port)
        site.variables |= app["environment"]
        site.variables["DATABASE_URL"] = app["environment"]["DATABASE_URL"].replace(
            "database:5432", f"127.0.0.1:{database_port}"
        )
        probe = [site.python, health[1], health[2].replace("8000", port)]
        arguments = [{"0.0.0.0": "127.0.0.1", "8000": port}.get(word, word) for word in start[2:]]
        assert start[:2] == ["warchest", "serve"]
        with site.serving(*arguments) as server:
            run(*probe)
            site.do("restore", backup := frozen()[-1])
            gm, path = demo_of(backup)["users"][0], demo_of(backup)["campaign"]["path"]
            tour(Visitor(), server.url, gm["username"], gm["password"], path)
            postgres.stop(host)
            assert subprocess.run(probe).returncode == 1
            server.terminate()
            assert finish(server)[0] == 0


def main():
    with tempfile.TemporaryDirectory() as name:
        folder, source = Path(name), Path(name, "source")
        run("git", "clone", CHECKOUT, source)
        run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=source)
        site = installed(folder / "wheel", source, next(source.glob("dist/*.whl")))
        print(f"From a wheel, the demo served {serves_the_demo(site, depth=6)}.", flush=True)
        behind_nginx(site)
        print("It works behind nginx with HTTPS, and sends mail.", flush=True)
        as_the_container(folder, source)
        print("The container's commands work against PostgreSQL.", flush=True)
        site = installed(folder / "git", source, f"git+{source.as_uri()}")
        print(f"From a git URL, the demo served {serves_the_demo(site, depth=1)}.")


if __name__ == "__main__":
    main()
