"""Nights and table manners in the full-screen client, at 80x24."""

from tableside_client import Client
from tests.clients.test_fullscreen import terminal
from tests.clients.test_remote_play import sign_in_as


async def test_an_organiser_edits_a_proposal_and_starts_without_a_guest(served):
    served.games = {"showdown": served.games["showdown"]}
    await served.restart()
    async with terminal(served.url) as ann, Client(served.url, "Bo") as bo:
        await ann.choose("Host a game night")
        await ann.type("The night's name:", "Friday")
        await ann.shows("Nobody else is here yet")
        await bo.attend(code := ann.text().split()[0])
        await (await served.player("Cy")).ok("attend", night=code)
        await ann.shows("2 guests are free")
        await ann.press("1")
        for answer in ("Showdown: ", "Name the table"):
            await ann.choose(answer)
        await ann.type("The new name:", "[b]Sofa")
        for answer in ("Done", "Confirm, and call"):
            await ann.choose(answer)
        await ann.shows("Table 1 ([b]Sofa): Showdown | Not started")
        await bo.join(table := next(iter(bo.night["tables"])))
        for answer in ("Start, seat or end", "Table 1 ([b]Sofa)", "Start it"):
            await ann.choose(answer)
        await ann.shows("No answer yet from Cy.")
        await ann.choose("Start, and let bots play")
        async for _ in bo.updates():
            seats = bo.night["tables"][table]["seats"]
            if any(seat["label"] == "Cy" and seat["bot"] for seat in seats):
                break


async def test_a_call_breaks_into_a_menu_and_a_ban_leads_to_the_lobby(served):
    async with Client(served.url, "Ann") as ann:
        code = await ann.create_night("Friday")
        async with terminal(served.url, "Bo", table=code) as bo:
            await bo.choose("Wish for games")
            await bo.shows("Which games would Bo like?")
            await ann.request("ping")
            (guest,) = ann.night["guests"].keys() - {ann.guest}
            await ann.set_tables([{"game": "showdown", "guests": [guest], "bots": 1}])
            await bo.shows("You are called to Table 1")
            assert bo.bells == 1
            await bo.choose("Go there now")
            await bo.shows("YOUR TURN")
            await ann.set_night(announcement="[b]Pizza")
            await bo.shows("Announcement: [b]Pizza")
            await bo.press("q")
            await bo.shows("Your seat is at Table 1")
            await ann.set_guest(guest, status="banned")
            await bo.shows("Tableside: what would you like to do?")


async def test_muting_hides_chat_and_another_game_can_be_declined(served):
    ann, bo = await served.started_table()
    sign_in_as(served, bo, "Bo")
    await ann.ok("chat", text="Nyah")
    async with terminal(served.url, "Bo", table=ann.table["code"]) as screen:
        await screen.shows("<Ann> Nyah")
        await screen.press("m")
        await screen.choose("Mute someone")
        await screen.shows("Whose chat")
        await screen.press("1")
        await screen.shows("You won't see what Ann says.")
        assert "Nyah" not in screen.text()
        await ann.ok("resign")
        await ann.ok("rematch", game="petrichor")
        await screen.shows("You are asked to play Petrichor next")
        await screen.choose("Decline the seat")
        await ann.until(lambda: ann.events("stayed_away"))
