import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Standard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                (
                    "tags",
                    models.CharField(
                        blank=True,
                        help_text="Separated by commas. Leave this empty if the text states its own tags.",
                        max_length=500,
                        verbose_name="category tags",
                    ),
                ),
                ("source", models.TextField(verbose_name="text")),
                ("updated_at", models.DateTimeField(auto_now=True, verbose_name="last saved")),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="standards",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="owner",
                    ),
                ),
            ],
            options={
                "verbose_name": "Standard",
                "verbose_name_plural": "Standards",
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="LibraryItem",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("guidelines", "Guideline"),
                            ("filters", "File filter"),
                            ("criteria", "Proof and search terms"),
                            ("rules", "Rule"),
                        ],
                        max_length=20,
                        verbose_name="kind",
                    ),
                ),
                ("key", models.TextField(verbose_name="key")),
                ("category", models.CharField(blank=True, max_length=100, verbose_name="category prefix")),
                ("body", models.JSONField()),
                ("shipped_body", models.JSONField(blank=True, null=True)),
                (
                    "owner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="library_items",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="owner",
                    ),
                ),
            ],
            options={
                "verbose_name": "library item",
                "verbose_name_plural": "library",
                "ordering": ["category", "kind", "key", "pk"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("owner", "kind", "category", "key"), name="one_own_item_a_key"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("owner__isnull", True)),
                        fields=("kind", "category", "key"),
                        name="one_built_in_item_a_key",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="StandardVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("tag", models.CharField(max_length=100, verbose_name="category tag")),
                ("number", models.PositiveIntegerField(verbose_name="version")),
                ("source", models.TextField(verbose_name="text")),
                ("rubric_json", models.JSONField()),
                ("published_at", models.DateTimeField(auto_now_add=True, verbose_name="published")),
                (
                    "published_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "standard",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="versions",
                        to="standards.standard",
                    ),
                ),
            ],
            options={
                "verbose_name": "published version",
                "verbose_name_plural": "published versions",
                "ordering": ["standard_id", "tag", "-number"],
                "constraints": [
                    models.UniqueConstraint(fields=("standard", "tag", "number"), name="one_version_a_number")
                ],
            },
        ),
    ]
