from django.db import migrations
from django.db.models import Q

GRAVE = (" is killed", "lost to the enemy", "wiped out")


def read_old_sentences(apps, schema_editor):
    """Until now, only the wording of a result said that a crew had died or a unit was lost."""
    deployments = apps.get_model("campaigns", "Deployment")._base_manager
    wiped_out = Q(result__startswith="Wiped out")
    deployments.filter(wiped_out | Q(result__endswith=" is killed")).update(crew_died=True)
    deployments.filter(wiped_out | Q(result__startswith="Lost to the enemy")).update(unit_lost=True)
    entries = apps.get_model("campaigns", "Entry")._base_manager
    for pk, notes in list(entries.filter(kind__startswith="battle.").values_list("pk", "notes")):
        if grave := [note for note in notes if any(words in note for words in GRAVE)]:
            entries.filter(pk=pk).update(grave_notes=grave)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0004_deaths_and_losses_as_facts")]
    operations = [migrations.RunPython(read_old_sentences, migrations.RunPython.noop)]
