"""A null in which sessions cluster by observer, and observers do very unequal numbers of them."""

import numpy as np
import pandas as pd

from spipollnet.evaluation.clustered import clustered_test


def clustered_null_p_value(random, observers, sessions, observer_share, *, spread):
    zeal = random.lognormal(0, 1.7, observers)
    observer = pd.factorize(random.choice(observers, sessions, p=zeal / zeal.sum()))[0]
    experience = np.log10(pd.Series(observer).groupby(observer).cumcount().to_numpy() + 1)
    habits, noise = random.normal(size=(observers, 3))[observer], random.normal(size=(sessions, 3))
    values = np.sqrt(observer_share) * habits + np.sqrt(1 - observer_share) * noise
    return clustered_test(values, experience, observer, random, spread=spread)
