from django.urls import include, path

from campaigns.market import views

of_a_force = [
    path("", views.market, name="market"),
    path("rolls/", views.buy_rolls, name="buy_rolls"),
    path("unit/", views.ask_unit, name="ask_unit"),
    path("equipment/", views.ask_equipment, name="ask_equipment"),
    path("crew/", views.hire_crew, name="hire_crew"),
    path("infantry/", views.hire_infantry, name="hire_infantry"),
    path("sell/", views.sell, name="sell"),
]

urlpatterns = [
    path("forces/<uuid:force_id>/market/", include(of_a_force)),
    path("offers/<uuid:search_id>/", views.buy, name="offer"),
    path("offers/<uuid:search_id>/roll/", views.roll, name="search_roll"),
    path("offers/<uuid:search_id>/book/", views.book_result, name="search_book"),
]
