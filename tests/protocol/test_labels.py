import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside_protocol.labels import labelled
from tableside_protocol.typed import DIRECTION_CONTROLS, normalised, one_line
from tableside_protocol.view import SeatView


def labels(*names):
    seats = labelled([None if name is None else SeatView(name, False) for name in names])
    assert [seat and seat.name for seat in seats] == list(names)
    return [seat and seat.label for seat in seats]


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Ann", None, "Bo"], ["Ann", None, "Bo"]),
        (["Sam", "Sam", "sam "], ["Sam", "Sam (2)", "sam (3)"]),
        (["Sam", "Sam", "Sam (2)"], ["Sam", "Sam (2)", "Sam (2) (2)"]),
        (["Sam", "\uff33\uff41\uff4d"], ["Sam", "\uff33\uff41\uff4d (2)"]),
        (["Sam", "S\u0430m", "Sa\u200bm"], ["Sam", "S\u0430m (2)", "Sam (3)"]),
        (["Bot 1", "Bot\u00a0 l"], ["Bot 1", "Bot l (2)"]),
        (["Zo\u00eb", "Zoe\u0308", "Zoe"], ["Zo\u00eb", "Zo\u00eb (2)", "Zoe"]),
        (["  ", "\u3164", "\u200d\u0301", "\u202e"], ["#1", "#2", "#3", "#4"]),
        (["\u202eAnn", "\u0301Bo\u2067"], ["Ann", "Bo"]),
        (
            ["דני", "علي", "山田\u3000花子", "👩\u200d🔬"],
            ["דני", "علي", "山田\u3000花子", "👩\u200d🔬"],
        ),
    ],
)
def test_labels(names, shown):
    assert labels(*names) == shown


@given(st.lists(st.text("a(2) #1\u200d\u202e\u0301\u3164", min_size=1, max_size=5), max_size=5))
def test_no_label_is_blank_repeated_or_turns_text_around(names):
    shown = labels(*names)
    assert len({normalised(label.replace("\u200d", "")) for label in shown}) == len(names)
    assert all(label.strip() and not DIRECTION_CONTROLS.search(label) for label in shown)


def test_a_line_is_tidied():
    assert one_line(" a\tb\r\n\x1b c\u3000d\u2028") == "a b c\u3000d"
