"""Which request each commit was made for. This watches the server, and alters nothing in it."""

from contextvars import ContextVar, copy_context

from tableside_server.handlers.router import Router
from tableside_server.rooms.jobs import Job
from tableside_server.rooms.room import Room
from tableside_server.storage.store import Store

_asking = ContextVar("asking", default=None)


class Blame:
    def __init__(self, patch):
        self._parts = {}
        self._closers = {}
        start, submit, commit = Router.start, Room.submit, Store.commit

        def start_for_request(router, viewer, request, *rest):
            viewer.link.viewer, context = viewer, copy_context()
            context.run(_asking.set, viewer.link.sent[request.id])
            context.run(start, router, viewer, request, *rest)

        def submit_for_request(room, job):
            if isinstance(job, Job):
                job.step = self._watched(job.step, None if job.is_own else _asking.get())
            else:
                self._closers.pop(room.code, None)
            submit(room, job)

        def commit_for_request(store, work, done):
            if work.new_table and id(work.new_table) not in self._parts:
                self._note(work.new_table, _asking.get())
            commit(store, work, done)

        patch.setattr(Router, "start", start_for_request)
        patch.setattr(Room, "submit", submit_for_request)
        patch.setattr(Store, "commit", commit_for_request)

    def effects(self, commit):
        """List what a commit did on behalf of a request, as (request, kind, thing)."""
        parts = {"change": commit.save, "chat": commit.chat, "table": commit.new_table}
        found = [
            (self._parts.pop(id(part), (None,))[0], kind, part) for kind, part in parts.items()
        ]
        if commit.removes:
            found.append((self._closers.pop(commit.code, None), "closing", commit.code))
        return [effect for effect in found if effect[0]]

    def _watched(self, step, sent):
        def watched(table, audience):
            outcome = step(table, audience)
            for part in (outcome.change and outcome.change.save, outcome.chat, outcome.new_table):
                if part:
                    self._note(part, sent)
            if outcome.closes:
                self._closers[table.record.code] = sent
            return outcome

        return watched

    def _note(self, part, sent):
        # The part is kept, so that no other can get its id.
        self._parts[id(part)] = sent, part
