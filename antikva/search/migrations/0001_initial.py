import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('projects', '0001_initial'),
        ('texts', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Term',
            fields=[
                ('id', models.AutoField(primary_key=True, serialize=False)),
                ('kind', models.PositiveSmallIntegerField(choices=[(1, 'Printed'), (2, 'Normalized'), (3, 'Spelling'), (4, 'Lemma'), (5, 'Tag')])),
                ('text', models.TextField()),
                ('bare', models.TextField()),
                ('order', models.TextField()),
                ('project', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='projects.project')),
            ],
        ),
        migrations.CreateModel(
            name='Restore',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('at', models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name='TextIndex',
            fields=[
                ('text', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='index', serialize=False, to='texts.text')),
                ('revision', models.PositiveBigIntegerField()),
                ('pages', models.JSONField()),
                ('printed', models.BinaryField()),
                ('normalized', models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name='Analysis',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('part', models.PositiveSmallIntegerField()),
                ('word', models.TextField()),
                ('lemma', models.TextField(blank=True)),
                ('pos', models.TextField(blank=True)),
                ('tag', models.TextField(blank=True)),
                ('features', models.TextField(blank=True)),
                ('text', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.CASCADE, related_name='analyses', to='texts.text')),
                ('token', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='analyses', to='texts.token')),
            ],
        ),
        migrations.CreateModel(
            name='Alignment',
            fields=[
                ('term', models.OneToOneField(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, primary_key=True, serialize=False, to='search.term')),
                ('letters', models.TextField()),
                ('project', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='projects.project')),
            ],
        ),
        migrations.AddIndex(
            model_name='term',
            index=models.Index(fields=['project', 'kind', 'bare'], name='term_bare'),
        ),
        migrations.AddConstraint(
            model_name='term',
            constraint=models.UniqueConstraint(fields=('project', 'kind', 'text'), name='one_term'),
        ),
        migrations.AddConstraint(
            model_name='analysis',
            constraint=models.UniqueConstraint(fields=('token', 'part'), name='one_analysis'),
        ),
        migrations.AddIndex(
            model_name='alignment',
            index=models.Index(fields=['project', 'term'], name='alignment_order'),
        ),
    ]
