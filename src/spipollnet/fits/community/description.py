"""The community model in words, fully enough for a reviewer."""

from spipollnet.fits.community.given import Given
from spipollnet.fits.community.posterior import Posterior
from spipollnet.fits.community.scope import FEWEST_EXPECTED
from spipollnet.fits.community.solver.likeness import families_of
from spipollnet.fits.community.solver.spreads import dropped_terms
from spipollnet.fits.contract import DRAWS, Methods
from spipollnet.prose import listed

_CONDITIONED = (
    "Empty sessions had not always been written down. The likelihood of a session from such a "
    "source was conditioned on its holding at least one record, with its random effect integrated "
    "out. The network's chances are for any session, empty or not, and so are lower than the "
    "recorded frequencies."
)


def standard_session(posterior: Posterior) -> list[str]:
    parts = [words for term in posterior.layout.terms if (words := term.standard())]
    return [f"The network is for a standard session, with {listed(parts)}."] if parts else []


def gaps_in_scope(posterior: Posterior) -> list[str]:
    narrow, sources = posterior.scope.narrow_sources, len(posterior.scope.sources)
    return [
        f"Of {sources:,} projects or observers, {narrow:,} never recorded some orders or families "
        f"although their plants promised {FEWEST_EXPECTED} such records or more. They were taken "
        "not to have looked for them, so their absence there does not count."
    ] * bool(narrow)


def _on_likeness(posterior: Posterior, given: Given) -> list[str]:
    if given.insect_traits is None or not posterior.borrowed.design.size:
        return []
    names = [f"'{name}'" for name in given.insect_traits.traits]
    names += ["its family"] * bool(families_of(given).size)
    return [
        "For the intercept, the covariates, the years and the plants, the prior mean of an "
        f"insect's part was a regression on {listed(names)}, whose coefficients had a variance "
        "estimated for each trait and term. A missing trait took the mean of the taxon's genus, "
        "shrunk towards those of its family and order."
    ]


def describe(posterior: Posterior, given: Given, covariates: str, reference: float) -> Methods:
    """It names only the terms that this survey could tell."""
    of_terms = [
        sentence
        for k, term in enumerate(posterior.layout.terms)
        if not term.untold(given.sessions)
        for sentence in term.methods(posterior.variance_of(k).mean() ** 0.5)
    ]
    ending = "converged in" if posterior.converged else "had not converged after"
    sentences = [
        "The community model was a hierarchical logistic regression of whether each insect was "
        f"recorded in each session, on {covariates} and experience.",
        "Each effect but those of the session and the observer's means was the sum of a part "
        "common to all insects, a part for the insect's order and a part for the insect, with "
        "normal priors for the first two and Student priors (6 degrees of freedom) for the third.",
        "The common slopes of season, year and experience had a prior standard deviation of 1, and "
        "the intercept of 10; the other variances were estimated from the data, each with the "
        "weight of one prior effect of 0.15.",
        *filter(None, dict.fromkeys(of_terms)),
        *_on_likeness(posterior, given),
        *dropped_terms(posterior.layout, given),
        *[_CONDITIONED] * bool(posterior.conditioned),
        *gaps_in_scope(posterior),
        f"The posterior was approximated by Gaussian variational inference, which {ending} "
        f"{len(posterior.history)} rounds, and the fit was checked against surveys simulated "
        "from it.",
        "The community network is the chance of a record in one session for the reference observer "
        f"(one whom the survey has not met, with {10**reference:.0f} sessions of experience) at a "
        "new site, averaged over each plant's sessions, "
        "with all random effects integrated out, and the observer's means at the survey's.",
        *standard_session(posterior),
        f"A link's 95% interval is the central range of {DRAWS} joint posterior draws, which take "
        "the estimated variances as known; an index's is 1.96 standard deviations each way over "
        "surveys simulated from those draws.",
    ]
    return Methods(sentences)
