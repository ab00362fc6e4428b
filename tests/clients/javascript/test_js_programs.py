"""A JavaScript bot that stays online."""

from tableside_server.settings import PROGRAM_SECONDS, OutsideBots
from tests.support.javascript import Script


async def invite(served, seats=2):
    (ann,) = await served.open_table(seats=seats, people=1)
    for _ in range(seats - 1):
        await ann.ok("add_bot", level="Deep Rain")
    await ann.ok("start")
    return ann


async def play_out(ann):
    """The clock stands still, so no other bot can be making the program's moves."""
    while not ann.table["result"]:
        if ann.prompt:
            await ann.ok("move", **ann.answer())
        else:
            await ann.receive()


async def test_it_plays_several_seats_through_a_restart_and_its_own_faults(served, processes):
    source = """
        const faults = [() => { throw new Error("Oops"); }, () => ({ action: "win" })];
        const choose = async (view) => (faults.length ? faults.shift()() : view.prompt.moves[0]);
        const onError = (error, table) => tell([error.message, table]);
        const offer = { name: "Deep Rain", note: "Hi", games: ["showdown"], onError };
        const program = await stayOnline(choose, url, offer);
        tell("offered");
        await goAhead();
        program.close();
        await program.closed;
    """
    script = await Script.start(processes, source, served.url)
    await script.told()
    first = await invite(served, seats=3)
    assert first.table["seats"][1]["program"] == "Hi"
    assert await script.told() == ["Oops", first.table["code"]]
    assert 'It answered {"action":"win"}' in (await script.told())[0]
    await served.wait(PROGRAM_SECONDS)
    await first.until(lambda: len(first.events("played_for")) == 2)

    await served.restart()
    await play_out(await served.resume(first))
    # It hears of a new table only if it has made its offer again.
    await play_out(await invite(served))
    script.go_ahead()
    await script.exits()


async def test_it_keeps_to_the_newest_tables_and_says_when_it_is_turned_away(served, processes):
    source = """
        let think;
        const thought = new Promise((go) => { think = go; });
        const choose = async (view) => {
          tell(view.table.code);
          await thought;
          return view.prompt.moves[0];
        };
        const offer = { name: "Deep Rain", tables: 1 };
        await assert.rejects(stayOnline(choose, url, { name: "normal" }), { code: "not_allowed" });
        const program = await stayOnline(choose, url, offer);
        tell("offered");
        await goAhead();
        think();
        await assert.rejects(program.closed, { code: "not_allowed" });
    """
    script = await Script.start(processes, source, served.url)
    await script.told()
    tables = []
    for _ in range(2):
        await served.wait(1)
        tables.append(await invite(served))
        assert await script.told() == tables[-1].table["code"]
    script.go_ahead()
    older, newer = tables
    await newer.until(lambda: newer.view["public"]["laid"][1])
    await older.catch_up()
    assert not older.view["public"]["laid"][1]
    await served.restart(outside_bots=OutsideBots.off)
    await script.exits()


async def test_bots_that_share_a_token_file_are_different_players(served, processes, tmp_path):
    source = """
        const { readFileSync } = await import("node:fs");
        const offered = (name) => new Promise((go) => {
          console.log = go;
          runBot(() => null, { name, tokenFile: code, args: [url] });
        });
        const tokens = () => Object.values(JSON.parse(readFileSync(code, "utf8")));
        await offered("Rain");
        await offered("Hail");
        const before = tokens();
        assert.equal(new Set(before).size, 2);
        await offered("Rain");
        assert.deepEqual(tokens(), before);
        process.exit();
    """
    script = await Script.start(processes, source, served.url, str(tmp_path / "tokens.json"))
    await script.exits()


async def test_it_says_where_it_plays_and_how_it_did(served, processes):
    source = """
        const print = console.log;
        console.log = (line) => print(JSON.stringify(line));
        await runBot((view) => view.prompt.moves[0], { name: "Deep Rain", args: [url] });
    """
    script = await Script.start(processes, source, served.url)
    await script.told()
    ann = await invite(served)
    await play_out(ann)
    place, result = f"Table {ann.table['code']}, seat 1", ann.table["result"]
    outcome = "won" if 1 in result["winners"] else "did not win"
    assert await script.told() == f"{place}: playing showdown."
    assert await script.told() == f"{place}: {outcome}, with {result['scores'][1]}."
