"""A graph, in the form that the community model takes."""

from spipollnet.fits.community.given import Given, Sessions
from spipollnet.fits.graph import Graph
from spipollnet.network.features import column_groups


def given_of(graph: Graph) -> Given:
    survey = graph.survey
    covariates = survey.covariates[survey.plants :]
    return Given(
        graph.links,
        sessions_of(graph),
        survey.plants,
        survey.order_of_insect,
        column_groups(covariates),
        tuple(covariate.role for covariate in covariates),
    )


def sessions_of(graph: Graph) -> Sessions:
    survey = graph.survey
    return Sessions(
        survey.plant_of_session,
        survey.observer,
        survey.site,
        survey.year,
        survey.experience,
        graph.features[:, survey.plants :].toarray(),
    )
