"""The simulated survey that runs when no files are given."""

from dataclasses import replace

import xarray as xr

from spipollnet.config.inputs import DemoSettings
from spipollnet.fits.reference import shared_reference
from spipollnet.simulation.landscape import simulate_landscape
from spipollnet.simulation.surveys import TEN_YEARS, SimulatedSurvey, simulate_survey
from spipollnet.simulation.weather import simulate_temperature


def simulate_demo(settings: DemoSettings) -> tuple[SimulatedSurvey, xr.DataArray]:
    """The survey, with its truth at the community model's default reference, and its weather."""
    # An export has no place for sessions that it does not hold.
    survey = simulate_survey(
        settings, "turnover", earlier_sessions=False, landscape=simulate_landscape(settings.seed)
    )
    reference = shared_reference(
        survey.sessions["log10_participations"].to_numpy(), survey.sessions["observer"].to_numpy()
    )
    weather = simulate_temperature(settings.seed, TEN_YEARS.start)
    return replace(survey, reference=reference), weather
