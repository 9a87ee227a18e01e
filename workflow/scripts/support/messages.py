"""What the console says at the end of a run, as lines."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from spipollnet.prose import listed

UNFINISHED = (
    "A run is under way, or did not finish, so some results are missing.\n"
    "Those of earlier data or settings are in outdated/. This note goes when a run succeeds.\n"
)
DEMO = "This is the simulated demo, since the config names no survey.files."
DEMO_OVER_REAL = (
    "The config names no survey.files, so the simulated demo would take the place of your results "
    "in {}/. Name your files in config.yaml, or give the demo its own folder: --config study=demo"
)
NO_LOCKS = (
    "its disk has no file locks, so two runs could spoil each other's results. Move the study to "
    "another disk, or ask for this one to be mounted with locks (flock)"
)
_STAGES = {
    "survey": "Reading the survey",
    "climate": "Looking for weather",
    "land_cover": "Adding the land cover",
    "network": "Building the network",
    "fits": "Fitting the models",
    "evaluation": "Checking the models",
    "questions": "Answering the questions",
    "draws": "Gathering the draws",
    "studies": "Running the studies",
    "replication": "Replicating the papers",
    "figures": "Drawing the figures",
    "report": "Writing the report",
}
_MOST_WARNINGS = 24
_MOST_NAMES = 3


def title_of(rule_file: str) -> str:
    return _STAGES.get(rule_file, rule_file.replace("_", " ").capitalize())


def on_warnings(by_stage: Mapping[str, Sequence[str]], log: Path) -> list[str]:
    """The stages share the room. `log` is given every warning."""
    groups: dict[str, list[str]] = {}
    for stage, notes in by_stage.items():
        told = {note for earlier in groups.values() for note in earlier}
        if new := [note for note in dict.fromkeys(notes) if note not in told]:
            groups[stage] = new
    log.parent.mkdir(parents=True, exist_ok=True)
    log.write_text("".join(f"{note}\n" for notes in groups.values() for note in notes), "utf-8")
    lines = []
    for stage, notes in groups.items():
        room = _MOST_WARNINGS // len(groups)
        lines += [
            f"Warnings from {title_of(stage).lower()}:",
            *(f"  - {note}" for note in notes[:room]),
        ]
        if len(notes) > room:
            lines.append(f"  - and {len(notes) - room} more, in {log}")
    return lines


def on_edited(moved: Mapping[str, Path]) -> list[str]:
    copies = _first([str(copy) for copy in moved.values() if "_edited_" in copy.name])
    return [f"You had edited or replaced a result. Yours is kept as {copies}."] if copies else []


def on_moved(files: Sequence[Path], causes: Sequence[str], results: Path) -> list[str]:
    groups: dict[str, list[str]] = {}
    for file in files:
        name = file.relative_to(results)
        groups.setdefault(name.parts[0], []).append(name.as_posix())
    groups.pop("work", None)
    if not groups:
        return []
    names = [
        ", ".join(members) if len(members) < _MOST_NAMES else f"{top}/ ({len(members)} files)"
        for top, members in groups.items()
    ]
    why = (
        f"{_first(causes)} changed. They come back if that is undone"
        if causes
        else "they, or results that they rest on, were edited, deleted or made by an older version"
    )
    return [
        f"Now out of date, and kept in {results}/outdated/: {', '.join(names)}.",
        f"The cause: {why}. To remake one, ask for it as before.",
    ]


def on_outcome(results: Path, made: Collection[str]) -> list[str]:
    verdict, report = results / "verdict.txt", results / "report.html"
    lines = []
    if verdict.as_posix() in made:
        first, *others = re.split(r"(?<=\.) ", verdict.read_text("utf-8").splitlines()[0])
        lines.append(" ".join(["Verdict:", first, *(s for s in others if s.startswith("Publish"))]))
    if report.as_posix() in made:
        return [*lines, f"Report: {report}"]
    return [*lines, f"What you asked for is up to date in {results}/."]


def on_dry_run(jobs: int, unsure: Collection[tuple[str, str]], back: int) -> list[str]:
    """`unsure` has the rule and an output of each job that may find its inputs as they were."""
    lines = [f"{back} files would come back from outdated/, with no job."] if back else []
    if unsure:
        lines.append(
            f"Of the pipeline's {jobs} jobs, {len(unsure)} may be spared, if what they read comes "
            f"out as it was before: {', '.join(sorted(dict(unsure)))}."
        )
    return lines


def on_failure(jobs: Sequence[tuple[str, str | None]]) -> list[str]:
    """One line for each cause. A job is a rule and its log, which a user's rule is not given."""
    lines = []
    for rule, log in jobs:
        text = Path(log).read_text("utf-8", "replace") if log and Path(log).exists() else ""
        lines += re.findall(r"^Error: .*", text, re.MULTILINE)[-1:] or [
            f"Error: a job was stopped before it could say why (see {log}). If memory ran out, "
            "run again with fewer --cores; else see that the disk has room."
            if log
            else f"Error: your rule {rule} failed, as told above."
        ]
    stopped = "The run was stopped. Run it again to go on from the last finished step."
    return list(dict.fromkeys(lines))[:_MOST_NAMES] or [stopped]


def _first(names: Sequence[str]) -> str:
    return listed(names, _MOST_NAMES)
