"""Trends in the chance of a record: of each insect, each family, each order and all together."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from spipollnet.arrays import Floats, mean_and_interval
from spipollnet.config.names import ALL_INSECTS
from spipollnet.ecology.common.assessable import lacking_support
from spipollnet.ecology.common.groups import families_of_several
from spipollnet.ecology.common.identification import (
    MOST_MISNAMED,
    misnamed_insects,
    notes_on_validation,
)
from spipollnet.ecology.indicator.compute import indicator_table
from spipollnet.ecology.trends.curves import Curves
from spipollnet.ecology.trends.draws import trend_draws
from spipollnet.ecology.trends.statuses import trend_table
from spipollnet.fits.contract import DRAWS, Fit
from spipollnet.network.matrices import Network


def estimate_trends(fit: Fit, network: Network, sightings: pd.DataFrame) -> dict[str, Any]:
    """`fit` must give intervals, and `sightings` are the survey's."""
    misnamed = misnamed_insects(network, sightings).to_numpy()
    taxa, members = trend_taxa(network, misnamed)
    curves = Curves.of(fit.joint_draws(network, DRAWS), members)
    table, years = trend_table(taxa, curves), curves.years
    yearly = taxa.loc[taxa.index.repeat(len(years)), ["taxon", "rank"]].assign(
        year=np.tile(years, len(taxa)),
        **mean_and_interval(curves.values.mT, "value"),
        status=table["status"],
        line=np.where(table["slope"].notna(), curves.lines, np.nan).T.ravel(),
    )
    notes = [*_notes(table, misnamed, network, years), *notes_on_validation(network, sightings)]
    return {
        "trends": table,
        "yearly": yearly.reset_index(drop=True),
        "trend_draws": trend_draws(table, curves),
        "indicator": indicator_table(table, curves),
        "notes_on_trends": notes,
    }


def trend_taxa(network: Network, misnamed: np.ndarray) -> tuple[pd.DataFrame, Floats]:
    """Each row of the tables, and insects × rows: which insects it is made of."""
    orders, records = network.insects.to_numpy(), network.links.sum(axis=0)
    groups = {(ALL_INSECTS, "all", ""): np.ones(len(orders), bool)}
    groups |= {(name, "order", name): orders == name for name in np.unique(orders)}
    families = network.families("insect")
    for name, order in families_of_several(network.insects, families).items():
        groups[name, "family", order] = (families == name).to_numpy()
    rows, members = [], []
    for group, inside in groups.items():
        out = inside & (misnamed != "")
        share, fault, remark = records[out].sum() / max(records[inside].sum(), 1), "", ""
        if share > MOST_MISNAMED:
            causes = set(misnamed[out])
            several = (
                f"Identification changed for taxa with {share:.0%} of its records in the survey."
            )
            fault = causes.pop() if len(causes) == 1 else several
        elif out.any():
            inside = inside & ~out
            remark = (
                f"It leaves out the taxa whose identification changed ({out.sum()}, with "
                f"{share:.0%} of its records in the survey)."
            )
        rows.append((*group, fault, remark))
        members.append(inside)
    named = zip(network.insects.index, orders, misnamed, strict=True)
    rows += [(insect, "insect", order, fault, "") for insect, order, fault in named]
    taxa = pd.DataFrame(rows, columns=["taxon", "rank", "order", "fault", "remark"])
    membership = np.column_stack([*members, np.eye(len(orders))])
    links = csr_array(network.links @ csr_array(membership))
    unsupported = pd.Series(lacking_support(network, links))
    taxa["fault"] = taxa["fault"].where(taxa["fault"] != "", unsupported)
    return taxa.assign(records=links.sum(axis=0).astype(int)), membership


def _notes(
    table: pd.DataFrame, misnamed: np.ndarray, network: Network, years: np.ndarray
) -> list[str]:
    notes = []
    if count := (misnamed != "").sum():
        notes.append(
            f"{count} of {len(misnamed)} insects cannot be given a trend, as the way they are "
            "identified or validated changed over the years. tables/trends.csv gives the reasons."
        )
    if len(thin := network.year_of_session[~np.isin(network.year_of_session, years)]):
        notes.append(
            f"Trends and their curves run from {years[0]} to {years[-1]}. They leave out the years "
            f"with few sessions ({len(np.unique(thin))}, with {len(thin):,} of "
            f"{len(network.sessions):,} sessions)."
        )
    if table.loc[0, "status"] in ("increasing", "declining"):
        notes.append(
            f"Insects as a whole are {table.loc[0, 'status']} in the records. A change in how "
            "long or how keenly people look, or in the richness of the spots that they choose, "
            "would do the same, and the records cannot rule that out."
        )
    return notes
