"""A stand-in for Discord on loopback: the Gateway, and the routes that the bot uses.

No clock runs here. A test says when an interaction's 3 seconds, or a nonce's few minutes, are over.
"""

import asyncio
import json
import zlib
from base64 import b64encode
from dataclasses import dataclass, field
from itertools import count

from aiohttp import WSMsgType, web

from tests.discord import limits

APPLICATION, GUILD, EPHEMERAL, ALLOWED, WHEN = "900", "800", 64, 52224, "2026-01-10T12:00:00+00:00"
TOKEN = b64encode(APPLICATION.encode()).decode() + ".stand-in.secret"


def user(number):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None}


def error(status, code, message):
    return web.json_response({"code": code, "message": message}, status=status)


@dataclass
class Message:
    id: str
    channel: str
    private: bool
    body: dict = field(default_factory=dict)

    @property
    def text(self):
        return self.body.get("content", "")

    @property
    def buttons(self):
        return {
            x["label"]: x["custom_id"] for row in self.body.get("components", []) for x in row["components"]
        }

    def payload(self):
        rows = [
            row | {"id": 1, "components": [one | {"id": 2 + n} for n, one in enumerate(row["components"])]}
            for row in self.body.get("components", [])
        ]
        return {
            "id": self.id, "channel_id": self.channel, "author": user(APPLICATION), "content": self.text,
            "timestamp": WHEN, "edited_timestamp": None, "tts": False, "attachments": [], "pinned": False,
            "embeds": self.body.get("embeds", []), "components": rows, "type": 0,
            "flags": EPHEMERAL * self.private,
        }  # fmt: skip


@dataclass
class Interaction:
    payload: dict
    original: Message | None = None
    late: bool = False
    first_answer: int | None = None
    choices: list | None = None
    answers: list = field(default_factory=list)

    @property
    def text(self):
        return "\n".join(one.text for one in self.answers)


def _compressor(kind):
    if kind == "zstd-stream":
        from compression import zstd

        packer = zstd.ZstdCompressor()
        return lambda data: packer.compress(data, packer.FLUSH_BLOCK)
    stream = zlib.compressobj()
    return lambda data: stream.compress(data) + stream.flush(zlib.Z_SYNC_FLUSH)


