import pytest
from hypothesis import given
from hypothesis import strategies as st

from termgames.terminal.decoder import STATUS_ANSWER, Decoder
from termgames.terminal.events import Alert, Click, Paste, Stop

SEQUENCES = {
    b"\x1b[A": ["up"],
    b"\x1bOB": ["down"],
    b"\x1b[1;5C": ["right"],
    b"\x1bOt": ["left"],
    b"\x1bOM": ["enter"],
    b"\x1b[[A": [],
    b"\x1b[15~": [],
    b"\x1b[O": [Alert.UNSEEN],
    b"\x1b[I": [],
    b"\x1b[<0;10;5M": [Click(9, 4)],
    b"\x1b[<0;10;5m": [],
    b"\x1b[<34;10;5M": [Click(9, 4, is_right=True, is_drag=True)],
    b"\x1b[<64;10;5M": [],
    b"\x1b[M *%": [Click(9, 4)],
    b"\x1b[200~q\x03\x1b[A\x1b[0n\x1b[201~": [STATUS_ANSWER, Paste("q\x03")],
    "é".encode(): ["é"],
    b"\xffa": ["a"],
    b"\x03": [Stop.INTERRUPT],
    b"\x1bfq": ["q"],
    b"\x1b\r": [],
    "\x1bц".encode(): [],
    b"\x1b\x1b[A": ["up"],
    b"\x1b\x1b[0n": ["esc", STATUS_ANSWER],
    b"\x1b\x03": ["esc", Stop.INTERRUPT],
}


@pytest.mark.parametrize("data", SEQUENCES, ids=repr)
@pytest.mark.parametrize("chunk", [1, 100])
def test_sequences_whole_or_with_60_ms_between_bytes(data, chunk):
    decoder = Decoder()
    events = []
    for at in range(0, len(data), chunk):
        events += decoder.expire(60 * at) + decoder.feed(data[at : at + chunk], 60 * at)
    assert events == SEQUENCES[data]


def test_a_lone_esc_answers_within_100_ms():
    decoder = Decoder()
    assert decoder.feed(b"\x1b", 0) == []
    assert decoder.expire(100) == ["esc"]
    assert decoder.deadline is None


@given(st.lists(st.binary() | st.sampled_from([b"\x1b", b"[", b"O", b"M", b"\x1b[200~", b"<0;"])))
def test_after_any_bytes_and_a_while_keys_work_again(chunks):
    decoder = Decoder()
    for chunk in chunks:
        decoder.feed(chunk, 0)
    decoder.expire(1000)
    assert decoder.feed(b"q", 6000) == ["q"]


@pytest.mark.parametrize("split", range(7, 24))
def test_a_paste_that_stalls_stays_a_paste(split):
    decoder = Decoder()
    data = b"\x1b[200~q and r\r\nmore\x1b[201~"
    events = decoder.feed(data[:split], 0) + decoder.expire(60_000)
    assert events + decoder.feed(data[split:], 60_000) == [Paste("q and r\r\nmore")]


def test_ctrl_c_ends_a_paste_that_has_lost_its_end():
    decoder = Decoder()
    assert decoder.feed(b"\x1b[200~abc", 0) + decoder.feed(b"\x03", 500) == [Stop.INTERRUPT]
