"""Django's admin, where organisers define Standards, contests and tracks."""
