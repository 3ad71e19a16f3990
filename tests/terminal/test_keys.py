import pytest

from opal.terminal.keys import Decoder

SEQUENCES = [
    (b"\x1b[A\x1bOB\x1b[C\x1bOD", ["Up", "Down", "Right", "Left"]),
    (b"\x1b[1~\x1b[4~\x1b[H\x1b[F\x1bOH", ["Home", "End", "Home", "End", "Home"]),
    (b"\x1b[5~\x1b[6~\x1b[E\x1b[G", ["PgUp", "PgDn", "Centre", "Centre"]),
    (b"\x1bOq\x1bOu\x1bOy", ["1", "5", "9"]),
    (b"a\x1b[1;5Qb\x1b[15~c\x1b[[Ad\x1bOPe\x1b[?1;2cf", [*"abcdef"]),
    (b"a\x1b[Mqqqb\x1b[<0;3;4mc", [*"abc"]),
    (b"a\x1b]11;rgb:q/q/q\x07b\x1bP1$rq\x1b\\c", [*"abc"]),
    (b"a\x1b[200~qx0\x1b[Aq\x1b[201~b", [*"ab"]),
    (b"i\x1bq", ["i", "Escape", "q"]),
    (b"\x1b\x1b[A\x1bP", ["Escape", "Up", "Escape", "P"]),
    ("é\0\r\t ".encode() + b"\xff", ["é", "Enter", "Tab", "Space"]),
]


@pytest.mark.parametrize("piece", [1, 3, 1000])
@pytest.mark.parametrize(("data", "keys"), SEQUENCES)
def test_keys_are_the_same_however_the_bytes_arrive(data, keys, piece):
    decoder = Decoder()
    found = [
        key for at in range(0, len(data), piece) for key in decoder.feed(data[at : at + piece])
    ]
    assert found + decoder.flush() == keys


def test_a_lone_escape_waits_under_25_ms():
    decoder = Decoder()
    assert decoder.feed(b"\x1b") == [] and decoder.patience < 0.025
    assert (decoder.flush(), decoder.patience) == (["Escape"], None)
