"""Measures what one more node and one more frame cost in a star. docs/networks.md gives the method."""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

RADIOS: dict[str, dict[str, object]] = {
    "XBee": {"board": "stm32f407", "radio": {"part": "xbee-s2c", "at": {"RN": 3}}},
    "sub-GHz": {"board": "cc1310"},
    "LoRa": {"board": "stm32l476", "radio": "sx1262"},
}


@dataclass(frozen=True)
class Star:
    radio: str
    nodes: int
    period_s: int = 900
    periods: int = 4
    battery: bool = True

    def scenario(self) -> str:
        period = f"{self.period_s} s"
        params = {"period": period} | ({} if self.radio == "XBee" else {"jitter": period})
        node = {"count": self.nodes, "firmware": "sensor-node", "params": params, "drift": {"within": "20 ppm"}}
        node |= RADIOS[self.radio] | ({"battery": "alkaline-2aa"} if self.battery else {})
        return json.dumps({"until": f"{self.period_s * self.periods} s", "nodes": {"sensor": node}})


@dataclass(frozen=True)
class Cost:
    frames: int
    seconds: float
    peak_mb: float


def run(program: Path, star: Star, out: Path) -> Cost:
    """Prints a row too."""
    out.mkdir(parents=True, exist_ok=True)
    (out / "star.yaml").write_text(star.scenario())
    with subprocess.Popen([program, "run", out / "star.yaml", "--out", out], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"{star.nodes} {star.radio} nodes exited with {process.returncode}")
    results = json.loads((out / "results.json").read_text())
    network = results["network"]
    cost = Cost(network["frames_sent"], usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)
    load = sum(node["radio"]["airtime_s"] for node in results["nodes"].values()) / results["simulated_s"]
    aloha = "-" if star.radio == "XBee" else f"{math.exp(-2 * load * (star.nodes - 1) / star.nodes):.4f}"
    print(f"{star.radio:8}{star.nodes:6}{star.period_s:8}{cost.frames:8}{cost.seconds:9.1f}{cost.peak_mb:9.0f}", end="")
    print(f"{network['delivery_ratio']:11.4f}{aloha:>8}", flush=True)
    return cost


def run_and_discard(program: Path, star: Star) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        return run(program, star, Path(folder))


def node_cost(program: Path, radio: str) -> str:
    few, many = 100, 300
    small, large = (run_and_discard(program, Star(radio, nodes)) for nodes in (few, many))
    megabytes, seconds = (large.peak_mb - small.peak_mb) / (many - few), (large.seconds - small.seconds) / (many - few)
    return f"One more {radio} node takes {megabytes:.2f} MB, and {1e3 * seconds:.0f} ms"


def frame_seconds(program: Path, nodes: int) -> float:
    """Of 40,000 more frames, so that building and starting the nodes drops out."""
    stars = (Star("XBee", nodes, 3 * nodes // 10, periods, battery=False) for periods in (3, 3 + 40_000 // nodes))
    short, long = (run_and_discard(program, star) for star in stars)
    return (long.seconds - short.seconds) / (long.frames - short.frames)


def frame_cost(program: Path) -> str:
    small, large = frame_seconds(program, 100), frame_seconds(program, 1000)
    times = f"{1e6 * small:.0f} us among 100 XBees, and {1e6 * large:.0f} us among 1,000"
    return f"At an equal load, one more frame takes {times}: {large / small:.2f} times as long"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--large", type=Path, metavar="FOLDER", help="run 10,000 nodes for an hour instead, into this")
    arguments = parser.parse_args()
    program = arguments.build / "bin/motevp"

    print(f"{'radio':8}{'nodes':>6}{'period':>8}{'frames':>8}{'seconds':>9}{'peak MB':>9}{'delivered':>11}{'ALOHA':>8}")
    if arguments.large:
        for radio in ("sub-GHz", "LoRa"):
            run(program, Star(radio, 10_000), arguments.large / radio)
        return
    print(*[node_cost(program, radio) for radio in RADIOS], frame_cost(program), sep="\n")


if __name__ == "__main__":
    main()
