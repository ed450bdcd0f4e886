"""The crew's choice in a scene. It is asked once the scene is on the cockpit, so the GM can't settle it beforehand."""

from textwrap import shorten

from navicomputer.engine.actions import incidents
from navicomputer.engine.model.incidents import Incident
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.planned import CHOOSE, CHOSEN, Fork
from navicomputer.engine.model.prompt import Decision
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.procedures.requests import Choose, Steps
from navicomputer.engine.story.crew_checks import station_check
from navicomputer.engine.story.scenes import as_story

_SOMETHING_ELSE, _LONGEST_NOTE = "else", 160


def _question(fork: Fork) -> Choose:
    options = {str(number): choice.name for number, choice in enumerate(fork.choices)}
    notes = (
        f"{choice.name}: {shorten(choice.summary, _LONGEST_NOTE, placeholder='…')}"
        for choice in fork.choices
        if choice.summary
    )
    return Choose(
        "choice",
        "\n".join(notes) or fork.name,
        options | {_SOMETHING_ELSE: "Something else: you rule on it"},
        for_crew=Decision(question="What do you do?", options=tuple(options.values())),
    )


@procedure(CHOOSE, "The crew's choice", campaign_wide=True, crews_choice=True)
def choose(play: Play, args: Fork) -> Steps[None]:
    answer = yield _question(args)
    if answer.value == _SOMETHING_ELSE:
        play.announce(Kind.EVENT, f"{args.name}: the crew found another way", {CHOSEN: ""})
        return
    choice = args.choices[int(str(answer.value))]
    play.announce(Kind.EVENT, f"{args.name}: {choice.name}. {choice.line}".strip(), {CHOSEN: choice.name})
    if choice.note:
        play.log(Kind.NOTE, choice.note)
    line, effects = choice.line, [choice.effects]
    if check := choice.check:
        passed = yield from station_check(play, check.station, check.difficulty)
        result = (check.pass_line or "It works.") if passed else (check.fail_line or "It doesn't work.")
        play.announce(Kind.EVENT, result)
        line = f"{line} {result}".strip()
        effects.append(check.passed if passed else check.failed)
    _put_on_glass(play, args.name, line or f"{choice.name}.")
    for each in effects:
        yield from incidents.apply(play, Incident(name=args.name, effects=each))
    play.events[:] = map(as_story, play.events)


def _put_on_glass(play: Play, name: str, line: str) -> None:
    """In place of the scene's own line. Its look and its time stay, so that it doesn't strike again."""
    scenes, alert = play.world.state.scenes, play.ship.alert
    if scenes and scenes[0].name == name:
        play.set(scenes=(scenes[0].but(line=line), *scenes[1:]))
    if alert and alert.name == name:
        play.set_ship(alert=alert.but(line=line))
