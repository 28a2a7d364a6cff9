from datetime import timedelta

from django.db import migrations


def tie_byes_to_their_nights(apps, schema_editor):
    """One operation made a league night's bye and its contracts, a few microseconds apart."""
    Bye, Contract = apps.get_model("campaigns", "Bye"), apps.get_model("campaigns", "Contract")
    for bye in Bye._base_manager.all():
        span = (bye.created_at, bye.created_at + timedelta(milliseconds=5))
        Contract._base_manager.filter(campaign=bye.campaign_id, created_at__range=span).update(bye=bye)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_callsigns_and_broken_contracts")]
    operations = [migrations.RunPython(tie_byes_to_their_nights, migrations.RunPython.noop)]
