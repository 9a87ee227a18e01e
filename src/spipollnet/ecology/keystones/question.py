"""The tables, figure and wording of the key plants."""

from spipollnet.config import Config
from spipollnet.ecology.common import standard
from spipollnet.ecology.question import Answer, Figure, Question, Table, Tables, leading
from spipollnet.prose import counted, interval, itemised, listed, percent

FEWEST_PLANTS = 4
"""So that half of an insect's visits is at least twice an even share."""
TOO_FEW_PLANTS = (
    f"Key plants cannot be assessed among fewer than {FEWEST_PLANTS} plants, where one may hold "
    "most of an insect's visits merely for lack of others."
)
_MOST_NAMED = 3


def _key_plant_findings(tables: Tables) -> list[str]:
    plants, insects = tables["keystones"], tables["main_plants"]
    if len(plants) < FEWEST_PLANTS:
        return [TOO_FEW_PLANTS]
    clear, hanging = plants[plants["clear"].eq(True)], standard.on_hanging(plants, "key plant")
    if clear.empty:
        return [f"No insect clearly depends on one plant for most of its visits.{hanging}"]

    def item(plant: str, lost: float, low: float, high: float) -> str:
        likely = insects.loc[(insects["plant"] == plant) & (insects["chance_lost"] > 0.5), "insect"]
        named = f", above all {listed(likely, _MOST_NAMED)}" * (len(likely) > 0)
        return f"{plant}: about {lost:.0f} ({interval(low, high, '{:.0f}'.format)}){named}"

    halved = tables["extinction_curves"].query("plants_lost == 0.5").set_index("removal")
    left, least, most = halved.loc["most linked first", ["insects_left", "low", "high"]]
    rows = clear[["plant", "insects_lost", "low", "high"]].itertuples(index=False)
    return [
        f"The records show {counted(len(clear), 'key plant')}, on which some insect clearly "
        "depends for most of its visits. There may be more."
        f"{standard.on_errors(clear, 'key plant')}{hanging} The insect taxa that depend on "
        f"{'it' if len(clear) == 1 else 'each'}:",
        *itemised((item(*row) for row in rows), _MOST_NAMED),
        "Without the half of the plants that have most links, and with no switching to others, "
        f"{percent(left)} of the insect taxa ({interval(least, most)}) would "
        "still have a plant.",
    ]


def _key_plant_methods(config: Config) -> list[str]:
    effort = config.ecology.sessions_per_plant
    each = counted(effort, "session") if effort else "the survey's median number of sessions"
    return [
        "An insect depended on a plant if, in a posterior draw, that plant held over half of the "
        "sum of its chances of a record on all plants, which gives every plant the same effort.",
        "A plant was a key plant if the 95% interval of its number of dependent insects excluded "
        f"zero, and if it kept one with a probability of {standard.LEAST_WITHOUT:.0%} when each "
        "link lost the observer, project or year that did most for it.",
        "Robustness (Memmott et al. 2004; Burgos et al. 2007) was the area under the share of "
        "insect taxa that kept a plant as plants were removed (the most linked first, at random, "
        f"or the least visited first), in one survey from each draw with {each} on every plant.",
        "Both assume that insects do not switch: they neither adopt new plants nor make up for "
        "lost visits on those that remain, and they have no plants outside the survey. Both also "
        "take all plants to be equally abundant and within every insect's reach.",
    ]


_TABLES = {"plants": "tables/keystones.csv", "curves": "tables/extinction_curves.csv"}
KEYSTONES = Question(
    "Key plants",
    (Figure("keystones", "keystones.draw.key_plants", _TABLES),),
    (
        Table(
            "keystones",
            "Insect taxa that would lose most of their visits without each plant",
            {"insects_lost": "Insect taxa", "strength": "Sum of all insects' shares"}
            | standard.LABELS,
            columns=lambda _: [
                *("plant", "insects_lost", "low", "high"),
                *("clear", "chance_wrong", "hangs_on", "strength", "sessions"),
            ],
        ),
        Table(
            "main_plants",
            "Each insect's main plant",
            {
                "share": "Share of its visits",
                "chance_lost": "Chance that this is over half",
                "observed_share": "Share in the records",
                "records_in_all": "Records on all plants",
            },
            columns=leading("insect", "plant", "share"),
        ),
        Table(
            "robustness",
            "Robustness to the loss of plants",
            {
                "removal": "Plants are lost",
                "observed": "In the records as they are",
                "effort": "Sessions on each plant",
            },
        ),
        Table("extinction_curves", "Insect taxa left as plants are lost", shown=False),
    ),
    answer=Answer(
        "keystones.compute.find_key_plants",
        ("fit", "network", "links"),
        lambda config: {"effort": config.ecology.sessions_per_plant, "seed": config.training.seed},
    ),
    note=(
        "Every plant counts as if it were watched as often as any other, however common it is. "
        "Insects are assumed not to switch to other plants, so real losses may be smaller. But the "
        "model is slow to believe in a specialist with few records, leaves out the rarest, and "
        "counts a visit for nectar like one for pollen, so some are missed. Robustness is near 1 "
        "if insects outlast nearly all plants. It rises with effort, so compare it only at the "
        "same number of sessions."
    ),
    findings=_key_plant_findings,
    methods=_key_plant_methods,
    references=(
        "Burgos, E., Ceva, H., Perazzo, R. P. J., Devoto, M., Medan, D., Zimmermann, M. and "
        "Delbue, A. M. (2007). Why nestedness in mutualistic networks? Journal of Theoretical "
        "Biology 249, 307-313.",
        "Memmott, J., Waser, N. M. and Price, M. V. (2004). Tolerance of pollination networks to "
        "species extinctions. Proceedings of the Royal Society B 271, 2605-2611.",
    ),
    kind="indices",
    keeps={"keystones": ("sessions", "plant", "observers", "plant_order")},
)
