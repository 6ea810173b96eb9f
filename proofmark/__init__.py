"""Settings, the Celery app and the command line."""
