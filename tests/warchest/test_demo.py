import json
import re
from uuid import uuid4

import pytest

from tests.warchest.processes import Visitor
from warchest.demo import existing_demo


@pytest.fixture
def kept(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return tmp_path / "demo.json"


def describing(campaign_id):
    users = [{"role": "gm", "username": "gm", "password": "secret"}]
    return json.dumps({"campaign": {"id": str(campaign_id), "path": "/there/"}, "users": users})


def test_a_demo_counts_only_while_its_campaign_is_in_the_database(cast, kept):
    assert existing_demo() is None
    kept.write_text(describing(cast.campaign.pk))
    assert existing_demo().sign_ins == [("gm", "gm", "secret")]
    kept.write_text(describing(uuid4()))
    assert existing_demo() is None


@pytest.mark.parametrize("text", ["", "[]", "{}", describing("nonsense")])
def test_a_damaged_file_counts_as_no_demo(kept, text):
    kept.write_text(text)
    assert existing_demo() is None


def test_serve_adds_the_demo_once_and_prints_its_sign_ins_each_time(site):
    with site.serving("--demo") as server:
        first = server.welcome
    with site.serving("--demo") as server:
        assert ("Playing the demo" in first, "Playing the demo" in server.welcome) == (True, False)
        assert server.welcome.partition("Password\n")[2] == first.partition("Password\n")[2]
        assert "/accounts/owner/" in server.welcome
        name, password = re.search(r"^  gm +(\S+) +(.+)$", server.welcome, re.MULTILINE).groups()
        gm = Visitor()
        gm.post(f"{server.url}/accounts/login/", {"login": name, "password": password})
        assert f"<h1>{name}</h1>" in gm.get(f"{server.url}/accounts/")[1]
        assert gm.get(re.search(r"The demo campaign is at (\S+)", server.welcome)[1])[0] == 200
    assert (site.data / "demo.json").stat().st_mode & 0o777 == 0o600
