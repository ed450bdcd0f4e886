"""Naming chapters, putting them in order, and sorting the prepared things into them."""

from navicomputer.engine.model.chapters import MOST_CHAPTERS, Chapter, Key
from navicomputer.engine.model.fields import Name
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import procedure
from navicomputer.engine.story import deadlines
from navicomputer.engine.story.prepared import prepared
from navicomputer.frozen import Frozen
from navicomputer.galaxy.names import fold
from navicomputer.refusal import Refusal


class Named(Frozen):
    name: Name


class NewChapter(Named):
    things: tuple[Key, ...] = ()


class Renaming(Named):
    was: Name


class Moving(Named):
    by: int


class Filing(Frozen):
    things: tuple[Key, ...]
    chapter: str = ""
    """With none, they are taken out of their chapters."""


def _index(play: Play, name: str) -> int:
    for index, chapter in enumerate(play.world.state.chapters):
        if chapter.name == name:
            return index
    raise Refusal(f"No chapter is called {name}.")


def _check_free(play: Play, name: str, was: str = "") -> None:
    if any(fold(each.name) == fold(name) and each.name != was for each in play.world.state.chapters):
        raise Refusal(f"There is already a chapter called {name}.")


@procedure("add_chapter", "Add a chapter", campaign_wide=True)
def add_chapter(play: Play, args: NewChapter) -> None:
    chapters = play.world.state.chapters
    _check_free(play, args.name)
    if len(chapters) >= MOST_CHAPTERS:
        raise Refusal(f"A campaign holds {MOST_CHAPTERS} chapters at most.")
    play.set(chapters=(*chapters, Chapter(name=args.name)))
    put_in_chapter.body(play, Filing(things=args.things, chapter=args.name))


@procedure("rename_chapter", "Rename a chapter", campaign_wide=True)
def rename_chapter(play: Play, args: Renaming) -> None:
    chapters, index = list(play.world.state.chapters), _index(play, args.was)
    _check_free(play, args.name, args.was)
    chapters[index] = chapters[index].but(name=args.name)
    play.set(chapters=tuple(chapters))


@procedure("move_chapter", "Move a chapter", campaign_wide=True)
def move_chapter(play: Play, args: Moving) -> None:
    chapters, index = list(play.world.state.chapters), _index(play, args.name)
    chapters.insert(max(0, index + args.by), chapters.pop(index))
    play.set(chapters=tuple(chapters))


@procedure("remove_chapter", "Remove a chapter", campaign_wide=True)
def remove_chapter(play: Play, args: Named) -> None:
    """What was in it stays prepared."""
    chapters = list(play.world.state.chapters)
    del chapters[_index(play, args.name)]
    play.set(chapters=tuple(chapters))


@procedure("put_in_chapter", "Move to a chapter", campaign_wide=True)
def put_in_chapter(play: Play, args: Filing) -> None:
    target = _index(play, args.chapter) if args.chapter else None
    existing = {item.filed_as for item in prepared(play.world)}
    if not existing.issuperset(args.things):
        raise Refusal("That is no longer prepared.")
    staying = existing.difference(args.things)
    play.set(
        chapters=tuple(
            chapter.holding([*filter(staying.__contains__, chapter.keys), *(args.things if index == target else ())])
            for index, chapter in enumerate(play.world.state.chapters)
        )
    )


@procedure("change_deadline", "Set a deadline", campaign_wide=True)
def change_deadline(play: Play, args: deadlines.Setting) -> None:
    """As `save_deadline`, but one that is renamed stays in its chapter."""
    state, new = play.world.state, args.deadline
    deadlines.save_deadline.body(play, args)
    was = next((each.name for each in state.deadlines if each.id == new.id), None)
    play.set(
        chapters=tuple(
            chapter.but(deadlines=(*chapter.deadlines, new.name))
            if was != new.name and was in chapter.deadlines
            else chapter
            for chapter in state.chapters
        )
    )


PROCEDURES = (change_deadline, add_chapter, rename_chapter, move_chapter, remove_chapter, put_in_chapter)
