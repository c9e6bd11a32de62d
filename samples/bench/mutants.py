"""Counts the mutants of sketcher that its recorded scenarios catch, without effects and with.

Usage: mutants.py SCRATCH [SEED [COUNT]]. `mkodt` and `cargo-mutants` must be on the PATH.
"""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

EFFECTS = "SetOdtParam Check=effects\n"


def copy_checkout(checkout: Path) -> None:
    """The mutants are made in a copy, so an interruption harms no source."""
    listed = subprocess.check_output(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], text=True)
    shutil.rmtree(checkout, ignore_errors=True)
    for name in filter(os.path.isfile, listed.split("\0")):
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(name, checkout / name)


def copy_scenarios(workspace: Path, has_effects: bool) -> None:
    shutil.rmtree(workspace, ignore_errors=True)
    shutil.copytree("samples/Samples.tst", workspace / "Samples.tst")
    for script in workspace.glob("*/FunctionTests/TestCases/*.sh"):
        text = script.read_text()
        if "sketcher" not in text or "TYPE=RECORD" not in text:
            script.unlink()
        elif not has_effects:
            script.write_text(text.replace(EFFECTS, ""))


def mutated(source: str, mutant: dict[str, Any]) -> str:
    lines = source.splitlines(keepends=True)
    start, end = (sum(map(len, lines[: at["line"] - 1])) + at["column"] - 1 for at in map(mutant["span"].get, ("start", "end")))
    return source[:start] + str(mutant["replacement"]) + source[end:]


def main(scratch: Path, seed: int, count: int) -> None:
    checkout, workspaces = scratch / "checkout", (scratch / "without", scratch / "with")
    environment = os.environ | {"CARGO_TARGET_DIR": str(scratch / "target"), "ODT_MAX_TIME": "10s"}
    copy_checkout(checkout)
    for workspace, has_effects in zip(workspaces, (False, True)):
        copy_scenarios(workspace, has_effects)

    def succeeds(*command: str | Path) -> bool:
        return subprocess.run(command, cwd=checkout, env=environment, capture_output=True, check=False).returncode == 0

    def verdicts() -> list[bool] | None:
        """Whether each suite fails, or None if sketcher does not build."""
        if not succeeds("cargo", "build", "--release", "--bin", "sketcher", "--config", "profile.release.package.sketcher.opt-level=0"):
            return None
        return [not succeeds("mkodt", "-a", "--fail-fast", "-d", suite, "-p", scratch / "target/release") for suite in workspaces]

    if verdicts() != [False, False]:
        sys.exit("the scenarios must pass on the program as it is")
    mutants = json.loads(subprocess.check_output(["cargo", "mutants", "--list", "--json", "-p", "sketcher", "--exclude", "step_tests.rs"], cwd=checkout))
    random.Random(seed).shuffle(mutants)
    results: list[list[bool]] = []
    for mutant in mutants:
        file = checkout / mutant["file"]
        source = file.read_text()
        file.write_text(mutated(source, mutant))
        caught = verdicts()
        file.write_text(source)
        if caught is not None:
            results.append(caught)
            print("caught" if caught[0] else "caught by effects" if caught[1] else "MISSED", mutant["name"], flush=True)
        if len(results) == count:
            break
    without, with_effects = map(sum, zip(*results))
    print(f"Seed {seed}: of {len(results)} viable mutants, drawn from {len(mutants)}, {without} are caught without effects and {with_effects} with.")


if __name__ == "__main__":
    numbers = [int(word) for word in sys.argv[2:]]
    main(Path(sys.argv[1]), numbers[0] if numbers else 1, numbers[1] if len(numbers) > 1 else 100)
