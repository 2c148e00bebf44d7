"""The screens that ask only one thing of a person: was this record better than luck allows?"""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from claimcheck.checks.common import luck_words
from claimcheck.checks.common.check import Setting
from claimcheck.checks.common.luck import LuckCheck
from claimcheck.checks.common.screen import Data, Screen
from claimcheck.model.amounts import Amount
from claimcheck.model.base import fold
from claimcheck.model.findings import Quantity
from claimcheck.stats import shrinkage
from claimcheck.stats.estimate import Floats


class LuckScreen(Screen[Data], LuckCheck[Data]):
    can_show_none = False
    idle_keys: ClassVar[tuple[str, ...]] = ("combine", "out_of", "unit")

    def overstates(self, setting: Setting) -> str:
        """These claims are about people, so a story told in other words is not passed unread."""
        own = fold(" ".join((*self.nouns, self.noun, self.who, self.label or "")))
        words = luck_words.unfamiliar(setting.claim, self.describing, own)
        told = setting.say("luck.overstates.unfamiliar", words=words[:4]) if words[1:] else ""
        return super().overstates(setting) or told

    def quantity_for(self, amount: Amount, found: Mapping[str, Quantity]) -> str:
        """With no subject, a whole number is the length of the list unless it is the effect."""
        effect = found.get(self.effect_name)
        is_effect = effect and amount.fits(effect.value * (100 if effect.role == "change" else 1))
        whole = amount.form == "bare" and amount.value % 1 == 0
        return "flagged" if whole and not self.subject and not is_effect else ""


def without_luck(effects: Floats, errors: Floats) -> Floats | None:
    """Each person's effect, shrunk towards everyone's. It takes a crowd to say how far."""
    if len(effects) < 4 or not (errors > 0).all():
        return None
    widest = 3 * float(np.abs(effects).max() + errors.max())
    spread = shrinkage.spread_of(effects, errors**2, widest)
    return shrinkage.shrunken(effects, errors**2, spread)[0]
