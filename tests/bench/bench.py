"""Times motevp against QEMU and Renode on the same firmware. docs/speed.md gives the method."""

import argparse
import json
import math
import os
import re
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

# Renode's own description of the chip fetches a file from the network, and the workloads need only this much.
RENODE_PLATFORM = """
nvic: IRQControllers.NVIC @ sysbus 0xE000E000
    -> cpu@0
cpu: CPU.CortexM @ sysbus
    cpuType: "cortex-m4f"
    nvic: nvic
flash: Memory.MappedMemory @ sysbus 0x08000000
    size: 0x100000
sram: Memory.MappedMemory @ sysbus 0x20000000
    size: 0x20000
"""
RENODE_SCRIPT = """
mach create
machine LoadPlatformDescription @{platform}
sysbus LoadELF @{elf}
cpu VectorTableOffset 0x08000000
cpu PerformanceInMips 1000
emulation SetGlobalQuantum "0.01"
emulation SetAdvanceImmediately true
cpu AddHook `sysbus GetSymbolAddress "main"` "import System; System.Console.WriteLine('main began')"
cpu AddHook `sysbus GetSymbolAddress "semihost_print_hex"` "{report}"
start
"""
RENODE_REPORT = "import System; System.Console.WriteLine('result %08x' % self.GetRegister(0).RawValue)"

FULL_SPEED = ("--set", "nodes.node.params.full_speed=1")

Commands = dict[str, list[str]]


@dataclass(frozen=True)
class Run:
    # Processor time, which a busy machine disturbs less than it does the clock. Renode's is from main().
    seconds: float
    peak_megabytes: float
    result: str


def seconds_so_far(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def measure(command: list[str]) -> Run:
    # Renode ends with its standard input, which therefore stays open, and is stopped once it has given its result.
    with (
        tempfile.TemporaryFile("w+") as errors,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, text=True) as process,
    ):
        printed, began, ended = "", 0.0, 0.0
        for line in process.stdout or []:
            printed += line
            if line.endswith("main began\n"):
                began = seconds_so_far(process.pid)
            if re.search(r"result \w{8}$", line):
                ended = seconds_so_far(process.pid)
                os.kill(process.pid, signal.SIGKILL)
                break
            if "error executing command" in line:
                process.kill()
                sys.exit(printed)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        result = re.search(r"(?:\A|result )([0-9a-fA-F]{8})\b", printed)
        if not result or (process.returncode != 0 and not ended):
            errors.seek(0)
            sys.exit(f"{' '.join(command)} exited with {process.returncode}:\n{printed}\n{errors.read()}")
        return Run(
            ended - began if ended else usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, result[1].lower()
        )


def ratio_of(theirs: list[float], ours: list[float]) -> float:
    """The median over the turns, as a shared host's own speed changes from one to the next."""
    return statistics.median(a / b for a, b in zip(theirs, ours, strict=True)) if theirs else math.nan


def qemu(elf: Path, *options: str) -> list[str]:
    machine = ["-M", "netduinoplus2", "-display", "none", "-monitor", "none", "-serial", "none"]
    console = ["-chardev", "stdio,id=console", "-semihosting-config", "enable=on,target=native,chardev=console"]
    return ["qemu-system-arm", *machine, *console, *options, "-kernel", str(elf)]


