"""Reading a typed date."""

import re

from navicomputer.dates.calendar import MOST_DAYS, Calendar, Day
from navicomputer.gametime import DAY, HOUR, MINUTE, is_duration, parse_duration
from navicomputer.refusal import Refusal
from navicomputer.words import counted

_CLOCK = re.compile(r"(?:^|(?: at)? )(\d\d?):(\d\d)(?::(\d\d))?(?: ?([ap])m)?$")
_NUMBER = r"-?\d{1,9}"
_DAY_OF_MONTH = r"(\d{1,4})(?:st|nd|rd|th)?"
_NEAR = {"": 0, "today": 0, "tomorrow": 1, "yesterday": -1}
_LONGEST_TEXT = 200


class _NotADate(Exception):
    pass


def read_date(text: str, calendar: Calendar, now: int) -> int:
    """Reads a date as the calendar writes it, `tomorrow 08:00` or `in 9 days`.

    With no year it is in this one, with no day it is today, and with no time it is at 00:00.
    """
    words = " ".join(text.casefold().replace(",", " ").replace("−", "-").split())
    try:
        if not words or len(words) > _LONGEST_TEXT:
            raise _NotADate
        time = _time(words, calendar, now)
    except _NotADate:
        example = calendar.moment(now)
        raise Refusal(f"{text[:60]!r} is not a date. Write it like “{example}” or “in 3d 4h”.") from None
    if abs(calendar.count_at(time)) > MOST_DAYS:
        raise Refusal(f"{text!r} is too far off: the limit is {MOST_DAYS:,} days from the calendar's start.")
    return time


def _time(words: str, calendar: Calendar, now: int) -> int:
    if words == "now":
        return now
    if is_duration(length := re.sub(r"^(?:in |\+)", "", words)):
        return now + parse_duration(length, calendar.spans)
    if is_duration(length := words.removesuffix(" ago")):
        return now - parse_duration(length, calendar.spans)
    clock = _CLOCK.search(words)
    words, second = (words[: clock.start()], _second(clock)) if clock else (words, 0)
    return (_count(words, calendar, now) - calendar.first_day) * DAY + second


def _second(clock: re.Match[str]) -> int:
    hour, minute, second = (int(part or 0) for part in clock.groups()[:3])
    if hour > (12 if clock[4] else 23) or minute > 59 or second > 59:
        raise Refusal(f"There is no such time of day as {clock[0].removeprefix(' at').strip()}.")
    if clock[4]:
        hour = hour % 12 + 12 * (clock[4] == "p")
    return hour * HOUR + minute * MINUTE + second


def _count(words: str, calendar: Calendar, now: int) -> int:
    if words in _NEAR:
        return calendar.count_at(now) + _NEAR[words]
    try:
        return _count_written(words, calendar, now)
    except _NotADate:
        for name in calendar.weekdays:
            if words.startswith(start := f"{name.casefold()} "):
                return _count_written(words.removeprefix(start), calendar, now)
        raise


def _count_written(words: str, calendar: Calendar, now: int) -> int:
    if calendar.months:
        return calendar.count_of(_day(words, calendar, calendar.day_at(now).year))
    if found := re.fullmatch(f"(?:day ?)?({_NUMBER})", words):
        return int(found[1]) - 1
    raise _NotADate


def _day(words: str, calendar: Calendar, this_year: int) -> Day:
    if found := re.fullmatch(r"(\d{4,9})-(\d\d)-(\d\d)", words):
        # A holiday or a festival week has no number among the months.
        months = [each.name for each in calendar.months if each.days > calendar.week]
        if not 1 <= int(found[2]) <= len(months):
            raise Refusal(f"The year has {len(months)} months, so there is no month {int(found[2])}.")
        words = f"{int(found[3])} {months[int(found[2]) - 1].casefold()} {int(found[1])}"
    for month, name in _month_names(calendar):
        if name not in words:
            continue
        if not (found := re.fullmatch(f"(?:{_DAY_OF_MONTH} (?:of )?)?{re.escape(name)}(?: (.*))?", words)):
            continue
        number, year, title, days = found[1], found[2] or "", calendar.months[month].name, calendar.months[month].days
        after = re.fullmatch(f"{_DAY_OF_MONTH}(?: ({_NUMBER}.*))?", year)
        # `March 3` and `March 3 2340` have a day, and `March 2340` has none.
        if not number and days > 1 and after and (after[2] or len(after[1]) <= len(str(days))):
            number, year = after[1], after[2] or ""
        if number and not 1 <= int(number) <= days:
            raise Refusal(f"{title} has {counted(days, 'day')}, so there is no day {number}.")
        return Day(_year(year, calendar, this_year), month, int(number or 1))
    return Day(_year(words, calendar, this_year, alone=True), 0, 1)


def _month_names(calendar: Calendar) -> list[tuple[int, str]]:
    """Whole names, longest first; then the beginnings, of three letters or more, that only one month has."""
    names = [month.name.casefold() for month in calendar.months]
    starts: dict[str, list[int]] = {}
    for index, name in enumerate(names):
        for length in range(3, len(name.split()[0]) + 1):
            starts.setdefault(name[:length], []).append(index)
    whole = sorted(enumerate(names), key=lambda each: -len(each[1]))
    return whole + [(months[0], start) for start, months in starts.items() if len(months) == 1]


def _year(words: str, calendar: Calendar, this_year: int, alone: bool = False) -> int:
    if not words:
        return this_year
    found = re.fullmatch(f"({_NUMBER}) ?(.*)", words)
    # A number by itself could as well be a day.
    if not found or (alone and not found[2]):
        raise _NotADate
    number, name, eras = int(found[1]), found[2], calendar.eras
    if not name and not eras:
        return number
    if not name:
        begun = [era.name for era in eras if era.begins <= this_year]
        name = (begun[-1] if begun else calendar.before or eras[0].name).casefold()
    if name == calendar.before.casefold():
        if number < eras[0].first_year:
            raise Refusal(f"There is no year {number} {calendar.before}.")
        return eras[0].begins - number
    for era in eras:
        if name == era.name.casefold():
            if number < era.first_year and (calendar.before or era is not eras[0]):
                raise Refusal(f"There is no year {number} {era.name}.")
            return era.begins + number - era.first_year
    raise _NotADate
