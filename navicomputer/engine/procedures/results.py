"""Keeps a player's roll with the log entry that tells the crew of it. A roll that has no such entry is secret."""

from collections.abc import Iterable

from navicomputer.engine.model.answers import Answer
from navicomputer.engine.model.dice import Pool, glyphs
from navicomputer.engine.model.log import Event, Kind
from navicomputer.engine.model.prompt import Prompt, RollResult
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.requests import Roll, Rolled

_KEY = "prompt"


class Results:
    """Follows one run of a procedure. A roll's entry is the first of `Kind.ROLL` after it."""

    def __init__(self, play: Play) -> None:
        self._play = play
        self._awaited: tuple[str, Roll, Answer, int] | None = None
        self._from = 0
        self.told: set[str] = set()
        """The keys of the rolls that the crew's log tells of."""

    def rolled(self, key: str, roll: Roll, answer: Answer, number: int) -> None:
        self._awaited, self._from = (key, roll, answer, number), len(self._play.events)

    def catch_up(self) -> None:
        events = self._play.events
        entry = next((at for at in range(self._from, len(events)) if events[at].kind is Kind.ROLL), None)
        if self._awaited is None or entry is None:
            return
        (key, roll, answer, number), event, self._awaited = self._awaited, events[entry], None
        if event.public:
            self.told.add(key)
            prompt = Prompt(result=_result(roll, answer, number), progress=self._play.progress)
            shown = prompt.model_dump(mode="json", exclude_defaults=True)
            mark = " (entered)" if answer.entered else ""
            detail = {**event.detail, _KEY: shown}
            events[entry] = event.but(text=event.text + mark, public=event.public + mark, detail=detail)


def _result(roll: Roll, answer: Answer, number: int) -> RollResult:
    result = RollResult(who=roll.who, label=roll.label, number=number, entered=answer.entered)
    if isinstance(roll.dice, Pool):
        return result.but(symbols=glyphs(roll.dice.symbols, str(answer.value)))
    return result.but(total=Rolled.of(roll, answer).total)


def latest_result(events: Iterable[Event]) -> Prompt | None:
    """Given events oldest first."""
    shown = [event.detail[_KEY] for event in events if event.public and _KEY in event.detail]
    return Prompt.model_validate(shown[-1]) if shown else None
