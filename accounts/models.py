from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    # The owner runs the site. That gives no rights in any campaign.
    is_owner = models.BooleanField(default=False)


class ApiToken(models.Model):
    """Only a hash of the secret is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=80)
    digest = models.CharField(max_length=64, unique=True)
    hint = models.CharField(max_length=12, help_text="The secret's first characters, to tell tokens apart.")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name
