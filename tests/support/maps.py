"""Valid vaults, from the plain to the hopeless. Each is a function of a seed."""

import random

_SIZES = [(3, 2), (5, 3), (7, 4), (9, 5), (14, 6)]
_WHOLE_SIZES = [(6, 3), (12, 5), (30, 9), (76, 17)]


def _rows(chance, whole):
    """A room of `a`, `b` and `c` for tiles, `L` for locks, and `k`, `n`, `o` and `$` for things.

    Walls part it into bays, each with a gate.
    """
    width, height = chance.choice(_WHOLE_SIZES if whole else _SIZES)
    cells = {(x, y): "." for x in range(width) for y in range(height)}

    def strew(symbols, columns):
        places = [place for place, symbol in cells.items() if symbol == "." and place[0] in columns]
        cells.update(zip(chance.sample(places, len(places)), symbols, strict=False))

    walls = sorted({chance.randrange(2, width - 1) for _ in range(width // 4) if width < 30} or {2})
    for x in walls:
        cells |= dict.fromkeys([(x, y) for y in range(height)], chance.choice("XXXXa."))
        cells[x, chance.randrange(height)] = chance.choice("LLLLb.#")
    first_bay, anywhere = range(walls[0]), range(width)
    strew(chance.choice(["<", "<", "@", "<<", "@<"] if whole else ["", "", "", "", "<"]), first_bay)
    strew(chance.choice(["", "", ">"]), anywhere)
    strew("k" * chance.randrange(3), chance.choice([first_bay, first_bay, anywhere]))
    strew(chance.choices("aabbcLnno$$X", k=min(60, width * height // 4)), anywhere)
    rows = ["".join(cells[x, y] for x in range(width)) for y in range(height)]
    left, right = [" "] * height, [" "] * height
    if chance.random() < 0.6:
        left, right = ["X"] * height, ["X"] * height
    if not whole:
        left[chance.randrange(height)] = "+"
        right[chance.randrange(height)] = chance.choice(["+", right[0], right[0]])
    rim = ["X" * (width + 2)] * ("X" in left)
    return [*rim, *map("".join, zip(left, rows, right, strict=True)), *rim]


def vault_lines(seed, *, whole, tiles, locks, npcs, objects):
    """The WHERE lines and the MAP. `locks` gives the object that each kind of lock needs."""
    chance = random.Random(seed)
    rows = _rows(chance, whole)
    lock = chance.choice([*locks])

    def either(names):
        return " OR ".join(chance.sample(names, chance.choice([1, 1, 2])))

    offer = chance.choice(["CHOICE", "SALE", "CHOICE SALE"])
    meanings = [
        *(f"{symbol} TILE {either(tiles)}" for symbol in "abc"),
        f"L TILE {lock}",
        f"k OBJ {locks[lock]} {chance.choice(['', '', '', offer])}",
        f"n NPC {either(['ANY', 'RARE', *npcs])}",
        f"o OBJ {either(['ANY', 'RARE', 'WAND', 'GOLD', *objects])}",
        f"$ OBJ {either(['ANY', 'RARE', *objects])} {offer}",
        *(f"{symbol} TILE {either(tiles)}" for symbol in "nok" if chance.random() < 0.15),
    ]
    drawn = "".join(rows)
    return [*(f"WHERE {each}" for each in meanings if each[0] in drawn), "MAP", *rows, "ENDMAP"]


def large_vault_lines(seed, *, tiles, npcs, objects):
    """The WHERE lines and the MAP of a hall with a few things in it, up to the floor's size."""
    chance = random.Random(seed)
    width = chance.choice([12, 16, 20, 24, 24, 28, 32, 36, 38, chance.randint(40, 78)])
    height = chance.choice([5, 8, 9, 13, 15, 17, 19, 21])
    places = [(x, y) for x in range(width) for y in range(height)]
    inside = [(x, y) for x, y in places if 0 < x < width - 1 and 0 < y < height - 1]
    sides = [(x, y) for x, y in places if (x in (0, width - 1)) != (y in (0, height - 1))]
    sides = [(x, y) for x, y in sides if height < 21 or x in (0, width - 1)]
    cells = dict.fromkeys(places, chance.choice("XXX ")) | dict.fromkeys(inside, ".")
    things = "aanno" + chance.choice(["", "", "<", ">", "Lk", "E"])
    cells.update(zip(chance.sample(inside, len(things)), things, strict=True))
    cells |= dict.fromkeys(chance.sample(sides, chance.choice([1, 1, 1, 2, 3])), "+")
    meanings = [
        f"a TILE {chance.choice(tiles)}",
        f"n NPC {chance.choice(['ANY', *npcs])}",
        f"o OBJ {chance.choice(['ANY', *objects])}",
        *("L TILE gate", "k OBJ iron key", "E TILE way out"),
    ]
    rows = ["".join(cells[x, y] for x in range(width)) for y in range(height)]
    return [*(f"WHERE {each}" for each in meanings if each[0] in things), "MAP", *rows, "ENDMAP"]
