"""A player's devices, recovery key and webhook."""

import shlex
from contextlib import suppress
from datetime import datetime

from rich.console import Group, RenderableType
from rich.text import Text

from tableside_client import Client, Refused
from tableside_client.boards import aligned
from tableside_client.language import explain, language, tr
from tableside_client.names import isolated
from tableside_client.terminal.links import address_for_another_device, qr_code
from tableside_client.terminal.signing_in import Credentials
from tableside_client.terminal.ui import UserCancelled, mistake
from tableside_client.tokens import names_offered_a_key
from tableside_protocol.codes import DEVICE_CODE_LENGTH, RECOVERY_KEY_LENGTH, normal_code
from tableside_protocol.typed import normalised
from tableside_protocol.values import Message

CODE_FIELDS = {DEVICE_CODE_LENGTH: "device_code", RECOVERY_KEY_LENGTH: "recovery_key"}


class Linked(Exception):
    """This device now belongs to another player too, so the session must sign in afresh."""


class IdentityDeleted(Exception):
    """There is no longer anybody to play as."""


def is_identity_code(typed: str) -> bool:
    return len(normal_code(typed)) in CODE_FIELDS


class Identity:
    def __init__(self, client: Client, credentials: Credentials) -> None:
        self._client = client
        self._credentials = credentials
        self._ui = credentials.ui

    async def menu(self) -> None:
        """Stay in the menu until the person goes back to the lobby."""
        while True:
            offers = {
                tr("Link another device"): self._link,
                tr("Use a device code or a recovery key"): self._ask_for_code,
                tr("See your devices, or sign one out"): self._devices,
                tr("Make a recovery key"): self._replace_key,
            }
            if "notify" in self._client.features:
                offers[tr("Be told of your turn by a webhook")] = self._webhook
            offers[tr("Delete your identity")] = self._delete
            index = await self._choose(tr("You, on this server"), list(offers))
            try:
                with suppress(UserCancelled):
                    await list(offers.values())[index]()
            except Refused as refusal:
                if self._client.ended:
                    raise
                self._ui.say(explain(refusal), "yellow")

    async def use_code(self, typed: str, confirm: bool = True) -> None:
        """Become one player with whoever made the code, and raise `Linked`."""
        code = normal_code(typed)
        if "devices" not in self._client.features:
            raise mistake(tr("This server is too old to link devices."))
        if not is_identity_code(code):
            raise mistake(tr("A device code has 12 characters, and a recovery key has 24."))
        if confirm:
            question = tr(
                "Whoever made this code will share all of {name}'s games on this device, "
                "for good. Did you make it yourself?",
                name=isolated(self._client.name),
            )
            await self._confirm(question, tr("No, don't use it"), tr("Yes, link this device"))
        # The token and the password have just worked, so a refusal can only be of the code.
        linking = self._credentials.client(self._client.token, **{CODE_FIELDS[len(code)]: code})
        try:
            async with linking:
                self._credentials.save_token(linking)
        except Refused as refusal:
            if refusal.code != "unauthorized":
                raise
            raise mistake(
                tr("That device code is wrong, used or expired. Make another on your other device.")
                if len(code) == DEVICE_CODE_LENGTH
                else tr("That recovery key is wrong, or a newer one has replaced it.")
            ) from None
        self._ui.say(tr("This device is linked. All your games are here."), "bold green")
        raise Linked

    async def offer_key(self) -> None:
        """Offer a recovery key once, to a person who has sat down at a slow table without one."""
        client, offered = self._client, names_offered_a_key(self._credentials.address)
        view = client.view
        is_slow = view and view["table"].get("slow") and view["table"]["status"] != "finished"
        if not (view and is_slow and view["you"] is not None and self._ui.interactive):
            return
        if client.name in offered.read() or "devices" not in client.features:
            return
        with suppress(UserCancelled, Refused):
            if not (await client.devices())["has_recovery_key"]:
                offered.add(client.name)
                question = tr(
                    "This game will last days. If you lose this device, a recovery key gets "
                    "your seat back. Make one now?"
                )
                if await self._ui.pick(question, [tr("Make a recovery key"), tr("Not now")]) == 0:
                    await self._make_key()

    async def _choose(self, question: str, labels: list[str]) -> int:
        if (index := await self._ui.pick(question, [*labels, tr("Back")])) == len(labels):
            raise UserCancelled
        return index

    async def _confirm(self, question: str, no: str, yes: str) -> None:
        if not await self._ui.pick(question, [no, yes]):
            raise UserCancelled

    def _command(self, url: str) -> str:
        return f"tableside play {url} --name {shlex.quote(self._client.name)}"

    @property
    def _address(self) -> str:
        return address_for_another_device(self._client, self._credentials.address)

    async def _link(self) -> None:
        code = (await self._client.link_device())["code"]
        link = f"{self._address}/#{normal_code(code)}"
        words: RenderableType = Text.assemble(
            tr("Your device code:"),
            (f"\n{code}\n\n", "bold"),
            tr(
                "On your other device, within 10 minutes, run the command above, "
                "type this code, or open:\n{link}\n\n"
                "It works once. Whoever has it gets all your games.",
                link=link,
            ),
        )
        if self._ui.interactive and (picture := qr_code(link)):
            words = aligned([(picture, words)])
        await self._ui.show(Group(Text(self._command(link), "bold"), words))

    async def _ask_for_code(self) -> None:
        if code := await self._ui.ask(tr("The device code or recovery key:")):
            await self.use_code(code)

    async def _devices(self) -> None:
        reply = await self._client.devices()
        devices = reply["devices"]
        labels = [_device_label(device) for device in devices]
        index = await self._choose(tr("Your devices. Pick one to sign it out."), labels)
        question = tr("Sign out {device}?", device=labels[index].partition("\n")[0])
        if len(devices) == 1 and not reply["has_recovery_key"]:
            question += tr(" With no other device and no recovery key, you lose your games.")
        await self._confirm(question, tr("No, keep it"), tr("Yes, sign it out"))
        await self._client.sign_out(devices[index]["id"])
        if devices[index]["current"]:
            await self._client.request("ping")  # It raises `SignedOut`, which ends the session.
        self._ui.say(tr("That device is signed out."))
        if reply["has_recovery_key"]:
            question = tr(
                "Your recovery key still works, also for whoever has that device. Replace it?"
            )
            await self._confirm(question, tr("No, keep it"), tr("Yes, make a new one"))
            await self._make_key()

    async def _replace_key(self) -> None:
        if (await self._client.devices())["has_recovery_key"]:
            question = tr("You have a recovery key. A new one cancels it. Replace it?")
            await self._confirm(question, tr("No, keep it"), tr("Yes, make a new one"))
        await self._make_key()

    async def _make_key(self) -> None:
        key = await self._client.make_recovery_key()
        await self._ui.tell(
            tr(
                "Your recovery key:\n  {key}\n"
                "Keep it somewhere other than this device. It is shown only now, "
                "and whoever has it gets all your games. To use it, run:\n  {command}",
                key=key,
                command=f"{self._command(self._address)} --recovery-key KEY",
            )
        )

    async def _webhook(self) -> None:
        now = await self._client.notifications()
        if now["webhook"]:
            question = tr("Your webhook goes to {host}.", host=now["webhook"])
            if await self._choose(question, [tr("Change it"), tr("Remove it")]):
                await self._client.notify(None)
                self._ui.say(tr("Your webhook is removed."))
                return
        question = tr(
            "This server can send to: {hosts}\nYour webhook's URL (Enter for none):",
            hosts=", ".join(now["hosts"]),
        )
        if url := normalised(await self._ui.ask(question)).strip():
            await self._client.notify(url, lang=language())
            self._ui.say(tr("You will be told there when a slow game waits for you."))

    async def _delete(self) -> None:
        question = tr(
            "Delete your identity on this server? Every device is signed out, and bots take "
            "your seats. This can't be undone."
        )
        await self._confirm(question, tr("No, keep it"), tr("Yes, delete it"))
        await self._client.delete_identity()
        raise IdentityDeleted


def _device_label(device: Message) -> str:
    kind = isolated(device["device"] or "") or tr("Unknown device")
    label = f"{kind} ({isolated(device['name'])})" if device["name"] else kind
    if device["current"]:
        label = tr("{device}: this one", device=label)
    dates = tr(
        "added {added}, last seen {seen}",
        added=_day(device["added_at"]),
        seen=_day(device["seen_at"]),
    )
    return f"{label}\n{dates}"


def _day(time: int | None) -> str:
    return f"{datetime.fromtimestamp(time / 1000).astimezone():%Y-%m-%d}" if time else "?"
