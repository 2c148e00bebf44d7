import pytest

from claimcheck.checks.common.oddity_words import denies_a_pattern

CLAIMS = {
    "chance": [
        "Daily counts follow a Poisson law.",
        "The invoices conform to Benford's law.",
        "The excess could well be chance, rather than poor care.",
        "Cases are scattered at random.",
        "Deaths were in line with expectations.",
        "There is no evidence of clustering.",
        "The counts vary no more than chance would allow.",
    ],
    "same": [
        "The die is perfectly fair.",
        "The die isn't loaded.",
        "Arm crossing is independent of gender.",
        "Births are spread evenly through the week.",
        "Deaths were no higher than expected.",
    ],
    None: [
        "The die is not fair.",
        "The invoices do not follow Benford's law.",
        "Benford's law shows that the invoices are odd.",
        "The digits are consistent with fraud.",
        "Chance cannot explain the deaths.",
        "It is no coincidence.",
        "So many deaths would happen by chance once in a million years.",
        "The results are too round to be chance.",
        "Deaths doubled at Fair Oaks, an independent review found.",
        "No one noticed that he had far more deaths than expected.",
        "Random breath tests cluster in the east.",
        "The dots are unevenly spread.",
    ],
}


@pytest.mark.parametrize(("claim", "expect"), [(c, e) for e, cs in CLAIMS.items() for c in cs])
def test_whether_a_claim_denies_that_there_is_a_pattern(claim, expect):
    assert denies_a_pattern(claim) == expect
