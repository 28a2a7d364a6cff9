import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0005_read_deaths_and_losses_from_old_results")]

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("log", models.CharField(choices=[("table", "Table"), ("firefight", "Firefight")], max_length=12)),
                (
                    "fight",
                    models.UUIDField(help_text="A battle's `fight_id`, or the id of a one-off game or a firefight."),
                ),
                ("number", models.PositiveIntegerField(help_text="In the order of arrival.")),
                ("key", models.CharField(help_text="Made by the sender, so that a retry counts once.", max_length=64)),
                ("fingerprint", models.CharField(blank=True, max_length=64)),
                ("actor", models.CharField(max_length=150)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("turn", models.PositiveSmallIntegerField(help_text="The turn or round in which it was made.")),
                (
                    "precedes",
                    models.PositiveIntegerField(
                        help_text="If it came late, the line that had ended its turn.", null=True
                    ),
                ),
                ("takes_back", models.PositiveIntegerField(help_text="The number of an earlier line.", null=True)),
                ("verb", models.CharField(help_text="What the sender asked for.", max_length=20)),
                (
                    "card",
                    models.CharField(
                        blank=True, help_text="The unit that it is about, or the soldier who acted.", max_length=64
                    ),
                ),
                ("data", models.JSONField(help_text="An `EventData`.")),
                ("words", models.TextField()),
                ("rolls", models.JSONField(default=list, help_text="Each is an `EventRoll`.")),
                ("workings", models.JSONField(default=list)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaigns.campaign"
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="+", to="campaigns.member"
                    ),
                ),
            ],
            options={"ordering": ["number"], "unique_together": {("fight", "number"), ("key", "fight")}},
        ),
    ]
