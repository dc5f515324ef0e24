import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('texts', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Action',
            fields=[
                ('id', models.UUIDField(primary_key=True, serialize=False)),
                ('kind', models.CharField(choices=[('decide', 'Decide'), ('accept', 'Accept'), ('correct', 'Correct'), ('comment', 'Comment'), ('undo', 'Undo'), ('redo', 'Redo')], max_length=10)),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('undone', models.BooleanField(default=False)),
                ('outcome', models.JSONField(null=True)),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='actions', to=settings.AUTH_USER_MODEL)),
                ('target', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='reversals', to='proofreading.action')),
                ('text', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='actions', to='texts.text')),
            ],
        ),
        migrations.CreateModel(
            name='Proposal',
            fields=[
                ('token', models.OneToOneField(db_constraint=False, on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='texts.token')),
                ('back', models.PositiveSmallIntegerField()),
                ('length', models.PositiveSmallIntegerField()),
                ('is_word', models.BooleanField()),
                ('alone', models.TextField(blank=True)),
                ('together', models.TextField(blank=True)),
                ('generation', models.PositiveIntegerField()),
                ('model_version', models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name='Bookmark',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('seen_at', models.DateTimeField()),
                ('text', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='bookmarks', to='texts.text')),
                ('token', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='texts.token')),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='bookmarks', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Decision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('length', models.PositiveSmallIntegerField()),
                ('is_word', models.BooleanField()),
                ('original', models.TextField()),
                ('form', models.TextField(null=True)),
                ('marks', models.PositiveSmallIntegerField()),
                ('method', models.CharField(choices=[('single', 'singly'), ('line', 'with its line'), ('occurrences', 'with other occurrences'), ('threshold', 'by threshold'), ('sample', 'in a random sample'), ('import', 'by import')], max_length=12)),
                ('proposed', models.TextField(blank=True)),
                ('rank', models.PositiveSmallIntegerField(null=True)),
                ('model_version', models.PositiveIntegerField()),
                ('replaces', models.JSONField(default=list)),
                ('is_first', models.BooleanField()),
                ('action', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='decisions', to='proofreading.action')),
                ('text', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='decisions', to='texts.text')),
                ('token', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='decisions', to='texts.token')),
            ],
        ),
        migrations.CreateModel(
            name='CurrentDecision',
            fields=[
                ('token', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='current', serialize=False, to='texts.token')),
                ('back', models.PositiveSmallIntegerField()),
                ('decision', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='holds', to='proofreading.decision')),
            ],
        ),
        migrations.CreateModel(
            name='FormCandidates',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('original', models.CharField(max_length=200)),
                ('forms', models.TextField()),
                ('text', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='texts.text')),
            ],
        ),
        migrations.CreateModel(
            name='Tally',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=200)),
                ('counts', models.TextField()),
                ('stale', models.BooleanField(default=False)),
                ('text', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='tallies', to='texts.text')),
            ],
        ),
        migrations.CreateModel(
            name='TokenRevision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('before', models.TextField()),
                ('after', models.TextField()),
                ('action', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='correction', to='proofreading.action')),
                ('token', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='revisions', to='texts.token')),
            ],
        ),
        migrations.CreateModel(
            name='Comment',
            fields=[
                ('action', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='proofreading.action')),
                ('body', models.TextField(blank=True)),
                ('resolves', models.BooleanField(default=False)),
                ('is_open', models.BooleanField(default=False)),
                ('text', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='comments', to='texts.text')),
                ('thread', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='replies', to='proofreading.comment')),
                ('token', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='comments', to='texts.token')),
            ],
        ),
        migrations.AddIndex(
            model_name='action',
            index=models.Index(fields=['text', 'author', 'created_at'], name='action_history'),
        ),
        migrations.AddConstraint(
            model_name='bookmark',
            constraint=models.UniqueConstraint(fields=('user', 'text'), name='one_bookmark'),
        ),
        migrations.AddConstraint(
            model_name='formcandidates',
            constraint=models.UniqueConstraint(fields=('text', 'original'), name='one_form'),
        ),
        migrations.AddConstraint(
            model_name='tally',
            constraint=models.UniqueConstraint(fields=('text', 'key'), name='one_tally'),
        ),
    ]
