"""Small packs, and a reader of --json, for the tests of the commands."""

import json
from pathlib import Path

from tests.support.readings import pack
from tests.support.scenes import entry, npc_entry, vault, world_file

DEEP_BOSS = npc_entry("b", "ABIL BOSS; DEPTH 2")
WHERE = "WHERE L TILE locked door; WHERE g TILE grate; WHERE k OBJ door key"
RING = vault("@k+", "DEPTH 1; ALWAYS; WHERE k NPC k", "the ring")


def as_json(result):
    status, output, _ = result
    assert status == 0
    return json.loads(output)


def vault_pack(*rows, fields="ALWAYS; DEPTH 1", region=""):
    """Writes a pack with one vault, and returns the options that name it."""
    legend = "; ".join(line for line in WHERE.split("; ") if line[6] in "".join(rows))
    vault = entry("VAULT", "the safe", f"{fields}; FIXED; {legend}")
    vault = vault.replace("END\n", "\n".join(["MAP", *rows, "ENDMAP", "END\n"]))
    Path("pack_desc").write_text(world_file(DEEP_BOSS, vault, entry("REGION", "cellar", region)))
    return "--pack", "pack_desc"


def bout(folder, damage=6, *entries):
    """Writes a game that is one fight, which is about even at DAM 1d6."""
    king = npc_entry("k", f"ABIL BOSS; HP 25; DAM 1d{damage}")
    game, player = entry("GAME", "bout", "FLOORS 1; NPCS 0"), entry("PLAYER", "boxer", "HP 35")
    region = entry("REGION", "hall", "LAYOUT GALLERIES")  # The quickest to generate.
    pack(f"{folder}/all_desc", game, player, king, region, RING, *entries)
    return folder
