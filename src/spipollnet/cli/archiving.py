"""`spipollnet archive`: one zip of a study's current results."""

from collections.abc import Sequence
from pathlib import Path

from spipollnet.archive.bundle import check_target, write_archive
from spipollnet.cli.standing import current_results


def archive_study(target: Path, config: Sequence[str], configfiles: Sequence[str]) -> list[str]:
    """Returns the lines to show. The settings are those that Snakemake was given, if any."""
    check_target(target)
    options = {"--configfile": configfiles, "--config": config}
    given = [word for flag, values in options.items() if values for word in (flag, *values)]
    notes = write_archive(current_results(given), target)
    size = target.stat().st_size / 1e6
    return [f"Wrote {target} ({size:.1f} MB). Its README.txt explains every file.", *notes]
