"""Hands a rule set to the kernel."""

from functools import lru_cache

from tarot_sim.game.contracts import HAND_SIZE, POIGNEE_SIZES, chien_size
from tarot_sim.game.rules import Rules
from tarot_sim.kernel.table import House


@lru_cache
def house_for(rules: Rules, players: int) -> House:
    """The result is shared, so copy it and do not change it."""
    house = House()
    house.players = players
    house.hand_size = HAND_SIZE[players]
    house.chien_size = chien_size(players)
    house.multipliers = [0, *rules.multipliers]
    house.poignee_sizes = [0, *POIGNEE_SIZES[players]]
    house.poignee_values = [0, *rules.poignees]
    house.base_points = rules.base_points
    house.round_to = rules.round_to
    house.prise = rules.prise
    house.free_first_lead = rules.free_first_lead
    house.excuse_before_last = rules.excuse_before_last
    house.announcements_first = rules.announcements_first
    house.anyone_announces_chelem = rules.anyone_announces_chelem
    return house
