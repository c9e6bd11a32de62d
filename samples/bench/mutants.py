"""Counts the mutants of a sample that its recorded scenarios catch, without effects and with.

Usage: mutants.py SCRATCH [SEED [COUNT [SAMPLE]]]. `mkodt` and `cargo-mutants` must be on the PATH.
"""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

EFFECTS = "SetOdtParam Check=effects\n"
FRAMEWORKS = {"sketcher": "Samples.tst", "chores": "IcedApps.tst"}
LIST_MUTANTS = ["cargo", "mutants", "--list", "--json", "--exclude", "step_tests.rs"]
LIST_FILES = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]


class Caught(NamedTuple):
    """Whether the scenarios fail."""

    without_effects: bool
    with_effects: bool

    def __str__(self) -> str:
        if self.without_effects:
            return "caught"
        return "caught by effects" if self.with_effects else "MISSED"


def copy_checkout(checkout: Path) -> None:
    """The mutants are made in a copy, so an interruption harms no source."""
    listed = subprocess.check_output(LIST_FILES, text=True)
    shutil.rmtree(checkout, ignore_errors=True)
    for name in filter(os.path.isfile, listed.split("\0")):
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(name, checkout / name)


def copy_scenarios(sample: str, workspace: Path, has_effects: bool) -> None:
    shutil.rmtree(workspace, ignore_errors=True)
    shutil.copytree(Path("samples", FRAMEWORKS[sample]), workspace / FRAMEWORKS[sample])
    for script in workspace.glob("*/FunctionTests/TestCases/*.sh"):
        text = script.read_text()
        if sample not in text or "TYPE=RECORD" not in text:
            script.unlink()
        elif not has_effects:
            script.write_text(text.replace(EFFECTS, ""))


def offset(source: str, place: dict[str, int]) -> int:
    """The index of a line and a column, which both count from 1."""
    earlier_lines = source.splitlines(keepends=True)[: place["line"] - 1]
    return sum(map(len, earlier_lines)) + place["column"] - 1


def mutated(source: str, mutant: dict[str, Any]) -> str:
    start = offset(source, mutant["span"]["start"])
    end = offset(source, mutant["span"]["end"])
    return source[:start] + str(mutant["replacement"]) + source[end:]


def main(scratch: Path, seed: int, count: int, sample: str) -> None:
    checkout = scratch / "checkout"
    copy_checkout(checkout)
    copy_scenarios(sample, scratch / "without", has_effects=False)
    copy_scenarios(sample, scratch / "with", has_effects=True)
    environment = os.environ | {"CARGO_TARGET_DIR": str(scratch / "target"), "ODT_MAX_TIME": "10s"}

    def succeeds(*command: str | Path) -> bool:
        ended = subprocess.run(
            command, cwd=checkout, env=environment, capture_output=True, check=False
        )
        return ended.returncode == 0

    def fails(workspace: Path) -> bool:
        programs = scratch / "target/release"
        return not succeeds("mkodt", "-a", "--fail-fast", "-d", workspace, "-p", programs)

    def judge() -> Caught | None:
        """None if the sample does not build."""
        # It alone is built without optimisation, as it is built again for each mutant.
        quickly = f"profile.release.package.{sample}.opt-level=0"
        if not succeeds("cargo", "build", "--release", "--bin", sample, "--config", quickly):
            return None
        return Caught(fails(scratch / "without"), fails(scratch / "with"))

    if judge() != Caught(without_effects=False, with_effects=False):
        sys.exit("the scenarios must pass on the program as it is")
    mutants = json.loads(subprocess.check_output([*LIST_MUTANTS, "-p", sample], cwd=checkout))
    random.Random(seed).shuffle(mutants)
    results: list[Caught] = []
    for mutant in mutants:
        file = checkout / mutant["file"]
        source = file.read_text()
        file.write_text(mutated(source, mutant))
        caught = judge()
        file.write_text(source)
        if caught is not None:
            results.append(caught)
            print(caught, mutant["name"], flush=True)
        if len(results) == count:
            break
    without_effects = sum(caught.without_effects for caught in results)
    with_effects = sum(caught.with_effects for caught in results)
    print(
        f"Seed {seed}: of {len(results)} viable mutants, drawn from {len(mutants)}, "
        f"{without_effects} are caught without effects and {with_effects} with."
    )


if __name__ == "__main__":
    seed = int(sys.argv[2]) if len(sys.argv) > 2 else 1
    count = int(sys.argv[3]) if len(sys.argv) > 3 else 100
    sample = sys.argv[4] if len(sys.argv) > 4 else "sketcher"
    main(Path(sys.argv[1]), seed, count, sample)
