"""`navicomputer snapshot`."""

from argparse import Namespace
from contextlib import closing

from navicomputer.commands import Report
from navicomputer.commands.options import draw_without_a_display
from navicomputer.refusal import Refusal
from navicomputer.storage.campaigns import open_campaign
from navicomputer.storage.writing import replacing
from navicomputer.table.table import Table

COCKPIT_SIZE = (1920, 1080)


def run(arguments: Namespace) -> Report:
    with closing(open_campaign(arguments.campaign, read_only=True)) as campaign:
        draw_without_a_display()
        from navicomputer.ui.cockpit.screenshot import cockpit_screenshot
        from navicomputer.ui.gm.shell.screenshot import gm_screenshot

        table = Table(campaign)
        pictures = {
            "gm": gm_screenshot(campaign),
            "cockpit": cockpit_screenshot(table.view(), *COCKPIT_SIZE, table.picture),
        }
    paths = {name: arguments.folder / f"{name}.png" for name in pictures}
    try:
        arguments.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(f"Can't make the folder {arguments.folder}: {error.strerror}.") from error
    for name, picture in pictures.items():
        with replacing(paths[name]) as draft:
            if not picture.save(str(draft), "PNG"):  # type: ignore[call-overload]  # The stubs ask for bytes.
                raise Refusal(f"Can't write {paths[name]}.")
    return Report("\n".join(map(str, paths.values())), {name: str(path) for name, path in paths.items()})
