"""Runs clang-tidy on every C and C++ file, each once however many variants it has.

Usage: tidy.py BUILD [FILE...]
"""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# For each function. At the default of 225,000, path analysis alone would take half of CI's time.
ANALYSER_NODES = 20_000


def one_variant_each(build: Path) -> dict[Path, dict[str, str]]:
    entries: dict[Path, dict[str, str]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = (Path(entry["directory"]) / entry["file"]).resolve()
        if not path.is_relative_to(build):
            entries.setdefault(path, entry)
    root = Path(__file__).resolve().parent.parent
    tracked = subprocess.check_output(["git", "ls-files", "*.c", "*.cpp"], cwd=root, text=True)
    # The examples, and what only the tests or another configuration compile.
    for name in tracked.splitlines():
        compiler = "cc -std=c23" if name.endswith(".c") else "c++ -std=c++23"
        includes = "-I. -Iharness/routines -Iharness/library/include -isystem /usr/include/bullet"
        command = f"{compiler} -D_GNU_SOURCE {includes} -c {name}"
        entries.setdefault(root / name, {"directory": str(root), "file": name, "command": command})
    return entries


def is_tidy(database: str, path: Path) -> bool:
    # The compiler's own warnings are checked by the build.
    arguments = ["-w", "-Xclang", "-analyzer-config", "-Xclang", f"max-nodes={ANALYSER_NODES}"]
    command = ["clang-tidy-22", "--quiet", "-p", database, str(path)]
    command += [f"--extra-arg={argument}" for argument in arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    entries = one_variant_each(Path(sys.argv[1]).resolve())
    paths = [Path(name).resolve() for name in sys.argv[2:]] or list(entries)
    with tempfile.TemporaryDirectory() as database, ThreadPoolExecutor(os.cpu_count()) as pool:
        Path(database, "compile_commands.json").write_text(json.dumps(list(entries.values())))
        results = list(pool.map(lambda path: is_tidy(database, path), paths))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
