"""Means and rates with their 95% intervals, from tallies."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from tarot_sim.base.language import NO_VALUE, number, percent
from tarot_sim.engine.tallies import Column, Floats, Moments

Z = 1.959964
Sum = Column | Mapping[Column, float]


@dataclass(frozen=True)
class Estimate:
    """A value and its 95% interval: numbers, or arrays by cell. NaN where there is no deal."""

    value: Any
    low: Any
    high: Any

    @property
    def margin(self) -> Any:
        return (self.high - self.low) / 2

    @property
    def known(self) -> bool:
        return bool(np.isfinite(self.value))

    @property
    def is_clear(self) -> bool:
        """Whether the interval leaves out 0."""
        return bool(self.low > 0 or self.high < 0)

    def __mul__(self, factor: float) -> "Estimate":
        ends = self.low * factor, self.high * factor
        return Estimate(self.value * factor, np.minimum(*ends), np.maximum(*ends))

    def to_json(self, name: str) -> dict[str, Any]:
        ends = [round(float(end), 4) for end in (self.low, self.high)]
        return {
            name: round(float(self.value), 4) if self.known else None,
            f"{name}_ci": ends if np.isfinite(ends).all() else None,
        }

    def to_columns(self, name: str) -> dict[str, Any]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}

    def as_number(self, digits: int = 1, sign: bool = True) -> str:
        if not self.known:
            return NO_VALUE
        least = 10.0**-digits * (self.margin > 0)  # an estimate is never shown as exact
        margin = number(max(self.margin, least), digits) if np.isfinite(self.margin) else "?"
        return f"{number(self.value, digits, sign)}\u00a0±{margin}"

    def as_percent(self, digits: int = 1) -> str:
        """With the wider side of the interval, which is lopsided near 0 and 1."""
        if not self.known:
            return NO_VALUE
        margin = max(self.high - self.value, self.value - self.low)
        points = max(100 * margin, 10.0**-digits)
        return f"{percent(self.value, digits)}\u00a0±{number(points, digits)}"

    def __getitem__(self, cells: Any) -> "Estimate":
        return Estimate(self.value[cells], self.low[cells], self.high[cells])

    def __repr__(self) -> str:
        return f"{np.round(self.value, 3)} [{np.round(self.low, 3)}, {np.round(self.high, 3)}]"


def effective_deals(moments: Moments) -> Floats:
    """How many unweighted deals would tell as much (Kish)."""
    return np.asarray(moments.weight**2 / np.maximum(moments.second[..., 0, 0], 1e-300))


def _student(deals: Floats) -> Floats:
    """The 97.5% point of Student's t: Fisher's expansion, with a term that fits it to 2 deals."""
    freedom = deals - 1
    return np.asarray(
        Z + 2.3723 / freedom + 2.8227 / freedom**2 + 2.556 / freedom**3 + 3 / freedom**5
    )


def mean(moments: Moments, of: Sum) -> Estimate:
    """The weighted mean of a column, or of a sum of columns with factors: a paired difference."""
    factors = np.zeros(len(moments.columns) + 1)
    for column, factor in (of if isinstance(of, Mapping) else {of: 1.0}).items():
        factors[1 + moments.columns.index(column)] = factor
    with np.errstate(divide="ignore", invalid="ignore"):
        value = moments.first @ factors / moments.weight
        centred = factors - np.multiply.outer(value, np.eye(len(factors))[0])
        spread = np.einsum("...i,...ij,...j", centred, moments.second, centred).clip(0)
        deals = effective_deals(moments)
        error = np.sqrt(spread * deals / (deals - 1)) / moments.weight
        margin = np.where(deals >= 2, _student(deals) * error, np.inf)
        return Estimate(value, value - margin, value + margin)


def rate(moments: Moments, of: Column) -> Estimate:
    """The share of deals in which a column of 0 and 1 is 1."""
    return wilson(mean(moments, of).value, effective_deals(moments))


def share(part: Moments, whole: Moments) -> Estimate:
    """The share of the deals that fall in some of the cells."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return wilson(part.weight / whole.weight, effective_deals(whole))


def wilson(observed: Any, deals: Any) -> Estimate:
    """An interval that stays true near 0 and 1."""
    with np.errstate(divide="ignore", invalid="ignore"):
        pull = Z**2 / deals
        centre = (observed + pull / 2) / (1 + pull)
        margin = np.sqrt(pull * observed * (1 - observed) + pull**2 / 4) / (1 + pull)
        return Estimate(
            observed, np.clip(centre - margin, 0, observed), np.clip(centre + margin, observed, 1)
        )


def difference(
    sums: Floats, products: Floats, first: tuple[int, int], second: tuple[int, int]
) -> Estimate:
    """One ratio of sums less another, on the same deals. Each is (numerator, denominator)."""
    value, slopes = 0.0, np.zeros(len(sums))
    for sign, (top, bottom) in ((1, first), (-1, second)):
        value += sign * sums[top] / sums[bottom]
        slopes[top] += sign / sums[bottom]
        slopes[bottom] -= sign * sums[top] / sums[bottom] ** 2
    deals = min(sums[n] ** 2 / products[n, n] for n in (first[1], second[1]))
    margin = (
        _student(deals) * max(float(slopes @ products @ slopes), 0) ** 0.5 if deals >= 2 else np.inf
    )
    return Estimate(value, value - margin, value + margin)


def mean_of(values: Floats) -> Estimate:
    """The mean of independent values."""
    terms = np.c_[np.ones(len(values)), values]
    return mean(Moments(["value"], terms.sum(0), terms.T @ terms), "value")


def json_of(estimates: Mapping[str, Estimate]) -> dict[str, Any]:
    return {k: v for name, e in estimates.items() for k, v in e.to_json(name).items()}


def row_of(estimates: Mapping[str, Estimate]) -> dict[str, float]:
    return {k: float(v) for name, e in estimates.items() for k, v in e.to_columns(name).items()}
