import pytest

from campaigns.formats.listed import Unreadable
from campaigns.formats.rulesets import is_ruleset, read_ruleset, write_ruleset
from rules import house
from rules.ruleset import default_ruleset

HEAD = 'format = "warchest-ruleset"\nversion = 1\n[figures]\n'
HUGE = "0x" + "f" * 3600


def test_a_ruleset_reads_the_same_however_it_is_saved():
    text = write_ruleset({"contract.pay_scale": "150/100"})
    nested = HEAD.replace("[figures]", "[figures.contract]") + 'pay_scale = "1,5"'
    pasted = f"```toml\n{HEAD}contract.pay_scale = 15.00000000e-1\n```"
    for variant in (text, "\ufeff" + text.replace("\n", "\r\n"), text.replace("\n", "\r"), nested, pasted):
        assert is_ruleset(variant)
        assert read_ruleset(variant) == {"contract.pay_scale": "1.5"}


def test_every_figure_can_be_written_and_read_back():
    defaults = {key: house.written(figure.value) for key, figure in default_ruleset().figures.items()}
    assert read_ruleset(write_ruleset(defaults | {"market.sp": "1"})) == {"market.sp": "1"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEAD + "\nmarket.rolls = 0", "market.rolls: Rolls .* from 1 to 100"),
        (HEAD + "market.rols = 2", "There is no figure called market.rols. Did you mean market.rolls"),
        (HEAD + "market.sp = ", "Line 4: Invalid value"),
        (HEAD + "a." * 90_000 + "a = 1", "Line 4: That name has too many dots"),
        (HEAD + 'market.sp = 1\n"market.sp" = 2', "market.sp is given twice"),
        (HEAD + "market.sp = 1e99999999999999999999", "Line 4: That number is too long"),
        (HEAD + f"market.sp = {HUGE}", "market.sp: .* must be a whole number"),
        (HEAD + f"market.sp = [{HUGE}]", "market.sp: .* must be a whole number"),
        (HEAD + "market.sp = 0b" + "1" * 15_000, "market.sp: .* must be a whole number"),
        (HEAD + "[figures.repair.mech]\nheavy = 2\n[figures.repair.vehicle]\nheavy = -2", "repair.vehicle.heavy: "),
        (HEAD.replace("= 1", "= 2"), "version 1"),
        (HEAD.replace("= 1", f"= {HUGE}"), "version 1"),
        ("market.sp = 5\n" + HEAD, "outside the"),
        ("name = 'x'", "not a ruleset"),
        (HEAD + "a = " + "[" * 5000, "nested too deeply"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_ruleset_names_its_cause(text, message):
    with pytest.raises(Unreadable, match=message):
        read_ruleset(text)
