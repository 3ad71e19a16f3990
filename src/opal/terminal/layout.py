"""Fits a game to a terminal of any size."""

from opal.core import text
from opal.terminal.frame import Frame, Size

FULL_SIZE = Size(80, 24)
MIN_SIZE = Size(40, 12)


def fits(size: Size) -> bool:
    """Says whether a terminal is large enough to play in."""
    return size.width >= MIN_SIZE.width and size.height >= MIN_SIZE.height


def too_small_frame(size: Size) -> Frame:
    """Returns the frame that asks for a larger terminal."""
    frame = Frame(size)
    notice = f"The terminal is too small. Enlarge it to {MIN_SIZE.width}x{MIN_SIZE.height} or more."
    for y, line in enumerate(text.wrap(notice, max(1, size.width))):
        frame.write(0, y, line)
    return frame


def clamp_to_full(size: Size) -> Size:
    """Cuts a size down to the 80x24 that a game fills."""
    return Size(min(size.width, FULL_SIZE.width), min(size.height, FULL_SIZE.height))


def viewport(frame: Frame, size: Size) -> Frame:
    """Shows a frame in another size: centred if there is room, and else scrolled to its cursor."""
    if frame.size == size:
        return frame

    def offset(whole: int, room: int, focus: int) -> int:
        if room >= whole:
            return (room - whole) // 2
        return max(room - whole, min(0, room // 2 - focus))

    shown = Frame(size)
    x, y = map(offset, frame.size, size, frame.cursor)
    shown.paste(x, y, frame)
    return shown
