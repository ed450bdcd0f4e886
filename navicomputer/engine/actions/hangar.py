"""A campaign's ships. All are on one clock; the crew is aboard one, and the GM may be looking at any."""

from pydantic import Field

from navicomputer.engine.actions.gm import NewDesign
from navicomputer.engine.model.fields import Credits
from navicomputer.engine.model.log import Kind
from navicomputer.engine.model.ship import FIRST_DATA_AGE, CrewMember, Ship, ShipDesign
from navicomputer.engine.model.world import World
from navicomputer.engine.procedures import effects
from navicomputer.engine.procedures.needs import requires
from navicomputer.engine.procedures.play import Play
from navicomputer.engine.procedures.procedure import Choices, Group, procedure
from navicomputer.engine.records.ledger import book
from navicomputer.frozen import Frozen
from navicomputer.refusal import Refusal, checked

MOST_SHIPS = 30


class WhichShip(Frozen):
    id: int


@procedure("add_ship", "Add a ship", campaign_wide=True)
def add_ship(play: Play, args: NewDesign) -> None:
    state, here = play.world.state, play.ship
    if len(state.fleet) >= MOST_SHIPS:
        raise Refusal(f"The hangar holds {MOST_SHIPS} ships at most.")
    data = (record.but(dated=record.dated + play.now) for record in play.world.ruleset.first_data(FIRST_DATA_AGE))
    ship = Ship.built_to(
        args.design,
        id=state.ships_ever,
        dice_stream=f"@{state.ships_ever}",
        place=here.place,
        last_system=here.last_system,
        data=tuple(data),
    )
    play.set(others=(*state.others, ship), ships_ever=state.ships_ever + 1)
    # Making a world of it checks its sheet and its crew's skills.
    play.world.for_ship(ship.id)
    play.log(Kind.SHIP, f"{ship.name} joined the hangar at {ship.place.name}")


@procedure("look_at_ship", "Look at a ship", merges=True, campaign_wide=True)
def look_at_ship(play: Play, args: WhichShip) -> None:
    play.look_at = play.world.state.ship_with(args.id).id


@procedure("board_ship", "Change ship", campaign_wide=True)
def board_ship(play: Play, args: WhichShip) -> None:
    if args.id == play.ship.id:
        raise Refusal("The crew is flying it now.")
    play.look_at = args.id
    with play.acting_as(args.id):
        play.set(aboard=args.id, scenes=(), hurt=False, waiting_until=None)
        play.set_ship(alert=None)
        play.announce(Kind.SHIP, f"Now aboard {play.ship.name}")


@procedure("remove_ship", "Remove a ship", campaign_wide=True)
def remove_ship(play: Play, args: WhichShip) -> None:
    if args.id == play.ship.id:
        raise Refusal("The crew is flying it. Change ships first.")
    name, play.look_at = play.world.state.ship_with(args.id).name, play.ship.id
    state = play.world.state
    play.set(
        others=[ship for ship in state.others if ship.id != args.id],
        agenda=[entry for entry in state.agenda if entry.ship != args.id],
    )
    play.log(Kind.SHIP, f"{name} was removed from the hangar")


class Transfer(Frozen):
    ship: str = Field(title="To")
    person: str = Field(default="", title="Who goes")
    credits: Credits = Field(default=0, title="Credits")


def _who_and_where(world: World) -> Choices:
    people = {str(member.id): member.name for member in world.ship.crew}
    return {"ship": {str(ship.id): ship.name for ship in world.state.others}, "person": {"": "Nobody"} | people}


@procedure(
    "transfer",
    "Move people or credits to another ship",
    Group.SHIP,
    needs=requires(lambda world: world.state.others, "The hangar has no other ship."),
    suggests=lambda world: {"ship": str(world.state.others[0].id)} if world.state.others else {},
    choices=_who_and_where,
)
def transfer(play: Play, args: Transfer) -> None:
    giver, taker = play.ship, next((ship for ship in play.world.state.others if str(ship.id) == args.ship), None)
    person = next((member for member in giver.crew if str(member.id) == args.person), None)
    if taker is None or (args.person and not person):
        raise Refusal("That ship or that person is no longer there.")
    if not (person or args.credits):
        raise Refusal("Choose who goes, or enter a number of credits.")
    effects.apply(play.world, effects.Pay(credits=args.credits))
    book(play, f"Sent to {taker.name}", -args.credits)
    if person:
        _set_crew(
            play, [member for member in giver.crew if member != person], f"{person.name} has gone to {taker.name}"
        )
    with play.acting_as(taker.id):
        book(play, f"From {giver.name}", args.credits)
        if person:
            _set_crew(play, [*taker.crew, person.but(id=0)], f"{person.name} has come aboard from {giver.name}")


def _set_crew(play: Play, crew: list[CrewMember], told: str) -> None:
    play.do_unlisted(effects.Refit(design=checked(ShipDesign, dict(play.ship.design) | {"crew": crew})))
    play.announce(Kind.SHIP, told)


PROCEDURES = (transfer, add_ship, look_at_ship, board_ship, remove_ship)
