from hypothesis import given
from hypothesis import strategies as st

from helpers import dna
from pirnascope.sequence.alphabet import encode
from pirnascope.sequence.simple_repeats import is_simple_repeat

near_repeats = st.builds(lambda unit, rest: unit * 8 + rest, dna(1, 4), dna(0, 6))


def literally(read):
    return any(
        sum(a == b for a, b in zip(read, read[unit:], strict=False)) > 0.8 * len(read[unit:])
        for unit in (1, 2, 3)
    )


@given(st.lists(dna() | near_repeats))
def test_simple_repeats_follow_their_definition(reads):
    assert is_simple_repeat(encode(reads)).tolist() == list(map(literally, reads))
