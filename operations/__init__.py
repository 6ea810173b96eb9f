"""Looking after an installation: storage, logs, metrics, backups and erasing a contest."""
