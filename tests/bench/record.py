"""Times a record of the quickstart beside another motevp, such as a release. docs/speed.md has the method."""

import argparse
import json
import resource
import statistics
import subprocess
from pathlib import Path

QUICKSTART = Path(__file__).resolve().parents[2] / "scenarios/quickstart.yaml"
PERIOD_S = 10
FEW, MANY = 1_000, 11_000


def seconds_for(program: Path, impl: str, records: int) -> float:
    settings = [f"until={records * PERIOD_S}s", f"nodes.sensor.params.period={PERIOD_S}s"]
    settings.append(f"nodes.sensor.accelerator.impl={impl}")
    command = [str(program), "run", str(QUICKSTART), "--json", *(f"--set={setting}" for setting in settings)]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    results = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if abs(results["base_station"]["frames_verified"] - records) > 0.02 * records:
        raise SystemExit(f"{program} did not deliver its {records} records")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path, help="each is set against the first")
    parser.add_argument("--repeats", type=int, default=9)
    arguments = parser.parse_args()

    for impl in ("model", "rtl"):
        times: dict[Path, list[float]] = {program: [] for program in arguments.programs}
        for _ in range(arguments.repeats):
            for program, each in times.items():
                each.append((seconds_for(program, impl, MANY) - seconds_for(program, impl, FEW)) / (MANY - FEW))
        for program, each in times.items():
            # A shared host's own speed changes from one turn to the next.
            ratio = statistics.median(a / b for a, b in zip(times[arguments.programs[0]], each, strict=True))
            print(f"{impl:6}{1e6 * statistics.median(each):7.1f} us a record, {ratio:.2f} times as fast  {program}")


if __name__ == "__main__":
    main()
