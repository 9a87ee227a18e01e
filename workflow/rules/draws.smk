from spipollnet.ecology.links.question import LINKS
from spipollnet.ecology.questions import questions_of

DRAWS = [f"{RESULTS}/draws.nc"] * len(WITH_INTERVALS)
DRAWING = {each.draws: each for each in questions_of(SETTINGS) if each.draws}


rule gather_draws:
    input:
        **NETWORK,
        **{name: [f"{RESULTS}/{each.answer.files[name]}"] for name, each in DRAWING.items()},
        advice=rules.write_verdict.output.advice,
        links=predicted(*WITH_INTERVALS),
    output:
        draws=f"{RESULTS}/draws.nc",
    log:
        f"{LOGS}/gather_draws.log",
    params:
        kinds={name: each.kinds for name, each in ({"links": LINKS} | DRAWING).items()},
        model=next(iter(WITH_INTERVALS), None),
        simulated=SIMULATED,
        code=code_digest("gather_draws"),
    script:
        "../scripts/gather_draws.py"
