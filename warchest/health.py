"""For monitors and load balancers."""

import tempfile

from django.conf import settings
from django.db import Error, connection, transaction
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User

# About what one action writes.
ROOM = 2**18


def _use_some_room() -> None:
    """Writes a temporary file on the database's disk."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            # Rows that do not fit in this memory go to a file, at 14 bytes each.
            cursor.execute("SET LOCAL work_mem = '64kB'")
            cursor.execute("SELECT count(*) FROM generate_series(1, %s)", [ROOM // 14])
    else:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as file:
            file.write(bytes(ROOM))


@never_cache
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    try:
        User.objects.exists()
    except Error:
        return JsonResponse({"status": "The database does not answer."}, status=503)
    try:
        _use_some_room()
    except (Error, OSError):
        return JsonResponse({"status": "The database cannot write. Its disk may be full."}, status=503)
    return JsonResponse({"status": "ok"})
