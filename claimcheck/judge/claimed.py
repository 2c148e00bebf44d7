"""Which quantity does a claimed number refer to, and what usual slip would have produced it?"""

from collections.abc import Iterator
from dataclasses import dataclass

from claimcheck.model.amounts import Amount
from claimcheck.model.check_spec import CheckSpec
from claimcheck.model.findings import RATIOS, Finding, Quantity

SIDES = {"first": 0, "second": 1}
# A slip is named only if it gives the claimed number this nearly, however coarse that is.
_SLIP = 0.15
_BLUR = 0.1  # of the width of the 95% range


@dataclass(frozen=True)
class Reading:
    """How a claimed amount is read against one quantity. A raw one has its `adjusted` twin."""

    check: CheckSpec
    amount: Amount
    name: str
    quantity: Quantity
    adjusted: Quantity | None = None

    @property
    def is_effect(self) -> bool:
        return self.name not in self.check.level_names and self.quantity.role != "probability"

    def written(self, value: float) -> float:
        return self.check.written(self.amount, self.name, self.quantity.role, value)

    @property
    def is_within_the_blur(self) -> bool:
        """Is it as near to a modelled figure as two fair models would be to each other?"""
        low, high = self.quantity.low, self.quantity.high
        if self.check.can_be_fact or low is None or high is None:
            return False
        miss = abs(self.amount.value - self.written(self.quantity.value))
        return miss <= _BLUR * abs(self.written(high) - self.written(low))

    def shrunk(self, by: float) -> Quantity | None:
        """The adjusted twin, if adjusting takes more than this share off the quantity."""
        raw, twin = self.quantity.value, self.adjusted
        return twin if twin and twin.value * raw < (1 - by) * raw * raw else None

    @property
    def nothing(self) -> float:
        """The claim's own way of writing no effect."""
        return self.written(1.0 if self.quantity.role in RATIOS else 0.0)


def reading_of(check: CheckSpec, finding: Finding, name: str, amount: Amount) -> Reading | None:
    ratios = (key for role in RATIOS for key, q in finding.quantities.items() if q.role == role)
    ratio = "ratio" if "first" in check.quantity_names else next(ratios, "ratio")
    by_form = {"ratio": ratio, "percent": ratio, "points": finding.effect, "one_in": "first"}
    if not (name := name or check.quantity_for(amount, finding.quantities)):
        own_form = finding.quantities[finding.headline].role == "share" and amount.form != "ratio"
        name = finding.headline if own_form else by_form.get(amount.form, check.quantity_names[0])
        if name not in (*check.quantity_names, *finding.quantities):
            name = finding.headline
    quantity: Quantity | None = finding.quantities.get(name)
    if name in SIDES:
        quantity = next((fact for fact in finding.facts if fact.side == SIDES[name]), None)
    if quantity is None:
        return None
    readings = [Reading(check, amount, name, quantity)]
    if raw := finding.quantities.get(check.raw_names.get(name, "")):
        readings.append(Reading(check, amount, check.raw_names[name], raw, quantity))
    return min(readings, key=lambda one: abs(one.written(one.quantity.value) - amount.value))


def slips(reading: Reading, finding: Finding) -> Iterator[str]:
    """The usual mistakes that would give the claimed number."""
    amount, role = reading.amount, reading.quantity.role

    def is_(written: float) -> bool:
        return amount.fits(written) and abs(amount.value - written) <= _SLIP * abs(written)

    def gives(other_role: str, form: str) -> bool:
        stated = amount.model_copy(update={"form": form})
        return any(
            is_(Reading(reading.check, stated, name, other).written(other.value))
            for name, other in finding.quantities.items()
            if other.role == other_role
        )

    if role in ("ratio", "change") and amount.form == "percent":
        if gives("points", "points") or (finding.unit == "%" and gives("difference", "points")):
            yield "percent_for_points"
        if is_((reading.quantity.value + (role == "change")) * 100):
            yield "to_for_by"
    if amount.form == "points" and (gives("ratio", "percent") or gives("change", "percent")):
        yield "points_for_percent"
    if role == "ratio" and gives("odds_ratio", amount.form):
        yield "odds_for_risk"
    for fork in finding.forks:
        value = fork.quantities.get(reading.name)
        if fork.choice == "summary" and value is not None and is_(reading.written(value)):
            yield "mean_for_median"
    ours = reading.quantity.value
    mirrored = 1 / ours if ours and role in RATIOS else -ours
    if reading.is_effect and is_(reading.written(mirrored)):
        yield "other_way_round"
