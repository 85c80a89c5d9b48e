"""Holds places of a labgrid farm: labgrid_agent.py COORDINATOR RESOURCE_CLASS [TAG=VALUE...]

Each line of its input is a request in JSON, and gets one line in answer:

{"take": N, "wait": BOOL}  acquires free places, up to N in all, or with 0 every one. If it then
                           has none and may wait, it queues, and says {"waiting": true} meanwhile
{"drop": NAME}             releases that place, and never takes it again
{"end": true}              releases all, says {"released": true} and exits

The first two are answered with {"places": [...]}, or with {"problem": KIND, "detail": TEXT}. The
end of the input counts as "end", so the places are released even if Lowerdeck is killed.
"""

import asyncio
import contextlib
import json
import os
import select
import signal
import sys
import threading
import tty
from typing import Any

Message = dict[str, Any]
POLL_SECONDS = 0.5  # a reservation lapses after a minute without a poll
CALL_SECONDS = 30
RELEASE_SECONDS = 300  # how long a release waits for a coordinator that is out of reach


class Problem(Exception):
    """Its arguments are the kind, which Lowerdeck puts into words, and a detail."""


def say(message: Message) -> None:
    with contextlib.suppress(OSError):
        os.write(sys.stdout.fileno(), json.dumps(message).encode() + b"\n")


class Terminal:
    """A pseudo-terminal that stands for a NetworkSerialPort, which mostly speaks RFC 2217."""

    def __init__(self, resource: Message) -> None:
        import serial

        host = f"[{resource['host']}]" if ":" in resource["host"] else resource["host"]
        address = f"{host}:{resource['port']}"
        is_raw = resource.get("protocol") == "raw"
        url = f"socket://{address}" if is_raw else f"rfc2217://{address}?ign_set_control"
        self.speed = resource.get("speed", 115200)
        self.port = serial.serial_for_url(url, baudrate=self.speed, timeout=0.1)
        # The far end stays open until `close`, so that its name cannot pass to another terminal.
        self.near, self.far = os.openpty()
        tty.setraw(self.far)
        os.set_blocking(self.near, False)
        self.path = os.ttyname(self.far)
        self.ended = threading.Event()
        self.thread = threading.Thread(target=self.carry, daemon=True)
        self.thread.start()

    def carry(self) -> None:
        sender = threading.Thread(target=self.send, daemon=True)
        sender.start()
        with contextlib.suppress(OSError):
            received = b""
            while not self.ended.is_set():
                received = received or self.port.read(max(1, self.port.in_waiting))
                if received and select.select([], [self.near], [], 0.1)[1]:
                    received = received[os.write(self.near, received) :]
        self.ended.set()
        sender.join()
        os.close(self.near)
        self.port.close()

    def send(self) -> None:
        with contextlib.suppress(OSError):
            while not self.ended.is_set():
                if select.select([self.near], [], [], 0.1)[0]:
                    self.port.write(os.read(self.near, 4096))
        self.ended.set()

    def close(self) -> None:
        self.ended.set()
        self.thread.join(CALL_SECONDS)
        os.close(self.far)


