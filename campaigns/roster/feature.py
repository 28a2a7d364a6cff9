from campaigns.core.commands import commands_in
from campaigns.core.features import Feature
from campaigns.core.situation import CardPart
from campaigns.roster import api, audit, export, todos, urls
from campaigns.roster.company import CompanyWatcher
from campaigns.roster.construction.acceptance import ACCEPT, FINISH
from campaigns.roster.lances import api as lance_api
from campaigns.roster.lances import views as lances
from campaigns.roster.menu import menu
from campaigns.roster.refits import REFIT
from campaigns.roster.search import search
from campaigns.roster.views import company, construction, corrections, upkeep

FEATURE = Feature(
    name="roster",
    commands=commands_in(company, construction, corrections, upkeep, lances),
    pages=urls.urlpatterns,
    api=[*api.urlpatterns, *lance_api.urlpatterns],
    menu=menu,
    search=search,
    todos=todos.todos,
    requests=[ACCEPT, FINISH, REFIT],
    transfer=export.TABLES,
    audit=audit.faults,
    provides=[CompanyWatcher(), CardPart(todos.fill_card)],
)
