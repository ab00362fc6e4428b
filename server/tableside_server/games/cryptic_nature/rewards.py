"""What dice, bonuses and abilities give. What can't be used is lost (C24)."""

from tableside_server.games.cryptic_nature import events, evidence
from tableside_server.games.cryptic_nature.pack import Reward
from tableside_server.games.cryptic_nature.state import State, Token, kinds


def gain(state: State, reward: Reward) -> None:
    player = state.player
    state.tell(events.Gained(state.active, reward.gives, reward.amount))
    for _ in range(reward.amount):
        match reward.gives:
            case "coins":
                player.coins += 1
            case "xp":
                player.xp += 1
            case "steps":
                state.first("step")
            case "restore":
                state.first("restore")
            case _ if not evidence.has_free_slot(state):
                state.tell(events.NoSlot(state.active))
            case _:
                token = a_rumour(state) if reward.gives == "rumour" else evidence.draw(state)
                if token:
                    player.tokens.append(token)
                    state.tell(events.GotToken(state.active, evidence=token.kind))


def a_rumour(state: State) -> Token | None:
    if "rumour" in kinds(state.spent):
        return evidence.take(state.spent, "rumour")
    if "rumour" not in kinds(state.bag):
        return None
    token = evidence.take(state.bag, "rumour")
    state.shuffle(state.bag)
    return token


def fire(state: State, cryptid: str, ability: Reward | None) -> None:
    if ability:
        state.tell(events.Ability(state.active, cryptid))
        gain(state, ability)
