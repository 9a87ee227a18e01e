"""Arguments, and errors as one plain message."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from spipollnet import __version__
from spipollnet.errors import InputError


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="spipollnet", description="Plant-insect networks corrected for observer experience."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    init = commands.add_parser("init", help="make a study folder in which to run snakemake")
    init.add_argument("folder", type=Path, metavar="DIR")
    inspect = commands.add_parser("inspect", help="show what the reader makes of export files")
    inspect.add_argument("files", nargs="+", metavar="FILE")
    inspect.add_argument(
        "--config",
        type=Path,
        help="apply the survey settings of this config; without it, all years and taxa are kept",
    )
    inspect.add_argument(
        "--limit", type=int, default=50, help="rows to list of each table; 0 for all (default: 50)"
    )
    inspect.add_argument("--lines", action="store_true", help="give the line of each row left out")
    archive = commands.add_parser(
        "archive", help="in a study folder, make one zip of what can be published"
    )
    archive.add_argument("target", type=Path, metavar="FILE.zip")
    for flag, value in (("--config", "KEY=VALUE"), ("--configfile", "FILE")):
        as_run = "as you gave it to snakemake, if you did"
        archive.add_argument(flag, nargs="+", default=[], metavar=value, help=as_run)
    options = parser.parse_args(arguments)
    try:
        # Each command loads only what it needs.
        if options.command == "init":
            from spipollnet.cli.study import create_study

            print(create_study(options.folder))
        elif options.command == "archive":
            from spipollnet.cli.archiving import archive_study

            _show("\n".join(archive_study(options.target, options.config, options.configfile)))
        else:
            from spipollnet.cli.inspection import inspect_files

            listing, notes = inspect_files(
                options.files, options.config, options.limit, lines=options.lines
            )
            _show(listing)
            for note in notes:
                print(f"Warning: {note}", file=sys.stderr)
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # as under `| head`. Python would flush again at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def _show(text: str) -> None:
    """Even on a terminal that lacks some of its letters."""
    encoding = sys.stdout.encoding
    print(text.encode(encoding, "backslashreplace").decode(encoding), flush=True)
