import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('projects', '0001_initial'),
        ('texts', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Course',
            fields=[
                ('project', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='projects.project')),
                ('words', models.JSONField(default=list)),
                ('preferred', models.JSONField(default=dict)),
                ('learns_from_imports', models.BooleanField(default=False)),
                ('paused', models.BooleanField(default=False)),
                ('asked', models.BooleanField(default=False)),
                ('read_at', models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name='OwnModel',
            fields=[
                ('project', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='projects.project')),
                ('name', models.CharField(max_length=300)),
                ('hash', models.CharField(max_length=128)),
                ('data', models.BinaryField()),
                ('layers', models.JSONField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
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
            name='CorrespondenceRule',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('add', 'add'), ('forbid', 'forbid'), ('fix', 'fix')], max_length=10)),
                ('original', models.CharField(max_length=12)),
                ('modern', models.CharField(blank=True, max_length=12)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('author', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('printer', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='texts.printer')),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='rules', to='projects.project')),
                ('text', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='texts.text')),
            ],
        ),
        migrations.CreateModel(
            name='Edition',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('pairs', 'A finished edition'), ('modern', 'Modern text')], max_length=10)),
                ('name', models.CharField(max_length=300)),
                ('data', models.BinaryField()),
                ('digest', models.CharField(blank=True, max_length=64)),
                ('size', models.PositiveIntegerField(default=0)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('deleted_at', models.DateTimeField(null=True)),
                ('printer', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='texts.printer')),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='editions', to='projects.project')),
            ],
        ),
        migrations.CreateModel(
            name='Counts',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(max_length=64)),
                ('data', models.BinaryField()),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='counts', to='projects.project')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('digest', 'project'), name='one_count')],
            },
        ),
        migrations.CreateModel(
            name='ModelVersion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('base_hash', models.CharField(max_length=128)),
                ('texts', models.JSONField()),
                ('editions', models.JSONField()),
                ('learnt_from_imports', models.BooleanField()),
                ('units_learnt', models.PositiveIntegerField()),
                ('moved', models.JSONField()),
                ('held_out', models.PositiveIntegerField()),
                ('right', models.PositiveIntegerField()),
                ('rival', models.PositiveIntegerField()),
                ('rival_right', models.PositiveIntegerField()),
                ('is_worse', models.BooleanField()),
                ('in_use', models.BooleanField(default=False)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('project', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='versions', to='projects.project')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('project', 'number'), name='version_order'), models.UniqueConstraint(condition=models.Q(('in_use', True)), fields=('project',), name='one_version_in_use')],
            },
        ),
    ]
