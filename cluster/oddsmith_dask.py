"""Plays an oddsmith run in shards on a Dask cluster, and merges them here.

    python oddsmith_dask.py tcp://scheduler:8786 simulate choppa -n 1e9 --out results/big

The workers need the oddsmith program, but no shared disk and no copy of this file.
"""

import argparse
import io
import json
import shutil
import signal
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from distributed import Client, as_completed, get_worker

INTERRUPTED = 130
MAX_SHARDS = 100_000
SHARDS_PER_THREAD = 8


class Failure(Exception):
    """The run cannot go on."""


def pack(folder: Path) -> bytes:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as files:
        for path in sorted(folder.rglob("*")):
            files.write(path, path.relative_to(folder))
    return archive.getvalue()


def unpack(archive: bytes, folder: Path) -> None:
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        files.extractall(folder)


def play_shard(program: str, plan: bytes, shard: str) -> bytes:
    """Runs on a worker. It takes one core, as Dask expects of a task."""
    with tempfile.TemporaryDirectory(dir=get_worker().local_directory) as scratch:
        planned, out = Path(scratch, "plan"), Path(scratch, "out")
        unpack(plan, planned)
        command = [program, "play", str(planned), "--shard", shard, "--out", str(out)]
        played = subprocess.run(
            [*command, "--threads", "1"], capture_output=True, text=True, check=False
        )
        if played.returncode != 0:
            raise RuntimeError(played.stderr.strip() or f"exit status {played.returncode}")
        return pack(out)


def stores_of(stem: Path) -> dict[int, Path]:
    """The folders that tries of this run have left, by their number of shards."""
    counts = {path.name.rpartition("-")[2]: path for path in stem.parent.glob(f"{stem.name}-*")}
    return {int(count): path for count, path in counts.items() if count.isdecimal()}


def count_shards(asked: int | None, stem: Path, threads: int, games: int) -> int:
    """As many as were asked for, or else as in the earlier try that came furthest."""
    shares_done = {
        count: len(list(store.glob("*/run.json"))) / count
        for count, store in stores_of(stem).items()
    }
    earlier = max(shares_done, key=lambda count: shares_done[count], default=None)
    return min(asked or earlier or max(threads, 1) * SHARDS_PER_THREAD, games, MAX_SHARDS)


def play_shards(options: argparse.Namespace, plan: Path, games: int, stem: Path) -> Path:
    """Brings each shard into one folder, unless an earlier try has done so, and returns it."""
    with Client(options.scheduler, timeout=options.timeout) as client:  # type: ignore[no-untyped-call]
        count = count_shards(options.shards, stem, sum(client.nthreads().values()), games)
        store = stem.with_name(f"{stem.name}-{count}")
        store.mkdir(parents=True, exist_ok=True)
        folders = {f"{number}/{count}": store / str(number) for number in range(1, count + 1)}
        # As a task rather than as scattered data, the plan can be sent again to a new worker.
        packed = client.submit(bytes, pack(plan), pure=False)
        waiting = {
            client.submit(
                play_shard,
                options.worker_program,
                packed,
                shard,
                retries=options.retries,
                pure=False,
            ): shard
            for shard, folder in folders.items()
            if not folder.exists()
        }
        report(count - len(waiting), count)
        for future in as_completed(list(waiting)):  # type: ignore[no-untyped-call]
            shard = waiting.pop(future)
            try:
                archive = future.result()
            except Exception as error:
                raise Failure(f"shard {shard} failed: {error}") from error
            # Two levels down, where `merge` does not take it for a shard.
            partial = store / "partial" / "shard"
            shutil.rmtree(partial, ignore_errors=True)
            unpack(archive, partial)
            partial.rename(folders[shard])
            future.release()
            report(count - len(waiting), count)
        return store


def report(done: int, count: int) -> None:
    end = "\r" if sys.stderr.isatty() and done < count else "\n"
    print(f"{done} of {count} shards", end=end, file=sys.stderr, flush=True)


def run(options: argparse.Namespace) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        plan = Path(scratch, "plan")
        planning = [options.program, *options.command, "--plan", str(plan)]
        if status := subprocess.run(planning, stdout=subprocess.DEVNULL, check=False).returncode:
            return status
        planned = json.loads((plan / "plan.json").read_text(encoding="utf-8"))
        flags = (plan / "merge-flags.txt").read_text(encoding="utf-8").rstrip("\n").split("\n")
        stem = Path(options.work, f"dask-{planned['checksum'][:16]}")
        store = play_shards(options, plan, planned["recipe"]["games"], stem)
    merging = [options.program, "merge", *flags, "--", str(store)]
    status = subprocess.run(merging, check=False).returncode
    if status == 0:
        for merged in stores_of(stem).values():
            shutil.rmtree(merged)
    else:
        print(f"the shards are kept in {store}", file=sys.stderr)
    return status


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--shards", type=positive, help=f"default: {SHARDS_PER_THREAD} for each worker thread")
    add("--retries", type=int, default=2, help="for a shard whose program fails; default: 2")
    add("--program", default="oddsmith", help="the program here; default: oddsmith")
    add("--worker-program", help="the program on the workers; default: the same")
    add("--work", default="results", help="where shards wait to be merged; default: results")
    add("--timeout", type=positive, default=30, help="seconds to wait for the scheduler")
    add("scheduler", help="its address, such as tcp://scheduler:8786")
    add("command", nargs=argparse.REMAINDER, help="a simulate, compare or sweep command line")
    options = parser.parse_args()
    for word in ("--", "oddsmith"):
        if options.command[:1] == [word]:
            del options.command[0]
    if options.command[:1] not in (["simulate"], ["compare"], ["sweep"]):
        parser.error("the command must be simulate, compare or sweep")
    if (options.shards or 0) > MAX_SHARDS:
        parser.error(f"--shards: the limit is {MAX_SHARDS:,}")
    options.worker_program = options.worker_program or options.program
    return options


def main() -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    again = "the same command goes on from the shards that have come back"
    try:
        return run(parse_options())
    except KeyboardInterrupt:
        print(f"\ninterrupted; {again}", file=sys.stderr)
        return INTERRUPTED
    except (Failure, OSError) as error:
        print(f"error: {error}\n{again}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
