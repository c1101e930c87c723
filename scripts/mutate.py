#!/usr/bin/env python3
"""Measures the checker: breaks right kernels in small ways, and counts what `verify` catches.

The kernels are the starters and those in tests/mutation. A mutant that passes on every driver
must be listed in tests/mutation/survivors.txt, with the reason why it gives no wrong output there.
"""

import argparse
import collections
import concurrent.futures
import dataclasses
import enum
import functools
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any, Iterator

ROOT = Path(__file__).resolve().parent.parent
PLAIN = ROOT / "tests/mutation"
STARTERS = ROOT / "kernels/starters"
DRIVERS = ["/usr/share/vulkan/icd.d/lvp_icd*.json", "/usr/lib/chromium/vk_swiftshader_icd.json"]

# A mutant that has not failed by then counts as a survivor.
PATIENCE_S = 40

# What a value loses when it passes through a slightly narrower type.
NARROWED = {
    "u32": r"(\g<0> & 0x7FFFFFFFu)",
    "i32": r"int(float(\g<0>))",
    "f32": r"uintBitsToFloat(floatBitsToUint(\g<0>) & ~1u)",
    "f64": r"double(float(\g<0>))",
    "u64": r"(\g<0> & 0x7FFFFFFFu)",  # that kernel reads words
}

# An identity that serves for most inputs.
NEAR_IDENTITY = {
    "add": "1", "mul": "1.0000001", "min": "1e300lf", "max": "-2147483647", "and": "0x7FFFFFFFu",
}

ELEMENT = r"\b(?:source|halves|counts|totals|partials|keys)\[[^][]+\](?! \+?=)"
SUBSCRIPT = r"\b((?:source|halves|counts|target|pairs|offsets)\[)([^][]+)\]"


def rules_for(workload: dict[str, Any]) -> list[tuple[str, str, str]]:
    """Each rule is a kind of fault, a pattern and its replacement."""
    return [
        ("comparison", r" < ", " <= "),
        ("comparison", r" <= ", " < "),
        ("comparison", r" > ", " >= "),
        ("comparison", r" >= ", " > "),
        ("comparison", r" == ", " != "),
        ("comparison", r" != ", " == "),
        ("comparison", r" && ", " || "),
        ("bound", r"(<|>=) (size|segments|capacity|tiles|end|count|slots|PARTIALS)\b",
         r"\1 max(\2, 1) - 1"),
        ("bound", r"(<|>=) (size|segments|tiles|end|count)\b", r"\1 min(\2, 70000u)"),
        ("bound", r"(for \(uint \w+ = )0;", r"\g<1>1;"),
        ("bound", r" [-+] 1\b", ""),
        ("operator", r" \+ ", " - "),
        ("operator", r" \+= ", " = "),
        ("operator", r" \* ", " + "),
        ("operator", r" & ", " | "),
        ("operator", r"\bmax\(", "min("),
        ("operator", r"\bmin\(", "max("),
        ("operator", r"\bfold_combine\((\w+), ", r"fold_combine(fold_identity(), "),
        ("operator", r"_exclusive\(", "_inclusive("),
        ("identity", r"\bfold_identity\(\)", "BENCH_TYPE(1)"),
        ("identity", r"\bIDENTITY\b", NEAR_IDENTITY[workload.get("op", "add")]),
        ("type", ELEMENT, NARROWED[workload.get("type", "u32")]),
        ("type", SUBSCRIPT, r"\1(\2) & 0xFFFFu]"),
        ("type", r", index\)", ", index & 0xFFFFu)"),
        ("barrier", r"\bbarrier\(\);", ";"),
        ("atomic", r"\batomicAdd\((\w+), (.+)\);", r"(\1 += \2) - (\2);"),
        ("atomic", r"\batomicMax\((\w+), (.+)\);", r"\1 = max(\1, \2);"),
    ]


@dataclasses.dataclass(frozen=True)
class Mutant:
    config: Path
    file: Path
    text: str
    kind: str = "original"
    name: str = ""


class Outcome(enum.Enum):
    CAUGHT = "caught"
    CRASHED = "crashed or hung"
    SURVIVED = "survived"
    INVALID = "did not compile"


def own_workload(config: Path) -> dict[str, Any]:
    """The config's workload, with only its own kernel, in the first of its shapes."""
    workload: dict[str, Any] = json.loads(config.read_text())["workloads"][0]
    variants = workload["variants"]
    variant = variants[-1] if isinstance(variants, list) else variants
    for name, value in variant.get("defines", {}).items():
        variant["defines"][name] = value[0] if isinstance(value, list) else value
    return workload | {"variants": [variant]}


