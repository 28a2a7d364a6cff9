from campaigns.reference.calculator import Calculator

CALCULATORS: tuple[Calculator, ...] = ()
