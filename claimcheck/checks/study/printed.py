"""Reads figures as papers and press releases print them, keeping the digits that they show."""

import re
from decimal import Decimal
from typing import Any, NamedTuple, get_args

from claimcheck.model.base import DIGITS, fold, plain_digits
from claimcheck.stats.reported import Rounded, Statistic

_NUMBER = rf"[-+]?(?:{DIGITS})(?:e[-+]?\d{{1,3}})?"
_SIGN = r"(?P<sign><=?|>=?|=)"
_LEVEL = r"(?P<level>\d\d(?:\.\d+)?) ?% ?(?:c\.?i\.?|cri|(?:confidence|credible) interval)"
_INTERVAL = re.compile(
    rf"[(\[]?(?:{_LEVEL}|ci)?[ ,:=]*[(\[]?(?P<low>{_NUMBER}) ?(?P<early>%)? ?(?:to|and|[-,;]) ?"
    rf"(?P<high>{_NUMBER}) ?(?P<unit>[^\d()\[\],;]*)[)\]]*"
)
_FIGURE = re.compile(
    rf"(?P<number>{_NUMBER}) ?(?:(?P<points>(?:percentage )?points?|pp)|(?P<percent>%|per ?cent)"
    r"|(?P<times>x|×|times))?(?:(?<!times)(?<![x×]) (?P<way>higher|more|lower|less|fewer))?"
)
_P = re.compile(rf"(?:p(?:[ -]?value)? ?)?{_SIGN}? ?(?P<p>{_NUMBER})")
_STATISTIC = re.compile(
    rf"(?P<name>[a-z_]+2?) ?(?:[(\[](?P<df>[^)\]]*)[)\]])? ?= ?(?P<value>{_NUMBER})(?P<rest>.*)"
)
_CHI_SQUARED = re.compile(r"(?:χ|x|chi)[ ^-]?(?:2|sq(?:uared?)?)|chi_squared|χ")
_DEGREES = {"z": (0,), "t": (1,), "r": (0, 1), "f": (2,), "chi_squared": (1,)}
_LIKE = "Write it like t(28) = 2.20, F(1, 28) = 4.8, chi2(2) = 7.3, r(62) = -.86 or z = 2.1."
_LARGEST = 1e15


class Figure(NamedTuple):
    """`unit` is "%", "points", "x" or nothing."""

    number: Rounded
    unit: str
    signed: bool


class Interval(NamedTuple):
    """`percent` marks limits that were written with a % sign, which they are still in."""

    low: Rounded
    high: Rounded
    level: float | None
    percent: bool


class PValue(NamedTuple):
    """`sign` is =, < or >."""

    sign: str
    number: Rounded

    @property
    def allows(self) -> tuple[float, float]:
        value = self.number.value
        return {"<": (0.0, value), ">": (value, 1.0)}.get(self.sign, self.number.ends)


class TestStatistic(NamedTuple):
    """`n` and `p` are those printed along with it, if any."""

    name: Statistic
    number: Rounded
    df: tuple[float, ...]
    n: int | None
    p: str | None


def tidy(typed: str) -> str:
    """With one kind of dash and of bound, and "3 × 10^-5" as 3e-5."""
    text = re.sub("[−–—‐]", "-", fold(typed)).replace("≤", "<").replace("≥", ">").replace("·", ".")
    text = text.replace("less than", "<").replace("greater than", ">")
    text = re.sub("[$£€]", "", text)
    return re.sub(r" ?[x×*] ?10\^?\(?(-\d+)\)?", r"e\1", text)


def number(typed: str) -> Rounded:
    text = tidy(typed)
    if not re.fullmatch(_NUMBER, text):
        raise ValueError(f'"{typed}" is not a number. Write it as it was printed, like 2.50.')
    digits = Decimal(plain_digits(text))
    if abs(digits) > _LARGEST:
        raise ValueError(f'"{typed}" is too large. The most is 1e15: check the units.')
    return Rounded(float(digits), float(Decimal(10) ** int(digits.as_tuple().exponent)))


