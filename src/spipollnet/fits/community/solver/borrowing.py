"""What insects borrow from their like in one round, and how that changes the errors."""

import numpy as np

from spipollnet.arrays import Floats
from spipollnet.fits.community.posterior import Borrowed
from spipollnet.fits.community.solver.likeness import Likeness
from spipollnet.fits.community.solver.system import System
from spipollnet.fits.community.solver.tree import diagonals
from spipollnet.fits.community.solver.uncertainty import Uncertainty

_LEAST_LEFT = 0.1
"""Of the degrees of freedom, since what the traits take is approximate."""


def borrow(likeness: Likeness, system: System, effects: Floats, errors: Uncertainty) -> Borrowed:
    """`errors` took all of an insect's own effect as a remainder. They are put right in place."""
    design, tree, plants = system.design, errors.columns.tree, errors.crossings[0]
    nodes, (rows, terms), width = design.nodes, design.responses, len(design.term_of_column)
    own, priors = effects[rows, nodes.leaves], system.priors[terms]
    following = plants.following[:, nodes.leaves]
    told = np.vstack([diagonals(tree.told[0]).T, plants.information[:, nodes.leaves] * following])
    roots = likeness.errors(told.clip(min=0), terms, nodes)
    remainders = own - likeness.centres(own, terms)
    borrowed = Borrowed(likeness.design(nodes), roots, remainders)

    variances, of_shared = borrowed.variances, (roots[:, len(likeness.block) :] ** 2).sum(axis=2)
    of_shared /= priors[:, nodes.shared].clip(min=1e-12)
    taken = np.hstack([priors[:, nodes.leaves] * told**2 * variances, of_shared])
    for term in np.unique(terms):
        errors.squares[term, nodes.leaves] = (remainders[terms == term] ** 2).sum(axis=0)
        degrees = errors.degrees[term]
        np.maximum(degrees - taken[terms == term].sum(axis=0), _LEAST_LEFT * degrees, out=degrees)

    of_pairs = variances[width:] * following**2
    errors.of_pairs += of_pairs
    errors.of_groups[design.groups.plants.rows] += of_pairs
    gains = tree.gains[0].astype(np.float32)
    errors.columns.covariances += gains * variances[:width].T[:, None] @ gains.mT
    return borrowed
