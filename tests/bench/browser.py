"""How fast the page answers in Cryptic Nature's late game, on a CPU slowed four times."""

from random import Random
from statistics import median, quantiles

from tableside_server.kit.registry import installed_games
from tests.support.peer import catch_up
from tests.support.tapping import viewport

LAST_ROUNDS = 8

# From a tap or a patch to the end of the frame that shows it, paint included.
STOPWATCH = """
window.times = {touch: [], patch: [], "patch before painting": []};
const after = (kind, began) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => times[kind].push(performance.now() - began);
    channel.port2.postMessage(0);
});
addEventListener("click", (event) => after("touch", event.timeStamp), true);
WebSocket = class extends WebSocket {
    constructor(...given) {
        super(...given);
        let began = 0;
        this.addEventListener("message", ({data}) => {
            began = data.includes('"type":"patch"') && performance.now();
            if (began) after("patch", began);
        });
        // Added later than the page's own listener, so it runs once that is done.
        this.addEventListener("open", () => this.addEventListener("message", () =>
            began && times["patch before painting"].push(performance.now() - began)));
    }
};
"""


async def test_touches_and_patches(served, phones, use_seed):
    use_seed(1)
    game, rng = installed_games()["cryptic-nature"], Random(1)
    players = await served.started_table(game.id, 4, hints=True)
    ann = players[0]

    async def advised_move():
        mover = players[ann.table["waiting"][0]]
        await mover.catch_up()
        hint = await mover.ok("hint")
        await mover.ok("move", prompt=hint["prompt"], move=hint["move"])
        await catch_up(players)

    while ann.view["public"]["round"] < LAST_ROUNDS:
        await advised_move()
    for size in ("phone", "laptop"):
        phone = await phones(viewport=viewport(size), reduced_motion="no-preference")
        page, saved = phone.page, f'{{"name": "Ann", "tokens": ["{ann.token}"]}}'
        await page.add_init_script(f"localStorage.tableside = '{saved}'; {STOPWATCH}")
        await page.goto(f"{phone.root}#{ann.table['code']}")
        await phone.logs("The game begins")
        throttle = await page.context.new_cdp_session(page)
        await throttle.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        for _ in range(30):
            await page.wait_for_timeout(450)
            touchable = ".tab, .zone .thing:not(.lit), .offer[data-actions~=travel]"
            boxes = "all => all.map((each) => each.getBoundingClientRect())"
            box = rng.choice(await page.locator(touchable).evaluate_all(boxes))
            await page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            await page.wait_for_timeout(200)
            await advised_move()
            await page.wait_for_timeout(200)
            await page.keyboard.press("Escape")
        for kind, times in (await page.evaluate("times")).items():
            p90 = quantiles(times, n=10)[-1]
            print(
                f"{size} {kind}: median {median(times):.0f} ms, p90 {p90:.0f} ms, of {len(times)}"
            )
            assert len(times) > 20
        await page.close()
