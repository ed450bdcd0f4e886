"""How an adventure and an evening begin: the opening, and the recap. Each is a scene on the cockpit."""

import re
from collections.abc import Iterable
from textwrap import shorten

from pydantic import Field

from navicomputer.engine.actions.edit_chart import whole_chart
from navicomputer.engine.model.adventure import Opening
from navicomputer.engine.model.fields import Name, Paragraph, SystemName
from navicomputer.engine.model.log import Event, Kind
from navicomputer.engine.model.planned import CHOSEN, ENCOUNTER, HAPPENED
from navicomputer.engine.model.played import Premise
from navicomputer.engine.model.ship import Values
from navicomputer.engine.model.status import Alert, HazardLook
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.needs import requires
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Group, procedure
from navicomputer.engine.story.play_record import record
from navicomputer.frozen import Frozen
from navicomputer.refusal import Refusal

MOST_BEATS, _LONGEST_BEAT = 10, 110
_SUMS = re.compile(r" \((?:paid|received|charged) [\d,]+ cr, [^()]*\)$")
_OF_NOTE = ("Arrived at ", "Took a job: ", "Delivered: ", "Job ended: ", "In time for ", "Too late for ")


class Telling(Frozen):
    title: Name = Field(title="Title")
    text: Opening = Field(title="For the crew")


class NewPremise(Frozen):
    about: Paragraph = Field(default="", title="The premise, for you")
    opening: Opening = Field(default="", title="The opening, for the crew")
    start: SystemName = Field(default="", title="Starts at", description="For whoever imports this adventure.")


@procedure("tell_story", "Tell it on the cockpit", campaign_wide=True)
def tell_story(play: Play, args: Telling) -> None:
    if not (text := args.text.strip()):
        raise Refusal("There is nothing to tell.")
    alert = Alert(name=args.title, line=text, family=HazardLook.PLAIN, time=play.now, is_story=True, harmless=True)
    play.do(effects.SetAlert(alert=alert))
    play.log(Kind.NOTE, f"{args.title}: {text}", args.title, detail={"told": args.title})


def _has_opening(world: World) -> bool:
    return bool(world.state.played.premise.opening)


@procedure(
    "play_opening",
    "Play the opening",
    Group.GM,
    needs=requires(_has_opening, "Write one first, with The premise and the opening."),
    campaign_wide=True,
)
def play_opening(play: Play) -> None:
    premise = play.world.state.played.premise
    tell_story.body(play, Telling(title=(premise.title or play.world.state.name)[:80], text=premise.opening))


def _as_written(world: World) -> Values:
    premise = world.state.played.premise
    return {"about": premise.about, "opening": premise.opening, "start": premise.start or ""}


@procedure("write_premise", "The premise and the opening", Group.GM, suggests=_as_written, campaign_wide=True)
def write_premise(play: Play, args: NewPremise) -> None:
    start = whole_chart(play.world).find(args.start).id if args.start.strip() else None
    record(play, premise=play.world.state.played.premise.but(about=args.about, opening=args.opening, start=start))


def begin_adventure(play: Play, premise: Premise) -> None:
    """Importing it again neither moves the crew nor repeats the opening."""
    state, was = play.world.state, play.world.state.played.premise
    premise = was.but(**premise.saved())
    is_new = (premise.start, premise.opening) != (was.start, was.opening)
    if premise.about or premise.start or premise.opening:
        record(play, premise=premise)
    yet_to_jump = state.setting_up or not (play.ship.voyage or state.visits)
    if is_new and yet_to_jump and premise.start and premise.start != play.ship.place.id:
        if premise.start not in play.world.chart.systems:
            raise Refusal(f"The adventure starts at {premise.start}, which is hidden from the crew.")
        system = play.world.chart.systems[premise.start]
        play.do(effects.Relocate(place=system.place))
        play.announce(Kind.TRAVEL, f"The ship is now at {system.name}")
    if is_new and premise.opening and play.at_table:
        play_opening.body(play)


def beats(told: Iterable[Event]) -> list[str]:
    """Of the entries that the crew was told: those that matter most, in order, with no fees or dice."""
    found: dict[str, int] = {}
    for event in told:
        text = _SUMS.sub("", event.public or "").partition("\n")[0]
        is_scene = any(key in event.detail for key in ("mishap", HAPPENED, ENCOUNTER, CHOSEN))
        if weight := 3 if is_scene else 2 if text.startswith(_OF_NOTE) or _is_the_gms_own(event) else 0:
            found.pop(text, None)
            found[text] = weight
    latest_first = list(reversed(found))
    kept = sorted(latest_first, key=lambda text: -found[text])[:MOST_BEATS]
    return [shorten(text, _LONGEST_BEAT, placeholder="…") for text in found if text in kept]


def _is_the_gms_own(event: Event) -> bool:
    return event.kind is Kind.NOTE and not event.detail


PROCEDURES = (tell_story, play_opening, write_premise)
