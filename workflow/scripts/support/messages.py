"""What the console says at the end of a run, as lines."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

_STAGES = {
    "survey": "Reading the survey",
    "climate": "Adding the weather",
    "land_cover": "Adding the land cover",
    "network": "Building the network",
    "fits": "Fitting the models",
    "evaluation": "Checking the models",
    "ecology": "Describing the network",
    "change": "Finding what changed",
    "drivers": "Finding what drives it",
    "studies": "Running the studies",
    "replication": "Replicating the papers",
    "figures": "Drawing the figures",
    "report": "Writing the report",
}
_MOST_WARNINGS = 24
_MOST_NAMES = 3


def title_of_stage(rule_file: str) -> str:
    return _STAGES.get(rule_file, rule_file.replace("_", " ").capitalize())


def on_warnings(by_stage: Mapping[str, Sequence[str]], log: Path) -> list[str]:
    """The stages share the room. `log` is given every warning."""
    groups = {stage: list(dict.fromkeys(notes)) for stage, notes in by_stage.items() if notes}
    log.parent.mkdir(parents=True, exist_ok=True)
    log.write_text("".join(f"{note}\n" for notes in groups.values() for note in notes), "utf-8")
    lines = []
    for stage, notes in groups.items():
        room = _MOST_WARNINGS // len(groups)
        lines += [
            f"Warnings from {title_of_stage(stage).lower()}:",
            *(f"  - {note}" for note in notes[:room]),
        ]
        if len(notes) > room:
            lines.append(f"  - and {len(notes) - room} more, in {log}")
    return lines


def on_edited(copies: Sequence[Path]) -> list[str]:
    names = ", ".join(map(str, copies[:_MOST_NAMES])) + " and others" * (len(copies) > _MOST_NAMES)
    return [f"An edited result is replaced by the run's own. Yours is kept as {names}."] * bool(
        copies
    )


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
    more = " and others" if len(causes) > _MOST_NAMES else ""
    why = (
        f"{', '.join(causes[:_MOST_NAMES])}{more} changed. They come back if that is undone"
        if causes
        else "they, or results that they rest on, were edited, deleted or made by an older version"
    )
    return [
        f"Now out of date, and kept in {results}/outdated/: {', '.join(names)}.",
        f"The cause: {why}. To remake one, ask for it as before.",
    ]


def on_outcome(results: Path, made: Sequence[str]) -> list[str]:
    verdict, report = results / "verdict.txt", results / "report.html"
    lines = []
    if verdict.as_posix() in made:
        first, *others = re.split(r"(?<=\.) ", verdict.read_text("utf-8").splitlines()[0])
        lines.append(" ".join(["Verdict:", first, *(s for s in others if s.startswith("Publish"))]))
    if report.as_posix() in made:
        return [*lines, f"Report: {report}"]
    return [*lines, f"What you asked for is up to date in {results}/."]


def on_failure(logs: Sequence[Path]) -> list[str]:
    """One line for each cause. Many jobs may fail for the same one."""
    told, silent = [], []
    for log in logs:
        text = log.read_text("utf-8", "replace") if log.exists() else ""
        if errors := re.findall(r"^Error: .*", text, re.MULTILINE):
            told.append(errors[-1])
        else:
            silent.append(log)
    lines = list(dict.fromkeys(told))[:_MOST_NAMES]
    if silent:
        lines.append(
            f"Error: a job was stopped before it could say why (see {silent[0]}). If memory ran "
            "out, run again with fewer --cores; else see that the disk has room."
        )
    return lines or ["The run was stopped. Run it again to go on from the last finished step."]
