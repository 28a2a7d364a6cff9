"""The Chaos Campaign's calculators."""

from campaigns.reference.chaos import forces, market, people, shop, tracks

CALCULATORS = (
    forces.construction_cost,
    forces.force_rating,
    market.convert,
    market.availability,
    market.unit_price,
    shop.repair_cost,
    shop.refit_cost,
    shop.rearm_cost,
    tracks.track_size,
    tracks.track_payout,
    people.battle_xp,
    people.crew_skill,
    people.advancement,
    people.specialization_cost,
)
