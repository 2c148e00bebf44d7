"""The estimates of one share: raw, post-stratified, and by multilevel regression."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from claimcheck.checks.common.columns import combinations
from claimcheck.checks.reweight.cells import MOST_LABELS, Cells, key
from claimcheck.checks.reweight.keys import ReweightKeys
from claimcheck.model.errors import InputError, Problem, suggest
from claimcheck.model.rows import Labels
from claimcheck.stats import multilevel
from claimcheck.stats.estimate import Floats, Mask
from claimcheck.stats.multilevel import Model, Share, Term

_LEAST_IN_A_CELL = 10
_LEAST_TO_POOL = 3
_LESS_POOLING = 1.5
_LOOSER_OVERALL = 4
_PRIORS = {"more_alike": 0.5, "less_alike": 2.0}


@dataclass(frozen=True)
class Survey:
    """`about` marks the cells that the claim is about, and `subject` is their label, if any."""

    cells: Cells
    area: str | None
    subject: str
    about: Mask

    @cached_property
    def _kinds(self) -> Labels:
        """Each cell's kind of person, whatever the area."""
        traits = self.cells.traits
        personal = [labels for column, labels in traits.items() if column != self.area]
        return combinations(personal or list(traits.values()), len(self.about))

    @cached_property
    def _terms(self) -> list[Term]:
        """A term for each trait and predictor, and one for how the traits combine."""
        cells = self.cells
        columns = [*cells.traits.values(), *cells.predictors.values()]
        if len(cells.traits.keys() - {self.area}) > 1 and len(self._kinds.names) <= MOST_LABELS:
            columns.append(self._kinds)
        return sorted(map(_term, columns), key=lambda term: term.width)

    @cached_property
    def model(self) -> Model:
        return multilevel.fit(self._terms, self.cells.yes, self.cells.asked)

    def modelled(self, about: Mask, spread: float = 1) -> Share:
        """With `spread`, under a prior that lets groups differ that many times as much.

        Pooling steadies an area, but leaves in some of the sample's tilt, which adds up over a
        whole population. So for that, each trait's own effects are pooled much less.
        """
        model, cells, loose = self.model, self.cells, _LOOSER_OVERALL if about.all() else 1
        factors = [
            spread * (1 if term.codes is self._kinds.codes else loose) if term.pooled else 1
            for term in self._terms
        ]
        if set(factors) != {1}:
            spreads = model.spreads * [1, *factors]
            model = multilevel.fit(self._terms, cells.yes, cells.asked, spreads)
        share = model.shares(cells.people, about.astype(np.intp), 2)[1]
        if about.all() or spread != 1:
            return share
        # How much areas differ is itself an estimate, so an area's range covers less pooling too.
        freer = self.modelled(about, _LESS_POOLING)
        return replace(share, error=math.hypot(freer.error, freer.odds - share.odds))

    @cached_property
    def under_other_priors(self) -> dict[str, Share]:
        return {name: self.modelled(self.about, spread) for name, spread in _PRIORS.items()}

    def raw(self, about: Mask) -> Share | None:
        yes, asked, _ = (counts.sum(keepdims=True) for counts in self.strata(about))
        return multilevel.weighted(yes, asked, asked)

    def strata(self, about: Mask) -> list[Floats]:
        """Yes, asked and people for each kind of person, with the areas taken together."""
        return self.cells.totals(self._kinds, about)

    def post_stratified(self, about: Mask) -> Share | None:
        return multilevel.weighted(*self.strata(about))

    @cached_property
    def is_thin(self) -> bool:
        """Does any kind of person have too few answers to speak for itself?"""
        _, asked, people = self.strata(self.about)
        return bool((asked[people > 0] < _LEAST_IN_A_CELL).any())

    @property
    def method(self) -> str:
        """Weighting assumes least, so it leads unless it is too thin or areas are wanted."""
        yes, asked = self.cells.yes[self.about].sum(), self.cells.asked[self.about].sum()
        plain = not (self.area or self.cells.predictors or self.is_thin or yes in (0, asked))
        return "post_stratified" if plain else "mrp"

    def share(self, method: str, about: Mask) -> Share | None:
        ways = {"raw": self.raw, "post_stratified": self.post_stratified, "mrp": self.modelled}
        return ways[method](about)


def _term(column: Labels | Floats) -> Term:
    if isinstance(column, Labels):
        return Term(column.codes, len(column.names), pooled=len(column.names) >= _LEAST_TO_POOL)
    return Term.of_number(column)


def survey(check: ReweightKeys, cells: Cells) -> Survey:
    """Without `area`, a `subject` is looked for among the labels of `by`."""
    if not check.subject:
        return Survey(cells, check.area, "", np.ones(len(cells.people), bool))
    columns = [check.area] if check.area else list(cells.traits)
    called = {key(words): key(label) for label, words in check.called.items()}
    wanted = (key(check.subject), called.get(key(check.subject)))
    found = [
        (column, code)
        for column in columns
        for code, name in enumerate(cells.traits[column].names)
        if key(name) in wanted
    ]
    if len(found) != 1:
        known = (name for column in columns for name in cells.traits[column].names)
        cause = f'"{check.subject}" is not one {check.area or "group"} in "{check.population}".'
        remedy = 'Name its column under "area".' if found else suggest(check.subject, known)
        raise InputError(Problem(cause, remedy, ("subject",)))
    column, code = found[0]
    about = cells.traits[column].codes == code
    if not cells.people[about].any():
        cause = f'"{check.population}" has nobody in "{check.subject}".'
        raise InputError(Problem(cause, f'Check its "{check.size}".', ("subject",)))
    return Survey(cells, column, cells.traits[column].names[code], about)
