"""Does the fitted model make surveys like the real one?

Each replicate keeps the sessions as they were, but draws the effects of observers, sites and
sessions afresh. Reusing the fitted ones would make the check all but impossible to fail.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from spipollnet.arrays import Floats, Integers, interval_of
from spipollnet.fits.community.draws import coefficient_draws, with_own_parts
from spipollnet.fits.community.given import Given
from spipollnet.fits.community.likelihood import hazard_of, plain_chance, simulate
from spipollnet.fits.community.posterior import Posterior
from spipollnet.fits.community.terms.sampling import Session
from spipollnet.fits.community.terms.term import COMMON, ORDER
from spipollnet.fits.community.truncation import Hazards, are_counted, are_truncated
from spipollnet.fits.contract import Check
from spipollnet.fits.vectors.rows import add_rows
from spipollnet.network.blocks import blocks
from spipollnet.network.incidence import incidence, one_hot
from spipollnet.seeds import generator_for

_FEWEST_SEVERAL = 0.1
_FEWEST_RETURNS = 0.02
"""The share of sessions that go back to a site. With fewer, one record would decide the check."""


def predictive_checks(
    posterior: Posterior, given: Given, seed: int, replicates: int = 40
) -> list[Check]:
    """With 40 replicates, `low` and `high` are their extremes, which hold 95% of further ones."""
    survey, generator = _Survey(posterior, given), generator_for(seed, "community", "checks")
    simulated = [
        survey.statistics(survey.replicate(coefficients, generator))
        for coefficients in coefficient_draws(posterior, replicates, seed)
    ]
    checks = []
    for name, value in survey.statistics(given.links[survey.rows]).items():
        values = [each[name] for each in simulated]
        low, high = map(float, interval_of(np.array(values)))
        checks.append(Check(name, value, float(np.mean(values)), low, high))
    if survey.truncated.all():
        # With no empty session, only those with several insects tell how many were lost.
        least = _FEWEST_SEVERAL
        several = float((given.links[survey.rows].sum(axis=1) > 1).mean())
        checks.append(Check("share of sessions with several insects", several, least, least, 1))
    return checks


class _Survey:
    """The sessions that the likelihood counts."""

    def __init__(self, posterior: Posterior, given: Given) -> None:
        truncated = are_truncated(given.sessions, bool(posterior.conditioned))
        self.rows = np.flatnonzero(are_counted(given, bool(posterior.conditioned)))
        self._posterior, self.truncated = posterior, truncated[self.rows]
        sessions, layout = given.sessions.take(self.rows), posterior.layout
        self._columns = layout.design(given.sessions.by_doubles())[self.rows]
        self._plant, self._looked = sessions.plant, (posterior.scope.looked == 1).astype(np.float32)
        self._source, self._groups = posterior.scope.numbers(sessions), layout.codes(sessions)
        del self._groups[layout.number_of(Session)]
        self._observer, self._site = (
            np.unique(codes, return_inverse=True)[1] for codes in (sessions.observer, sessions.site)
        )

    def replicate(self, coefficients: Floats, generator: np.random.Generator) -> csr_array:
        posterior, records = self._posterior, []
        slopes, of_plants = np.split(coefficients.T.copy(), [posterior.layout.width])
        effects = [(of_plants, self._plant)] + [
            (self._fresh(term, codes, generator), codes) for term, codes in self._groups.items()
        ]
        variance = posterior.variances[COMMON, posterior.layout.number_of(Session)]
        shape = _, insects = len(self.rows), len(posterior.order)
        for rows in blocks(*shape):
            logits = self._columns[rows] @ slopes
            for effect, codes in effects:
                add_rows(logits, effect, codes[rows])
            looked, cut = self._looked[self._source[rows]], self.truncated[rows]
            luck = generator.normal(0, np.sqrt(variance), len(cut))
            if cut.any():
                hazards = Hazards.of(*hazard_of(plain_chance(logits[cut]) * looked[cut]), variance)
                luck[cut] = hazards.draw_luck(generator)
            logits += luck.astype(np.float32)[:, None]
            found = simulate(plain_chance(logits) * looked, cut, generator)
            records.append(np.flatnonzero(found) + rows.start * insects)
        return incidence(*np.divmod(np.concatenate(records), insects), shape)

    def _fresh(self, term: int, codes: Integers, generator: np.random.Generator) -> Floats:
        posterior, count = self._posterior, codes.max() + 1
        order, sd = posterior.order, np.sqrt(posterior.variances[:, term])
        shared = generator.normal(0, sd[COMMON], (count, 1))
        shared = shared + generator.normal(0, sd[ORDER], (count, order.max() + 1))
        return with_own_parts(posterior, term, shared, generator)

    def statistics(self, links: csr_array) -> dict[str, float]:
        richness, observer, site = links.sum(axis=1), self._observer, self._site
        statistics = {
            "insects per session": richness.mean(),
            "standard deviation of insects per session": richness.std(),
            **_share("without an insect", richness == 0, ~self.truncated),
            **_share("with a single insect", richness == 1, self.truncated),
            "taxa per observer": (one_hot(observer).T @ links).count_nonzero()
            / (observer.max() + 1),
        }
        if site.max() + 1 < (1 - _FEWEST_RETURNS) * len(site):
            repeats = 1 - (one_hot(site).T @ links).count_nonzero() / max(links.count_nonzero(), 1)
            statistics["share of records that repeat a taxon at a site"] = repeats
        return {name: float(value) for name, value in statistics.items()}


def _share(words: str, holds: NDArray[np.bool_], among: NDArray[np.bool_]) -> dict[str, float]:
    return {f"share of sessions {words}": holds[among].mean()} if among.any() else {}
