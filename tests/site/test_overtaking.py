"""What a page does by itself never overtakes what the person does. Each test holds the race open."""

from playwright.sync_api import expect

from campaigns.roster.purse import convert
from campaigns.strategic.gm_actions import pass_over
from tests.strategic.war import War

A_SLOW_ANSWER_MS = 500


def hold(seat, wanted):
    """Keeps the requests that `wanted` picks from going out, until the test continues them."""
    held = []
    seat.page.route("**/campaigns/**", lambda route: held.append(route) if wanted(route.request) else route.continue_())
    return held


def until(seat, happened):
    for _ in range(600):
        if happened():
            return
        seat.page.wait_for_timeout(25)
    raise AssertionError("It never happened.")


def test_a_form_sent_before_its_bill_is_due_asks_for_no_bill(game, sit):
    war = War(game)
    war.muster(0)
    blue = sit(game.rival, war.row.path)
    blue.follow("Muster")
    asked = []
    blue.page.on("request", lambda request: request.method == "POST" and asked.append(request.resource_type))
    held = hold(blue, lambda request: request.is_navigation_request() and request.method == "POST")
    blue.main.get_by_label("Hunchback HBK-4G", exact=True).evaluate("""(field) => {
        field.value = 4;
        field.dispatchEvent(new Event("input", {bubbles: true}));
        field.form.requestSubmit();
    }""")
    until(blue, lambda: held)
    blue.page.wait_for_timeout(A_SLOW_ANSWER_MS)
    held[0].continue_()
    blue.sees("Begin the turn")
    expect(blue.main).not_to_contain_text("nothing was changed")
    assert (asked, len(war.state.army(1))) == (["document"], 4)


def test_a_form_whose_step_has_passed_says_so_and_keeps_what_was_typed(game, sit):
    war = War(game).begin()
    war.orders(1)
    red = sit(game.player, war.row.url("strategic_move"))
    order = red.main.get_by_role("combobox", name="Atlas")
    red.change(lambda: order.select_option("alpha:main_body"))
    pass_over(game.gm.call(), game=war.row, side=0)
    red.total("This step is over")
    expect(order).to_have_value("alpha:main_body")
    red.follow("See where things stand")
    expect(red.page).to_have_url(war.row.path)
    expect(red.main).not_to_contain_text("nothing was changed")


def test_a_redraw_waits_for_a_click_that_has_begun(game, force, sit):
    player = sit(game.player, force.path)
    held = hold(player, lambda request: request.resource_type == "fetch" and request.url.endswith(force.path))
    convert(game.gm.call(), force=force, amount=100, source="wp", target="sp")
    until(player, lambda: held)
    player.main.get_by_text("SP for each WP").hover()
    player.page.mouse.down()
    with player.page.expect_request_finished():
        held.pop().continue_()
    with player.page.expect_request_finished(lambda request: request.url.endswith("/pulse/")):
        player.page.unroute_all()
    player.holds(wp=1000, sp=0)
    player.page.mouse.up()
    player.holds(wp=900, sp=50)
    expect(player.main.get_by_text("Technology rating F (0%)")).to_be_visible()


def test_a_form_sent_with_no_connection_stays_on_screen_and_can_be_sent_later(game, force, sit):
    player = sit(game.player, force.url("force_edit"))
    player.main.get_by_label("Name").fill("Wolfwomen")
    player.page.context.set_offline(True)
    player.main.get_by_role("button", name="Save").click()
    expect(player.main.get_by_role("alert")).to_contain_text("No connection, so nothing was sent")
    expect(player.main.get_by_label("Name")).to_have_value("Wolfwomen")
    player.page.context.set_offline(False)
    player.main.get_by_role("button", name="Save").click()
    expect(player.main.get_by_role("heading", level=1)).to_have_text("Wolfwomen")
