"""Community fits of format 1. Their terms had numbers, and plants and observers were columns."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from spipollnet.arrays import Floats
from spipollnet.fits.community import forms, likelihood
from spipollnet.fits.community.given import Given
from spipollnet.fits.community.layout import Layout
from spipollnet.fits.community.nodes import Nodes
from spipollnet.fits.community.posterior import (
    Borrowed,
    Fitted,
    Known,
    PairError,
    Posterior,
    SharedError,
)
from spipollnet.fits.community.scope import Scope
from spipollnet.fits.community.terms import experience, plants, sampling, stored, term, years
from spipollnet.fits.community.terms.covariates import Covariates


def from_format_1(arrays: Mapping[str, Any], given: Given) -> Posterior:
    """The same model, with the same columns in the same order, in today's form."""
    old = {key.removeprefix("posterior/"): value for key, value in arrays.items()}
    layout, numbers = _layout(old, given)
    order, precisions, pairs = old["order"], old["precisions"], old["pair_variances"]
    error = SharedError(*(old[f"shared_error/{name}"] for name in SharedError.__annotations__))
    variances, scales = old["variances"][:, numbers], old["scales"][:, numbers]

    roots = forms.lower(old["roots"])
    given_order = roots @ roots.mT
    gains, nodes = given_order * precisions[:, None], Nodes.of(order)
    whole = given_order + gains @ error.of_orders[order] @ gains.mT
    following = gains.diagonal(0, 1, 2)[:, -given.plants :].T

    # The leanings of all but the busiest observers were integrated out.
    people, observer = np.unique(given.sessions.observer), layout.number_of(sampling.Observer)
    unlisted = ~np.isin(people, old["layout/observers"])
    leanings = np.outer(unlisted, variances[term.INSECT, observer] * scales[:, observer])
    codes = np.arange(given.plants), people, old["sites"]
    kinds = map(layout.number_of, (plants.Plant, sampling.Observer, sampling.Site))
    added = np.vstack([pairs, leanings, old["site_variances"]], dtype=np.float32)
    means = np.pad(old["site_means"], ((given.plants + len(people), 0), (0, 0)))
    of_sessions = old["session_means"], old["session_variances"], np.ones(len(old["session_means"]))
    return Posterior(
        layout=layout,
        order=order,
        coefficients=np.pad(old["coefficients"], ((0, 0), (0, given.plants))),
        roots=old["roots"],
        further_roots=roots[:, :, :0].copy(),
        precisions=precisions,
        shared_error=error,
        pair_error=PairError(
            np.zeros((*pairs.shape, layout.width), np.float16),
            np.pad(following, ((0, 0), (0, len(nodes.above)))),
            np.zeros(len(nodes)),
            pairs,
        ),
        borrowed=Borrowed.nothing(layout.width + given.plants, len(order)),
        variances=variances,
        scales=scales,
        sureness=_sureness(layout, given, variances, scales),
        known=Known(np.repeat([*kinds], [*map(len, codes)]), np.r_[codes], means, added, added),
        fitted=Fitted(forms.coefficients_of(whole), *of_sessions),
        scope=Scope.whole(len(order)),
        conditioned=np.array(False),
        unlisted=np.array(0.0),
        history=old["history"],
        converged=old["converged"],
    )


def _layout(old: Mapping[str, Any], given: Given) -> tuple[Layout, list[int]]:
    """With each term's number in format 1."""
    span, traits, fitted, busiest, of_covariates = (
        old[f"layout/{name}"]
        for name in ("experience", "traits", "years", "observers", "covariate_terms")
    )
    numbered = [
        (0, term.Intercept(), 1),
        (1, experience.Experience(span), 1),
        (2, experience.ExperienceSquared(span), 1),
        (10, experience.ExperienceBends(span), 5),
        (3, years.Trend(fitted), 1),
        *((of_covariates[c.places[0]], c, len(c.places)) for c in Covariates.learn(given)),
        (7, plants.Matching(traits), traits.shape[1]),
        (4, years.Year(fitted), len(fitted) + 1),
        (5, stored.BusiestObservers(busiest), len(busiest)),
        (6, stored.PlantColumns(np.eye(len(traits))), len(traits)),
        (6, plants.Plant(len(traits)), 0),
        (5, sampling.Observer(), 0),
        (8, sampling.Site(), 0),
        (9, sampling.Session(), 0),
    ]
    numbers, terms, widths = zip(*numbered, strict=True)
    return Layout(terms, widths), list(numbers)


def _sureness(layout: Layout, given: Given, variances: Floats, scales: Floats) -> Floats:
    """It was not stored, but worked out from the sizes of the groups and the insects' rates."""
    session, site = map(layout.number_of, (sampling.Session, sampling.Site))
    found, orders = np.zeros(variances.shape), Nodes.of(given.order).members(0)
    for k, codes in layout.codes(given.sessions).items():
        sizes, repeats = np.unique(np.bincount(codes), return_counts=True)
        told = sizes[:, None] * likelihood.information(given.links)
        priors = variances[term.INSECT, k] * scales[:, k], *variances[[term.ORDER, term.COMMON], k]
        for level, prior in zip((term.INSECT, term.ORDER, term.COMMON), priors, strict=True):
            if level == term.COMMON and k != session:
                told /= 1 + variances[level, session] * told / sizes[:, None]
            reliability = prior * told / (1 + prior * told)
            found[level, k] = repeats * ((sizes > 1) | (k != site)) @ (reliability**2).sum(axis=1)
            told = told * (1 - reliability)
            told = told @ orders if level == term.INSECT else told.sum(axis=1, keepdims=True)
    return found
