"""It stands alone because PostgreSQL alters no table in a transaction that has written to it."""

from django.db import migrations

from campaigns.migrations._one_log import deed_events, tap_events


def copy_logs(apps, schema_editor):
    def rows(name):
        return apps.get_model("campaigns", name)._base_manager.using(schema_editor.connection.alias)

    names = dict(rows("Member").values_list("pk", "name"))
    for old, fight, convert in (
        ("Tap", "fight", tap_events),
        ("Deed", "firefight", lambda log: deed_events(log, names)),
    ):
        columns = [field.name for field in rows(old).model._meta.concrete_fields]
        for campaign, pk in list(rows(old).order_by().values_list("campaign", fight).distinct()):
            log = rows(old).filter(**{fight: pk}).order_by("number").values(*columns)
            events = [
                rows("Event").model(campaign_id=campaign, member_id=event.pop("member"), **event)
                for event in convert(log)
            ]
            rows("Event").bulk_create(events, batch_size=200)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_events")]

    operations = [migrations.RunPython(copy_logs)]
