"""`tableside serve`."""

import asyncio
import re
import ssl
import sys
import threading
import webbrowser
from contextlib import AsyncExitStack
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated

import structlog

from tableside_protocol import TablesideError
from tableside_server.app import App, Cluster
from tableside_server.commands import invitation, process, public_url
from tableside_server.commands.flags import (
    Data,
    DatabaseUrl,
    data_folder,
    flag,
    needing_the_driver,
    open_database,
)
from tableside_server.commands.logs import set_up_logging
from tableside_server.kit.pack_files import with_packs
from tableside_server.kit.registry import installed_games
from tableside_server.settings import NO_LIMITS, USUAL_LIMITS, OutsideBots, Settings
from tableside_server.storage.store import Store
from tableside_server.timers import Clock

log = structlog.get_logger()

ON_ONE_MACHINE = "127.0.0.1"


def serve(
    host: Annotated[
        str, flag("host", "The address to listen on; 0.0.0.0 for all.", metavar="ADDRESS")
    ] = "127.0.0.1",
    port: Annotated[int, flag("port", "0 picks a free one.", min=0, max=65535, metavar="N")] = 8765,
    on_lan: Annotated[
        bool, flag("lan", "Listen on every interface, and announce it to the room.")
    ] = False,
    data: Data = None,
    database: DatabaseUrl = None,
    node_address: Annotated[
        str, flag("node-address", "Where other nodes reach this one.", metavar="HOST[:PORT]")
    ] = ON_ONE_MACHINE,
    bot_delay: Annotated[
        int, flag("bot-delay", "The pause before a bot's move.", min=0, metavar="MS")
    ] = Settings.bot_delay_ms,
    bot_think: Annotated[
        int, flag("bot-think", "How long a hard bot thinks.", min=1, max=60_000, metavar="MS")
    ] = Settings.bot_think_ms,
    bot_workers: Annotated[
        int, flag("bot-workers", "How many hard bots can think at once.", min=0, metavar="N")
    ] = Settings.bot_workers,
    outside_bots: Annotated[
        OutsideBots,
        flag(
            "outside-bots",
            "Who may offer a bot: off, local (this machine) or anyone.",
            metavar="WHO",
        ),
    ] = Settings.outside_bots,
    pack: Annotated[
        list[Path] | None,
        flag("pack", "Play new tables with your own components. Repeatable.", metavar="FILE"),
    ] = None,
    keep_days: Annotated[
        int, flag("keep-days", "How long finished games are kept.", min=0, max=36500, metavar="N")
    ] = Settings.keep_days,
    password: Annotated[
        str | None, flag("password", "Admit only those who know it.", metavar="TEXT")
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        flag("allow-origin", "Let that site's pages connect. Repeatable.", metavar="ORIGIN"),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        flag("trusted-proxy", "Believe its X-Forwarded-For. Repeatable.", metavar="ADDRESS"),
    ] = None,
    public: Annotated[
        str | None,
        flag("public-url", "Where players reach it, behind a proxy or tunnel.", metavar="URL"),
    ] = None,
    notify: Annotated[
        bool, flag("notify", "Send notifications, by Web Push, Discord, Slack and ntfy.sh.")
    ] = False,
    notify_host: Annotated[
        list[str] | None,
        flag("notify-host", "Let notifications go there. Repeatable.", metavar="HOST[:PORT]"),
    ] = None,
    tls_cert: Annotated[
        Path | None, flag("tls-cert", "Speak TLS, with this PEM chain.", metavar="FILE")
    ] = None,
    tls_key: Annotated[Path | None, flag("tls-key", "Its private key.", metavar="FILE")] = None,
    max_connections: Annotated[
        int, flag("max-connections", "Turn away any more than this.", min=1, metavar="N")
    ] = Settings.max_connections,
    no_rate_limits: Annotated[
        bool, flag("no-rate-limits", "Lift the limits on each connection, address and player.")
    ] = False,
    opens_page: Annotated[
        bool, flag("open", "Open the page for hosting a game night, in this machine's browser.")
    ] = False,
) -> None:
    """Host tables. Every move is saved before anyone sees it.

    Each flag can also be given in the environment: --bot-delay is TABLESIDE_BOT_DELAY.
    """
    if node_address != ON_ONE_MACHINE and not database:
        raise TablesideError("--node-address needs --database, which is what nodes share.")
    address = public_url.checked(public) if public else None
    origins = [*(allow_origin or ()), *([public_url.origin(address)] if address else ())]
    settings = Settings(
        bot_delay_ms=bot_delay,
        bot_think_ms=bot_think,
        bot_workers=bot_workers,
        outside_bots=outside_bots,
        limits=NO_LIMITS if no_rate_limits else USUAL_LIMITS,
        max_connections=process.connections_that_fit(max_connections),
        password=password,
        allowed_origins=frozenset(map(_origin, origins)),
        trusted_proxies=tuple(map(_network, trusted_proxy or ())),
        keep_days=keep_days,
        public_url=address,
        notify_hosts=_notify_hosts(notify, notify_host or []),
    )
    tls = process.tls_context(tls_cert, tls_key)
    games = with_packs(installed_games(), pack or [])
    set_up_logging()

    async def run() -> None:
        cluster = _cluster(database, node_address) if database else None
        opened, clock = open_database(data, database, to_keep=True), Clock()
        app = App(games, Store(opened, clock), settings, clock, cluster)
        kept_in = opened.where if database else str(data_folder(data))
        await _serve_until_stopped(app, "" if on_lan else host, port, tls, kept_in, opens_page)

    with asyncio.Runner(loop_factory=process.fastest_loop()) as runner:
        runner.run(run())


