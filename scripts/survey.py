#!/usr/bin/env python3
"""Draws problems at random, times ours, the classic variants and CUB, and lists the worst first.

The problems range over every parameter that `gpubench list` declares for the primitives that have
a tuned variant. The same seed always gives the same problems.
"""

import argparse
import collections
import dataclasses
import json
import math
import random
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any, Callable

ROOT = Path(__file__).resolve().parent.parent
Json = dict[str, Any]

# From here on a launch is a small part of the time, and the share of the ceiling means something.
LARGE_BYTES = 64e6
MOST_ELEMENTS = 2**30
MOST_PAIRS = 500_000_000  # they fit in one allocation of under 4 GiB

# Flags and choices are drawn evenly, unless they are here with the share that leaves the default.
RARER = {"count": 0.2, "in_place": 0.2, "select": 0.3, "emit": 0.3, "descending": 0.2,
         "keys": 0.6}
# The other parameters, which the functions below draw to fit the size.
DRAWN_BY_RULE = {
    "size", "layout", "seed", "capacity", "keep", "per_item", "indirect_groups_of", "max_size",
    "offset", "target_offset", "begin_bit", "end_bit", "bins",
}
FOR_USERS_KERNELS = {"values", "value_range"}


def log_uniform(draw: random.Random, least: float, most: float) -> int:
    return round(math.exp(draw.uniform(math.log(least), math.log(most))))


@dataclasses.dataclass
class Layout:
    keys: Json
    items: int
    total: float  # expected


