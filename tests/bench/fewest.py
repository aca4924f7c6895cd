"""The fewest bytes in which an SSD1306 on I2C can be taken from each picture to the next.

It is a shortest path, from the top of the panel down, over the chip's two ways of addressing:
single pages with a column pointer, and windows that span several. Changing between them is free.
"""

from math import inf

from drivers.panel_bytes import PAGES, WIDTH

# To send one, two or three commands and then begin data. A message costs its address and a control
# byte; a command can also ride in the data's own message, behind a control byte of its own.
ONE, TWO, THREE = 4, 6, 7
WINDOW, NEXT_WINDOW = 10, 7  # ranges of pages and of columns; of columns alone
_CHANGED = bytes([0] + [1] * 255)


def fewest_bytes(pairs):
    """For each (old, new), in the chip's own layout. The column pointer carries over."""
    pointer = [0] * WIDTH  # what it has cost to leave it in each column
    for old, new in pairs:
        pointer = _picture(pointer, _changes(old, new))
        yield (cost := min(pointer))
        pointer = [each - cost for each in pointer]


def _changes(old, new):
    """For each page, a number with a byte for each column: 1 where it has changed."""
    changed = (int.from_bytes(old) ^ int.from_bytes(new)).to_bytes(len(new)).translate(_CHANGED)
    return [int.from_bytes(changed[page * WIDTH :][:WIDTH]) for page in range(PAGES)]


def _picture(pointer, changes):
    above = [pointer]  # the costs with so many pages done
    for page, changed in enumerate(changes):
        costs, band = above[page], changed
        if changed:
            costs = _by_pointer(costs, changed.to_bytes(WIDTH))
            for top in range(page, -1, -1):
                band |= changes[top]
                if changes[top]:
                    whole = min(above[top]) + _by_windows(band.to_bytes(WIDTH), page - top + 1)
                    costs = [min(cost, whole) for cost in costs]  # wherever suits it best
        above.append(costs)
    return above[-1]


def _by_windows(changed, height):
    gaps = [len(gap) for gap in changed.strip(b"\0").split(b"\1") if gap]
    return WINDOW + height * changed.count(1) + sum(min(gap * height, NEXT_WINDOW) for gap in gaps)


def _by_pointer(before, changed):
    """A column is set by its low and high halves, and either may be left as it is."""
    first, last = changed.find(1), changed.rfind(1)
    same_low = [min(before[low::16]) for low in range(16)]
    same_high = [min(before[high : high + 16]) for high in range(0, WIDTH, 16)]
    anywhere, after = min(before), [inf] * WIDTH
    written, stops = inf, {}  # where a message may have ended, since the last changed column
    for column in range(max(first - THREE, 0), min(last + THREE, WIDTH)):
        ways = [written]
        if column <= first:
            near = min(same_low[column % 16], same_high[column // 16])
            ways += before[column] + ONE, near + TWO, anywhere + THREE
        for stop, cost in stops.items():
            one_half = stop % 16 == column % 16 or stop // 16 == column // 16
            ways.append(cost + (ONE if one_half else TWO))
        written = min(ways) + 1
        if changed[column]:
            stops = {}
        if len(stops) < TWO:  # writing on any further costs more than it could save
            stops[column + 1] = written
        if column >= last:
            after[(column + 1) % WIDTH] = written
    return after
