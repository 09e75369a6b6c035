"""The server's limits, each far above real play."""

from driftline.core.text import LARGEST_FILE

LARGEST_BODY = 1_000_000
LARGEST_UPLOAD = LARGEST_FILE
LARGEST_PLAIN_EXPORT = LARGEST_FILE
# A portable file goes to the disk as it arrives.
LARGEST_IMPORT = 10_000_000_000
MOST_FILES = 200
MOST_STREAMS = 2000
MOST_STREAMS_OF_A_SEAT = 32
# For each address other than this machine's own.
REQUESTS_A_SECOND = 100
REQUESTS_IN_A_BURST = 1000
