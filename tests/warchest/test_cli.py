import filecmp
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.warchest.backups import frozen
from tests.warchest.processes import CHECKOUT, Site, Visitor
from warchest import __version__


def test_help_lists_our_commands_first_and_makes_the_data_folder(tmp_path):
    site = Site(tmp_path)
    status, output, errors = site.run("--help")
    assert (status, errors) == (0, "")
    assert output.splitlines()[2].startswith("  serve     Run the site.")
    assert (site.data / "secret-key").stat().st_mode & 0o777 == 0o600


def test_the_version_is_ours(tmp_path):
    assert Site(tmp_path).run("--version") == (0, f"warchest {__version__}\n", "")


def test_a_bad_setting_is_one_sentence(tmp_path):
    expected = "WARCHEST_URL must be an address with no path, such as https://warchest.example.org.\n"
    assert Site(tmp_path, WARCHEST_URL="example.org").run("serve", "--port", "0") == (1, "", expected)


def test_every_dependency_is_pinned_to_a_version_that_it_allows():
    lines = (CHECKOUT / "constraints.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    pins = {canonicalize_name(name): version for name, version in pins.items()}
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    wanted = [Requirement(line) for line in project["dependencies"] + project["optional-dependencies"]["dev"]]
    assert [each.name for each in wanted if pins.get(canonicalize_name(each.name), "0") not in each.specifier] == []
    assert {canonicalize_name(each.name) for each in wanted} - pins.keys() == set()


def test_a_wheel_serves_the_sign_in_page_away_from_the_checkout(tmp_path):
    def python(*arguments):
        subprocess.run([sys.executable, "-m", *arguments], cwd=CHECKOUT, check=True, capture_output=True)

    installed = tmp_path / "installed"
    python("hatchling", "build", "--target", "wheel", "--directory", tmp_path)
    python("pip", "install", "--no-deps", "--no-index", "--target", installed, *tmp_path.glob("*.whl"))
    site = Site(tmp_path, installed / "bin" / "warchest", PYTHONPATH=str(installed))
    assert f"ASSETS_DIR = {installed / 'warchest'!r}" in site.run("diffsettings")[1]
    with site.serving() as server:
        status, page = Visitor().get(f"{server.url}/accounts/login/")
        assert status == 200
        assert '<link rel="stylesheet" href="/static/css/base.css">' in page
        assert Visitor().get(f"{server.url}/help/?page=rulings")[0] == 200
        assert Visitor().get(f"{server.url}/static/css/base.css") == (
            200,
            (installed / "warchest/static/css/base.css").read_text(),
        )


@pytest.mark.parametrize("command", [["audit"], ["backup", "good.backup"], ["changepassword", "kai"]])
def test_a_mistyped_data_folder_is_refused_and_not_made(tmp_path, command):
    site = Site(tmp_path)
    expected = f"There is no site in {site.data}. Check WARCHEST_DATA_DIR and DATABASE_URL.\n"
    assert site.run(*command) == (1, "", expected)
    assert list(tmp_path.iterdir()) == []


def test_an_empty_database_is_not_audited_and_replaces_no_backup(new_site):
    site = new_site()
    site.data.mkdir()
    (site.data / "warchest.sqlite3").touch()
    good = shutil.copy(frozen()[-1], site.folder)
    for command in (["audit"], ["backup", good]):
        status, _, errors = site.run(*command)
        assert (status, "Check WARCHEST_DATA_DIR" in errors) == (1, True)
    assert filecmp.cmp(good, frozen()[-1], shallow=False)
