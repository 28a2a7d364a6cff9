import tracemalloc

import pytest
from django.core.cache import caches
from django.utils.safestring import SafeString, mark_safe


@pytest.fixture(params=["local", "versioned"])
def cache(request):
    return caches[request.param]


def test_values_come_back_as_they_were(cache):
    cache.set_many({"nothing": None, "markup": mark_safe("<b>Atlas</b>")})
    assert cache.get_many(["nothing", "markup", "absent"]) == {"nothing": None, "markup": "<b>Atlas</b>"}
    assert isinstance(cache.get("markup"), SafeString)
    assert [cache.get_or_set("tons", tons) for tons in (100, 20)] == [100, 100]
    cache.set("expired", 1, timeout=0)
    assert cache.get("expired", "gone") == "gone"


def test_a_fragment_takes_far_less_room_than_its_text(cache):
    fragment = "".join(f'<circle class="pip" cx="{x}" cy="4" r="2"/>' for x in range(2000))
    tracemalloc.start()
    cache.set("sheet", fragment)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < len(fragment) / 5
