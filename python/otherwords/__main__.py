"""The `otherwords` command, which becomes the program itself."""

import os
import signal
import sys

from otherwords._program import program_environment, program_path


def main() -> None:
    # Python ignores it, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execve(program_path(), ["otherwords", *sys.argv[1:]], program_environment())


if __name__ == "__main__":
    main()
