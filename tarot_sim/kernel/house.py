"""Hands a rule set to the kernel."""

from functools import cache

from tarot_sim.game.contracts import HAND_SIZE, POIGNEE_SIZES, chien_size
from tarot_sim.game.rules import Rules
from tarot_sim.jit.structs import Records, new
from tarot_sim.kernel.table import House


@cache
def house_for(rules: Rules, players: int) -> Records:
    house = new(House)
    house["players"] = players
    house["hand_size"], house["chien_size"] = HAND_SIZE[players], chien_size(players)
    house["multipliers"] = (0, *rules.multipliers)
    house["poignee_sizes"] = (0, *POIGNEE_SIZES[players])
    house["poignee_values"] = (0, *rules.poignees)
    house["prise"], house["free_first_lead"] = rules.prise, rules.free_first_lead
    house["excuse_before_last"] = rules.excuse_before_last
    return house