def figure(typed: str) -> Figure:
    """A number, with the sign or word that says what sort it is."""
    if not (found := _FIGURE.fullmatch(tidy(typed))):
        raise ValueError(f'"{typed}" is not a number. Write it as printed, like 1.43 or 37%.')
    unit = "%" if found["percent"] else "points" if found["points"] else "x" * bool(found["times"])
    size, way = number(found["number"]), found["way"]
    if way in ("lower", "less", "fewer"):
        size = Rounded(-abs(size.value), size.step)
    return Figure(size, unit, bool(way) or found["number"][0] in "+-")


def joined(typed: Any) -> Any:
    """Two limits in a list, as the one piece of text that they could also have been."""
    if isinstance(typed, dict) and typed.keys() in ({"low", "high"}, {"from", "to"}):
        typed = [typed.get("low", typed.get("from")), typed.get("high", typed.get("to"))]
    if isinstance(typed, list | tuple):
        return " to ".join(map(str, typed))
    return typed


def interval(typed: str) -> Interval:
    if not (found := _INTERVAL.fullmatch(tidy(typed))):
        raise ValueError(f'"{typed}" is not two limits. Write [1.03, 1.98] or 1.03 to 1.98.')
    low, high = sorted((number(found["low"]), number(found["high"])))
    if low.value == high.value:
        raise ValueError(f'"{typed}" has no width. Copy the limits with all their digits.')
    level = float(found["level"]) / 100 if found["level"] else None
    return Interval(low, high, level, bool(found["early"]) or found["unit"].strip() == "%")


def p_value(typed: str) -> PValue:
    text = tidy(typed)
    if re.fullmatch(r"(p ?= ?)?(n\.? ?s\.?|(not |non-?)significant)", text):
        return PValue(">", number("0.05"))
    found = _P.fullmatch(text)
    if not found or not 0 <= (p := number(found["p"])).value <= 1:
        raise ValueError(f'"{typed}" is not a p-value. Write it like 0.03, <0.05 or ns.')
    if p.value:
        return PValue((found["sign"] or "=")[0], p)
    if not 0 < p.step < 0.1:
        raise ValueError("a p-value is never 0. Write its bound, like <0.001.")
    return PValue("<", Rounded(p.step / 2, 0))  # Software prints anything under 0.0005 as 0.000.


def statistic(typed: str) -> TestStatistic:
    found = _STATISTIC.fullmatch(_CHI_SQUARED.sub("chi_squared", tidy(typed), count=1))
    names = (name for name in get_args(Statistic) if found and name == found["name"])
    if not found or not (name := next(names, None)):
        raise ValueError(f'"{typed}" cannot be read as a test statistic. {_LIKE}')
    inside, n = _named(found["df"] or "", rf"\bn ?= ?({DIGITS})")
    rest, p = _named(found["rest"], r"(\bp ?[<>=][^,;]*|\bn\.?s\b\.?)")
    rest, df = _named(rest, r"\bdf ?= ?([\d.]+(?:, ?[\d.]+)?)")
    listed = re.sub(r"df ?= ?", "", inside.strip(" ,") or df or "")
    if name != "f":
        listed = re.sub(r"(?<=\d),(?=\d{3}\b)", "", listed)
    degrees = tuple(number(part).value for part in re.split(", ?", listed, maxsplit=1) if part)
    value = number(found["value"])
    if rest.strip(" ,;.()"):
        raise ValueError(f'"{rest.strip(" ,;")}" is not part of a test statistic. {_LIKE}')
    if len(degrees) not in _DEGREES[name] or any(df < 1 for df in degrees):
        raise ValueError(f'"{typed}" does not have the degrees of freedom that it needs. {_LIKE}')
    if (name == "r" and abs(value.value) > 1) or (name in ("f", "chi_squared") and value.value < 0):
        raise ValueError(f'"{typed}" is not a value that it can take. Check it against the source.')
    if p:
        p_value(p)  # refused here, where the key is known
    return TestStatistic(name, value, degrees, int(number(n).value) if n else None, p)


def _named(text: str, pattern: str) -> tuple[str, str | None]:
    """The text without a part such as "N = 90", and that part's value."""
    found = re.search(pattern, text)
    return re.sub(pattern, "", text), found[1] if found else None
