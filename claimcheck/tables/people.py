"""Every way in which a column spells the people in it, so that none of them is printed."""

from collections.abc import Iterator

import numpy as np

from claimcheck.model.roster import Named
from claimcheck.tables.cells.markers import State
from claimcheck.tables.phrases import quoted
from claimcheck.tables.table import Column
from claimcheck.tables.totals.words import may_name_total


def people_in(column: Column) -> Iterator[Named]:
    labels = column.as_labels
    codes, firsts = np.unique(column.spelt.codes, return_index=True)
    for code, row in zip(codes.tolist(), column.row_numbers[firsts].tolist(), strict=True):
        text, label = column.spelt.texts[code], labels.of_text[code]
        if labels.states[label] == State.FINE and not may_name_total(text):
            # Messages cut a long label short, and "merge" may give it a name that no cell has.
            for spelling in dict.fromkeys([text, quoted(text)[1:-1], labels.names[label]]):
                yield Named(spelling, labels.names[label], row)
