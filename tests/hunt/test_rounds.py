"""A match with a goal, and the host's part in it."""

from opal.hunt.arena import TICKS_PER_SECOND
from opal.hunt.match import Match
from opal.hunt.rounds import INTERVAL_TICKS, RoundGoal
from opal.terminal.layout import FULL_SIZE


def shown(seat):
    seat.press("Redraw")
    return str(seat.frame(FULL_SIZE))


def run(match, ticks):
    for _ in range(ticks):
        match.tick()


def test_a_round_ends_at_so_many_kills_and_the_next_starts_afresh():
    match, log = Match("1", 5, RoundGoal(kills=2)), []
    match.log = lambda *lines: log.extend(lines)
    seat = match.seat("me")
    while not match.standings.results:
        match.tick()
    run(match, 4)
    winner = max(match.arena.hunters.values(), key=lambda hunter: hunter.kills)
    assert winner.kills >= 2 and f"Round 1 is over: {winner.name} wins." in shown(seat)
    tick = match.arena.tick
    run(match, INTERVAL_TICKS - 10)
    assert match.arena.tick == tick
    run(match, 15)
    assert "is over" not in shown(seat) and "First to 2" in shown(seat)
    assert not any(hunter.kills or hunter.deaths for hunter in match.arena.hunters.values())
    match.unseat(seat)
    assert (log[0], log[1][:7], log[-1]) == ("me joins", "Round 1", "me leaves")


def test_a_round_ends_on_time_and_shows_the_clock():
    match = Match("1", 0, RoundGoal(minutes=1))
    seat, _ = match.seat("me"), match.seat("you")
    run(match, 30 * TICKS_PER_SECOND + 4)
    assert "0:30 left" in shown(seat)
    run(match, 30 * TICKS_PER_SECOND)
    assert "it is a draw" in shown(seat)


def test_with_no_goal_it_runs_on():
    match = Match("1", 3)
    run(match, 70 * TICKS_PER_SECOND)
    assert match.arena.tick == 70 * TICKS_PER_SECOND and not match.standings.goal


def test_a_host_is_asked_before_ending_the_game_for_others():
    match = Match("1", 0)
    host, guest = match.seat("host"), match.seat("guest")
    host.others = lambda: len(match.seats) - 1
    host.press("q")
    assert "End the game for 1 other player?" in str(host.frame(FULL_SIZE))
    host.press("q")
    assert not host.leaving
    match.unseat(guest)
    host.press("q")
    assert host.leaving


def test_the_help_explains_fractions_of_ammo():
    seat = Match("1", 0).seat("me")
    seat.press("?")
    assert "0.05 ammo a step" in str(seat.frame(FULL_SIZE))
