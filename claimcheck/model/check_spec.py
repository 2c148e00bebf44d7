"""The keys that every check takes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, field_validator

from claimcheck.model.amounts import Amount
from claimcheck.model.base import Keyword, Number, Record, Several, Text, Whole, fold, keyword
from claimcheck.model.errors import Problem, suggest
from claimcheck.model.findings import RATIOS, Expect, Quantity, Role, Shape
from claimcheck.model.marks import Basic, Table
from claimcheck.model.remarks import Asserts
from claimcheck.model.table_spec import Where

Design = Literal["records", "sample", "randomized"]
HEADLINE = ""
"""The key in `claimed` of a number that was given without a name."""
PROBABILITIES = ("p", "probability")


def _either_spelling(typed: Any) -> Any:
    return "randomized" if keyword(typed) == "randomised" else keyword(typed)


TypedDesign = Annotated[Design, BeforeValidator(_either_spelling)]
_FRACTIONS = ("share", "points", "probability", "change", "correlation")


class CheckSpec(Record):
    """A kind of check adds its own keys to these, and says which quantities it gives.

    `level_names` are the quantities that are figures in themselves, not effects with a direction.
    `raw_names` gives a quantity's unadjusted twin, which a claimed number may be about instead.
    `can_be_fact` is false where the answer is an inference even when the records are complete.
    """

    asserts_by_default: ClassVar[Asserts] = "pattern"
    quantity_names: ClassVar[tuple[str, ...]] = ()
    ratio_names: ClassVar[tuple[str, ...]] = ("ratio", "odds_ratio")
    level_names: ClassVar[tuple[str, ...]] = ("first", "second", "overlap")
    raw_names: ClassVar[Mapping[str, str]] = {}
    can_be_fact: ClassVar[bool] = True
    estimates_cause: ClassVar[bool] = False
    """Is the number in a claim about cause an estimate, to be judged against its interval?"""
    rival_ids: ClassVar[tuple[str, ...]] = ()
    methods: ClassVar[tuple[str, ...]] = ()
    method_aliases: ClassVar[dict[str, str]] = {}

    kind: Keyword[str] = Field(description="The kind of check.")
    id: Text = Field(description="A name for it. Default: the kind, then `rates-2` and so on.")
    data: Table | None = Field(None, description="The table's name, when there are several.")
    where: Where = Field({}, description="The rows to use, such as `{year: {from: 2019}}`.")
    design: TypedDesign | None = Field(None, description="Its own design, if not the case's.")
    claimed: Annotated[dict[str, Amount], Basic()] = Field(
        {}, description="The number as the claim gave it: `43%`, `2x`, `{odds_ratio: 1.43}`."
    )
    expect: Annotated[Keyword[Expect] | None, Basic()] = Field(
        None,
        description="What the claim says of the first-named group, the later period or the "
        "subject: `higher`, `lower`, `different`, `same` or `chance`.",
    )
    matters: Amount | None = Field(
        None, description="The smallest effect that would matter: `2 points`, `10%`, `500`."
    )
    method: Keyword[str] | None = Field(
        None, description="The method that the source used. The verdict still uses ours."
    )
    planned: bool = Field(False, description="`true` if fixed before the data were seen.")
    tried: Whole = Field(1, ge=1, le=10**9, description="How many comparisons were looked at.")
    alternatives: dict[Keyword[str], Several[Any]] = Field(
        {}, description="Other fair values for any keys, `{from: [2018, 2020]}`: all are tried."
    )
    combine: Keyword[Literal["sum", "mean"]] | None = Field(
        None, description="`sum` or `mean`, where one unit has several rows."
    )
    label: Annotated[Text | None, Basic()] = Field(
        None, description="The words for the thing measured."
    )
    unit: Text | None = Field(None, description="Its unit: `$`, `%`, `minutes`.")
    scale: Number = Field(1, gt=0, le=1e15, description="`1000` for a column in thousands.")
    out_of: Whole | None = Field(None, ge=1, description="`100000` shows rates per 100,000.")
    called: dict[str, Text] = Field(
        {}, description="What sentences call a group or a `within` column: `{F: women, M: men}`."
    )
    lineup: bool = Field(False, description="`true` hides the real chart among eight by chance.")

    @field_validator("claimed", mode="before")
    @classmethod
    def _named(cls, typed: Any) -> Any:
        if not isinstance(typed, dict):
            return {HEADLINE: typed}
        named = {keyword(name): amount for name, amount in typed.items()}
        known = (*cls.quantity_names, *PROBABILITIES)
        for name in named.keys() - {HEADLINE, *known}:
            raise ValueError(f'there is no quantity called "{name}". {suggest(name, known)}')
        return named

    @field_validator("method")
    @classmethod
    def _known_method(cls, typed: str | None) -> str | None:
        if typed is None:
            return None
        method = cls.method_aliases.get(typed, typed)
        if method not in cls.methods:
            raise ValueError(f'there is no method called "{typed}". {suggest(typed, cls.methods)}')
        return method

    @field_validator("matters")
    @classmethod
    def _a_size(cls, amount: Amount | None) -> Amount | None:
        if amount and (amount.value == 0 or (amount.form == "ratio" and amount.value == 1)):
            raise ValueError("it must be more than nothing. Give the smallest gap worth a story.")
        return amount

    def shape(self) -> Shape:
        return "groups"

    def usual_design(self) -> Design:
        return "records"

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        """The quantity that a claimed number with no name is about; empty to go by its form.

        `found` is empty until the check has run.
        """
        return ""

    def in_units(self, amount: Amount) -> float:
        """A typed figure on the scale of results: "2" is in the column's units, "$2m" is not."""
        return amount.value * (1 if amount.in_full else self.scale)

    def written(self, amount: Amount, name: str, role: Role, value: float) -> float:
        """A value of a quantity in the claim's own terms: 1.43 is 43 for "43%"."""
        form, direction = amount.form, self.direction
        if form == "one_in":
            return amount.written(value)
        if role in RATIOS and form in ("ratio", "bare"):
            # "Three times lower" is a third.
            inverted = direction * (amount.value - 1) < 0 and value > 0
            return 1 / value if inverted else value
        if role in RATIOS:
            value = (value - 1) * 100
        elif role in _FRACTIONS or name == "overlap":
            # No share or gap between shares is above 1, so a bare 10 can only be in percent.
            as_fraction = form == "bare" and abs(amount.value) <= 1
            is_rate = form == "bare" and role in ("share", "points")
            value *= (self.out_of if is_rate else None) or (1 if as_fraction else 100)
        if amount.signed or name in self.level_names or role == "probability":
            return value
        return value * direction if direction else abs(value)

    def states(self, amount: Amount, figure: float) -> bool:
        """Is this a true way to write a figure, in full or in the column's own scale?"""
        return amount.fits(figure) or (not amount.in_full and amount.fits(figure / self.scale))

    @property
    def claimed_unit(self) -> str:
        """The currency sign in the claimed number, which stands in for a missing `unit`."""
        return next((a.currency for a in self.claimed.values() if a.currency), "")

    def calls(self, name: str) -> str:
        """The words that `called` gives a label or a column, if any."""
        return next((words for key, words in self.called.items() if fold(key) == fold(name)), "")

    def uncalled(self, names: Sequence[str], what: str) -> Iterator[Problem]:
        """A mistake for each key of `called` that is none of these names."""
        for key in self.called:
            if fold(key) not in map(fold, names):
                yield Problem(
                    f'"{key}" is not one of {what}.', suggest(key, names), ("called", key)
                )

    def unused(self, *keys: str, why: str) -> Iterator[Problem]:
        """Refuses common keys that this check has no use for, so that none is silently ignored."""
        for key in keys:
            if getattr(self, key) != type(self).model_fields[key].default:
                yield Problem(f'"{key}" does not apply here: {why}.', "Remove it.", (key,))

    def _quantity_named(self, name: str) -> str:
        return name or self.quantity_for(self.claimed[name], {}) or self.quantity_names[0]

    def states_ratio(self, name: str) -> bool:
        """Is the claimed number of this name a ratio, whose direction is its side of 1?"""
        amount, quantity = self.claimed[name], self._quantity_named(name)
        return amount.form == "ratio" or (amount.form == "bare" and quantity in self.ratio_names)

    def _changes(self) -> Iterator[tuple[Amount, int]]:
        """Each claimed effect, with the direction that it implies: 0 if none."""
        for name, amount in self.claimed.items():
            is_level = self._quantity_named(name) in (*PROBABILITIES, *self.level_names)
            if is_level or amount.form == "one_in" or self.shape() == "figure":
                continue
            if self.states_ratio(name):
                yield amount, (amount.value > 1) - (amount.value < 1)
            else:
                yield amount, (amount.value > 0) - (amount.value < 0) if amount.signed else 0

    @property
    def stated_expectation(self) -> Expect | None:
        """What the keys say the claim expects. It is never taken from the data."""
        implied = next((sign for _, sign in self._changes() if sign), 0)
        return self.expect or (("higher" if implied > 0 else "lower") if implied else None)

    @property
    def expectation(self) -> Expect:
        return self.stated_expectation or "different"

    @property
    def direction(self) -> int:
        return {"higher": 1, "lower": -1}.get(self.expectation, 0)

    def needs_direction(self) -> bool:
        return True

    def mistakes(self) -> Iterator[Problem]:
        """Keys that are each valid but do not fit together. Paths start inside the check."""
        for amount, sign in self._changes():
            is_one = amount.value in (0, 1) and (amount.form == "ratio" or amount.value == 0)
            if not self.stated_expectation and not is_one and self.needs_direction():
                yield Problem(
                    f'"{amount.text}" does not say which way it goes.',
                    'Add "expect: higher" or "expect: lower", or give it a sign.',
                    ("claimed",),
                )
            elif amount.signed and amount.form != "ratio" and sign * self.direction < 0:
                yield Problem(
                    f'"{amount.text}" points the other way from "expect: {self.expectation}".',
                    "Both are said of the first-named group or the later period. Change one.",
                    ("claimed",),
                )

    def changed(self, **keys: Any) -> Self:
        """This check with other values for some keys, validated afresh. None removes a key."""
        names = {field.alias: name for name, field in type(self).model_fields.items()}
        given = {key: getattr(self, key) for key in self.model_fields_set}
        given |= {names.get(key, key): value for key, value in keys.items()}
        return self.model_validate({k: value for k, value in given.items() if value is not None})
