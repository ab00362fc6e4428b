"""A disk that can lose its power: a SQLite VFS that knows what has not been synced.

It wraps the default VFS of the library that `sqlite3` uses, so reads and locks are the real ones.
"""

import _sqlite3
import ctypes
from ctypes import CFUNCTYPE, POINTER, Structure, byref, c_char_p, c_int, c_int64, c_void_p
from pathlib import Path

OK, IO_ERROR = 0, 10
SECTOR = 512

Open = CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p, c_int, c_void_p)
Write = CFUNCTYPE(c_int, c_void_p, c_void_p, c_int, c_int64)
Truncate = CFUNCTYPE(c_int, c_void_p, c_int64)
Sync = CFUNCTYPE(c_int, c_void_p, c_int)


class Vfs(Structure):
    """`sqlite3_vfs`, version 3."""

    _fields_ = [
        ("numbers", c_int * 3),
        ("next", c_void_p),
        ("name", c_char_p),
        ("data", c_void_p),
        ("open", Open),
        ("others", c_void_p * 15),
    ]


class Methods(Structure):
    """`sqlite3_io_methods`, version 3."""

    _fields_ = [
        ("version", c_int),
        ("close_and_read", c_void_p * 2),
        ("write", Write),
        ("truncate", Truncate),
        ("sync", Sync),
        ("others", c_void_p * 13),
    ]


class File:
    def __init__(self, path):
        self.synced = bytearray(path.read_bytes())
        self.pending = []
        """Each is an offset, and the bytes written there or None where the file was cut off."""

    def settle(self, changes):
        for offset, data in changes:
            self.synced.extend(bytes(max(0, offset - len(self.synced))))
            if data is None:
                del self.synced[offset:]
            else:
                self.synced[offset : offset + len(data)] = data
        self.pending = []

    def pending_sectors(self):
        for offset, data in self.pending:
            if data is None:
                yield offset, None
                continue
            for start in range(-(offset % SECTOR), len(data), SECTOR):
                yield offset + max(start, 0), data[max(start, 0) : start + SECTOR]


class Disk:
    """Within `with`, it holds every database that is opened. Close them before it ends."""

    def __init__(self):
        self.files = {}
        self.has_power = True
        self.fails_at = lambda path: False
        """It is asked before each write and each sync whether the power goes now."""
        self._library = ctypes.CDLL(getattr(_sqlite3, "__file__", None))
        self._library.sqlite3_vfs_find.restype = POINTER(Vfs)
        self._real = self._library.sqlite3_vfs_find(None)
        self._vfs = Vfs.from_buffer_copy(self._real.contents)
        self._vfs.name, self._vfs.open = b"power-cut", Open(self._open)
        self._in_use = []

    def __enter__(self):
        assert self._library.sqlite3_vfs_register(byref(self._vfs), 1) == OK
        return self

    def __exit__(self, *_):
        self._library.sqlite3_vfs_unregister(byref(self._vfs))

    def restore_power(self, survives):
        """Leave in each file what was synced, and those other sectors for which `survives()`."""
        for path, file in self.files.items():
            file.settle([sector for sector in file.pending_sectors() if survives()])
            path.write_bytes(file.synced)
            Path(f"{path}-shm").unlink(missing_ok=True)
        self.files, self.has_power, self.fails_at = {}, True, lambda path: False

    def _open(self, _, name, handle, flags, flags_out):
        status = self._real.contents.open(self._real, name, handle, flags, flags_out)
        if status == OK and name:
            slot = ctypes.cast(handle, POINTER(POINTER(Methods)))
            real = Methods.from_buffer_copy(slot[0].contents)
            self._in_use.append(self._watching(Path(ctypes.string_at(name).decode()), real))
            slot[0] = ctypes.pointer(self._in_use[-1])
        return status

    def _watching(self, path, real):
        file = self.files.setdefault(path, File(path))

        def has_power():
            self.has_power = self.has_power and not self.fails_at(path)
            return self.has_power

        def write(handle, data, size, offset):
            if not has_power():
                return IO_ERROR
            file.pending.append((offset, ctypes.string_at(data, size)))
            return real.write(handle, data, size, offset)

        def truncate(handle, size):
            if not has_power():
                return IO_ERROR
            file.pending.append((size, None))
            return real.truncate(handle, size)

        def sync(handle, flags):
            if not has_power():
                return IO_ERROR
            file.settle(file.pending)
            return OK

        own = Methods.from_buffer_copy(real)
        own.write, own.truncate, own.sync = Write(write), Truncate(truncate), Sync(sync)
        return own
