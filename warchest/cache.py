"""A worker's own cache."""

import pickle
import zlib
from typing import Any

from django.core.cache.backends.locmem import LocMemCache


def _packed(value: Any) -> bytes:
    return zlib.compress(pickle.dumps(value), level=1)


class CompressedCache(LocMemCache):
    """Django bounds a cache by its entries, not their size. A fragment of a page shrinks to a fifth or less."""

    def add(self, key: Any, value: Any, *args: Any, **kwargs: Any) -> bool:
        return super().add(key, _packed(value), *args, **kwargs)

    def set(self, key: Any, value: Any, *args: Any, **kwargs: Any) -> None:
        super().set(key, _packed(value), *args, **kwargs)

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        packed = super().get(key, version=version)
        return default if packed is None else pickle.loads(zlib.decompress(packed))
