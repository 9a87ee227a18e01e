"""Settings of the models and of their training."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, NonNegativeFloat, NonNegativeInt, PositiveFloat

from spipollnet.config.catalogue import kind_of
from spipollnet.config.section import Dimension, Epochs, Repeats, Section, Width
from spipollnet.errors import InputError


def in_catalogue(model: str) -> str:
    try:
        kind_of(model)
    except InputError as error:
        raise ValueError(error) from None
    return model


ModelName = Annotated[str, AfterValidator(in_catalogue)]
Device = Literal["cpu", "cuda"]


class TrainingSettings(Section):
    trials: Repeats = 3
    community_trials: Repeats = 1
    restarts: Repeats = 2
    epochs: Epochs = 1000
    seed: NonNegativeInt = 0
    final_fits: Repeats | None = None
    device: Device = "cpu"

    @property
    def fits_on_all_links(self) -> int:
        return self.final_fits or self.restarts


class BvgaeSettings(Section):
    """The architecture that BVGAE, fair-BVGAE and the adversarial model share."""

    decoder: Literal["distance", "signed"] = "distance"
    dimension: Dimension | None = None
    hidden: tuple[Width, Width] = (48, 32)
    learning_rate: PositiveFloat = 0.005

    @property
    def latent_dimension(self) -> int:
        return self.dimension or (3 if self.decoder == "distance" else 4)


class FairnessSettings(Section):
    penalty: Literal["hsic", "mmd"] = "hsic"
    delta: NonNegativeFloat | None = None
    fourier_features: Annotated[int, Field(ge=1, le=10_000)] = 100
    penalise_sigma: bool = False


class AdversarySettings(Section):
    weight: NonNegativeFloat = 1.0
    warm_up_share: Annotated[float, Field(ge=0, lt=1)] = 0.2


class AdjustedSettings(Section):
    dimension: Dimension = 13
    interactions: Width = 19
    hidden: tuple[Width, Width] = (48, 32)
    learning_rate: PositiveFloat = 0.02
    reference_quantile: Annotated[float, Field(ge=0, le=1)] = 0.9


class CommunitySettings(Section):
    reference_participations: Annotated[int, Field(ge=1, le=1_000_000)] | None = None


class Recipe(Section):
    """All that decides one fit, besides its data and its seed."""

    model: ModelName
    epochs: Epochs = 1000
    device: Device = "cpu"
    bvgae: BvgaeSettings = BvgaeSettings()
    fair_bvgae: FairnessSettings = FairnessSettings()
    adversarial: AdversarySettings = AdversarySettings()
    adjusted_bvgae: AdjustedSettings = AdjustedSettings()
    community: CommunitySettings = CommunitySettings()
    only_checks: bool = False
    """Whether the fit only checks another, so that no finding's interval rests on it."""

    @property
    def for_a_check(self) -> Self:
        return self.model_copy(update={"only_checks": True})

    def reference_experience(self, experience: Any) -> float:
        """The log10 participations at which a network is drawn, unless its model differs."""
        import numpy as np  # the rules read settings, and load nothing heavy

        return float(np.quantile(experience, self.adjusted_bvgae.reference_quantile))
