"""Django's PostgreSQL backend, with connections that a thread holds only while it uses one."""
