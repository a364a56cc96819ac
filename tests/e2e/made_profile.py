"""Self-profiles put together byte by byte, in shapes that no compiler writes."""

import struct

EVENTS, STRING_DATA, STRING_INDEX = range(3)
METADATA_ID = 100_000_001
FIRST_ADDRESS_ID = 100_000_003


class MadeProfile:
    def __init__(self, metadata='{"start_time":1,"process_id":2,"cmd":"rustc "}', version=9):
        self.id = struct.Struct("<Q" if version == 9 else "<I")
        self.version = struct.pack("<I", version)
        self.streams = [bytearray(magic + self.version) for magic in (b"MMES", b"MMSD", b"MMSI")]
        self.hole = (0, 0)  # Where in the string data it lies, and its size.
        self.map(METADATA_ID, self.string(metadata))

    def string(self, *parts):
        """Adds a string of texts and of references to ids, and returns its id."""
        data = self.streams[STRING_DATA]
        string_id = FIRST_ADDRESS_ID + len(data) + self.hole[1]
        for part in parts:
            data += part.encode() if isinstance(part, str) else b"\xfe" + self.id.pack(part)
        data += b"\xff"
        return string_id

    def leave_hole(self, size):
        """Moves all later strings up by `size` bytes, which take no room on disk."""
        self.hole = (len(self.streams[STRING_DATA]), size)

    def map(self, virtual_id, string_id):
        address = string_id - FIRST_ADDRESS_ID
        self.streams[STRING_INDEX] += self.id.pack(virtual_id) + self.id.pack(address)

    def event(self, kind, event_id, thread, first, second):
        high_halves = (first >> 32 << 16) | (second >> 32)
        values = struct.pack("<4I", thread, first % 2**32, second % 2**32, high_halves)
        self.streams[EVENTS] += self.id.pack(kind) + self.id.pack(event_id) + values

    def write(self, path):
        start, size = self.hole
        with open(path, "wb") as file:

            def page(tag, body):
                if body:
                    file.write(struct.pack("<BI", tag, len(body)) + body)

            file.write(b"MMPD" + self.version)
            page(STRING_DATA, self.streams[STRING_DATA][:start])
            for done in range(0, size, 2**30):
                length = min(size - done, 2**30)
                file.write(struct.pack("<BI", STRING_DATA, length))
                file.seek(length, 1)
            page(STRING_DATA, self.streams[STRING_DATA][start:])
            page(STRING_INDEX, self.streams[STRING_INDEX])
            page(EVENTS, self.streams[EVENTS])
        return path
