"""Nodes on databases that are not the usual one: in another encoding, or failing over."""

import asyncio
from contextlib import AsyncExitStack

import psycopg
import pytest

from tableside_server.cluster import leases, news
from tests.support.postgres import PostgresServer, sql
from tests.support.served import Served


@pytest.fixture
async def two_nodes(logs, monkeypatch):
    """Call it with a database's URL."""
    monkeypatch.setattr(leases, "LEASE_SECONDS", 3600)
    monkeypatch.setattr(news, "CHECK_SECONDS", 0.05)
    async with AsyncExitStack() as stack:

        async def start(url):
            return [await stack.enter_async_context(Served(database=url)) for _ in range(2)]

        yield start


async def a_table_is_heard_of_and_joined_across(a, b):
    bo = await b.player("花子")
    await bo.ok("lobby", follow=True)
    (ann,) = await a.open_table(people=1)
    await bo.until(lambda: bo.pushes("lobby"))
    await bo.ok("join", table=bo.pushes("lobby")[0]["code"])
    await ann.until(lambda: None not in ann.table["seats"])
    assert ann.table["seats"][1]["name"] == "花子"


async def test_a_database_made_under_the_c_locale_works(postgres, two_nodes):
    await a_table_is_heard_of_and_joined_across(
        *await two_nodes(postgres.new_database("SQL_ASCII"))
    )


async def test_the_lobby_needs_no_loop_that_windows_lacks(database, two_nodes, monkeypatch):
    async def refuse(*_, **__):
        raise psycopg.InterfaceError("Psycopg cannot use the 'ProactorEventLoop'")

    monkeypatch.setattr(psycopg.AsyncConnection, "connect", refuse)
    await a_table_is_heard_of_and_joined_across(*await two_nodes(database))


@pytest.fixture
def primary_and_replica():
    with PostgresServer() as primary, PostgresServer(replica_of=primary) as replica:
        yield primary, replica


async def test_nodes_follow_a_failover_by_themselves(primary_and_replica, two_nodes, logs):
    old, new = primary_and_replica
    # Two hosts in the URL stand for one address that moves.
    url = old.new_database().replace(f":{old.port}", f":{old.port},127.0.0.1:{new.port}")
    a, b = await two_nodes(url)
    old.refuse_writes()
    new.promote()
    listening = "SELECT pid FROM pg_stat_activity WHERE query = 'SELECT 1' AND datname = 'test0'"
    while len(sql(new.url("postgres"), listening)) < 2:
        await asyncio.sleep(0.02)
    await a_table_is_heard_of_and_joined_across(a, b)
    for node in (a, b):
        await node.app.node.renew()
    assert sql(new.url("test0"), "SELECT count(*) FROM tables") == [(1,)]
    events = [line["event"] for line in logs]
    assert events.count("the lobby can't hear other nodes") == 2
    assert "the database can't be reached" not in events
