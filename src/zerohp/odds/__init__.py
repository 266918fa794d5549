"""Exact and sampled odds, from the very engine that plays."""

from zerohp.odds.career import FATES, career
from zerohp.odds.comparison import Comparison, Point, compare, first_blow, laid_out, varies
from zerohp.odds.figures import Figure, Odds
from zerohp.odds.inquiry import weigh
from zerohp.odds.sampling import Progress
from zerohp.odds.summary import RowChance, Summary, chance_to_live, summarise

__all__ = [
    "FATES",
    "Comparison",
    "Figure",
    "Odds",
    "Point",
    "Progress",
    "RowChance",
    "Summary",
    "career",
    "chance_to_live",
    "compare",
    "first_blow",
    "laid_out",
    "summarise",
    "varies",
    "weigh",
]
