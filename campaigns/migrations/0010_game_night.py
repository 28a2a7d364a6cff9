import django.db.models.deletion
import django.utils.timezone
import uuid
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0009_checklist'),
    ]

    operations = [
        migrations.CreateModel(
            name='Coverage',
            fields=[
                ('campaign', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, primary_key=True, related_name='+', serialize=False, to='campaigns.campaign')),
                ('standings_at', models.DateTimeField(db_index=True, help_text='When to post the standings.', null=True)),
                ('night', models.UUIDField(help_text='The game night that was last posted as the next one.', null=True)),
                ('night_text', models.TextField(blank=True, default='', help_text='What was said of it.')),
            ],
        ),
        migrations.CreateModel(
            name='Picture',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('retired', models.BooleanField(default=False)),
                ('kind', models.CharField(choices=[('portrait', 'Portrait'), ('miniature', 'Miniature'), ('emblem', 'Emblem'), ('photo', 'Photo'), ('map', 'Map')], max_length=12)),
                ('about', models.UUIDField(db_index=True, help_text='The crew, unit, force, battle or campaign.')),
                ('caption', models.CharField(blank=True, max_length=200)),
                ('width', models.PositiveSmallIntegerField()),
                ('height', models.PositiveSmallIntegerField()),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.member')),
            ],
            options={
                'ordering': ['created_at'],
            },
        ),
        migrations.AddField(
            model_name='battle',
            name='agreed',
            field=models.BooleanField(default=False, help_text='The other side accepts the filed report, which a GM confirms.'),
        ),
        migrations.AddField(
            model_name='campaign',
            name='versions',
            field=models.JSONField(default=dict, help_text='By model and by force, the entry that last changed its rows.'),
        ),
        migrations.AddField(
            model_name='crew',
            name='rank',
            field=models.CharField(blank=True, default='', max_length=40),
        ),
        migrations.AddField(
            model_name='design',
            name='bv_worked',
            field=models.BooleanField(default=False, help_text='Its BV was worked out from its build, not published.'),
        ),
        migrations.AddField(
            model_name='design',
            name='cost_worked',
            field=models.BooleanField(default=False, help_text='Likewise its cost.'),
        ),
        migrations.AddField(
            model_name='force',
            name='own_emblem',
            field=models.UUIDField(help_text='The picture that stands in place of the drawn emblem.', null=True),
        ),
        migrations.AddField(
            model_name='letter',
            name='entry_number',
            field=models.BigIntegerField(help_text='Of the entry that it tells of, which may be undone.', null=True),
        ),
        migrations.AddField(
            model_name='letter',
            name='picture',
            field=models.UUIDField(help_text='The one that goes with a post.', null=True),
        ),
        migrations.AddField(
            model_name='muster',
            name='measure',
            field=models.CharField(choices=[('fp', 'FP'), ('bv', 'BV')], default='fp', max_length=2),
        ),
        migrations.AddField(
            model_name='muster',
            name='most_units',
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name='muster',
            name='owners',
            field=models.JSONField(default=list, help_text='The ids of the members whose miniatures it keeps to, if any.'),
        ),
        migrations.AddField(
            model_name='muster',
            name='sealed',
            field=models.BooleanField(default=False, help_text='Until it is revealed, it is hidden from GMs too.'),
        ),
        migrations.AddField(
            model_name='muster',
            name='short',
            field=models.CharField(blank=True, choices=[('models', 'Models'), ('cap', 'Cap')], default='', help_text='What kept it from its budget when last fitted.', max_length=8),
        ),
        migrations.AddField(
            model_name='npcunit',
            name='arrives',
            field=models.PositiveSmallIntegerField(default=0, help_text='The turn in which it enters, or 0 at the start.'),
        ),
        migrations.AddField(
            model_name='npcunit',
            name='build',
            field=models.JSONField(default=dict, help_text='Its engine, armor and equipment, where a file gave them.'),
        ),
        migrations.AddField(
            model_name='npcunit',
            name='casualties',
            field=models.PositiveSmallIntegerField(default=0, help_text='The troopers that it came without.'),
        ),
        migrations.AddField(
            model_name='npcunit',
            name='damage',
            field=models.CharField(default='none', help_text='What it came with.', max_length=12),
        ),
        migrations.AddField(
            model_name='npcunit',
            name='first',
            field=models.ForeignKey(help_text='For a survivor, its row in its first battle.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.npcunit'),
        ),
        migrations.AddField(
            model_name='npcunit',
            name='marks',
            field=models.JSONField(default=dict, help_text='Its record sheet as it came.'),
        ),
        migrations.AddField(
            model_name='npcunit',
            name='pilot',
            field=models.CharField(blank=True, default='', help_text="A named enemy's commander.", max_length=80),
        ),
        migrations.AddField(
            model_name='npcunit',
            name='repaired',
            field=models.BooleanField(default=False, help_text='What it had after this battle has been mended since.'),
        ),
        migrations.AddField(
            model_name='purchase',
            name='challenger',
            field=models.BooleanField(default=False, help_text='It fights the buyer, and has the other role.'),
        ),
        migrations.AddField(
            model_name='purchase',
            name='closed',
            field=models.JSONField(default=list, help_text='The ids of the next tracks that its result ruled out.'),
        ),
        migrations.AddField(
            model_name='search',
            name='build',
            field=models.JSONField(default=dict, help_text='Its engine, armor and equipment, where a file gave them.'),
        ),
        migrations.AddField(
            model_name='track',
            name='allied_quality',
            field=models.CharField(blank=True, max_length=12),
        ),
        migrations.AddField(
            model_name='track',
            name='arrivals',
            field=models.JSONField(default=list, help_text='Each has the fields of an Arrival.'),
        ),
        migrations.AddField(
            model_name='track',
            name='enemy_edge',
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name='track',
            name='home_edge',
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name='track',
            name='mapsheets',
            field=models.PositiveSmallIntegerField(default=0, help_text='0 leaves it to the number of units.'),
        ),
        migrations.AddField(
            model_name='track',
            name='next_when',
            field=models.JSONField(default=list, help_text="Each has a next track's id, and the fields of a Condition."),
        ),
        migrations.AddField(
            model_name='track',
            name='role',
            field=models.CharField(blank=True, help_text='Whether the buyer attacks or defends.', max_length=8),
        ),
        migrations.AddField(
            model_name='track',
            name='rolled',
            field=models.JSONField(default=list, help_text='Each has the fields of a Band.'),
        ),
        migrations.AddField(
            model_name='track',
            name='salvage',
            field=models.CharField(default='holder', max_length=12),
        ),
        migrations.AddField(
            model_name='track',
            name='salvage_objective',
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name='track',
            name='shared_rules',
            field=models.JSONField(default=list, help_text='Each has a name and a text, copied from a special rule.'),
        ),
        migrations.AddField(
            model_name='track',
            name='terrain',
            field=models.CharField(blank=True, max_length=160),
        ),
        migrations.AddField(
            model_name='track',
            name='turn_limit',
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name='unit',
            name='build',
            field=models.JSONField(default=dict, help_text='Its engine, armor and equipment, where a file gave them.'),
        ),
        migrations.AddField(
            model_name='unit',
            name='marks',
            field=models.JSONField(blank=True, default=dict, help_text='What is marked on its record sheet.'),
        ),
        migrations.AddField(
            model_name='webhook',
            name='muted',
            field=models.JSONField(default=list, help_text='The topics that a GM has switched off.'),
        ),
        migrations.AddField(
            model_name='webhook',
            name='told_entry',
            field=models.BigIntegerField(help_text='The last journal entry that was looked at for news.', null=True),
        ),
        migrations.AlterField(
            model_name='line',
            name='category',
            field=models.CharField(choices=[('start', 'Starting funds'), ('construction', 'Construction'), ('track', 'Track costs'), ('earnings', 'Earnings'), ('contract', 'Contract costs'), ('debt', 'Debt'), ('conversion', 'Conversions'), ('repair', 'Repairs and healing'), ('refit', 'Refits'), ('training', 'Training'), ('market', 'Purchases'), ('hiring', 'Hiring'), ('sale', 'Sales'), ('deal', 'Deals between forces'), ('strategic', 'Strategic turns'), ('gm', "The GM's word")], max_length=20),
        ),
        migrations.AlterField(
            model_name='muster',
            name='budget',
            field=models.BigIntegerField(help_text='The FP or BV that it was last rolled or fitted for.'),
        ),
        migrations.AlterField(
            model_name='purchase',
            name='battle',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.battle'),
        ),
        migrations.AlterField(
            model_name='track',
            name='objectives',
            field=models.JSONField(default=list, help_text='Each has the fields of a TrackObjective.'),
        ),
        migrations.AlterField(
            model_name='track',
            name='options',
            field=models.JSONField(default=list, help_text='Each has the fields of a TrackOption.'),
        ),
        migrations.CreateModel(
            name='Announcement',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('retired', models.BooleanField(default=False)),
                ('text', models.TextField()),
                ('until', models.DateTimeField(help_text='When it leaves Home. With none, a GM takes it down.', null=True)),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.member')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'ordering': ['-created_at'],
            },
        ),
        migrations.CreateModel(
            name='Dating',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('retired', models.BooleanField(default=False)),
                ('after_entry', models.BigIntegerField(help_text='Its number. With 0, this is when the campaign began.')),
                ('date', models.DateField()),
                ('track_days', models.PositiveSmallIntegerField()),
                ('contract_days', models.PositiveSmallIntegerField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'verbose_name': 'setting of the date',
                'ordering': ['after_entry', 'created_at'],
            },
        ),
        migrations.CreateModel(
            name='Deal',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('retired', models.BooleanField(default=False)),
                ('unit_state', models.CharField(help_text='A digest of the unit as it was offered.', max_length=20)),
                ('price', models.BigIntegerField(help_text="In the warchest's currency.")),
                ('status', models.CharField(choices=[('offered', 'Offered'), ('agreed', 'Waiting for a GM'), ('done', 'Done'), ('closed', 'Called off')], default='offered', max_length=12)),
                ('buyer', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.force')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.campaign')),
                ('force', models.ForeignKey(help_text='Which gives the unit.', on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.force')),
                ('unit', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.unit')),
            ],
            options={
                'verbose_name': 'offer of a unit',
                'ordering': ['created_at'],
            },
        ),
        migrations.CreateModel(
            name='Lance',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('retired', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=60)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.campaign')),
                ('force', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='lances', to='campaigns.force')),
                ('leader', models.ForeignKey(help_text='Leads only while crewing one of its units.', null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.crew')),
            ],
            options={
                'ordering': ['created_at'],
            },
        ),
        migrations.AddField(
            model_name='unit',
            name='lance',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='units', to='campaigns.lance'),
        ),
        migrations.CreateModel(
            name='NamedEnemy',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('retired', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=80)),
                ('commander', models.CharField(blank=True, help_text='The character who leads it.', max_length=80)),
                ('faction', models.CharField(max_length=40)),
                ('quality', models.CharField(max_length=12)),
                ('notes', models.TextField(blank=True)),
                ('disbanded', models.BooleanField(default=False, help_text='It keeps its record, and is offered for no more tracks.')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'ordering': ['created_at'],
            },
        ),
        migrations.AddField(
            model_name='muster',
            name='enemy',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.namedenemy'),
        ),
        migrations.CreateModel(
            name='Night',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('retired', models.BooleanField(default=False)),
                ('title', models.CharField(max_length=80)),
                ('kind', models.CharField(choices=[('open', 'Game night'), ('league', 'League night')], default='open', max_length=12)),
                ('starts_at', models.DateTimeField(db_index=True)),
                ('hours', models.PositiveSmallIntegerField(default=4)),
                ('zone', models.CharField(default='UTC', help_text="The club's time zone, by its IANA name.", max_length=64)),
                ('place', models.CharField(blank=True, max_length=200)),
                ('notes', models.TextField(blank=True)),
                ('series', models.UUIDField(help_text='The first of the nights that were planned together.', null=True)),
                ('canceled', models.BooleanField(default=False)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'verbose_name': 'game night',
                'ordering': ['starts_at', 'created_at'],
            },
        ),
        migrations.CreateModel(
            name='NightTable',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('retired', models.BooleanField(default=False)),
                ('number', models.PositiveSmallIntegerField()),
                ('forces', models.JSONField(default=list, help_text='The ids of the forces on one side.')),
                ('opponents', models.JSONField(default=list, help_text='Of those on the other. With none, the enemy is generated.')),
                ('in_hand', models.JSONField(default=list, help_text='Of miniatures and sheets, those that a GM says are seen to.')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.campaign')),
                ('night', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.night')),
            ],
            options={
                'verbose_name': 'table',
                'ordering': ['number', 'created_at'],
            },
        ),
        migrations.CreateModel(
            name='PictureFile',
            fields=[
                ('picture', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, primary_key=True, related_name='file', serialize=False, to='campaigns.picture')),
                ('full', models.BinaryField()),
                ('small', models.BinaryField(help_text='For lists.')),
            ],
        ),
        migrations.AddField(
            model_name='picture',
            name='campaign',
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.campaign'),
        ),
        migrations.CreateModel(
            name='SpecialRule',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('retired', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=80)),
                ('text', models.TextField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.campaign')),
            ],
            options={
                'ordering': ['created_at'],
            },
        ),
        migrations.CreateModel(
            name='World',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('retired', models.BooleanField(default=False)),
                ('name', models.CharField(max_length=40)),
                ('across', models.PositiveSmallIntegerField()),
                ('down', models.PositiveSmallIntegerField()),
                ('faction', models.CharField(blank=True, help_text='Which holds it, if no force does.', max_length=40)),
                ('notes', models.CharField(blank=True, max_length=300)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.campaign')),
                ('holder', models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.force')),
            ],
            options={
                'ordering': ['created_at'],
            },
        ),
        migrations.CreateModel(
            name='Placing',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('retired', models.BooleanField(default=False)),
                ('about', models.UUIDField(help_text='The force or the battle.')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.campaign')),
                ('world', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.world')),
            ],
            options={
                'ordering': ['created_at'],
            },
        ),
        migrations.CreateModel(
            name='Collection',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('retired', models.BooleanField(default=False)),
                ('counts', models.JSONField(default=dict, help_text='How many models there are of each chassis, by its name.')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.campaign')),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.member')),
            ],
            options={
                'ordering': ['created_at'],
                'constraints': [models.UniqueConstraint(condition=models.Q(('retired', False)), fields=('member',), name='one_collection_a_member')],
            },
        ),
        migrations.CreateModel(
            name='Commander',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('retired', models.BooleanField(default=False)),
                ('battle', models.ForeignKey(help_text="The fight's first battle.", on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.battle')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.campaign')),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.member')),
            ],
            options={
                'verbose_name': "enemy's commander",
                'ordering': ['created_at'],
                'constraints': [models.UniqueConstraint(condition=models.Q(('retired', False)), fields=('battle',), name='one_commander_a_fight')],
            },
        ),
        migrations.CreateModel(
            name='FeedReset',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(help_text='Of the request, so that a repeat of it revokes no more.', max_length=64)),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.member')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('member', 'key'), name='one_reset_for_a_key')],
            },
        ),
        migrations.CreateModel(
            name='Reminder',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField()),
                ('stage', models.CharField(max_length=12)),
                ('night', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.night')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('night', 'stage', 'at'), name='one_reminder')],
            },
        ),
        migrations.CreateModel(
            name='Reply',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('retired', models.BooleanField(default=False)),
                ('answer', models.CharField(choices=[('yes', 'Yes'), ('maybe', 'Maybe'), ('no', 'No')], max_length=8)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.campaign')),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.member')),
                ('night', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.night')),
            ],
            options={
                'verbose_name': 'answer',
                'ordering': ['created_at'],
                'constraints': [models.UniqueConstraint(condition=models.Q(('retired', False)), fields=('night', 'member'), name='one_reply_a_night')],
            },
        ),
        migrations.CreateModel(
            name='SealedDeployment',
            fields=[
                ('id', models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('retired', models.BooleanField(default=False)),
                ('sealed', models.BooleanField(default=False)),
                ('units', models.JSONField(default=list, help_text='Their ids, in no order that means anything.')),
                ('battle', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.battle')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.campaign')),
                ('force', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to='campaigns.force')),
            ],
            options={
                'ordering': ['created_at'],
                'constraints': [models.UniqueConstraint(condition=models.Q(('retired', False)), fields=('battle', 'force'), name='one_sealed_deployment_a_side')],
            },
        ),
    ]