class Bench:
    def __init__(self, build: Path, folder: Path, repeats: int, renode: str | None) -> None:
        self.build, self.folder, self.repeats, self.renode = build, folder, repeats, renode
        self.peak_megabytes = 0.0
        self.start_up_seconds: dict[str, float] = {}  # by program

    def elf(self, name: str) -> Path:
        return self.build / f"test-firmware/bench_{name}.elf"

    def motevp(self, name: str, *options: str) -> list[str]:
        return [str(self.build / "bin/motevp"), "exec", str(self.elf(name)), *options]

    def with_renode(self, name: str, commands: Commands) -> Commands:
        if self.renode is None or name == "interrupts":  # Renode does not finish that one in minutes
            return commands
        platform, script = self.folder / "chip.repl", self.folder / f"{name}.resc"
        platform.write_text(RENODE_PLATFORM)
        script.write_text(RENODE_SCRIPT.format(platform=platform, elf=self.elf(name), report=RENODE_REPORT))
        return {**commands, "Renode": [self.renode, "--console", "--disable-gui", "--plain", str(script)]}

    def race(self, commands: Commands, least_repeats: int = 1) -> dict[str, list[float]]:
        """The times of each command, from runs that take turns, less its program's start-up once that is known."""
        runs: dict[str, list[Run]] = {label: [] for label in commands}
        for _ in range(max(self.repeats, least_repeats)):
            for label, command in commands.items():
                runs[label].append(measure(command))
        results = {label: {run.result for run in each} for label, each in runs.items()}
        if len(set().union(*results.values())) != 1:
            sys.exit(f"the simulators do not print the same result: {results}")
        self.peak_megabytes = max(self.peak_megabytes, *(run.peak_megabytes for run in runs["motevp"]))
        return {
            label: [run.seconds - self.start_up_seconds.get(commands[label][0], 0) for run in each]
            for label, each in runs.items()
        }

    def node_results(self, name: str) -> tuple[int, float]:
        measure(self.motevp(name, "--out", str(self.folder)))
        results = json.loads((self.folder / "results.json").read_text())
        return results["nodes"]["node"]["instructions"], results["simulated_s"]

    def start_up(self) -> None:
        commands = {"motevp": self.motevp("empty"), "QEMU": qemu(self.elf("empty"))}
        times = self.race(commands, least_repeats=30)  # every other figure rests on these
        seconds = {label: statistics.median(each) for label, each in times.items()}
        self.start_up_seconds = {commands[label][0]: each for label, each in seconds.items()}
        print("Start-up: " + ", ".join(f"{label} {1000 * each:.0f} ms" for label, each in seconds.items()), flush=True)

    def on_cc13x0(self, name: str) -> float:
        """QEMU's board has flash at zero too, so it runs the very same file."""
        elf = self.build / f"test-firmware/cc13x0_bench_{name}.elf"
        ours = [str(self.build / "bin/motevp"), "exec", str(elf), "--board", "cc1310", *FULL_SPEED]
        seconds = self.race({"motevp": ours, "-icount": qemu(elf, "-icount", "shift=0")})
        return ratio_of(seconds["-icount"], seconds["motevp"])

    def compute(self, names: list[str]) -> None:
        columns = ["-icount", "QEMU", "Renode", "168 MHz", "interpreter", "CC13x0"]
        print("\nSpeed of motevp against QEMU -icount, plain QEMU and Renode; then against QEMU -icount again,")
        print("at 168 MHz with five wait states, of the interpreter, and on a CC13x0 with its cache on")
        print(f"{'':16}{'MIPS':>7}" + "".join(f"{column:>13}" for column in columns))
        table: list[list[float]] = []
        for name in names:
            commands = {
                "motevp": self.motevp(name),
                "-icount": qemu(self.elf(name), "-icount", "shift=0"),
                "168 MHz": self.motevp(name, *FULL_SPEED),
                "QEMU": qemu(self.elf(name)),
                "interpreter": self.motevp(name, "--engine", "interpreter"),
            }
            seconds = self.race(self.with_renode(name, commands))
            ratios = [ratio_of(seconds.get(peer, []), seconds["motevp"]) for peer in columns[:3]]
            ratios += [ratio_of(seconds["-icount"], seconds[ours]) for ours in columns[3:5]]
            table.append([*ratios, self.on_cc13x0(name)])
            mips = self.node_results(name)[0] / statistics.median(seconds["motevp"]) / 1e6
            print_row(f"{name:16}{mips:7.0f}", table[-1])
        measured = [[ratio for ratio in column if ratio > 0] for column in zip(*table, strict=True)]
        means = [statistics.geometric_mean(each) if each else math.nan for each in measured]
        print_row(f"{'geometric mean':23}", means)

    def wake(self) -> None:
        peer = qemu(self.elf("wake"), "-icount", "shift=3,sleep=off")
        seconds = self.race({"motevp": self.motevp("wake"), "QEMU": peer}, least_repeats=10)
        rate = self.node_results("wake")[1] / statistics.median(seconds["motevp"])
        print(f"\nWaking each second: {rate:.0f} times real time,", end=" ")
        print(f"{ratio_of(seconds['QEMU'], seconds['motevp']):.2f} times QEMU -icount shift=3,sleep=off")

    def life(self) -> None:
        """The quickstart until its battery is empty, on two small batteries, one ten times the other."""
        quickstart = Path(__file__).resolve().parents[2] / "scenarios/quickstart.yaml"
        costs: list[float] = []
        for milliamp_hours in (25, 250):
            command = [str(self.build / "bin/motevp"), "run", str(quickstart), "--json", "--set", "until=empty"]
            for setting in ("accelerator.impl=model", "params.period=10 s", f"battery.capacity={milliamp_hours} mAh"):
                command += ["--set", f"nodes.sensor.{setting}"]
            with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
                life = json.loads("".join(process.stdout or []))["simulated_s"]
                _, process.returncode, usage = os.wait4(process.pid, 0)
            seconds = usage.ru_utime + usage.ru_stime
            print(f"The quickstart on {milliamp_hours} mAh: {seconds:.2f} s and {usage.ru_maxrss >> 10} MB,", end=" ")
            print(f"{life / seconds:.0f} times real time", flush=True)
            costs.append(seconds / life)
        print(f"Ten times the span takes {10 * costs[1] / costs[0]:.1f} times as long")


def print_row(head: str, ratios: list[float]) -> None:
    print(head + "".join(f"{ratio:13.2f}" if ratio > 0 else f"{'-':>13}" for ratio in ratios), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--repeats", type=int, default=3, help="runs of each simulator; the fastest counts")
    parser.add_argument("--renode", default=shutil.which("renode"), help="its program; by default the one on PATH")
    parser.add_argument("names", nargs="*", help="workloads; by default all")
    options = parser.parse_args()

    built = [elf.stem.removeprefix("bench_") for elf in sorted(options.build.glob("test-firmware/bench_*.elf"))]
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    if not {"empty", *options.names} <= set(built):
        parser.error(f"the workloads that have been built are: {', '.join(built) or 'none'}")
    if options.renode and not shutil.which(options.renode):
        parser.error(f"--renode {options.renode} is no program")
    names = options.names or built
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.build.resolve(), Path(folder), options.repeats, options.renode)
        bench.start_up()
        if compute := [name for name in names if name not in ("empty", "wake")]:
            bench.compute(compute)
        if "wake" in names:
            bench.wake()
        if not options.names:
            bench.life()
        print(f"Peak memory of motevp: {bench.peak_megabytes:.0f} MB")


if __name__ == "__main__":
    main()
