"""A slow link on loopback: a relay that holds back the bytes in both directions."""

import asyncio
import random
import threading


def start_relay(port, round_trip_ms, jitter_ms=0):
    """Returns the relay's own port. It lasts as long as this process."""

    async def forward(reader, writer):
        latest = 0
        while data := await reader.read(65536):
            delay = (round_trip_ms + random.uniform(-jitter_ms, jitter_ms)) / 2000
            latest = max(latest + 1e-6, loop.time() + delay)  # Bytes never overtake each other.
            loop.call_at(latest, writer.write, data)
        loop.call_at(latest + 0.01, writer.close)

    async def serve(reader, writer):
        back, onward = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(forward(reader, onward), forward(back, writer), return_exceptions=True)

    loop = asyncio.new_event_loop()
    server = loop.run_until_complete(asyncio.start_server(serve, "127.0.0.1", 0))
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return server.sockets[0].getsockname()[1]
