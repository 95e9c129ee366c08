"""The script with which the program starts a worker. Any Python 3 can run it, if only to decline."""

import os
import sys
from importlib import metadata

MOST_FILES = 4096


def can_work() -> bool:
    try:
        metadata.version("torch")
        return int(metadata.version("transformers").split(".")[0]) >= 5
    except metadata.PackageNotFoundError:
        return False


if __name__ == "__main__":
    os.closerange(3, MOST_FILES)
    if not can_work():
        os.write(0, b'{"declines": true}\n')
        sys.exit()

    from otherwords.served.worker import main

    main()
