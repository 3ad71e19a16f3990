"""Binary dungeons in the layout of the 2019 opal."""

import struct

from opal.core.geometry import grid


def binary_dungeon(marker=b"OPAL-DUNGEON", player=(3, 3), ups=((2, 2),), downs=((21, 3),)):
    """Two rooms joined by a corridor, and a third that is sealed off."""
    rooms = [(2, 2, 4, 3), (20, 2, 4, 3), (60, 10, 3, 3)]
    opened = sum(grid.box(*room) for room in rooms) | grid.box(6, 3, 14, 1)
    body = bytes(player) + bytes(
        0 if grid.has(opened, cell) else 90 if grid.is_interior(cell) else 255
        for cell in range(grid.AREA)
    )
    for table in (rooms, ups, downs):
        body += struct.pack(">H", len(table)) + b"".join(map(bytes, table))
    return marker + struct.pack(">II", 0, 20 + len(body)) + body
