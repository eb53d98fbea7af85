"""Means and rates with their 95% intervals, from tallies."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist
from typing import Any

import numpy as np

from tarot_sim.base.language import NO_VALUE, Figure, Phrase, number, percent
from tarot_sim.engine.stats.tallies import Column, Floats, Moments

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
RULE_OF_THREE = 3  # what never came up in n draws has a chance under 3/n, 95 times in 100
LOPSIDED = 1.25  # a rate whose interval is so much longer on one side is shown by its two ends
Sum = Column | Mapping[Column, float]


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval: numbers, or arrays by cell. NaN where there is no deal.

    >>> Estimate(0.5, 0.45, 0.55).as_percent(), Estimate(1.0, 0.207, 1.0).as_percent(0)
    ('50.0%\\xa0±5.0', '>99%\\xa0(20–100)')
    """

    value: Any
    low: Any
    high: Any

    @classmethod
    def exact(cls, value: float) -> "Estimate":
        """A value that the rules or the hand leave in no doubt."""
        return cls(value, value, value)

    @classmethod
    def unknown(cls) -> "Estimate":
        """A value that no deal, or too few, told of."""
        return cls(np.nan, np.nan, np.nan)

    @classmethod
    def around(cls, value: Any, margin: Any) -> "Estimate":
        """A value whose interval is as long on each side."""
        return cls(value, value - margin, value + margin)

    @property
    def margin(self) -> Any:
        """Half the interval's width."""
        return (self.high - self.low) / 2

    @property
    def known(self) -> bool:
        """Whether any deal told of it."""
        return bool(np.isfinite(self.value))

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out 0."""
        return bool(self.low > 0 or self.high < 0)

    def unproved(self, deals: float, surprise: float) -> "Estimate":
        """The estimate, wide enough for a case that all the draws missed (the rule of three).

        surprise: by how much such a case might differ.
        """
        least = RULE_OF_THREE * surprise / deals
        return Estimate.around(self.value, least) if self.margin < least else self

    def proved_where(self, cells: Floats) -> "Estimate":
        """The same rates, with no interval in the cells that are known to be 0 or 1."""
        proved = self.value.round()
        return Estimate(*(np.where(cells, proved, x) for x in (self.value, self.low, self.high)))

    def blended(self, other: Floats, share: float) -> "Estimate":
        """The estimate, moved by this share of the way toward other values."""
        return Estimate(*(x + share * (other - x) for x in (self.value, self.low, self.high)))

    def plus(self, other: "Estimate") -> "Estimate":
        """The sum of two means that come from different deals."""
        return Estimate.around(self.value + other.value, np.hypot(self.margin, other.margin))

    def __mul__(self, factor: float) -> "Estimate":
        ends = (self.low * factor, self.high * factor)
        return Estimate(self.value * factor, np.minimum(*ends), np.maximum(*ends))

    def to_json(self, name: str) -> dict[str, Any]:
        """The keys `NAME` and `NAME_ci`, which are null where they are not known."""
        ends = [round(float(end), 4) for end in (self.low, self.high)]
        return {
            name: round(float(self.value), 4) if self.known else None,
            f"{name}_ci": ends if np.isfinite(ends).all() else None,
        }

    def to_columns(self, name: str) -> dict[str, Any]:
        """The columns `NAME`, `NAME_low` and `NAME_high`."""
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}

    def as_number(self, digits: int = 1, sign: bool = True) -> str:
        """The estimate as `+12.3 ±0.4`. A margin is never rounded down to 0."""
        if not self.known:
            return NO_VALUE
        value = number(self.value, digits, sign)
        if self.margin == 0:
            return self._phrase(value, "")
        if not np.isfinite(self.margin):
            return f"{value}\u00a0±?"
        return self._phrase(value, f"±{number(max(self.margin, 10.0**-digits), digits)}")

    def as_percent(self, digits: int = 1) -> str:
        """The rate as `50% ±5`, or with both ends where its interval is lopsided."""
        if not self.known:
            return NO_VALUE
        if self.low == self.high:
            return self._phrase(percent(self.value), "")
        shorter, longer = sorted([self.high - self.value, self.value - self.low])
        step = 10.0**-digits
        margin = max(100 * longer, step)
        fits = margin <= 100 * min(self.value, 1 - self.value)
        if fits and (longer <= LOPSIDED * shorter or 100 * (longer - shorter) < step):
            return self._phrase(percent(self.value, digits), f"±{number(margin, digits)}")
        low = math.floor(round(100 * self.low / step, 6)) * step
        high = math.ceil(round(100 * self.high / step, 6)) * step
        ends = f"{number(low, digits)}–{number(high, digits)}"
        return self._phrase(_short_of_certain(self.value, digits), f"({ends})")

    def _phrase(self, text: str, interval: str) -> str:
        numbers = map(float, (self.value, self.low, self.high))
        return Phrase.of([Figure(text, interval, *numbers)])

    def __getitem__(self, cells: Any) -> "Estimate":
        return Estimate(self.value[cells], self.low[cells], self.high[cells])

    def __repr__(self) -> str:
        return f"{np.round(self.value, 3)} [{np.round(self.low, 3)}, {np.round(self.high, 3)}]"


def _short_of_certain(rate: float, digits: int) -> str:
    """A rate as a percentage that is never rounded to 0 or to 100."""
    step = 10.0**-digits / 100
    if rate < step / 2:
        return f"<{percent(step, digits)}"
    return f">{percent(1 - step, digits)}" if rate >= 1 - step / 2 else percent(rate, digits)


def effective_deals(moments: Moments) -> Floats:
    """How many unweighted deals would tell as much (Kish)."""
    return np.asarray(moments.weight**2 / np.maximum(moments.second[..., 0, 0], 1e-300))


@cache
def _student_table() -> tuple[Floats, Floats]:
    """The logarithm of Student's t by 1 / freedom, from its density. SciPy is slow to import."""
    inverse_freedoms = np.linspace(0, 1, 41)
    angles = np.linspace(0, np.pi / 2, 1001)
    log_cosines = np.log(np.cos((angles[1:] + angles[:-1]) / 2))
    points = [Z]
    for freedom in 1 / inverse_freedoms[1:]:
        # With t = √freedom × tan(angle), the angle's density is cos(angle) ** (freedom - 1).
        area = np.exp((freedom - 1) * log_cosines).cumsum()
        angle = np.interp(CONFIDENCE * area[-1], area, angles[1:])
        points.append(math.sqrt(freedom) * math.tan(angle))
    return inverse_freedoms, np.log(points)


