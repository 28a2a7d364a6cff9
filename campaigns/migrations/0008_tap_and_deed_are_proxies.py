from django.db import migrations

PROXY = {"proxy": True, "base_manager_name": "objects", "indexes": [], "constraints": []}


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_taps_and_deeds_become_events")]

    operations = [
        migrations.DeleteModel(name="Tap"),
        migrations.DeleteModel(name="Deed"),
        migrations.CreateModel(name="Tap", fields=[], options=dict(PROXY), bases=("campaigns.event",)),
        migrations.CreateModel(name="Deed", fields=[], options=dict(PROXY), bases=("campaigns.event",)),
    ]
