from spipollnet.climate.joining import join_climate
from spipollnet.config import Config
from spipollnet.fits.ensemble import predict_networks
from spipollnet.fits.fitting import fit_model
from spipollnet.fits.graph import Graph
from spipollnet.network.building import build_network
from spipollnet.network.coverage import attach_climate
from spipollnet.survey.reading import read_survey

survey = read_survey(["data/export.csv"])
climate = join_climate(survey.sessions, ["data/tg.nc"])
sessions, left_out = attach_climate(survey.sessions, climate.covariates, climate.columns, 0.05)
network = build_network(sessions, survey.visits, climate=climate.columns)
fit = fit_model(Graph.of(network, "adjusted_bvgae"), Config().recipe("adjusted_bvgae"), seed=0)
matrix = predict_networks([fit], network)["cells"].mean("fit").to_pandas()
