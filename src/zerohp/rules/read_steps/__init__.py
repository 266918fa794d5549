"""Reading steps. Each key of `shape.STEPS` is read by the method of that name with a leading underscore."""

from zerohp.rules.read_steps.effects import EffectReader
from zerohp.rules.read_steps.losses import LossReader
from zerohp.rules.read_steps.rolls import RollReader


class StepReader(EffectReader, LossReader, RollReader):
    """Reads every kind of step."""
