import re

import pytest

from campaigns.core.markdown import rendered


def test_the_usual_markup_works_and_headings_stay_below_the_pages_own():
    assert rendered("# Dawn\n**We** *held*\n~~ran~~") == (
        "<h3>Dawn</h3>\n<p><strong>We</strong> <em>held</em><br />\n<s>ran</s></p>\n"
    )
    assert rendered("[map](https://example.org/a?b=1&c)") == (
        '<p><a href="https://example.org/a?b=1&amp;c" rel="nofollow noreferrer ugc">map</a></p>\n'
    )


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1))",
        "[a](JaVa&#115;cript:alert(1))",
        "<javascript:alert(1)>",
        "[a](data:image/png;base64,AAAA)",
        "[a](//example.org)",
        "[a](/accounts/logout/)",
        "[a]\n\n[a]: https://example.org",
    ],
)
def test_html_and_unsafe_links_stay_text(text):
    assert set(re.findall(r"</?(\w+)", rendered(text))) == {"p"}


def test_a_picture_is_only_a_link_and_a_title_cannot_leave_its_quotes():
    assert "<img" not in rendered("![map](https://example.org/map.png)")
    assert 'title="&quot; onclick=&quot;x"' in rendered("""[a](https://example.org '" onclick="x')""")


def test_a_picture_becomes_a_link_that_says_so():
    link = '<a href="https://example.org/a.png" rel="nofollow noreferrer ugc">'
    assert rendered("![<pic>](https://example.org/a.png)") == f"<p>{link}Picture: &lt;pic&gt;</a></p>\n"
    assert rendered("[![](https://example.org/b.png)](https://example.org/a.png)") == f"<p>{link}Picture</a></p>\n"
