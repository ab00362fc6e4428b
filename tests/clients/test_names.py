"""Other people's words in the terminal."""

from tableside_client.address import Address
from tableside_client.boards import Scene
from tableside_client.terminal import pictures

MARK = "\u200e"


def scene_with(*seats):
    return Scene({"table": {"seats": list(seats)}}, {"event.drew": "{seat} drew."}, {})


def test_sentences_use_labels_and_fence_in_hebrew():
    scene = scene_with({"name": "Sam", "label": "Sam (2)"}, {"name": "דני", "label": "דני"})
    told = [scene.texts.event({"event": "drew", "seat": seat}) for seat in (0, 1)]
    assert told == ["Sam (2) drew.", f"{MARK}דני{MARK} drew."]


def test_an_export_without_labels_is_safe_too():
    assert scene_with({"name": "\u202eAnn\u200f"}, {"name": " "}).texts.names == ["Ann", "?"]


def test_chat_is_under_the_label_unless_the_seat_has_changed_hands():
    scene = scene_with({"name": "Sam", "label": "Sam (2)"})
    lines = [
        pictures.chat_line(scene, {"seat": seat, "name": name, "text": "\u061chi"}).plain
        for seat, name in [(0, "Sam"), (0, "Bo"), (3, "Cy"), (None, "\u202eSam")]
    ]
    assert lines == ["<Sam (2)> hi", "<Bo> hi", "<Cy> hi", "<Sam (watching)> hi"]


def test_an_address_may_be_typed_in_full_width():
    typed = "".join(chr(ord(character) + 0xFEE0) for character in "10.0.0.2:9000/t/CDFHJK")
    assert Address.parse(typed) == Address(False, "10.0.0.2", 9000, table="CDFHJK")
