"""Decoding a terminal's bytes into keys and mouse reports."""

import pytest

from opal.terminal.key_decoder import KeyDecoder
from opal.terminal.keyboard_layouts import to_latin
from opal.terminal.keys import Click

SEQUENCES = [
    (b"\x1b[A\x1bOB\x1b[C\x1bOD", ["Up", "Down", "Right", "Left"]),
    (b"\x1b[1~\x1b[4~\x1b[H\x1b[F\x1bOH", ["Home", "End", "Home", "End", "Home"]),
    (b"\x1b[5~\x1b[6~\x1b[E\x1b[G", ["PgUp", "PgDn", "Centre", "Centre"]),
    (b"\x1bOq\x1bOu\x1bOy", ["1", "5", "9"]),
    (b"a\x1b[1;5Qb\x1b[15~c\x1b[[Ad\x1bOPe\x1b[?1;2cf", [*"abcdef"]),
    (b"a\x1b[M#qqb\x1b[<0;3;4mc\x1b[<1;3;4M\x1b[<32;3;4M", [*"abc"]),
    (b"\x1b[<0;3;4M\x1b[<18;300;1M\x1b[M $%", [Click(2, 3), Click(299, 0, True), Click(3, 4)]),
    (b"\x1b[<64;3;4M\x1b[<65;3;4M\x1b[M`qq", ["WheelUp", "WheelDown", "WheelUp"]),
    (b"\x1b[1;2C\x1b[1;5C\x1bO2C\x1b[c\x1bOc", ["Shift-Right"] * 5),
    (
        b"\x1b[1;2H\x1b[1;5F\x1b[5;2~\x1b[6^",
        [f"Shift-{k}" for k in ("Home", "End", "PgUp", "PgDn")],
    ),
    (b"\x1b[1;3C\x1b[3;5~\x1b\t\x1b[Z", ["Shift-Tab"] * 2),
    (b"\x1bb\x1bf\x1b\r\x1b\x03", ["Alt-b", "Alt-f", "Alt-Enter", "Escape", "Interrupt"]),
    (b"a\x1b]11;rgb:q/q/q\x07b\x1bP1$rq\x1b\\c", [*"abc"]),
    (b"a\x1b[200~qx0\x1b[Aq\x1b[201~b", [*"ab"]),
    (b"i\x1bq", ["i", "Alt-q"]),
    (b"\x1b\x1b[A\x1bP", ["Escape", "Up", "Alt-P"]),
    ("é\0\r\t ".encode() + b"\xff", ["é", "Enter", "Tab", "Space"]),
    (b"\x1b[7$l\x1b[8$.\x1b[5$1", ["Shift-Home", "l", "Shift-End", ".", "Shift-PgUp", "1"]),
    (b"\x1b[7@\x1b[8^\x1b[6@\x1b[6$", ["Shift-Home", "Shift-End", "Shift-PgDn", "Shift-PgDn"]),
    (b"\x1b[3$a\x1b[23$b\x1b[2$y\x1b[11^c\x1b[23@d\x1b[?1007;2$ye\x1b[4;1$yf", [*"abycdef"]),
    (b"\x1b[a\x1b[b\x1bOa\x1bOd", ["Shift-Up", "Shift-Down", "Shift-Up", "Shift-Left"]),
    (b"\x1b[[Bl\x1b[[El\x1b[17~l\x1b[34~l\x1b[Pl", [*"lllll"]),
    (b"\x1b[M \x95(\x1b[M#\x95(l", [Click(116, 7), "l"]),
    (b"\x1b[M \xc3\xa9\x1b[M`\xe2\x82" + "é".encode(), [Click(162, 136), "WheelUp", "é"]),
    (b"\x1b[M \x00(\x1b[M \x03(\x1b[M \x1b(l", ["l"]),  # Past column 223, a byte can't say where.
    ("\x1bé漢😀".encode() + b"\xe9q", ["Alt-é", "漢", "😀", "q"]),
]


@pytest.mark.parametrize("piece", [1, 3, 1000])
@pytest.mark.parametrize(("data", "keys"), SEQUENCES)
def test_keys_are_the_same_however_the_bytes_arrive(data, keys, piece):
    decoder = KeyDecoder()
    found = [
        key for at in range(0, len(data), piece) for key in decoder.feed(data[at : at + piece])
    ]
    assert found + decoder.flush() == keys


def test_a_mouse_report_of_three_bytes_reaches_every_column_and_row_that_it_can_name():
    for place in range(223):
        report = b"\x1b[M " + bytes([33 + place, 255 - place])
        assert KeyDecoder().feed(report + b"l") == [Click(place, 222 - place), "l"]


def test_a_key_of_rxvt_acts_without_waiting_for_another():
    decoder = KeyDecoder()
    assert (decoder.feed(b"\x1b[7$"), decoder.timeout) == (["Shift-Home"], None)


@pytest.mark.parametrize(
    ("rest", "keys"),
    [
        (b"[<0;3;4M", [Click(2, 3)]),
        (b"[M#\x95(", []),
        (b"OA", ["Up"]),
        (b"[200~q\x1b[201~", []),
        (b"[", ["["]),
        (b"ll", ["l", "l"]),
    ],
)
def test_a_sequence_that_comes_long_after_its_escape_types_no_letters(rest, keys):
    decoder = KeyDecoder()
    assert decoder.feed(b"\x1b") + decoder.flush() == ["Escape"]
    assert decoder.feed(rest) == keys


def test_a_lone_escape_waits_under_25_ms():
    decoder = KeyDecoder()
    assert decoder.feed(b"\x1b") == [] and decoder.timeout < 0.025
    assert (decoder.flush(), decoder.timeout) == (["Escape"], None)


def test_escape_and_then_a_key_as_a_person_types_them_stay_two():
    decoder = KeyDecoder()
    assert decoder.feed(b"\x1b") + decoder.flush() + decoder.feed(b"q") == ["Escape", "q"]


@pytest.mark.parametrize(
    ("foreign", "same"), [("ролд", "hjkl"), ("ηξκλ", "hjkl"), ("ДЮюΣ", "L>.S"), ("é漢q", "é漢q")]
)
def test_a_foreign_letter_is_the_latin_key_in_its_place(foreign, same):
    assert "".join(map(to_latin, foreign)) == same