class StandIn:
    def __init__(self):
        self.ids, self.sequence = count(10**18), count(1)
        self.commands, self.interactions, self.posts, self.nonces = {}, {}, [], {}
        self.faults = []  # what broke a limit
        self.forbidden = set()  # channels
        self.mishaps = []  # for the next posts: "limited", "blocked", or "lost" (made, but not answered)
        self.token, self.sessions_left, self.identified, self.resumed = TOKEN, 1000, 0, 0
        self.socket = None

    async def start(self, port=0):
        app = web.Application(middlewares=[self._checked], client_max_size=25 << 20)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get("/api/gateway/bot", self._gateway_info)
        app.router.add_put(f"/api/applications/{APPLICATION}/commands", self._set_commands)
        app.router.add_post("/api/interactions/{id}/{token}/callback", self._callback)
        app.router.add_patch(f"/api/webhooks/{APPLICATION}/{{token}}/messages/@original", self._edit)
        app.router.add_post(f"/api/webhooks/{APPLICATION}/{{token}}", self._follow_up)
        app.router.add_post("/api/channels/{channel}/messages", self._post)
        self.runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", port).start()
        self.port = self.runner.addresses[0][1]
        self.api, self.gateway = f"http://127.0.0.1:{self.port}/api", f"ws://127.0.0.1:{self.port}/gateway"

    @web.middleware
    async def _checked(self, request, handler):
        if request.match_info.http_exception:
            self.faults.append(f"no route {request.method} {request.path}")
        needs_token = request.path != "/gateway" and "token" not in request.match_info
        if needs_token and request.headers.get("Authorization") != f"Bot {self.token}":
            return error(401, 0, "401: Unauthorized")
        return await handler(request)

    def _refused(self, faults):
        self.faults += faults
        return error(400, 50035, f"Invalid Form Body: {faults}")

    # The Gateway

    async def _gateway_info(self, request):
        limit = {"total": 1000, "remaining": self.sessions_left, "reset_after": 1000, "max_concurrency": 1}
        return web.json_response({"url": self.gateway, "shards": 1, "session_start_limit": limit})

    async def _gateway(self, request):
        self.socket, self._compress = web.WebSocketResponse(), _compressor(request.query["compress"])
        await (socket := self.socket).prepare(request)
        await self.send({"op": 10, "d": {"heartbeat_interval": 600_000}})
        async for frame in socket:
            if frame.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                await self._received(**json.loads(frame.data))
        return socket

    async def _received(self, op, d):
        if op == 1:
            await self.send({"op": 11})
        elif d["token"] != self.token:
            await self.socket.close(code=4004, message=b"Authentication failed")
        elif op == 6:
            self.resumed += 1
            await self.dispatch("RESUMED", {})
        elif op == 2:
            self.faults += ["it asks for intents"] * bool(d["intents"])
            self.identified, self.sessions_left = self.identified + 1, self.sessions_left - 1
            me = user(APPLICATION) | {"mfa_enabled": False, "flags": 0}
            session = {"session_id": "s", "resume_gateway_url": self.gateway, "v": 10, "guilds": []}
            await self.dispatch("READY", session | {"user": me, "application": {"id": APPLICATION, "flags": 0}})

    async def send(self, payload):
        await self.socket.send_bytes(self._compress(json.dumps(payload).encode()))

    async def dispatch(self, name, data):
        await self.send({"op": 0, "t": name, "s": next(self.sequence), "d": data})

    # What users do

    def _interaction(self, kind, who, channel, data, original=None):
        number, allowed = str(next(self.ids)), 1024 if channel in self.forbidden else ALLOWED
        payload = {
            "id": number, "token": f"t{number}", "type": kind, "version": 1, "application_id": APPLICATION,
            "guild_id": GUILD, "channel": {"id": channel, "type": 0}, "context": 0, "data": data,
            "member": {"user": user(who), "roles": [], "joined_at": WHEN, "permissions": "8"},
            "locale": "en-US", "guild_locale": "en-US", "app_permissions": str(allowed),
            "authorizing_integration_owners": {"0": GUILD}, "attachment_size_limit": 10 << 20,
        }  # fmt: skip
        payload |= {"message": original.payload()} if original else {}
        self.interactions[payload["token"]] = made = Interaction(payload, original)
        return made

    def slash(self, who, channel, name, values, focused=None):
        """Only what Discord's own client would let someone send."""
        top, _, sub = name.partition(" ")
        command = self.commands[top]
        command = next(one for one in command["options"] if one["name"] == sub) if sub else command
        known = {one["name"]: one for one in command.get("options", [])}
        assert focused or {key for key, one in known.items() if one["required"]} <= values.keys()
        assert not focused or known[focused].get("autocomplete"), f"{focused} is not completed"
        assert all(isinstance(value, bool) == (known[key]["type"] == 5) for key, value in values.items())
        options = [
            {"name": key, "type": known[key]["type"], "value": value}
            | ({"focused": True} if key == focused else {})
            for key, value in values.items()
        ]
        options = [{"name": sub, "type": 1, "options": options}] if sub else options
        return self._interaction(
            4 if focused else 2, who, channel, {"id": "1", "name": top, "options": options}
        )

    def click(self, who, message, label):
        data = {"custom_id": message.buttons[label], "component_type": 2}
        return self._interaction(3, who, message.channel, data, message)

    # The routes

    async def _set_commands(self, request):
        if faults := limits.command_faults(commands := await request.json()):
            return self._refused(faults)
        self.commands = {one["name"]: one for one in commands}
        extra = {"id": "1", "application_id": APPLICATION, "version": "1", "default_member_permissions": None}
        return web.json_response([one | extra for one in commands])

    async def _callback(self, request):
        asked, body = self.interactions[request.match_info["token"]], await request.json()
        kind, data = body["type"], body.get("data", {})
        if asked.late:
            return error(404, 10062, "Unknown interaction")
        if asked.first_answer:
            return error(400, 40060, "Interaction has already been acknowledged.")
        if kind not in {2: (5,), 3: (5, 6), 4: (8,)}[asked.payload["type"]]:
            return self._refused([f"answer type {kind}"])
        if kind == 8 and (faults := limits.suggestion_faults(data["choices"])):
            return self._refused(faults)
        asked.first_answer, asked.choices = kind, data.get("choices")
        if kind == 5:
            asked.original = self._message(asked.payload["channel"]["id"], data)
        return web.json_response({"interaction": {"id": asked.payload["id"], "type": asked.payload["type"]}})

    def _message(self, channel, body):
        message = Message(str(next(self.ids)), channel, bool(body.get("flags", 0) & EPHEMERAL), body)
        self.posts += [] if message.private else [message]
        return message

    async def _edit(self, request):
        asked, body = self.interactions[request.match_info["token"]], await request.json()
        if not asked.first_answer:
            return error(404, 10015, "Unknown Webhook")
        if faults := limits.message_faults(body):
            return self._refused(faults)
        asked.original.body = asked.original.body | body
        asked.answers.append(asked.original)
        return web.json_response(asked.original.payload())

    async def _follow_up(self, request):
        asked, body = self.interactions[request.match_info["token"]], await request.json()
        if not asked.first_answer:
            return error(404, 10015, "Unknown Webhook")
        if faults := limits.message_faults(body):
            return self._refused(faults)
        asked.answers.append(self._message(asked.payload["channel"]["id"], body))
        return web.json_response(asked.answers[-1].payload())

    async def _post(self, request):
        channel, body = request.match_info["channel"], await request.json()
        if channel in self.forbidden:
            return error(403, 50013, "Missing Permissions")
        if faults := limits.message_faults(body):
            return self._refused(faults)
        mishap = self.mishaps.pop(0) if self.mishaps else None
        if mishap == "blocked":
            return error(400, 200000, "Message was blocked by automatic moderation")
        if mishap == "limited":
            said = {"message": "You are being rate limited.", "retry_after": 0.01, "global": False}
            return web.json_response(said, status=429, headers={"X-RateLimit-Scope": "shared"})
        if not (body.get("enforce_nonce") and body["nonce"] in self.nonces):
            self.nonces[body.get("nonce")] = self._message(channel, body)
        if mishap == "lost":
            return error(503, 0, "Service Unavailable")
        return web.json_response(self.nonces[body.get("nonce")].payload())


async def until(condition):
    """The limit only keeps a broken test from hanging."""
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.002)
