import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from warchest.environment import (
    THREADS,
    Address,
    BadSetting,
    MailServer,
    data_dir,
    database,
    mail_server,
    public_address,
    secret_key,
)


def test_the_data_folder_is_made_private(tmp_path):
    assert data_dir(str(tmp_path / "a" / "b")).stat().st_mode & 0o777 == 0o700


def test_the_default_folder_is_the_users_own(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    folder = data_dir("")
    assert (folder.name, folder.is_relative_to(tmp_path), folder.is_dir()) == ("warchest", True, True)


def test_a_file_is_no_data_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BadSetting, match="Set WARCHEST_DATA_DIR"):
        data_dir(str(tmp_path / "file"))


def test_racers_all_get_the_same_key(tmp_path):
    start = threading.Barrier(8)

    def ask(_):
        start.wait()
        return secret_key(tmp_path)

    with ThreadPoolExecutor(8) as pool:
        [key] = set(pool.map(ask, range(8)))
    assert len(key) == 67
    assert [path.name for path in tmp_path.iterdir()] == ["secret-key"]


def test_an_emptied_key_is_refused(tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(BadSetting, match="too short"):
        secret_key(tmp_path)


@pytest.mark.parametrize(
    ("value", "address"),
    [
        ("", None),
        ("HTTPS://Warchest.Example.org:443/", Address("https://warchest.example.org", "warchest.example.org")),
        ("http://192.0.2.7:8000", Address("http://192.0.2.7:8000", "192.0.2.7")),
        ("http://[2001:db8::1]:443", Address("http://[2001:db8::1]:443", "[2001:db8::1]")),
    ],
)
def test_public_addresses(value, address):
    assert public_address(value) == address


@pytest.mark.parametrize("value", ["example.org", "ftp://example.org", "https://example.org/x", "http://a:99999", "*"])
def test_bad_public_addresses(value):
    with pytest.raises(BadSetting, match="WARCHEST_URL"):
        public_address(value)


def test_postgresql_gets_a_pool_and_keeps_its_options(tmp_path):
    config = database("postgres://kai:p%40ss@db.example.org:5433/warchest?sslmode=require", tmp_path)
    assert (config["HOST"], config["PORT"], config["PASSWORD"]) == ("db.example.org", 5433, "p@ss")
    assert (config["OPTIONS"]["sslmode"], config["OPTIONS"]["pool"]["max_size"]) == ("require", THREADS + 3)


@pytest.mark.parametrize("value", ["hunter2", "mysql://a:hunter2@b/c", "postgres://a:hunter2@b", "postgres://a:b:c/d"])
def test_a_bad_database_is_named_without_its_password(tmp_path, value):
    with pytest.raises(BadSetting, match="DATABASE_URL") as raised:
        database(value, tmp_path)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("value", "server"),
    [
        ("", None),
        ("smtp://example.org", MailServer("example.org", 25, "", "", "warchest@example.org")),
        ("smtps://a%40b.org:p%2F@example.org", MailServer("example.org", 465, "a@b.org", "p/", "a@b.org", ssl=True)),
        ("smtp+tls://a:p@example.org:26?from=c@d.org", MailServer("example.org", 26, "a", "p", "c@d.org", True)),
        ("smtp+tls://a+b:1+2@h/?from=c+d@e.org", MailServer("h", 587, "a+b", "1+2", "c+d@e.org", starttls=True)),
        ("smtp+ssl://a:123@h?from=The%20Club%20<c@d>", MailServer("h", 465, "a", "123", "The Club <c@d>", ssl=True)),
    ],
)
def test_mail_servers(value, server):
    assert mail_server(value) == server


@pytest.mark.parametrize("value", ["example.org", "smtp://", "smtp://a:x", "smtp://a?tls=1", "smtp://a?from=me"])
def test_bad_mail_servers(value):
    with pytest.raises(BadSetting, match="EMAIL_URL"):
        mail_server(value)
