#!/usr/bin/env python
"""Django's command line. The installed `cardsite` command is the same, but serves by default."""

import sys

from cardsite.cli import manage

if __name__ == "__main__":
    manage(sys.argv)
