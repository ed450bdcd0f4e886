"""The features that every ruleset has without knowing of them: their procedures, and the moments they hook into.

A timed moment, such as passing a system, is a forecast: it is worked out from the world, and goes on the agenda only as
the clock reaches it.
"""

from navicomputer.engine.actions import date, edit_chart, edit_log, gm, hangar, house_changes, private_words, repairs
from navicomputer.engine.actions.landing import lift_off_if_gone
from navicomputer.engine.navigation.options import spend_options
from navicomputer.engine.procedures.triggers import Occasion, Trigger
from navicomputer.engine.records.jumps import record_jump
from navicomputer.engine.records.ledger import record_credits
from navicomputer.engine.rulekit.helping import end_help
from navicomputer.engine.story import (
    blockades,
    chapters,
    charting,
    choices,
    crew_checks,
    deadlines,
    encounters,
    events,
    foresight,
    hunters,
    job_board,
    jobs,
    opening,
    refuelling,
    rivals,
    running_costs,
    territories,
    waiting,
    worlds,
)
from navicomputer.engine.story.adventures.loading import load_adventure
from navicomputer.engine.story.interruptions import interrupt
from navicomputer.engine.story.play_record import keep_record

PROCEDURES = (
    *events.PROCEDURES,
    *encounters.PROCEDURES,
    *blockades.PROCEDURES,
    *repairs.PROCEDURES,
    *gm.PROCEDURES,
    *private_words.PROCEDURES,
    interrupt,
    choices.choose,
    *waiting.PROCEDURES,
    *chapters.PROCEDURES,
    crew_checks.call_for_check,
    load_adventure,
    *date.PROCEDURES,
    *edit_log.PROCEDURES,
    *hangar.PROCEDURES,
    *rivals.PROCEDURES,
    *house_changes.PROCEDURES,
    *edit_chart.PROCEDURES,
    *worlds.PROCEDURES,
    *running_costs.PROCEDURES,
    *refuelling.PROCEDURES,
    *jobs.PROCEDURES,
    *job_board.PROCEDURES,
    *opening.PROCEDURES,
    hunters.search_for_trail,
    *deadlines.PROCEDURES,
    *foresight.PROCEDURES,
    *territories.PROCEDURES,
    *charting.PROCEDURES,
)

FORECASTS = (*events.FORECASTS, blockades.forecast, deadlines.forecast, hunters.forecast)

BEFORE_THE_RULES = (Trigger(Occasion.ANY_CHANGE, record_credits),)
"""These react before the ruleset draws its own consequences, which may end a voyage."""
AFTER_THE_RULES = (
    Trigger(Occasion.ANY_CHANGE, rivals.follow_the_crew),
    Trigger(Occasion.ANY_CHANGE, hunters.lay_trail),
    *events.TRIGGERS,
    *blockades.TRIGGERS,
    *encounters.TRIGGERS,
    Trigger(Occasion.ANY_CHANGE, lift_off_if_gone),
    Trigger(Occasion.DEPARTING, spend_options),
    Trigger(Occasion.DEPARTING, end_help),
    Trigger(Occasion.LEAVING_HYPERSPACE, record_jump),
    Trigger(Occasion.ANY_CHANGE, worlds.count_visit),
    Trigger(Occasion.ANY_CHANGE, running_costs.follow_orbit),
    Trigger(Occasion.ANY_CHANGE, running_costs.keep_count),
    Trigger(Occasion.ANY_CHANGE, running_costs.dock_unasked),
    Trigger(Occasion.ANY_CHANGE, jobs.note_arrival),
    Trigger(Occasion.ANY_CHANGE, jobs.take_offers),
    Trigger(Occasion.ANY_CHANGE, deadlines.meet),
    Trigger(Occasion.ANY_CHANGE, refuelling.carry_on),
    Trigger(Occasion.ANY_CHANGE, charting.chart_the_way),
    Trigger(Occasion.ANY_CHANGE, keep_record),
)
