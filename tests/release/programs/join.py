"""Joins a locked table through the SDK, and prints its seat.  join.py ADDRESS CODE PASSWORD"""

import asyncio
import sys

from tableside_client import Client


async def main(url, code, password):
    async with Client(url, "Guest") as client:
        print(await client.join(code, password=password))


asyncio.run(main(*sys.argv[1:]))
