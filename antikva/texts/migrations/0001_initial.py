import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('projects', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Text',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('title', models.CharField(max_length=300)),
                ('stage', models.CharField(choices=[('proofreading', 'Proofreading'), ('review', 'In review'), ('approved', 'Approved')], default='proofreading', max_length=20)),
                ('ending', models.TextField(blank=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('deleted_at', models.DateTimeField(null=True)),
                ('revision', models.PositiveBigIntegerField(default=0)),
                ('generation', models.PositiveIntegerField(default=0)),
                ('edited', models.PositiveBigIntegerField(default=0)),
                ('rebuilt', models.PositiveBigIntegerField(default=0)),
                ('token_count', models.PositiveIntegerField(default=0)),
                ('covered', models.PositiveIntegerField(default=0)),
                ('units', models.PositiveIntegerField(default=0)),
                ('checked', models.PositiveIntegerField(default=0)),
                ('accepted', models.PositiveIntegerField(default=0)),
                ('imported', models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='Printer',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200)),
                ('other_names', models.JSONField(default=list)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='printers', to='projects.project')),
            ],
        ),
        migrations.CreateModel(
            name='Print',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('rmny', models.CharField(blank=True, max_length=20)),
                ('title', models.CharField(blank=True, max_length=1000)),
                ('authors', models.JSONField(default=list)),
                ('year', models.PositiveSmallIntegerField(null=True)),
                ('year_is_uncertain', models.BooleanField(default=False)),
                ('place', models.CharField(blank=True, max_length=200)),
                ('genre', models.CharField(blank=True, max_length=200)),
                ('pages', models.PositiveIntegerField(null=True)),
                ('words', models.PositiveIntegerField(null=True)),
                ('survival', models.CharField(blank=True, choices=[('whole', 'whole'), ('fragments', 'in fragments'), ('lost', 'lost')], max_length=10)),
                ('source', models.CharField(blank=True, choices=[('original', 'original'), ('facsimile', 'facsimile'), ('microfilm', 'microfilm')], max_length=10)),
                ('in_full', models.BooleanField(default=False)),
                ('left_out', models.CharField(blank=True, max_length=1000)),
                ('deleted_at', models.DateTimeField(null=True)),
                ('project', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='prints', to='projects.project')),
                ('printer', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='prints', to='texts.printer')),
            ],
        ),
        migrations.CreateModel(
            name='Token',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField()),
                ('transcription', models.TextField()),
                ('kind', models.PositiveSmallIntegerField()),
                ('before', models.TextField(blank=True)),
                ('offset', models.PositiveIntegerField()),
                ('line', models.PositiveIntegerField()),
                ('page', models.CharField(blank=True, max_length=30)),
                ('page_line', models.PositiveIntegerField()),
                ('text', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='tokens', to='texts.text')),
            ],
        ),
        migrations.AddField(
            model_name='text',
            name='print',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='texts', to='texts.print'),
        ),
        migrations.AddField(
            model_name='text',
            name='project',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='texts', to='projects.project'),
        ),
        migrations.CreateModel(
            name='SourceFile',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(blank=True, max_length=300)),
                ('data', models.BinaryField()),
                ('format', models.CharField(max_length=10)),
                ('fingerprint', models.CharField(max_length=64)),
                ('uploaded_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('uploaded_by', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('text', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='files', to='texts.text')),
            ],
        ),
        migrations.CreateModel(
            name='Screen',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('start', models.PositiveIntegerField()),
                ('stop', models.PositiveIntegerField()),
                ('text', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='screens', to='texts.text')),
            ],
        ),
        migrations.CreateModel(
            name='Scan',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=300)),
                ('data', models.BinaryField()),
                ('token', models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='scan', to='texts.token')),
                ('text', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='scans', to='texts.text')),
            ],
        ),
        migrations.CreateModel(
            name='Excerpt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('first_page', models.CharField(max_length=30)),
                ('last_page', models.CharField(max_length=30)),
                ('author', models.CharField(blank=True, max_length=200)),
                ('text', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='excerpts', to='texts.text')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Aside',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveIntegerField()),
                ('kind', models.TextField()),
                ('words', models.TextField()),
                ('text', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='asides', to='texts.text')),
            ],
        ),
        migrations.CreateModel(
            name='Page',
            fields=[
                ('token', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='opens', serialize=False, to='texts.token')),
                ('start', models.PositiveIntegerField()),
                ('label', models.CharField(blank=True, max_length=30)),
                ('image', models.CharField(blank=True, max_length=300)),
                ('boxes', models.JSONField()),
                ('text', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='pages', to='texts.text')),
            ],
        ),
        migrations.CreateModel(
            name='Reading',
            fields=[
                ('token', models.OneToOneField(db_constraint=False, on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='texts.token')),
                ('start', models.PositiveIntegerField()),
                ('stop', models.PositiveIntegerField()),
                ('is_word', models.BooleanField()),
                ('original', models.TextField()),
                ('key', models.CharField(max_length=200)),
                ('form', models.TextField(blank=True)),
                ('form_key', models.CharField(blank=True, max_length=200)),
                ('lesson', models.TextField(blank=True)),
                ('state', models.PositiveSmallIntegerField(choices=[(0, 'Undecided'), (1, 'Accepted by threshold'), (2, 'Imported'), (3, 'Confirmed'), (4, 'Overridden')])),
                ('marks', models.PositiveSmallIntegerField()),
                ('p', models.FloatField()),
                ('revision', models.PositiveBigIntegerField()),
                ('text', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='readings', to='texts.text')),
            ],
        ),
        migrations.AddConstraint(
            model_name='printer',
            constraint=models.UniqueConstraint(fields=('project', 'name'), name='one_printer'),
        ),
        migrations.AddConstraint(
            model_name='token',
            constraint=models.UniqueConstraint(fields=('text', 'position'), name='token_order'),
        ),
        migrations.AddConstraint(
            model_name='screen',
            constraint=models.UniqueConstraint(fields=('text', 'number'), name='screen_order'),
        ),
        migrations.AddConstraint(
            model_name='page',
            constraint=models.UniqueConstraint(fields=('text', 'start'), name='page_order'),
        ),
        migrations.AddIndex(
            model_name='reading',
            index=models.Index(fields=['text', 'key', 'start'], name='reading_key'),
        ),
        migrations.AddIndex(
            model_name='reading',
            index=models.Index(fields=['text', 'revision'], name='reading_changes'),
        ),
        migrations.AddConstraint(
            model_name='reading',
            constraint=models.UniqueConstraint(fields=('text', 'start'), name='reading_order'),
        ),
    ]
