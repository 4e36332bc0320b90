"""Holds the manual against the program: its tutorials, worked examples, commands, warnings, files and links."""

import os
import re
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
DEVELOPERS_PAGES = {"architecture.md", "fuzzing.md", "speed.md", "translator.md"}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def blocks(page, language):
    found = re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.DOTALL | re.MULTILINE)
    return [text for kind, text in found if kind == language]


def motevp(*arguments, folder=None):
    return subprocess.run(["motevp", *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout


def summary_of(scenario, files=None):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in {"example.yaml": scenario, **(files or {})}.items():
            (Path(folder) / name).write_text(text)
        return motevp("run", "example.yaml", folder=folder)


def installed_paths():
    with tempfile.TemporaryDirectory() as prefix:
        command = [os.environ["CMAKE_COMMAND"], "--install", os.environ["MOTEVP_BUILD"], "--prefix", prefix]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return [path.relative_to(prefix) for path in Path(prefix).rglob("*")]


class Docs(unittest.TestCase):
    def check_tutorial(self, name, *expected):
        script = "".join(blocks(f"tutorials/{name}", "sh")).replace("3333", str(free_port()))
        with tempfile.TemporaryDirectory() as folder:
            run = subprocess.run(["bash", "-e", "-c", script], cwd=folder, capture_output=True, text=True)
        said = run.stdout + run.stderr
        print(said)
        self.assertEqual(run.returncode, 0)
        for pattern in expected:
            self.assertTrue(re.search(pattern, said), pattern)

    def test_lifetime_tutorial(self):
        self.check_tutorial("lifetime.md", r"If halved +mcu\.stop", r"If halved +mcu\.standby.* supply .* radio\.")

    def test_accelerator_tutorial(self):
        on_its_own = ("3 passed, 0 failed", "exit code 3", "(?i)timing closure")
        self.check_tutorial("accelerator.md", *on_its_own, "2 passed, 0 failed", "0 passed, 2 failed")

    def test_firmware_tutorial(self):
        self.check_tutorial("firmware.md", "reading 1489", r"warning: .*GPIOA", "since the mark", "mcu entered stop")

    def test_time_travel_tutorial(self):
        guilty_store = r"=> 0x\w+ <note_baseline\+\d+>:\s+str"
        times = (r"\n345600\d\.\d+ s, ", r"\n25920\d\.\d+ s, ")
        self.check_tutorial("time-travel.md", guilty_store, *times, r"= 3\n", "a new future", "exited normally")

    def check_printed(self, shown, summary):
        for line in shown.splitlines():
            self.assertIn(line, summary.splitlines())

    def test_lifetime_example(self):
        self.check_printed(blocks("lifetime.md", "")[0], summary_of(blocks("lifetime.md", "yaml")[0]))

    def test_cpu_example(self):
        scenario, source = blocks("cpu.md", "yaml")[0], blocks("cpu.md", "c")[0]
        self.check_printed(blocks("cpu.md", "")[0], summary_of(scenario, {"sum.c": source}))
        self.assertRegex(summary_of(scenario, {"sum.c": source.replace("movs", "mov.w")}), r"sum +1 +603 ")

    def test_commands_and_options_exist(self):
        commands = re.findall(r"^  ([a-z]+) ", motevp("--help"), re.MULTILINE)
        options = {name: {"--help", *re.findall(r"--[a-z-]+", motevp(name, "--help"))} for name in commands}
        cited = [
            (page.name, command, rest)
            for page in PAGES
            for text in re.findall(r"```sh\n.*?```|`motevp [^`]*`", page.read_text(), re.DOTALL)
            for command, rest in re.findall(r"(?:^|`|&& )motevp ([a-z]+)((?:\\\n|[^\n|&#])*)", text, re.MULTILINE)
        ]
        self.assertGreater(len(cited), 50)
        for page, command, rest in cited:
            self.assertIn(command, options, page)
            self.assertLessEqual(set(re.findall(r"--[a-z-]+", rest)), options[command], f"{page}: {command}")

    def test_warnings_are_listed(self):
        sources = [path for folder in ("models", "platform") for path in (ROOT / folder).rglob("*.[ch]*")]
        kinds = {kind for path in sources for kind in re.findall(r'\bwarn\(\s*"([a-z-]+)",', path.read_text())}
        self.assertIn("clock-off", kinds)
        self.assertEqual(kinds - set(re.findall(r"`([a-z-]+)`", (ROOT / "docs/warnings.md").read_text())), set())

    def test_cited_files_are_installed(self):
        """A section may cite the tests, which install.md places in a checkout, and else must say "checkout"."""
        installed = installed_paths()
        folders = "sw|scenarios|share|include|lib|models|platform|rtl_wrappers|motevp"
        cited = re.compile(rf"(?<![\w/.-])(?:/usr/)?((?:{folders})/[\w/.*-]*\w|(?!tests/)[\w/]+\.h\b)")
        not_ours = {"rom_crypto.h", "scenarios/papers/NAME"}
        missing = [
            f"{page.name}: {path}"
            for page in PAGES
            if page.name not in DEVELOPERS_PAGES
            for section in re.split(r"^#+ ", page.read_text(), flags=re.MULTILINE)
            for path in set(cited.findall(section)) - not_ours
            if "checkout" not in section and not any(each.match(path) for each in installed)
        ]
        self.assertEqual(missing, [])

    def test_links(self):
        """Only the README and docs/ are installed together, so a link may lead nowhere else."""
        linked, broken = set(), []
        for page in PAGES:
            for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = (page.parent / file).resolve() if file else page
                linked.add(target)
                in_manual = target in PAGES or (target.parent == ROOT / "docs" and target.is_file())
                if not in_manual or (anchor and anchor not in anchors(target)):
                    broken.append(f"{page.name}: {file}#{anchor}")
        self.assertEqual(broken, [])
        self.assertEqual([page.name for page in PAGES[1:] if page not in linked], [])


if __name__ == "__main__":
    unittest.main()
