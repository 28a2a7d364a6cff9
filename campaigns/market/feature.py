from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.market import api, audit, export, todos, urls, views
from campaigns.market.sales import SELL
from campaigns.market.searches import ROLL, lapse_market

FEATURE = Feature(
    name="market",
    commands=commands_in(views),
    pages=urls.urlpatterns,
    api=api.urlpatterns,
    todos=todos.todos,
    requests=[ROLL, SELL],
    transfer=export.TABLES,
    audit=audit.faults,
    on_departure=lapse_market,
)
