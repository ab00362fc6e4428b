"""The commands of a game in teams: choosing sides, and talking to your own."""

from tableside_client import TablesideError
from tableside_client.language import tr
from tableside_client.terminal.at_table import AtTable, Offer
from tableside_client.terminal.menus import choose
from tableside_client.terminal.teams import members, team_of
from tableside_protocol.typed import normalised


class TeamCommands(AtTable):
    def _side_offers(self) -> list[Offer]:
        can_choose = self.game.teams and self.scene.table["status"] == "open"
        return [
            (can_choose and self.scene.you is not None, "team", tr("Change your team"), self._team),
            (can_choose and self._is_host, "assign", tr("Put someone on a team"), self._assign),
        ]

    def _team_chat_offer(self) -> Offer:
        has_mates = team_of(self.scene, self.scene.you) and self.scene.table["status"] != "open"
        return has_mates, "teamsay", tr("Say something to your team alone"), self._say_to_team

    async def _say_to_team(self, text: str) -> None:
        await self._chat(text or await self.ui.ask(tr("Say to your team:")), team=True)

    async def _team(self, typed: str) -> None:
        await self._send("set_team", team=await self._which_team(typed))

    async def _assign(self, _: str) -> None:
        texts = self.scene.texts
        labels = {
            seat: f"{name} ({texts.term(team)})"
            for seat, name in enumerate(texts.names)
            if (team := team_of(self.scene, seat))
        }
        seat = await choose(self.ui, tr("Who?"), labels)
        await self._send("set_team", seat=seat, team=await self._which_team(""))

    async def _which_team(self, typed: str) -> str:
        teams, term = members(self.scene, self.game.teams), self.scene.texts.term
        if not typed:
            labels = {team: f"{term(team)} ({len(seats)})" for team, seats in teams.items()}
            return await choose(self.ui, tr("Which team?"), labels)
        for team in teams:
            if normalised(typed).casefold() in (team.casefold(), normalised(term(team)).casefold()):
                return team
        raise TablesideError(tr("The teams are: {teams}.", teams=", ".join(map(term, teams))))
