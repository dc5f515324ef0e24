import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('projects', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='SamplingRules',
            fields=[
                ('project', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to='projects.project')),
                ('words', models.PositiveIntegerField(default=1000, validators=[django.core.validators.MaxValueValidator(10000000)], verbose_name='Words from each print')),
                ('percent', models.FloatField(default=5, validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(100)], verbose_name='Per cent of each print')),
                ('places', models.PositiveSmallIntegerField(default=2, validators=[django.core.validators.MaxValueValidator(1000)], verbose_name='Places in each print')),
                ('each_author', models.BooleanField(default=True, verbose_name='Something from each known author')),
                ('years', models.PositiveSmallIntegerField(default=5, validators=[django.core.validators.MaxValueValidator(1000)], verbose_name='Years within which prints are alike')),
            ],
        ),
    ]
