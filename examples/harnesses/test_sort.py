"""A test that Valgrind counts when pytest runs under it, and that is an ordinary one otherwise."""

import perfkit


def test_sort() -> None:
    numbers = [number * 48271 % 65537 for number in range(5000)]
    with perfkit.region("sort"):
        ordered = sorted(numbers)
    assert ordered[0] == 0
