from rules.ruleset import default_ruleset
from rules.sheets import play, rolls, verdict
from rules.sheets.acts import Roll
from rules.sheets.printed import layout_of
from rules.sheets.state import Check, Due, Sheet


class Game:
    """One unit's sheet, and the acts that led to it."""

    def __init__(self, build, **start):
        self.layout, self.sheet, self.acts = layout_of(build), Sheet(**start), 0

    def do(self, *acts):
        for act in acts:
            self.acts += 1
            self.sheet = play.apply(self.layout, self.sheet, act, str(self.acts))
        return self

    def first(self, check):
        return next(due for due in self.sheet.due if due.check == check)

    def roll(self, check, total):
        return self.do(Roll(self.first(check).key, total))

    def pick(self, key, check=Check.SLOT):
        return self.do(Roll(self.first(check).key, pick=key))

    def target(self, check):
        return rolls.question(self.layout, self.sheet, self.first(check)).target

    def key(self, name, location=""):
        """Of the first slot with this in its name."""
        slots = self.layout.slots.values()
        return next(slot.key for slot in slots if name in slot.name and location in ("", slot.location))

    def strike(self, name, location=""):
        """A critical hit on the first such slot that has none."""
        slots = (slot for slot in self.layout.slots.values() if slot.key not in self.marks.slots)
        slot = next(slot for slot in slots if name in slot.name and location in ("", slot.location))
        self.sheet = Sheet(**{**self.fields, "due": (Due("hit", Check.SLOT, slot.location), *self.sheet.due)})
        return self.pick(slot.key)

    @property
    def fields(self):
        return {name: getattr(self.sheet, name) for name in Sheet.__struct_fields__}

    @property
    def marks(self):
        return self.sheet.marks

    @property
    def due(self):
        return [due.check for due in self.sheet.due]

    @property
    def level(self):
        return verdict.level(default_ruleset(), self.layout, self.marks).damage

    @property
    def standing(self):
        return verdict.standing(default_ruleset(), self.layout, self.sheet)