def draw_layout(draw: random.Random, size: int) -> Layout:
    """Items and their counts come to about `size` together."""
    form = draw.choice(["equal", "pattern", "uniform", "uniform", "power-law"])
    if form in ("equal", "pattern"):
        longest = log_uniform(draw, 1, min(size / 8, 2**20))
        counts = [longest] + [draw.randint(0, longest) for _ in range(6 * (form == "pattern"))]
        rounds = max(size // (sum(counts) + len(counts)), 1)
        return Layout({"counts": counts, "rounds": rounds}, rounds * len(counts),
                      rounds * sum(counts))

    if form == "uniform":
        most = log_uniform(draw, 1, min(size / 8, 2**14))
        least = draw.choice([0, 1, most // 2])
        keys: Json = {"min": least, "max": most}
        mean = (least + most) / 2
    else:
        exponent, most = round(draw.uniform(0.4, 1.4), 2), log_uniform(draw, 64, size / 16)
        keys = {"exponent": exponent, "max": most}
        # The chance of a count of k or more is k^(-1 / exponent); summed in strides of 1%.
        steps = sorted({round(1.01**i) for i in range(int(math.log(most, 1.01)))} | {most})
        mean = 1 + sum((k - j) * k ** (-1 / exponent) for j, k in zip(steps, steps[1:]))
    if draw.random() < 0.3:
        keys["zeros"] = round(draw.uniform(0.1, 0.95), 2)
        mean *= 1 - keys["zeros"]
    items = max(round(size / (mean + 1)), 1)
    return Layout({"distribution": form, "items": items, **keys}, items, items * mean)


def draw_append(draw: random.Random, size: int) -> Json:
    keep = round(draw.choice([draw.uniform(0.01, 0.1), draw.uniform(0.1, 1)]), 2)
    per_item = log_uniform(draw, 2, 256) if draw.random() < 0.4 else 1
    inputs = min(round(size / max(keep * per_item, 1)), MOST_ELEMENTS // 4 // per_item)
    keys = {"size": inputs, "keep": keep, "per_item": per_item}
    if draw.random() < 0.2:
        keys["capacity"] = round(inputs * per_item * draw.uniform(keep, 2))
    if draw.random() < 0.1:
        keys["indirect_groups_of"] = 2 ** draw.randint(5, 10)
    return keys


def draw_bits(draw: random.Random, key_type: str) -> Json:
    if draw.random() < 0.7:
        return {}
    end = draw.randint(1, int(key_type[1:]))
    return {"begin_bit": draw.choice([0, draw.randrange(end)]), "end_bit": end}


def draw_choices(draw: random.Random, schema: Json) -> Json:
    keys = {}
    for name, entry in schema.items():
        domain = entry["anyOf"][0]
        values = [False, True] if domain.get("type") == "boolean" else domain.get("enum")
        if name in DRAWN_BY_RULE | FOR_USERS_KERNELS:
            continue
        if values is None:
            sys.exit(f"survey.py has no rule for drawing the parameter {name}")
        if name not in RARER:
            keys[name] = draw.choice(values)
        elif draw.random() < RARER[name]:
            keys[name] = draw.choice([each for each in values if each != entry["default"]])
    return keys


def draw_problem(draw: random.Random, primitive: str, schema: Json, size: int) -> Json:
    keys: Json = {"primitive": primitive, "seed": draw.randrange(2**16)}
    keys |= draw_choices(draw, schema)
    if "layout" in schema:
        layout = draw_layout(draw, size)
        keys["layout"] = layout.keys
        inputs: float = layout.total
        if primitive == "expand":
            inputs = layout.items
            if draw.random() < 0.5:
                keys["capacity"] = min(round(layout.total * log_uniform(draw, 2, 64)), MOST_PAIRS)
    else:
        keys |= draw_append(draw, size) if "keep" in schema else {"size": size}
        inputs = keys["size"]
    if "end_bit" in schema:
        keys |= draw_bits(draw, keys["type"])
    if "bins" in schema:
        keys["bins"] = log_uniform(draw, 1, min(size, 2**24))
    if keys.get("count") == "device" and draw.random() < 0.5:
        # A sort has scratch arrays of that size.
        most = MOST_PAIRS if primitive == "sort" else MOST_ELEMENTS
        keys["max_size"] = min(round(inputs * draw.uniform(2, 16)), most)
    if draw.random() < 0.2:
        keys["offset"] = draw.randint(1, 1000)
        if draw.random() < 0.5 and not keys.get("in_place"):
            keys["target_offset"] = draw.randint(0, 1000)
    return keys


def ask(program: Path, *arguments: str) -> Any:
    return json.loads(subprocess.check_output([program, *arguments]))


def is_valid(program: Path, workload: Json) -> bool:
    return subprocess.run([program, "run", "/dev/stdin", "--dry-run"], capture_output=True,
                          input=json.dumps({"workloads": [workload]}).encode()).returncode == 0


def draw_workloads(arguments: argparse.Namespace) -> list[Json]:
    program = arguments.programs / "gpubench"
    rules = ask(program, "list", "--schema")["definitions"]["workload"]["allOf"]
    primitives = []
    for primitive, rule in zip(ask(program, "list", "--json")["primitives"], rules):
        tuned = [each["name"] for each in primitive["variants"] if each["tuned"]]
        names = [each["name"].split(".")[0] for each in primitive["parameters"]]
        if tuned and primitive["name"] in (arguments.primitives or [primitive["name"]]):
            schema = {name: rule["then"]["properties"][name] for name in names}
            primitives.append((primitive["name"], schema, tuned))
    if not primitives:
        sys.exit("--primitives names none that has a tuned variant")

    draw = random.Random(arguments.seed)
    workloads: list[Json] = []
    for index in range(arguments.count):
        name, schema, tuned = primitives[index % len(primitives)]
        size = log_uniform(draw, 2**arguments.sizes[0], 2**arguments.sizes[1])
        # The program knows which values go together, such as types and operators.
        draws = (draw_problem(draw, name, schema, size) for _ in range(100))
        problem = next(each for each in draws if is_valid(program, each))
        variants = {"variants": tuned} if arguments.no_classic else {}
        workloads.append({"name": f"p{index}", **problem, **variants})
    return workloads


def run(program: Path, workloads: list[Json], result: Path, options: list[str]) -> None:
    config = result.with_suffix(".config.json")
    config.write_text(json.dumps({"workloads": workloads}))
    result.unlink(missing_ok=True)
    subprocess.run([program, "run", config, "-o", result, *options], stdout=subprocess.DEVNULL)
    if not result.exists():
        sys.exit(f"{program.name} left no result")


def for_cub(workload: Json) -> Json:
    """CUB takes its counts from the host, and is told them free of charge."""
    return {name: value for name, value in workload.items() if name not in ("count", "max_size")}


@dataclasses.dataclass
class Row:
    ours: Json
    classic_ns: float | None
    cub_ns: float | None

    def lead(self, other_ns: float | None) -> float | None:
        return other_ns and other_ns / float(self.ours["median_ns"])

    def share(self) -> float | None:
        return self.lead(self.ours["ceiling_ns"]) if self.ours["bytes"] > LARGE_BYTES else None


FIGURES: dict[str, Callable[[Row], float | None]] = {
    "CUB / ours": lambda row: row.lead(row.cub_ns),
    "Best classic variant / ours": lambda row: row.lead(row.classic_ns),
    "Share of the ceiling, over 64 MB": Row.share,
}


def fastest_by_workload(cases: list[Json]) -> dict[str, float]:
    timed = [(each["workload"], each["median_ns"]) for each in cases if "median_ns" in each]
    return dict(sorted(timed, reverse=True))


def problem_text(case: Json) -> str:
    return f"{case['workload']} {case['primitive']}: {case['description']}"


def print_figure(title: str, figures: list[tuple[float, Json]], worst: int) -> None:
    print(f"\n## {title}\n")
    figures.sort(key=lambda figure: figure[0])
    by_primitive = collections.defaultdict(list)
    for value, case in figures:
        by_primitive[case["primitive"]].append(value)
    print("| Primitive | Problems | Lowest | Median | Highest | Geometric mean |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, values in [*sorted(by_primitive.items()), ("all", [each[0] for each in figures])]:
        print(f"| {name} | {len(values)} | {values[0]:.2f} | {statistics.median(values):.2f} | "
              f"{values[-1]:.2f} | {statistics.geometric_mean(values):.2f} |")
    print()
    for value, case in figures[:worst]:
        print(f"- {value:.2f} at {case['median_ns'] / 1e3:.1f} us, {problem_text(case)}")


def report(folder: Path, worst: int) -> bool:
    """Returns whether ours was timed on every problem, and no case failed."""
    cases = json.loads((folder / "ours.json").read_text())["cases"]
    peer = folder / "cub.json"
    cub_cases = json.loads(peer.read_text())["cases"] if peer.exists() else []
    failed = [each for each in cases + cub_cases if each["status"] in ("wrong", "error")
              or (each["tuned"] and "median_ns" not in each)]
    for case in failed:
        print(f"- {case['variant']} is {case['status']}, {problem_text(case)}: {case['reason']}")

    classic = fastest_by_workload([each for each in cases if not each["tuned"]])
    cub = fastest_by_workload(cub_cases)
    rows = [Row(each, classic.get(each["workload"]), cub.get(each["workload"]))
            for each in cases if each["tuned"] and "median_ns" in each]
    for title, figure_of in FIGURES.items():
        if figures := [(value, row.ours) for row in rows if (value := figure_of(row))]:
            print_figure(title, figures, worst)

    walls = [(row.ours["wall_ns"] / 1e9, problem_text(row.ours)) for row in rows]
    print(f"\n## The tool's own time, {sum(seconds for seconds, _ in walls):.1f} s in all\n")
    for seconds, text in sorted(walls, reverse=True)[:worst]:
        print(f"- {seconds:.2f} s, {text}")
    return not failed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `run`.",
                                     allow_abbrev=False)
    parser.add_argument("folder", type=Path, help="gets the configs and the results")
    parser.add_argument("--seed", type=int, help="without one, the folder's results are listed")
    parser.add_argument("--count", type=int, default=300, help="problems to draw")
    parser.add_argument("--sizes", type=int, nargs=2, default=[12, 28], metavar=("LEAST", "MOST"),
                        choices=range(10, 29), help="as powers of two (default 12 28)")
    parser.add_argument("--primitives", nargs="+", help="draw only these")
    parser.add_argument("--no-classic", action="store_true", help="leave out the classic variants")
    parser.add_argument("--no-cub", action="store_true", help="leave out gpubench-cub")
    parser.add_argument("--worst", type=int, default=10, help="problems to list under each figure")
    parser.add_argument("--programs", type=Path, default=ROOT / "build",
                        help="the folder of gpubench and gpubench-cub")
    arguments, options = parser.parse_known_args()

    folder = arguments.folder
    if arguments.seed is not None:
        workloads = draw_workloads(arguments)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "cub.json").unlink(missing_ok=True)
        run(arguments.programs / "gpubench", workloads, folder / "ours.json", options)
        if not arguments.no_cub:
            run(arguments.programs / "gpubench-cub", [for_cub(each) for each in workloads],
                folder / "cub.json", options)
    elif not (folder / "ours.json").exists():
        parser.error(f"{folder} holds no results; give --seed to draw problems")
    return 0 if report(folder, arguments.worst) else 1


if __name__ == "__main__":
    sys.exit(main())
