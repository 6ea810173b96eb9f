import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import trials.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("standards", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Trial",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rubric", models.TextField()),
                ("pin", models.TextField()),
                ("sealed_credential", models.TextField(blank=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("under_way", "Under way"),
                            ("done", "Reviewed"),
                            ("failed", "Review failed"),
                        ],
                        default="under_way",
                        max_length=10,
                    ),
                ),
                ("problem", models.TextField(null=True)),
                ("report", models.TextField(null=True)),
                ("snapshot", models.FileField(blank=True, upload_to=trials.models.unguessable_name)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "standard",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="trials",
                        to="standards.standard",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Screenshot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("content", models.BinaryField()),
                (
                    "trial",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="screenshots",
                        to="trials.trial",
                    ),
                ),
            ],
        ),
    ]
