"""Keeps Python's collector from holding up a key.

A session keeps a fork of each of its last turns, and one look through them all takes as long as ten
keys do. So what outlives a frame is put out of the collector's sight. It is still freed with its
last reference, and only a cycle has to wait for `sweep_all`.
"""

import gc


def sweep_new() -> None:
    """Frees the garbage among what has been made since the last sweep, and sets the rest aside."""
    gc.collect(1)
    gc.freeze()


def sweep_all() -> None:
    """Frees all garbage, even among what was set aside. It is slow."""
    gc.unfreeze()
    gc.collect()
