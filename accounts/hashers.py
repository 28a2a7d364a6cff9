"""Password hashing that fits in a worker's memory."""

import threading

from django.contrib.auth.hashers import Argon2PasswordHasher

_hashing = threading.Lock()


class Argon2Hasher(Argon2PasswordHasher):
    """Django's default takes 100 MiB for each hash. This takes OWASP's least memory, with twice its passes."""

    memory_cost = 19 * 1024
    time_cost = 4
    parallelism = 1

    def encode(self, password: str, salt: str) -> str:
        with _hashing:
            return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        with _hashing:
            return super().verify(password, encoded)

    def must_update(self, encoded: str) -> bool:
        """A stronger hash stays. Replacing it would also sign its user out on their other devices."""
        return self.decode(encoded)["memory_cost"] <= self.memory_cost and super().must_update(encoded)
