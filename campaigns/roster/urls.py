from django.urls import include, path

from campaigns.roster.views import company, construction, corrections, records, upkeep

of_a_force = [
    path("build/", construction.build, name="build"),
    path("build/unit/", construction.plan, name="plan"),
    path("build/lance/", construction.standard_lance, name="plan_lance"),
    path("build/ready-made/", construction.ready_made, name="ready_made"),
    path("build/roll/", construction.roll_all, name="roll_all"),
    path("build/buy/", company.buy, name="first_unit"),
    path("build/finish/", construction.submit, name="submit"),
    path("add-unit/", corrections.add_unit, name="add_unit"),
    path("add-crew/", corrections.add_crew, name="add_crew"),
    path("xp/", corrections.award_xp, name="award_xp"),
    path("convert/", upkeep.convert, name="convert"),
    path("repairs/", upkeep.repairs, name="repairs"),
]
of_a_unit = [
    path("", records.unit, name="unit"),
    path("plan/", construction.replan, name="replan"),
    path("roll/", construction.roll, name="plan_roll"),
    path("book/", construction.book_result, name="plan_book"),
    path("remove/", construction.drop, name="plan_drop"),
    path("return/", company.give_back, name="return_unit"),
    path("crew/", upkeep.assign, name="assign"),
    path("edit/", upkeep.edit_unit, name="unit_edit"),
    path("refit/", upkeep.refit, name="refit"),
    path("equip/", upkeep.equip, name="equip"),
    path("field-guns/", upkeep.field_guns, name="field_guns"),
    path("rebuild/", upkeep.rebuild, name="rebuild"),
    path("correct/", corrections.correct_unit, name="unit_correct"),
]
of_a_crew = [
    path("", records.crew, name="crew"),
    path("edit/", upkeep.edit_crew, name="crew_edit"),
    path("train/", upkeep.train, name="train"),
    path("specialize/", upkeep.specialize, name="specialize"),
    path("dismiss/", upkeep.dismiss, name="dismiss"),
    path("correct/", corrections.correct_crew, name="crew_correct"),
]

urlpatterns = [
    path("forces/<uuid:force_id>/", include(of_a_force)),
    path("units/<uuid:unit_id>/", include(of_a_unit)),
    path("crews/<uuid:crew_id>/", include(of_a_crew)),
]
