from playwright.sync_api import expect

from campaigns.core.house_rules import set_house_rules


def test_a_phone_shows_a_figure_at_once_and_folds_the_rule_sets_and_house_rules(game, sit):
    set_house_rules(game.gm.call(), figures={"contract_bonus.club": "1000"})
    player = sit(game.player, game.campaign.url("rules"))
    expect(player.main.get_by_role("table").first).to_be_in_viewport(ratio=1)
    player.main.get_by_text("House rules: 1").click()
    player.main.get_by_text("Rule set: Chaos Campaign").click()
    player.look("rules-unfolded")
    player.follow("Played at the club")
    player.sees("Rule set: Contracts")
    expect(player.main.locator("tr:target")).to_contain_text("1,000")
    expect(player.main.locator("tr:target")).to_be_in_viewport()
    player.look("rules-contracts")
    assert player.errors == []
