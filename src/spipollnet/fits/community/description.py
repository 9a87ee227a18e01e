"""The community model in words, fully enough for a reviewer."""

from spipollnet.fits.community.given import Given
from spipollnet.fits.community.layout import Term
from spipollnet.fits.community.posterior import Posterior
from spipollnet.fits.community.spreads import dropped_terms
from spipollnet.fits.contract import DRAWS, Methods
from spipollnet.network.features import Features


def describe(posterior: Posterior, given: Given, features: Features, reference: float) -> Methods:
    layout = posterior.layout
    spreads = {
        term.name.lower(): posterior.variance_of(term).mean() ** 0.5
        for term in (Term.OBSERVER, Term.SITE, Term.SESSION)
    }
    ending = "converged in" if posterior.converged else "had not converged after"
    return Methods(
        [
            "The community model was a hierarchical logistic regression of whether each insect was "
            f"recorded in each session, on {features.in_prose}, year and experience.",
            "Season entered as harmonics of the day of the year, place as Gaussian radial basis "
            "functions, experience and numeric covariates as a line and a parabola, and year as a "
            "trend with yearly deviations.",
            "A plant's effect on an insect was an effect of the pair plus the product of "
            f"{layout.traits.shape[1]} latent plant traits with the insect's loadings.",
            f"There were random effects of the observer, the site ({len(posterior.sites)} sites) "
            "and the session.",
            "Each effect but the session's was the sum of a part common to all insects, a part for "
            "the insect's order and a part for the insect, with normal priors for the first two, "
            "Student priors (6 degrees of freedom) for the third, and variances estimated from the "
            "data by empirical Bayes.",
            f"An observer's part for each insect was estimated for the {len(layout.observers)} "
            "busiest observers, and integrated out for any others.",
            *dropped_terms(given),
            "The posterior was approximated by Gaussian variational inference, which "
            f"{ending} {len(posterior.history)} rounds; on the logit scale the standard deviations "
            f"were {', '.join(f'{sd:.2f} for {name}s' for name, sd in spreads.items())}.",
            "The community network is the chance of a record in one session for a new observer "
            f"with {10**reference:.0f} participations at a new site, averaged over each plant's "
            "sessions, with observer, site and session effects integrated out.",
            f"Its 95% intervals are quantiles of {DRAWS} joint posterior draws, which take the "
            "estimated variances as known.",
            "We checked the fit against surveys simulated from it, for insects per session, taxa "
            "per observer and repeats at a site.",
        ]
    )
