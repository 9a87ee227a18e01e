"""The whole config: the single source of defaults."""

from typing import Annotated, Any

from pydantic import Field, ValidationInfo, field_validator

from spipollnet.config.catalogue import (
    BASELINES,
    DEFAULT_MODELS,
    giving_intervals,
    giving_probabilities,
    kind_of,
)
from spipollnet.config.figures import FigureSettings
from spipollnet.config.inputs import ClimateSettings, DemoSettings, NetworkSettings, SurveySettings
from spipollnet.config.land_cover import LandCoverSettings
from spipollnet.config.models import (
    AdjustedSettings,
    AdversarySettings,
    BvgaeSettings,
    CommunitySettings,
    FairnessSettings,
    ModelName,
    Recipe,
    TrainingSettings,
)
from spipollnet.config.outputs import (
    EcologySettings,
    KnownTruthSettings,
    ReplicationSettings,
    SweepSettings,
)
from spipollnet.config.places import DEMO_PLACES, Place, PlaceName
from spipollnet.config.planting import PlantingSettings
from spipollnet.config.section import Label, OneOrMany, Section, WithoutRepeats


class Config(Section):
    study: Label | None = None
    survey: SurveySettings = SurveySettings()
    climate: ClimateSettings = ClimateSettings()
    land_cover: LandCoverSettings = LandCoverSettings()
    network: NetworkSettings = NetworkSettings()
    models: Annotated[list[ModelName], OneOrMany, WithoutRepeats, Field(min_length=1)] = (
        DEFAULT_MODELS
    )
    training: TrainingSettings = TrainingSettings()
    bvgae: BvgaeSettings = BvgaeSettings()
    fair_bvgae: FairnessSettings = FairnessSettings()
    adversarial: AdversarySettings = AdversarySettings()
    adjusted_bvgae: AdjustedSettings = AdjustedSettings()
    community: CommunitySettings = CommunitySettings()
    ecology: EcologySettings = EcologySettings()
    places: dict[PlaceName, Place] = {}
    planting: PlantingSettings = PlantingSettings()
    figures: FigureSettings = FigureSettings()
    sweeps: SweepSettings = SweepSettings()
    known_truth: KnownTruthSettings = KnownTruthSettings()
    replication: ReplicationSettings = ReplicationSettings()
    demo: DemoSettings = DemoSettings()

    @field_validator("ecology")
    @classmethod
    def _can_compare(cls, ecology: EcologySettings, info: ValidationInfo) -> EcologySettings:
        if ecology.compare and not giving_intervals(info.data.get("models", DEFAULT_MODELS)):
            raise ValueError(
                "compare needs intervals that allow for observers and sites, so add community to "
                "`models`"
            )
        return ecology

    def recipe(self, model: ModelName) -> Recipe:
        """The settings that `model` depends on and no others, so that others never retrain it."""
        kind = kind_of(model)
        parts: dict[str, Any] = {name: getattr(self, name) for name in kind.settings}
        if training := parts.pop("training", None):
            parts |= {"epochs": training.epochs, "device": training.device}
        if kind.gives_probabilities and not kind.intervals:
            reference = AdjustedSettings(reference_quantile=self.reference_quantile)
            parts.setdefault("adjusted_bvgae", reference)
        return Recipe(model=model, **parts)

    @property
    def notes(self) -> list[str]:
        network, no_effects = self.network, "There is no table of the effects of traits"
        asked = {
            "The periods are not compared": self.ecology.periods,
            "There are no answers for the places": self.places,
            no_effects: network.plant_traits
            or (network.insect_traits and not network.insect_protected),
        }
        if not giving_intervals(self.models):
            lost = [what for what, setting in asked.items() if setting]
            return [f"{what}: that needs community among the `models`." for what in lost]
        return [
            f"{no_effects}: that needs network.insect_traits, since each effect is a difference "
            "between insects. On its own, network.plant_traits only informs the model."
        ] * bool(network.plant_traits and not network.insect_traits)

    @property
    def asked_places(self) -> dict[str, Place]:
        """The demo has two of its own, which no real survey inherits."""
        return self.places if self.places or self.survey.files else DEMO_PLACES

    @property
    def survey_to_read(self) -> SurveySettings:
        return self.survey.with_groups(self.ecology.compare)

    @property
    def reference_quantile(self) -> float:
        return self.adjusted_bvgae.reference_quantile

    @property
    def scored_models(self) -> list[str]:
        return list(dict.fromkeys([*self.models, *BASELINES]))

    @property
    def leading_model(self) -> str | None:
        """The listed model on which answers rest: one with intervals, or else probabilities."""
        return next(iter(giving_intervals(self.models) or giving_probabilities(self.models)), None)

    def trials_of(self, model: str) -> int:
        """A fit with intervals is slow and has nothing random in it, so few splits do."""
        trials = self.training.trials
        return min(trials, self.training.community_trials) if kind_of(model).intervals else trials

    def restarts_of(self, model: str) -> int:
        return self.training.restarts if kind_of(model).restarts else 1

    def final_fits_of(self, model: str) -> int:
        return self.training.fits_on_all_links if kind_of(model).restarts else 1
