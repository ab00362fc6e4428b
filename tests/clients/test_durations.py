import pytest

from tableside_client import TablesideError
from tableside_client.language import set_language
from tableside_client.terminal.durations import in_words, parse_clock


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("90", 90),
        ("10m", 600),
        (" 12 Hours", 43200),
        ("\uff12\uff24", 172800),
        ("1日12時間", 129600),
        ("1w", 604800),
    ],
)
def test_a_clock_is_read_as_people_type_it(typed, seconds):
    assert parse_clock(typed) == seconds


@pytest.mark.parametrize("typed", ["", "4", "8d", "1.5h", "-2d", "1h30", "2 months", "9" * 5000])
def test_what_is_no_clock(typed):
    with pytest.raises(TablesideError, match="is not a clock"):
        parse_clock(typed)


def test_long_times_read_as_hours_and_days():
    times = (90, 3660, 86400, 183660)
    assert [*map(in_words, times)] == ["90 seconds", "1 hour 1 minute", "1 day", "2 days 3 hours"]
    set_language("ja")
    assert [*map(in_words, times)] == ["90秒", "1時間1分", "1日", "2日3時間"]