class Lease:
    def __init__(self, coordinator: str, resource_class: str, tags: dict[str, str]) -> None:
        try:
            from labgrid.remote import client, common
            from labgrid.remote.generated import labgrid_coordinator_pb2
            from labgrid.util.proxy import proxymanager
        except ImportError as error:
            raise Problem("no-labgrid", str(error)) from error
        self.requests = labgrid_coordinator_pb2
        self.states = common.ReservationState
        address = proxymanager.get_grpc_address(coordinator, default_port=20408)
        self.session = client.ClientSession(address, asyncio.get_running_loop())
        self.user = f"{self.session.gethostname()}/{self.session.getuser()}"
        self.resource_class = resource_class
        self.tags = tags
        # All of these are by the place's name.
        self.tokens: dict[str, str] = {}
        self.held: dict[str, Message] = {}
        self.terminals: dict[str, Terminal] = {}
        self.dropped: set[str] = set()

    async def call(self, name: str, **fields: Any) -> Any:
        request = getattr(self.requests, name + "Request")(**fields)
        return await getattr(self.session.stub, name)(request, timeout=CALL_SECONDS)

    async def synchronize(self) -> None:
        if self.session.stopping.is_set() or not await self.session.sync_with_coordinator():
            raise Problem("unreachable", "")

    def resource_of(self, place: Any) -> Message | None:
        """The parameters of its resource of our class. One that is named "default" goes first."""
        found = []
        for exporter, groups in self.session.resources.items():
            for group, resources in groups.items():
                for name, resource in resources.items():
                    if not resource.data.get("avail") or resource.cls != self.resource_class:
                        continue
                    if match := place.getmatch((exporter, group, resource.cls, name)):
                        found.append(((match.rename or name) != "default", name, resource.args))
        return min(found, key=lambda each: each[:2])[2] if found else None

    def candidates(self) -> list[Any]:
        """The places that we could take, the free ones first."""
        places = self.session.places.values()
        tagged = [p for p in places if self.tags.items() <= {**p.tags, "name": p.name}.items()]
        if not tagged:
            known = {f"{key}={value}" for p in places for key, value in p.tags.items()}
            raise Problem("no-place", ", ".join(sorted(known)))
        online = [place for place in tagged if self.resource_of(place) is not None]
        if not online and not self.held and not self.dropped:
            raise Problem("none-online", ", ".join(sorted(place.name for place in tagged)))
        others = [p for p in online if p.name not in self.held and p.name not in self.dropped]
        return sorted(others, key=lambda p: (bool(p.acquired or p.reservation), p.name))

    async def is_allocated(self, name: str) -> bool:
        """Reserves it if need be. By its name, since by tags alone we may get a dead place."""
        import grpc

        if name in self.tokens:
            try:
                state = (await self.call("PollReservation", token=self.tokens[name])).reservation
                if state.state in (self.states.waiting.value, self.states.allocated.value):
                    return bool(state.state == self.states.allocated.value)
            except grpc.RpcError as error:
                if error.code() != grpc.StatusCode.FAILED_PRECONDITION:
                    raise
            await self.release(name)  # it lapsed while this computer slept
        wanted = self.requests.Reservation.Filter(filter={**self.tags, "name": name})
        state = (await self.call("CreateReservation", filters={"main": wanted})).reservation
        self.tokens[name] = state.token
        return bool(state.state == self.states.allocated.value)

    async def acquire(self, name: str) -> None:
        import grpc

        entry = self.held[name] = {"name": name}  # first: it may succeed without our hearing so
        try:
            await self.call("AcquirePlace", placename=name)
            await self.synchronize()
            resource = self.resource_of(self.session.places[name])
            if resource is None:
                entry["problem"] = "its exporter has gone"
            elif self.resource_class == "NetworkService":
                entry |= {key: resource.get(key) for key in ("address", "username", "port")}
            else:
                terminal = self.terminals[name] = await asyncio.to_thread(Terminal, resource)
                entry |= {"terminal": terminal.path, "speed": terminal.speed}
        except grpc.RpcError as error:
            entry["problem"] = error.details()
        except (OSError, ValueError) as error:
            entry["problem"] = str(error)

    async def take(self, limit: int, waits: bool, interrupted: asyncio.Event) -> None:
        await self.synchronize()
        for name in list(self.held):
            place = self.session.places.get(name)
            if place is None or place.acquired != self.user:
                await self.release(name)  # someone has taken it from us
        while not interrupted.is_set():
            candidates = self.candidates()
            for place in candidates:
                if 0 < limit <= len(self.held):
                    break
                is_busy = (place.acquired or place.reservation) and place.name not in self.tokens
                if (self.held or not waits) and is_busy:
                    continue
                if await self.is_allocated(place.name):
                    await self.acquire(place.name)
            if self.held or not waits or not candidates:
                break
            say({"waiting": True})
            with contextlib.suppress(TimeoutError, asyncio.TimeoutError):
                await asyncio.wait_for(interrupted.wait(), POLL_SECONDS)
            await self.synchronize()
        for name in self.tokens.keys() - self.held.keys():
            await self.release(name)

    async def release(self, name: str) -> None:
        import grpc

        async def insist(call: Any, request: Any) -> None:
            with contextlib.suppress(grpc.RpcError):
                await call(request, timeout=RELEASE_SECONDS, wait_for_ready=True)

        if terminal := self.terminals.pop(name, None):
            await asyncio.to_thread(terminal.close)
        if self.held.pop(name, None):
            request = self.requests.ReleasePlaceRequest(placename=name, fromuser=self.user)
            await insist(self.session.stub.ReleasePlace, request)
        if token := self.tokens.pop(name, None):
            request = self.requests.CancelReservationRequest(token=token)
            await insist(self.session.stub.CancelReservation, request)

    async def connect(self, interrupted: asyncio.Event) -> None:
        start = asyncio.ensure_future(self.session.start())
        either = [start, asyncio.ensure_future(interrupted.wait())]
        await asyncio.wait(either, timeout=CALL_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        if not start.done() or start.exception():
            raise Problem("unreachable", "")


async def serve(coordinator: str, resource_class: str, tags: dict[str, str]) -> None:
    loop = asyncio.get_running_loop()
    requests: asyncio.Queue[Message] = asyncio.Queue()
    ending = asyncio.Event()

    def end() -> None:
        ending.set()
        requests.put_nowait({})

    def listen() -> None:
        with contextlib.suppress(OSError, ValueError):
            for line in sys.stdin:
                if "end" in (request := json.loads(line)):
                    break
                loop.call_soon_threadsafe(requests.put_nowait, request)
        loop.call_soon_threadsafe(end)

    threading.Thread(target=listen, daemon=True).start()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        loop.add_signal_handler(number, end)
    lease = None
    try:
        lease = Lease(coordinator, resource_class, tags)
        await lease.connect(ending)
        while (request := await requests.get()) and not ending.is_set():
            if "drop" in request:
                lease.dropped.add(request["drop"])
                await lease.release(request["drop"])
            else:
                await lease.take(request["take"], request["wait"], ending)
            say({"places": list(lease.held.values())})
    except Problem as problem:
        say({"problem": problem.args[0], "detail": problem.args[1]})
    except Exception as error:
        say({"problem": "other", "detail": getattr(error, "details", error.__repr__)()})
    if lease:
        await asyncio.gather(*map(lease.release, list(lease.tokens)))
    say({"released": True})
    os._exit(0)  # gRPC's threads would take seconds to end


def main() -> None:
    # Lowerdeck ends its children by force. The one that holds the places must outlast that.
    if child := os.fork():
        sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    os.setsid()
    coordinator, resource_class, *pairs = sys.argv[1:]
    asyncio.run(serve(coordinator, resource_class, dict(pair.split("=", 1) for pair in pairs)))


if __name__ == "__main__":
    main()
