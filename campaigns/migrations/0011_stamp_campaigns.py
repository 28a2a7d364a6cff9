from uuid import uuid4

from django.db import migrations


def stamp_campaigns(apps, schema_editor):
    """So that a running worker keeps nothing of a campaign that an older backup has just replaced."""
    apps.get_model("campaigns", "Campaign").objects.update(versions={"campaign": uuid4().hex[:12]})


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0010_game_night")]

    operations = [migrations.RunPython(stamp_campaigns, migrations.RunPython.noop)]