def mutants_of(config: Path, file: Path) -> Iterator[Mutant]:
    lines = file.read_text().split("\n")
    for number, line in enumerate(lines):
        if re.match(r"\s*(//|#|layout|shared|uint size;)", line):
            continue
        for kind, pattern, replacement in rules_for(own_workload(config)):
            for match in re.finditer(pattern, line):
                changed = line[:match.start()] + match.expand(replacement) + line[match.end():]
                text = "\n".join(lines[:number] + [changed] + lines[number + 1:])
                yield Mutant(config, file, text, kind,
                             f"{file.name}:{number + 1}: {changed.strip()}")


def verify(program: Path, mutant: Mutant, driver: Path) -> Outcome:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for source in [mutant.config.with_suffix(".comp"), *mutant.config.parent.glob("*.glsl")]:
            (folder / source.name).write_text(source.read_text())
        (folder / mutant.file.name).write_text(mutant.text)
        # Leaving out the slowest sizes saves minutes, and can only help a mutant to survive.
        (folder / "config.json").write_text(json.dumps(
            {"measure": {"max_run_ms": 40}, "workloads": [own_workload(mutant.config)]}))
        with subprocess.Popen(
                [program, "verify", "config.json", "--timeout", "10", "-o", "result.json"],
                cwd=folder, env=os.environ | {"VK_DRIVER_FILES": str(driver)}, text=True,
                stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            timer = threading.Timer(PATIENCE_S, process.terminate)
            timer.daemon = True
            timer.start()
            lines = iter(process.stdout or [])
            if any(line.startswith("FAIL") for line in lines):
                reason = next(lines)
                process.kill()  # one failure is enough
                return Outcome.CRASHED if "hung" in reason else Outcome.CAUGHT
            code = process.wait()
    # With exit code 4 and no failure, the driver lacks a feature and every case was skipped.
    if code in (0, 4, 130):
        return Outcome.SURVIVED
    return Outcome.INVALID if code == 2 else Outcome.CRASHED


@functools.cache
def require_original_to_pass(program: Path, config: Path, driver: Path) -> None:
    """A checker that fails everything would catch every mutant."""
    kernel = config.with_suffix(".comp")
    if verify(program, Mutant(config, kernel, kernel.read_text()), driver) != Outcome.SURVIVED:
        sys.exit(f"{kernel.name} fails unchanged, with {driver.name}")


def judge(program: Path, mutant: Mutant, drivers: list[Path]) -> Outcome:
    for driver in drivers:
        outcome = verify(program, mutant, driver)
        if outcome != Outcome.SURVIVED:
            require_original_to_pass(program, mutant.config, driver)
            return outcome
    return Outcome.SURVIVED


def known_survivors() -> set[str]:
    lines = (PLAIN / "survivors.txt").read_text().split("\n")
    return {line for line in lines if line and not line.startswith("#")}


def chosen_mutants(share: float, seed: int, pattern: str) -> list[Mutant]:
    configs = sorted([*STARTERS.glob("*.json"), *PLAIN.glob("*.json")])
    # That kernel is its own reference, so a change to it changes the right answer too.
    configs.remove(STARTERS / "custom.json")
    files = [(config, config.with_suffix(".comp")) for config in configs]
    files.append((PLAIN / "scan-f32-add.json", PLAIN / "scan_group.glsl"))
    mutants = [each for config, file in files for each in mutants_of(config, file)
               if re.search(pattern, each.name)]
    return random.Random(seed).sample(mutants, round(share * len(mutants)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ROOT / "build/gpubench")
    parser.add_argument("--share", type=float, default=1, help="of the mutants")
    parser.add_argument("--seed", type=int, default=1, help="chooses which share")
    parser.add_argument("--filter", default="", help="a regex for the mutants' names")
    parser.add_argument("--driver", default="", help="part of a driver's file name")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()

    drivers = [path for each in DRIVERS for path in sorted(Path("/").glob(each[1:]))[-1:]
               if arguments.driver in path.name]
    if not drivers:
        sys.exit("No software driver is installed. Run scripts/test first.")
    mutants = chosen_mutants(arguments.share, arguments.seed, arguments.filter)
    known = known_survivors()
    counts: dict[Outcome, collections.Counter[str]] = collections.defaultdict(collections.Counter)
    problems = 0
    with concurrent.futures.ThreadPoolExecutor(arguments.jobs) as pool:
        # The later drivers are slow, and have had their turn at the known survivors.
        outcomes = pool.map(
            lambda each: judge(arguments.program.resolve(), each,
                               drivers[:1] if each.name in known else drivers), mutants)
        for mutant, outcome in zip(mutants, outcomes):
            counts[outcome][mutant.kind] += 1
            is_problem = outcome == Outcome.SURVIVED and mutant.name not in known
            problems += is_problem
            print(f"{'UNEXPECTED: ' * is_problem}{outcome.value}: {mutant.name}", flush=True)

    print()
    for outcome, kinds in counts.items():
        details = ", ".join(f"{kind} {count}" for kind, count in sorted(kinds.items()))
        print(f"{kinds.total()} {outcome.value} ({details})")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
