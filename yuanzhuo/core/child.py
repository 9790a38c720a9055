"""The child process of `offload`: it does one pickled job after another, until its input ends."""

import os
import pickle
import signal
import sys
import traceback
from typing import IO

_LENGTH_BYTES = 8


def write_frame(pipe: IO[bytes], data: bytes) -> None:
    pipe.write(len(data).to_bytes(_LENGTH_BYTES))
    pipe.write(data)
    pipe.flush()


def read_frame(pipe: IO[bytes]) -> bytes:
    """Raises EOFError if the other side has gone."""
    length = pipe.read(_LENGTH_BYTES)
    if len(length) < _LENGTH_BYTES or len(data := pipe.read(size := int.from_bytes(length))) < size:
        raise EOFError
    return data


def _outcome(job: bytes) -> bytes:
    try:
        function, args = pickle.loads(job)
        return pickle.dumps((function(*args), None), pickle.HIGHEST_PROTOCOL)
    except Exception as error:
        error.add_note("In the child process:\n" + "".join(traceback.format_tb(error.__traceback__)))
        try:
            return pickle.dumps((None, error))
        except Exception:
            return pickle.dumps((None, RuntimeError(repr(error))))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the parent decides
    # What a library prints must not get among the frames.
    jobs, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    try:
        while True:
            write_frame(results, _outcome(read_frame(jobs)))
    except (EOFError, BrokenPipeError):
        sys.stderr.flush()
        os._exit(0)


if __name__ == "__main__":
    main()
