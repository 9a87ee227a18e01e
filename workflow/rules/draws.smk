from spipollnet.ecology.drivers.question import EFFECTS
from spipollnet.ecology.links.question import LINKS
from spipollnet.ecology.trends.question import TRENDS

DRAWS = [f"{RESULTS}/draws.nc"] * len(WITH_INTERVALS)


rule gather_draws:
    input:
        **NETWORK,
        advice=rules.write_verdict.output.advice,
        links=predicted(*WITH_INTERVALS),
        trends=[rules.estimate_trends.output.trend_draws],
        effects=[rules.find_drivers.output.effect_draws],
    output:
        draws=f"{RESULTS}/draws.nc",
    log:
        f"{LOGS}/gather_draws.log",
    params:
        kinds={"links": LINKS.kinds, "trends": TRENDS.kinds, "effects": EFFECTS.kinds},
        model=TRENDS.model(SETTINGS),
        simulated=SIMULATED,
        code=code_digest("gather_draws"),
    script:
        "../scripts/gather_draws.py"
