"""How a table writes its cells, as far as the casefile says."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from claimcheck.model.base import fold
from claimcheck.model.errors import InputError, KeyPath, Problem
from claimcheck.model.table_spec import Reading
from claimcheck.tables.cells import dates
from claimcheck.tables.cells.dates import Calendar

_NAMED_ORDERS = {
    **dict.fromkeys(["day first", "dayfirst", "dmy"], dates.DAY_FIRST),
    **dict.fromkeys(["month first", "monthfirst", "mdy"], dates.MONTH_FIRST),
    "fiscal": dates.FISCAL,
}
# As a locale, uk is Ukrainian, in which 1,200 is 1.2.
_ALSO_COUNTRIES = {
    "uk": "en-GB or uk-UA",
    "ca": "en-CA, fr-CA or ca-ES",
    "ar": "es-AR or ar-EG",
    "sv": "es-SV or sv-SE",
}


@dataclass(frozen=True)
class Conventions:
    """`mark` is the decimal mark that `locale` fixes. `usual_mark` is the one to fall back on
    where a column's own cells leave it open; without either, the reporter is asked.
    """

    spec: Reading
    mark: str | None = None
    usual_mark: str | None = None
    calendar: Calendar = field(default_factory=Calendar)
    dash_is_missing: bool = False

    @property
    def plain(self) -> Calendar:
        """For dates typed in the casefile, which need not follow the table's format."""
        return Calendar(months=self.calendar.months)


def conventions_of(spec: Reading, path: KeyPath) -> Conventions:
    mark, prefers, months = None, [], dict(dates.MONTHS)
    if spec.locale:
        mark, order, local_months = _locale(spec.locale, (*path, "locale"))
        prefers, months = [order], months | dict(local_months)
    form = None
    if spec.dates and (named := _NAMED_ORDERS.get(fold(spec.dates.replace("-", " ")))):
        prefers.insert(0, named)
    elif spec.dates and not (form := dates.as_format(spec.dates)):
        cause = f'"{spec.dates}" is not a way of writing dates.'
        remedy = "Write it like DD/MM/YYYY or MM/DD/YY, or as fiscal or excel."
        raise InputError(Problem(cause, remedy, (*path, "dates")))
    return Conventions(spec, mark, calendar=Calendar(form, tuple(prefers), months))


def _locale(name: str, path: KeyPath) -> tuple[str, str, Mapping[str, int]]:
    """A locale's decimal mark, order of day and month, and names of months, from Unicode's CLDR."""
    import babel

    if meant := _ALSO_COUNTRIES.get(name.lower()):
        cause = f'"{name}" is the code of one country and of another\'s language.'
        raise InputError(Problem(cause, f"Give both language and country: {meant}.", path))
    try:
        locale = babel.Locale.parse(name.replace("-", "_"))
    except (ValueError, babel.UnknownLocaleError):
        remedy = "Write it like en-US, en-GB, de or fr."
        raise InputError(Problem(f'"{name}" is not a known locale.', remedy, path)) from None
    pattern = locale.date_formats["short"].pattern
    order = dates.DAY_FIRST if pattern.find("d") < pattern.find("M") else dates.MONTH_FIRST
    if str(locale) == "en" or pattern.startswith("y"):
        order = ""  # English alone, or a locale that puts the year first, does not settle 01/02
    months = {
        fold(spelling).rstrip("."): number
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, spelling in locale.months[context][width].items()
    }
    return "," if locale.number_symbols["latn"]["decimal"] == "," else ".", order, months