async def _serve_until_stopped(
    app: App, host: str, port: int, tls: ssl.SSLContext | None, kept_in: str, opens_page: bool
) -> None:
    """Serve until a signal comes. An empty `host` means the whole local network."""
    stop, scheme = asyncio.Event(), "https" if tls else "http"
    public = app.services.settings.public_url
    process.on_stop_signals(stop.set)
    process.calm_the_collector()
    async with AsyncExitStack() as stack:
        port = await stack.enter_async_context(app.serving(host, port, tls))
        room_for = app.services.settings.max_connections
        log.info("listening", host=host or "*", port=port, data=kept_in, max_connections=room_for)
        if not host:
            # Imported here, or every `tableside` command would pay for loading zeroconf.
            from tableside_server.commands.local_network import inviting_the_room

            await stack.enter_async_context(inviting_the_room(app.services, scheme, port))
        elif sys.stderr.isatty() and not public:
            print(invitation.how_to_play(app.services.listening_address), file=sys.stderr)
        if public:
            invitation.invite_from_afar(public)
        if opens_page:
            # In a thread, since some browsers don't return until they are closed.
            page = f"{app.services.listening_address}#night"
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
        await stop.wait()
        log.info("stopping")


def _cluster(url: str, address: str) -> Cluster:
    # Imported here, so that a lone server never loads it.
    with needing_the_driver():
        from tableside_server.cluster.node import parse_address

    return Cluster(url, parse_address(address))


def _notify_hosts(usual: bool, typed: list[str]) -> tuple[str, ...]:
    if not (usual or typed):
        return ()
    # Imported here, so that a server without notifications never loads their libraries.
    from tableside_server.notifications.hosts import USUAL_HOSTS, AllowedHosts

    return tuple(AllowedHosts([*(USUAL_HOSTS if usual else ()), *typed]).names)


def _network(typed: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(typed.strip(), strict=False)
    except ValueError:
        example = "such as 127.0.0.1 or 10.0.0.0/8"
        raise TablesideError(
            f"--trusted-proxy takes an address, {example}, not {typed!r}."
        ) from None


def _origin(typed: str) -> str:
    if typed not in ("*", "null") and not re.fullmatch(r"[\w+.-]+://[^/]+/?", typed):
        raise TablesideError(f"--allow-origin takes a site, as https://example.org, not {typed!r}.")
    return typed
