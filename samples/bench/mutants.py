"""Counts the mutants of a program that its recorded scenarios catch, and by what means.

Usage: mutants.py SCRATCH [SEED [COUNT [SAMPLE]]]. `mkodt` and `cargo-mutants` must be on the PATH.
"""

import enum
import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

EFFECTS = "SetOdtParam Check=effects\n"
LIST_MUTANTS = ["cargo", "mutants", "--list", "--json", "--exclude", "step_tests.rs"]
LIST_FILES = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
# The packages of `./dev bench`, so that the dependencies have the features that are built already.
BUILD = ["cargo", "build", "--release", "--workspace", "--exclude", "dacapo-os-input"]
# The sample alone is built so, as it is built again for each mutant.
QUICKLY = ["opt-level=0", "codegen-units=256", "incremental=true"]


class Sample(NamedTuple):
    package: str
    framework: str
    # The programs that its scenarios start, if the package has others than its own.
    more_programs: tuple[str, ...] = ()
    has_stored_answers: bool = False


SAMPLES = {
    "sketcher": Sample("sketcher", "Samples.tst"),
    "chores": Sample("chores", "IcedApps.tst"),
    "orders": Sample("orders", "Orders.tst", ("orders-server",), has_stored_answers=True),
    "studio": Sample("dacapo-studio", "Studio.tst", has_stored_answers=True),
}


class Verdict(enum.Enum):
    """The least that makes a scenario fail."""

    STEPS = "caught without effects"
    EFFECTS = "caught by effects"
    LIVE = "caught only by --live"
    MISSED = "MISSED"


def copy_checkout(checkout: Path) -> None:
    """The mutants are made in a copy, so an interruption harms no source."""
    listed = subprocess.check_output(LIST_FILES, text=True)
    shutil.rmtree(checkout, ignore_errors=True)
    for name in filter(os.path.isfile, listed.split("\0")):
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        # With its time, so that what is built already is not built again.
        shutil.copy2(name, checkout / name)


def copy_scenarios(name: str, workspace: Path, has_effects: bool) -> None:
    framework = SAMPLES[name].framework
    shutil.rmtree(workspace, ignore_errors=True)
    shutil.copytree(Path("samples", framework), workspace / framework)
    for script in workspace.glob("*/FunctionTests/TestCases/*.sh"):
        text = script.read_text()
        if name not in text or "TYPE=RECORD" not in text:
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


def main(scratch: Path, seed: int, count: int, name: str) -> None:
    sample = SAMPLES[name]
    checkout = scratch / "checkout"
    copy_checkout(checkout)
    copy_scenarios(name, scratch / "without", has_effects=False)
    copy_scenarios(name, scratch / "with", has_effects=True)
    environment = os.environ | {"CARGO_TARGET_DIR": str(scratch / "target"), "ODT_MAX_TIME": "10s"}
    build = [*BUILD, *(f"--bin={it}" for it in (sample.package, *sample.more_programs))]
    build += [f"--config=profile.release.package.{sample.package}.{it}" for it in QUICKLY]

    def succeeds(*command: str | Path) -> bool:
        ended = subprocess.run(
            command, cwd=checkout, env=environment, capture_output=True, check=False
        )
        return ended.returncode == 0

    def fails(workspace: str, *options: str) -> bool:
        places = ("-d", scratch / workspace, "-p", scratch / "target/release")
        return not succeeds("mkodt", "-a", "--headless", "--fail-fast", *places, *options)

    def judge() -> Verdict | None:
        """None if the sample does not build."""
        if not succeeds(*build):
            return None
        if fails("with"):
            return Verdict.STEPS if fails("without") else Verdict.EFFECTS
        if sample.has_stored_answers and fails("with", "--live"):
            return Verdict.LIVE
        return Verdict.MISSED

    listed = subprocess.check_output([*LIST_MUTANTS, "-p", sample.package], cwd=checkout)
    mutants = json.loads(listed)
    # The last build may be that of a mutant.
    for mutant in mutants:
        (checkout / mutant["file"]).touch()
    if judge() != Verdict.MISSED or fails("without"):
        sys.exit("the scenarios must pass on the program as it is")
    random.Random(seed).shuffle(mutants)
    verdicts: list[Verdict] = []
    for mutant in mutants:
        file = checkout / mutant["file"]
        source = file.read_text()
        file.write_text(mutated(source, mutant))
        verdict = judge()
        file.write_text(source)
        if verdict is not None:
            verdicts.append(verdict)
            print(f"{verdict.value}: {mutant['name']}", flush=True)
        if len(verdicts) == count:
            break
    print(f"Seed {seed}: {len(verdicts)} viable mutants, drawn from {len(mutants)}.")
    for verdict in Verdict:
        print(f"{verdicts.count(verdict):4} {verdict.value}")


if __name__ == "__main__":
    seed = int(sys.argv[2]) if len(sys.argv) > 2 else 1
    count = int(sys.argv[3]) if len(sys.argv) > 3 else 100
    sample = sys.argv[4] if len(sys.argv) > 4 else "sketcher"
    main(Path(sys.argv[1]), seed, count, sample)
