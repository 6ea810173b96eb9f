"""Settings, the command line, the service's processes and the demo."""
