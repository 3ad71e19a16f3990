"""Describes the rules that a pack sets for its whole game: its counters, GAME and modes."""

from collections.abc import Iterator
from dataclasses import replace

from opal.content.model.pack import Content
from opal.content.model.templates import CounterTemplate, GameTemplate, ModeTemplate
from opal.content.model.vocabulary import CounterEvent, ObjectType, Stairs
from opal.core.english import count_noun, join_words
from opal.engine.effects.describe import YOU, Noun, type_title
from opal.engine.name_forms import plural, the
from opal.ui.text.describe.effects import OWN_BLOW
from opal.ui.text.describe.traits import trigger_sentences

_USUAL = GameTemplate(name="usual")


def counter_range(counter: CounterTemplate) -> str:
    """Says where a counter starts, and between which numbers it stays."""
    least, most = counter.bounds.least, counter.bounds.most
    return f"It starts at {counter.start:,}, and stays from {least:,} to {most:,}."


def counter_sentences(content: Content, counter: CounterTemplate, bearer: Noun) -> list[str]:
    """Says what a counter adds to its bearer's numbers, and what its changes set off."""
    numbers = {
        "damage": counter.damage,
        "dodge": counter.dodge,
        "hit": counter.hit,
        "sight": counter.sight,
        "soak": counter.soak,
        "speed": counter.speed,
    }
    sentences = []
    if bonuses := join_words([f"{stat} {amount:+}" for stat, amount in numbers.items() if amount]):
        each = "point" if counter.per == 1 else f"{counter.per} points"
        below = ", and the reverse below it" if counter.bounds.least < counter.start else ""
        sentences.append(f"It gives {bonuses} for each {each} above {counter.start}{below}.")
    return sentences + trigger_sentences(content, counter, bearer, OWN_BLOW)


def next_level(counter: CounterTemplate, value: int) -> int | None:
    """Returns the next number that a counter has to reach, if it climbs a series of them."""
    series = (t.levels for t in counter.triggers if t.event == CounterEvent.RISE and t.levels[1:])
    return min((level for levels in series for level in levels if level > value), default=None)


def seen_from(counter: CounterTemplate, value: int) -> CounterTemplate:
    """Returns a counter with each series of numbers cut down to the nearest beyond a value."""
    triggers = []
    for trigger in counter.triggers:
        rises = trigger.event == CounterEvent.RISE
        ahead = [level for level in trigger.levels if (level > value if rises else level < value)]
        if len(trigger.levels) == 1:
            triggers.append(trigger)
        elif ahead:
            triggers.append(replace(trigger, levels=(min(ahead) if rises else max(ahead),)))
    return replace(counter, triggers=tuple(triggers))


def game_sentences(content: Content) -> Iterator[str]:
    """Yields a sentence for each rule in which a game is not as usual."""
    game = content.game
    if game.slots != _USUAL.slots:
        yield f"Your pack has {count_noun(game.slots, 'place')}."
    if not game.kill_heal:
        yield "A kill doesn't heal you."
    elif game.kill_heal != _USUAL.kill_heal:
        yield f"A kill heals {game.kill_heal}% of the killing blow."
    if game.moves != _USUAL.moves:
        yield "Nobody steps or strikes diagonally."
    if game.stairs is Stairs.DOWN:
        yield f"There is no going back up{until_prize(content)}."
    if types := [
        plural(type_title(kind)) for kind in dict.fromkeys(look.tag for look in game.looks)
    ]:
        yield f"You know {join_words(types)} only by their looks, until you learn each kind."
    yield from _scale_sentences(content.mode)
    yield from trigger_sentences(content, game, YOU, OWN_BLOW)


def mode_sentences(content: Content, mode: ModeTemplate) -> list[str]:
    """Says how a mode changes its pack."""
    as_game = replace(content.game, triggers=mode.triggers)
    return [*_scale_sentences(mode), *trigger_sentences(content, as_game, YOU, OWN_BLOW)]


def _scale_sentences(mode: ModeTemplate) -> Iterator[str]:
    floors = _change(mode.npcs, "{} NPCs", "fewer"), _change(mode.objects, "{} objects", "fewer")
    foes = _change(mode.hp, "have {} HP", "less"), _change(mode.damage, "deal {} damage", "less")
    for opening, changes in (("A floor has", floors), ("Foes", foes)):
        if any(changes):
            yield f"{opening} {join_words([*filter(None, changes)])}."


def _change(share: int, phrase: str, less: str) -> str:
    """Puts a percentage into a phrase, as in `20% fewer NPCs`. That of no change gives ""."""
    if share == 100:
        return ""
    return phrase.format(f"{share - 100}% more" if share > 100 else f"{100 - share}% {less}")


def until_prize(content: Content) -> str:
    """Says what opens the way up in a game of one-way stairs, in words that end a sentence."""
    prizes = [the(each) for each in content.objects if each.type is ObjectType.PRIZE]
    return f" until you have {join_words(prizes, 'or')}" if prizes else ""
