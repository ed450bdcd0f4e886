"""Entries that the GM has hidden from the crew, and the marks of evenings."""

from navicomputer.engine.actions import edit_log, gm


def before_the_plot(table):
    table.pace.do(edit_log.begin_evening(entry=table.campaign.log_length + 1))
    table.pace.do(gm.note(text="The cargo is stolen"))
    table.pace.do(edit_log.hide_entry(entry=table.campaign.log_length))