def student(deals: Any) -> Floats:
    """How many standard errors make the interval of a mean of so many deals."""
    factor = np.exp(np.interp(1 / np.maximum(deals - 1, 1), *_student_table()))
    return np.where(deals >= 2, factor, np.inf)


@dataclass(frozen=True)
class WeightedMean:
    """A weighted mean, or a difference of two, with what the delta method needs for its interval.

    To first order, its error is `slopes` times the errors of the sums that it was made from.
    """

    value: Any
    slopes: Floats
    deals: Any  # effective

    @classmethod
    def of(cls, moments: Moments, of: Sum) -> "WeightedMean":
        """The mean of a column, or of a sum of columns with factors."""
        factors = np.zeros(len(moments.columns) + 1)
        for column, factor in (of if isinstance(of, Mapping) else {of: 1.0}).items():
            factors[1 + moments.columns.index(column)] = factor
        with np.errstate(divide="ignore", invalid="ignore"):
            value = moments.first @ factors / moments.weight
            centred = factors - np.multiply.outer(value, np.eye(len(factors))[0])
            return cls(value, centred / moments.weight[..., None], effective_deals(moments))

    def __sub__(self, other: "WeightedMean") -> "WeightedMean":
        deals = min(self.deals, other.deals)
        return WeightedMean(self.value - other.value, self.slopes - other.slopes, deals)

    def estimate(self, products: Floats) -> Estimate:
        """The mean with Student's interval, given the sums of the products of the terms."""
        variance = np.einsum("...i,...ij,...j", self.slopes, products, self.slopes).clip(0)
        with np.errstate(divide="ignore", invalid="ignore"):
            margin = student(self.deals) * np.sqrt(variance * self.deals / (self.deals - 1))
        return Estimate.around(self.value, np.where(self.deals >= 2, margin, np.inf))


def mean(moments: Moments, of: Sum) -> Estimate:
    """The weighted mean of a column, or of a sum of columns with factors: a paired difference."""
    return WeightedMean.of(moments, of).estimate(moments.second)


def part_of_mean(part: Moments, whole: Moments, of: Column) -> Estimate:
    """What some of the deals add to a column's mean over them all."""
    first = part.first.copy()
    second = part.second.copy()
    first[0] = whole.first[0]
    second[0, 0] = whole.second[0, 0]
    return mean(Moments(part.columns, first, second), of)


def gap(moments: Moments, of: Column, less: Column, factor: float = 1.0) -> Estimate:
    """The mean of one column less another on the same deals, times a factor."""
    if of == less:
        return Estimate.exact(0.0)
    return mean(moments, {of: factor, less: -factor})


def rate(moments: Moments, of: Column) -> Estimate:
    """The share of deals in which a column of 0 and 1 is 1."""
    return wilson(mean(moments, of).value, effective_deals(moments))


def grouped_rate(moments: Moments, of: Column, most: Any) -> Estimate:
    """A rate from deals that come in groups that are alike, and are worth at most so many."""
    observed = mean(moments, of)
    value = np.clip(observed.value, 0, 1)  # which one worked out from a difference may overstep
    with np.errstate(divide="ignore", invalid="ignore"):
        deals = value * (1 - value) * (Z / observed.margin) ** 2
    return wilson(value, np.fmax(np.fmin(deals, most), 1))


def share(whole: Moments, **values: Any) -> Estimate:
    """The share of all the deals that have these values of some keys, as `where` takes them."""
    return share_of(whole.where(**values).total(), whole.total())


def share_of(part: Moments, whole: Moments) -> Estimate:
    """Cell by cell, the share of the deals that fall in a part of them."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return wilson(part.weight / whole.weight, effective_deals(whole))


def wilson(observed: Any, deals: Any) -> Estimate:
    """A rate with Wilson's interval, which stays true near 0 and 1."""
    with np.errstate(divide="ignore", invalid="ignore"):
        pull = Z**2 / deals
        centre = (observed + pull / 2) / (1 + pull)
        margin = np.sqrt(pull * observed * (1 - observed) + pull**2 / 4) / (1 + pull)
        low = np.clip(centre - margin, 0, observed)
        high = np.clip(centre + margin, observed, 1)
        return Estimate(observed, low, high)


def mean_of(values: Floats) -> Estimate:
    """The mean of independent values."""
    return mean(Moments.of_rows(["value"], values, np.ones(len(values))), "value")


def json_of(estimates: Mapping[str, Estimate]) -> dict[str, Any]:
    """Named estimates as keys of a JSON object."""
    return {k: v for name, e in estimates.items() for k, v in e.to_json(name).items()}


def row_of(estimates: Mapping[str, Estimate]) -> dict[str, float]:
    """Named estimates as columns of a table."""
    return {k: float(v) for name, e in estimates.items() for k, v in e.to_columns(name).items()}
