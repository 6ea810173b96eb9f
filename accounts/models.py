from django.contrib.auth.models import AbstractUser


class User(AbstractUser):
    """Roles are per contest. `is_staff` only opens the admin, to those who may organise."""

    def __str__(self) -> str:
        return self.get_full_name() or self.username
