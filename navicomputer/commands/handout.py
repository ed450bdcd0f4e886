"""`navicomputer handout`."""

from argparse import Namespace
from contextlib import closing

from navicomputer.commands import Report
from navicomputer.commands.options import draw_without_a_display
from navicomputer.engine.crew.handouts import chart_sheet, dossier_sheet, route_sheet
from navicomputer.slices import finished
from navicomputer.storage.campaigns import open_campaign
from navicomputer.table.table import Table


def run(arguments: Namespace) -> Report:
    with closing(open_campaign(arguments.campaign, read_only=True)) as campaign:
        world = Table(campaign).world
        if arguments.dossier is not None:
            handout = dossier_sheet(world, arguments.dossier)
        else:
            handout = chart_sheet(world) if arguments.map else route_sheet(world)
        picture = campaign.archive.picture(handout.picture) if handout.picture else None
    draw_without_a_display()
    from navicomputer.ui.handouts.output import save_pdf, usual_paper
    from navicomputer.ui.style import application

    application()
    finished(save_pdf(handout, picture, arguments.paper or usual_paper(), arguments.file))
    return Report(str(arguments.file), {"file": str(arguments.file), "title": handout.title})
