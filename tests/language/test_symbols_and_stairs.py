"""A game's own symbols for objects, and a region's number of stairs."""

import opal
from tests.support.scenes import content, entry, floors, scene


def test_a_game_draws_a_type_with_its_own_symbol_even_while_it_is_unknown():
    game = entry("GAME", "g", "SYMB SCROLL ?; SYMB FOOD :; LOOKS SCROLL blank scroll")
    view = scene("@ABC", A="TYPE SCROLL", B="TYPE FOOD", C="TYPE FLASK", more=[game]).view
    assert "@?:!" in opal.render(view)


def test_a_region_with_stairs_1_has_one_way_down_and_so_one_way_up():
    def counts(fields):
        made = content([entry("REGION", "r", fields)])
        return {(len(f.terrain.ups), len(f.terrain.downs)) for f in floors(made, "moss", 6)}

    assert counts("STAIRS 1") == {(1, 1)} != counts("")
