"""Clicks on the lists beside the map: each uses what its row stands for, or describes it."""

from functools import partial

from opal.core.english import capitalize
from opal.engine import actions
from opal.engine.events import Reason, Refused
from opal.engine.name_forms import effect_title
from opal.ui.draw.sidebar import Listed, Section
from opal.ui.modes.menus.inventory import EquipmentMenu, InventoryMenu, SwapMenu
from opal.ui.modes.pager import Pager, cell_pager
from opal.ui.modes.targeting import use_skill
from opal.ui.session import Session
from opal.ui.text.describe import objects, skills
from opal.ui.text.describe.traits import lasting_statuses
from opal.ui.text.pages.character import character_page, status_page
from opal.ui.text.wrap import wrap_each


def click_listed(session: Session, listed: Listed, right: bool) -> None:
    """Uses a skill, or takes what is underfoot. The right button, or any other row, describes."""
    view, place = session.view, listed.place
    match listed.section:
        case Section.IN_SIGHT:
            session.open(cell_pager(session, view.npcs_in_sight[place].cell))
        case Section.UNDERFOOT if place >= len(view.underfoot):
            session.open(cell_pager(session, view.cell))
        case Section.UNDERFOOT if right:
            item = view.underfoot[place]
            session.open(Pager(session, item.name, partial(objects.details, view, (item,))))
        case Section.UNDERFOOT:
            _take(session, place)
        case Section.SKILLS if right:
            name = view.skills[place]
            write = partial(wrap_each, skills.describe(view, name))
            session.open(Pager(session, capitalize(effect_title(name)), write))
        case Section.SKILLS:
            use_skill(session, view.skills[place])
        case Section.PACK:
            InventoryMenu(session).choose(place)
        case Section.WORN:
            EquipmentMenu(session).choose(place)
        case Section.LASTING:
            status = lasting_statuses(view)[place]
            session.open(Pager(session, "Lasting", partial(status_page, view, status)))
        case Section.COUNTERS:
            session.open(
                Pager(session, "Character", partial(character_page, view, session.game.seed))
            )


def _take(session: Session, position: int) -> None:
    """Picks an object up or, with a full pack, asks what to leave for it."""
    if session.view.refusal(actions.PickUp(position)) == Refused(Reason.PACK_FULL):
        session.open(SwapMenu(session, position))
    else:
        session.play(actions.PickUp(position))
