#!/usr/bin/env python
"""Django's own commands, for developers: makemigrations, shell, check."""

import os

from django.core.management import execute_from_command_line

from proofmark.environment import load_env_file

if __name__ == "__main__":
    load_env_file()
    os.environ["DJANGO_SETTINGS_MODULE"] = "proofmark.settings"
    execute_from_command_line()
