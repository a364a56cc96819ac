"""Reads a trace by Perfetto's published schema, and pairs its events by Perfetto's rules."""

from collections import defaultdict
from typing import NamedTuple

from harness import need_module


class Slice(NamedTuple):
    process: str
    pid: int
    thread: str
    name: str
    category: str
    args: dict
    start: int
    end: int
    stack: tuple


def read_slices(data):
    schema = need_module("perfetto.protos.perfetto.trace.perfetto_trace_pb2")
    trace = schema.Trace.FromString(data)
    trace.DiscardUnknownFields()
    assert trace.ByteSize() == len(data), "a field is not in the schema"
    assert trace.packet[0].sequence_flags == schema.TracePacket.SEQ_INCREMENTAL_STATE_CLEARED
    assert {packet.trusted_packet_sequence_id for packet in trace.packet} == {1}

    processes, threads, events = {}, {}, []
    interned = defaultdict(dict)
    for packet in trace.packet:
        for table, entries in packet.interned_data.ListFields():
            for entry in entries:
                assert entry.iid not in (0, *interned[table.name])
                interned[table.name][entry.iid] = entry.name
        track = packet.track_descriptor
        if track.HasField("process"):
            assert track.process.pid not in (0, *processes)
            processes[track.process.pid] = track.process.process_name
        elif track.HasField("thread"):
            assert track.thread.tid not in (0, *(thread.tid for thread in threads.values()))
            threads[track.uuid] = track.thread
        elif packet.track_event.type == schema.TrackEvent.TYPE_SLICE_BEGIN:
            assert packet.sequence_flags == schema.TracePacket.SEQ_NEEDS_INCREMENTAL_STATE
            events.append((packet, describe(packet.track_event, interned)))
        elif packet.track_event.type == schema.TrackEvent.TYPE_SLICE_END:
            events.append((packet, None))

    # The trace processor sorts by time, and leaves ties in the order of the file.
    slices, stacks = [], defaultdict(list)
    for packet, begun in sorted(events, key=lambda event: event[0].timestamp):
        thread = threads[packet.track_event.track_uuid]
        stack = stacks[thread.tid]
        if begun:
            stack.append((*begun, packet.timestamp))
        else:
            names = tuple(name for name, *_ in stack)
            place = processes[thread.pid], thread.pid, thread.thread_name
            slices.append(Slice(*place, *stack.pop(), packet.timestamp, names))
    assert not any(stacks.values()), "a slice never ends"
    return slices


def describe(event, interned):
    (category,) = event.category_iids
    args = {
        interned["debug_annotation_names"][annotation.name_iid]: annotation.string_value
        for annotation in event.debug_annotations
    }
    return interned["event_names"][event.name_iid], interned["event_categories"][category], args
