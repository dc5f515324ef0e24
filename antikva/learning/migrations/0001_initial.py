import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('projects', '0001_initial'),
        ('texts', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Study',
            fields=[
                ('text', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='texts.text')),
                ('base_hash', models.CharField(max_length=128)),
                ('adaptation', models.BinaryField()),
                ('chunk_starts', models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name='ModelVersion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('base_hash', models.CharField(max_length=128)),
                ('layers', models.JSONField()),
                ('units_learnt', models.PositiveIntegerField()),
                ('in_use', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='versions', to='projects.project')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('project', 'number'), name='version_order'), models.UniqueConstraint(condition=models.Q(('in_use', True)), fields=('project',), name='one_version_in_use')],
            },
        ),
    ]
