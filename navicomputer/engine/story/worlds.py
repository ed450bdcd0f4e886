"""Writing dossiers, placing the GM's pictures, and counting the crew's visits. None of it goes in the crew's log."""

import tomllib
import zlib
from functools import cache
from typing import Literal

from pydantic import Field

from navicomputer.engine.actions import edit_chart, gm
from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.actions.follow_chart_changes import SetEdits
from navicomputer.engine.model.dossiers import charted_page, dossier_of
from navicomputer.engine.model.fields import Name, Paragraph
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.pictures import Underlay
from navicomputer.engine.model.state import GameState, Visits
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.frozen import Frozen
from navicomputer.galaxy.pages import Page, PortClass
from navicomputer.galaxy.places import System
from navicomputer.marks import PictureId, SystemId
from navicomputer.resources import RESOURCES
from navicomputer.world_looks import Body


@cache
def _lines() -> dict[str, list[str]]:
    return tomllib.loads((RESOURCES / "greetings.toml").read_text(encoding="utf-8"))


def greeting(state: GameState, system: System) -> str | None:
    """A port always hails in the same words, and its advice changes from one visit to the next."""
    dossier = dossier_of(state, system)
    if dossier.port is PortClass.NONE or system.classified:
        return None
    look, visits, pick = dossier.look, state.visits.get(system.id), zlib.crc32(system.name.encode())
    hails, advice = (
        _lines()[dossier.port],
        _lines()[look.terrain if look.body in (Body.PLANET, Body.MOON) else look.body],
    )
    turn = pick // len(hails) + (visits.count if visits else 1)
    return f"{hails[pick % len(hails)].format(name=system.name)} {advice[turn % len(advice)]}"


class Writing(Frozen):
    system: SystemId
    page: Page = Field(default_factory=Page)
    """Only what changes."""
    without_picture: bool = False


class SystemPage(Writing):
    """None leaves a part as it is."""

    facts: edit_chart.SystemFacts | None = None
    message: Paragraph | None = None
    blockade: Literal["none", "open", "secret"] | None = None


class NewPicture(Frozen):
    picture: PictureId | None


class Face(NewPicture):
    caller: Name


class NewUnderlay(Frozen):
    underlay: Underlay | None


@procedure("write_dossier", "Edit a dossier", campaign_wide=True)
def write_dossier(play: Play, args: Writing) -> None:
    before = play.world.state
    system, changes = whole_chart(play.world).find(args.system), args.page
    if changes.port and system.port != (has_port := changes.port is not PortClass.NONE):
        play.do(SetEdits(edits=before.edits.with_system(system.but(port=has_port))))
    if changes.port is PortClass.NONE:
        changes = changes.but(port=None)
    page, charted = changes.over(before.dossiers.get(system.id, Page())), charted_page(system)
    own = {name: value for name, value in page if value is not None and (value or None) != getattr(charted, name)}
    if args.without_picture:
        own.pop("picture", None)
    others = {key: each for key, each in before.dossiers.items() if key != system.id}
    play.set(dossiers=others | {system.id: Page(**own)} if own else others)
    if play.world.state != before:
        play.log(Kind.NOTE, f"Edited the dossier of {system.name}")


@procedure("write_system", "Edit a system", campaign_wide=True)
def write_system(play: Play, args: SystemPage) -> None:
    """The chart's facts come last, since they may rename the system or reveal it."""
    write_dossier.body(play, args)
    if args.message is not None:
        gm.write_message.body(play, gm.Message(system=args.system, text=args.message))
    if args.blockade:
        target = edit_chart.Target(sort="systems", name=args.system)
        (edit_chart.blockade if args.blockade == "open" else edit_chart.lift_blockade).body(play, target)
        if args.blockade == "secret":
            edit_chart.secret_blockade.body(play, target)
    if args.facts:
        facts = dict(args.facts) | {"port": whole_chart(play.world).find(args.system).port}
        edit_chart.edit_system.body(play, edit_chart.SystemChange(system=args.system, **facts))


@procedure("picture_ship", "Change the ship's picture")
def picture_ship(play: Play, args: NewPicture) -> None:
    play.set_ship(picture=args.picture)


@procedure("keep_face", "Change a caller's picture", campaign_wide=True)
def keep_face(play: Play, args: Face) -> None:
    faces = play.world.state.faces | {args.caller: args.picture}
    play.set(faces={caller: face for caller, face in faces.items() if face})


@procedure("lay_map", "Change the map under the chart", campaign_wide=True)
def lay_map(play: Play, args: NewUnderlay) -> None:
    play.set(underlay=args.underlay)


def count_visit(before: World, play: Play) -> None:
    """Where the campaign began is counted as the crew leaves it."""
    was, now, state = before.system, play.world.system, play.world.state
    # A system that is renamed or moved under the ship keeps its place or its id.
    if not play.world.crew_is_aboard or (was and now and (was.id == now.id or was.point == now.point)):
        return
    visits = {}
    if was and before.ship.position_known and was.id not in state.visits:
        visits[was.id] = Visits(first=before.now, last=before.now)
    if now and play.ship.position_known:
        earlier = state.visits.get(now.id)
        first, count = (earlier.first, earlier.count + 1) if earlier else (state.now, 1)
        visits[now.id] = Visits(count=count, first=first, last=state.now)
    if visits:
        play.set(visits=state.visits | visits)


def visits_in_words(state: GameState, system: str) -> str:
    """Empty if there have been none."""
    if not (visits := state.visits.get(system)):
        return ""
    first, last = map(state.calendar.moment, (visits.first, visits.last))
    return f"Visited once: {last}" if visits.count == 1 else f"Visited {visits.count} times: first {first}, last {last}"


PROCEDURES = (write_dossier, write_system, picture_ship, keep_face, lay_map)
