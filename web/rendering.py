from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    """`{{ form }}` draws each field with our own markup."""

    field_template_name = "parts/field.html"
