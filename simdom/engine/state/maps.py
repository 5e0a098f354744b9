"""Hash maps inside a region, from a positive 32-bit key to a 31-bit value. Map 0 is empty."""

from simdom.engine.numba_support.intrinsics import part
from simdom.engine.numba_support.jit import kernel, leaf
from simdom.engine.numba_support.spans import Record, Words
from simdom.engine.state.machine import Machine, allocate

VALUE_MASK = (1 << 31) - 1


class Map(Record):
    """Its entries follow: the key above the value, or 0."""

    capacity: int
    count: int


HEADER = Map.words


@leaf
def entries_of(words: Words, table: int) -> Words:
    return part(words, table + HEADER, Map(words, table).capacity)


@leaf
def probe(entries: Words, key: int) -> int:
    mask = len(entries) - 1
    place = key * 0x61C88647 >> 20 & mask
    while entries[place] and entries[place] >> 31 != key:
        place = place + 1 & mask
    return place


@leaf
def map_get(words: Words, table: int, key: int) -> int:
    """The key's value, or 0."""
    if not table:
        return 0
    entries = entries_of(words, table)
    return entries[probe(entries, key)] & VALUE_MASK


@kernel
def new_map(m: Machine, region: int, capacity: int, old: int) -> int:
    """A map with the entries of `old`. The capacity is a power of two."""
    words = m.words[region]
    table = allocate(m, region, HEADER + capacity)
    Map(words, table).capacity = capacity
    Map(words, table).count = Map(words, old).count if old else 0
    entries = entries_of(words, table)
    for i in range(capacity):
        entries[i] = 0
    if old:
        former = entries_of(words, old)
        for i in range(len(former)):
            if former[i]:
                entries[probe(entries, former[i] >> 31)] = former[i]
    return table


@kernel
def map_set(m: Machine, region: int, table: int, key: int, value: int) -> int:
    """Gives the map, which moves when it grows."""
    table = map_add(m, region, table, key, 0)
    entries = entries_of(m.words[region], table)
    entries[probe(entries, key)] = key << 31 | value
    return table


@leaf
def map_add(m: Machine, region: int, table: int, key: int, bits: int) -> int:
    """Set `bits` in the key's value. Gives the map, which moves when it grows."""
    words = m.words[region]
    if not table:
        table = new_map(m, region, 16, 0)
    elif Map(words, table).count * 4 >= Map(words, table).capacity * 3:
        capacity = Map(words, table).capacity
        table = new_map(m, region, capacity * (4 if capacity < 64 else 2), table)
    entries = entries_of(words, table)
    place = probe(entries, key)
    Map(words, table).count += entries[place] == 0
    entries[place] |= key << 31 | bits
    return table
