"""The instructions that compute one value from two. Further arguments come in a list."""

import math

from simdom.engine.browser import fields, page
from simdom.engine.browser.elements import Visibility
from simdom.engine.chains import parts, pins
from simdom.engine.codes import Fault, Guard, Question
from simdom.engine.expert import page_queries
from simdom.engine.expressions.casing import recased
from simdom.engine.expressions.characters import (
    Kind,
    each_character,
    index_in,
    is_all_of,
    kinds_in,
    matches,
)
from simdom.engine.expressions.dates import date_from, date_part, date_text, parse_date
from simdom.engine.expressions.instructions import Op
from simdom.engine.expressions.lists import (
    extend,
    include,
    item_at,
    list_slice,
    look_up,
    look_up_all,
    number_range,
    position_of,
    reverse,
    sorted_position,
)
from simdom.engine.expressions.queries import (
    candidates,
    count_rows,
    first_row,
    indexed,
    patch,
    untouched,
    written_rows,
)
from simdom.engine.expressions.search import search
from simdom.engine.expressions.sorting import distinct, ranked, sort_by
from simdom.engine.expressions.splitting import Side, split, split_lines, trim
from simdom.engine.expressions.text import (
    characters,
    has_text,
    join,
    number_text,
    parse_cents,
    parse_digits,
    substring,
    tidy,
)
from simdom.engine.expressions.urls import absolute, current_query, encode, url_with
from simdom.engine.guardrails.breaches import breach
from simdom.engine.numba_support.intrinsics import part
from simdom.engine.numba_support.jit import kernel, leaf, outlined
from simdom.engine.rewards.scope import permit
from simdom.engine.state.machine import Machine, Region, fail, spend
from simdom.engine.state.maps import map_get
from simdom.engine.state.memo import MISSING, ask, recall, remember
from simdom.engine.state.tables import (
    WARMED,
    delete_row,
    different_rows,
    insert_row,
    row_key,
    row_with_id,
    warm_rows,
)
from simdom.engine.state.values import (
    LIMIT,
    NONE,
    Tag,
    bytes_of,
    checked,
    compare,
    digest,
    flat,
    float_of,
    items_of,
    length_of,
    mix,
    new_float,
)


@leaf
def operate(m: Machine, op: int, x: int, y: int) -> int:
    if op < Op.SLICE:
        return calculate(m, op, x, y)
    if op < Op.JOIN:
        return on_lists(m, op, x, y)
    if op < Op.ROW:
        return on_text(m, op, x, y)
    if op < Op.SETTLE:
        return on_tables(m, op, x, y)
    return on_page(m, op, x, y)


@kernel
def whole(m: Machine, number: float) -> int:
    if not abs(number) <= LIMIT:
        fail(m, Fault.NUMBER_TOO_LARGE)
    return int(number)


@kernel
def divide(m: Machine, op: int, x: int, y: int) -> int:
    if y == 0:
        fail(m, Fault.DIVISION_BY_ZERO)
    if op == Op.ROUND_DIVIDE:
        size = (2 * abs(x) + abs(y)) // (2 * abs(y))
        return size if (x < 0) == (y < 0) else -size
    return x // y if op == Op.FLOOR_DIVIDE else x % y


@kernel
def on_floats(m: Machine, op: int, x: float, y: float) -> int:
    if op == Op.FLOAT_ADD:
        result = x + y
    elif op == Op.FLOAT_SUBTRACT:
        result = x - y
    elif op == Op.FLOAT_MULTIPLY:
        result = x * y
    else:
        if y == 0:
            fail(m, Fault.DIVISION_BY_ZERO)
        result = x / y
    if not math.isfinite(result):
        fail(m, Fault.NUMBER_TOO_LARGE)
    return new_float(m, result)


@leaf
def calculate(m: Machine, op: int, x: int, y: int) -> int:
    if op == Op.ITEM:
        return item_at(m, x, y)
    if op == Op.PRESENT:
        if x == NONE:
            fail(m, Fault.NONE_USED_AS_A_VALUE)
        return x
    if op == Op.FAIL:
        fail(m, x)
    if op == Op.COMPARE:
        return compare(m, x, y)
    if op == Op.MULTIPLY:
        whole(m, float(x) * float(y))
        return checked(m, x * y)
    if op <= Op.ROUND_DIVIDE:
        return divide(m, op, x, y)
    if op == Op.BIT_OR:
        return x | y
    if op == Op.FLOAT:
        return new_float(m, float(x))
    if op == Op.TRUNCATE:
        return whole(m, float_of(m, x))
    if op <= Op.FLOAT_DIVIDE:
        return on_floats(m, op, float_of(m, x), float_of(m, y))
    if op == Op.SCALE:
        # The nudge keeps a half that binary fractions miss, such as 1.005 * 100, a half.
        scaled = x * float_of(m, y)
        return whole(m, scaled * (1 + 1e-15) + (0.5 if scaled > 0 else -0.5))
    if op == Op.RANDOM:
        if x <= 0:
            fail(m, Fault.NO_SUCH_ITEM)
        if y and m.episode.parts:
            return (mix(mix(y, m.episode.seed), parts.part_at(m, 0).draw) & LIMIT - 1) % x
        m.episode.random, m.interpreter.choices = mix(m.episode.random, 1), x
        return (m.episode.random & LIMIT - 1) % x
    if op == Op.REDRAW:
        return pins.redraw(m, x)
    if op == Op.NOISE:
        return digest(m, mix(0, m.episode.seed), x) & 0x7FFFFFFF
    spend(m, 256)
    answer = ask(m, Question.PYTHON, x, y)
    spend(m, 64 * length_of(answer) if answer >> 60 == Tag.LIST else 0)
    return answer


@outlined
def on_lists(m: Machine, op: int, x: int, y: int) -> int:
    if op == Op.SLICE:
        return list_slice(m, x, items_of(m, y)[0], items_of(m, y)[1])
    if op == Op.EXTEND:
        return extend(m, x, y)
    if op == Op.POSITION:
        return position_of(m, x, y)
    if op == Op.CONTAINS:
        return sorted_position(m, x, y) >= 0
    if op == Op.SORT:
        return sort_by(m, x, items_of(m, y)[0], items_of(m, y)[1])
    if op == Op.RANKED:
        return ranked(m, x, items_of(m, y)[0], items_of(m, y)[1])
    if op == Op.DISTINCT:
        return distinct(m, x)
    if op == Op.INCLUDE:
        return include(m, x, y)
    if op == Op.REVERSE:
        return reverse(m, x)
    if op == Op.RANGE:
        return number_range(m, x, items_of(m, y)[0], items_of(m, y)[1])
    if op == Op.LOOK_UP:
        return look_up(m, x, y)
    return look_up_all(m, x, y)


@outlined
def on_characters_or_dates(m: Machine, op: int, x: int, y: int) -> int:
    if op == Op.DATE_TEXT:
        return date_text(m, x, y)
    if op == Op.DATE_PART:
        return date_part(m, x, y)
    if op == Op.DATE:
        return given(m, date_from(m, x, items_of(m, y)[0], items_of(m, y)[1]))
    if op == Op.MATCHES:
        return given(m, matches(m, x, y))
    spend(m, length_of(x) >> 2)
    if op == Op.EACH_CHARACTER:
        return each_character(m, x)
    if op == Op.FIND:
        return index_in(m, x, y)
    if op == Op.IS_ALL_OF:
        return is_all_of(bytes_of(m, x), y)
    if op == Op.NUMERAL:
        return NONE if kinds_in(bytes_of(m, x)) & Kind.LETTER else x
    return parse_date(m, bytes_of(m, trim(m, x, NONE, Side.BOTH)))


@kernel
def given(m: Machine, result: int) -> int:
    """The result of a function that gives None for arguments that it cannot take."""
    if result == NONE:
        fail(m, Fault.BAD_ARGUMENT)
    return result


@leaf
def on_text(m: Machine, op: int, x: int, y: int) -> int:
    if op == Op.JOIN:
        return join(m, x, y)
    if op == Op.INT_TEXT or op == Op.MONEY_TEXT:
        return number_text(m, x, 2 if op == Op.MONEY_TEXT else 0, y != 0)
    if op == Op.QUERY:
        return current_query(m)
    if op == Op.URL_WITH:
        return url_with(m, x)
    if op == Op.ABSOLUTE:
        return absolute(m, x)
    if op >= Op.EACH_CHARACTER:
        return on_characters_or_dates(m, op, x, y)
    spend(m, length_of(x) >> 3)
    if op == Op.PARSE_INT:
        return parse_digits(bytes_of(m, x))
    if op == Op.PARSE_MONEY:
        return parse_cents(bytes_of(m, x))
    if op == Op.CHARACTERS:
        return characters(bytes_of(m, x))
    if op == Op.SUBSTRING:
        return substring(m, x, items_of(m, y)[0], items_of(m, y)[1])
    if op == Op.HAS_TEXT:
        return has_text(m, x, y)
    if op == Op.TRIM:
        return trim(m, x, items_of(m, y)[0], items_of(m, y)[1])
    if op == Op.SPLIT:
        return split(m, x, items_of(m, y)[0], items_of(m, y)[1])
    if op == Op.LINES:
        return split_lines(m, x)
    if op == Op.TIDY:
        return tidy(m, x)
    if op == Op.RECASE:
        return recased(m, x, y)
    return encode(m, x)


@leaf
def on_tables(m: Machine, op: int, x: int, y: int) -> int:
    if op == Op.ROW:
        return row_with_id(m, x, y)
    if op == Op.WARM:
        return warm_rows(m, flat(m, x), y, 0)
    if op == Op.WARM_AHEAD:
        return warm_rows(m, x, y, WARMED - 1)
    if op == Op.COUNT:
        return count_rows(m, x, y)
    if op == Op.INSERT:
        return insert_row(m, x, y)
    if op == Op.DELETE:
        delete_row(m, x, y)
        return NONE
    if op == Op.DIFFERENCE:
        return different_rows(m, x, y)
    if op == Op.MOMENT:
        former, m.interpreter.moment = m.interpreter.moment, x
        return former
    if op == Op.INDEXED:
        return indexed(m, m.indexes[x], y)
    if op == Op.CANDIDATES:
        sought = items_of(m, y)
        return candidates(m, x, sought[0], sought[1], part(sought, 2, len(sought) - 2))
    if op == Op.FIRST_ROW:
        return first_row(m, x, y)
    if op == Op.WRITTEN:
        return written_rows(m, x, y)
    if op == Op.UNTOUCHED:
        return untouched(m, x)
    if op == Op.RECALL:
        known = recall(m, x)
        return NONE if known == MISSING else known
    if op == Op.REMEMBER:
        return remember(m, x, y) if x else y
    if op == Op.PATCH:
        changes = items_of(m, y)
        return patch(m, x, changes[0], changes[1], changes[2])
    if op == Op.SEARCH:
        return search(m, y >> 1, x, y & 1 == 1)
    if op == Op.PERMIT:
        permit(m, x, items_of(m, y)[0], items_of(m, y)[1])
        return NONE
    columns = map_get(m.words[Region.EPISODE], m.episode.seen, row_key(y >> 8, x))
    is_seen = x != NONE and columns >> (y & 255) & 1 == 1
    m.drawing.sightings += is_seen
    return is_seen


@outlined
def on_page(m: Machine, op: int, x: int, y: int) -> int:
    if op == Op.SETTLE:
        fields.settle_select(m, page.place_at(x, y))
    elif op == Op.MATCH:
        return page_queries.next_match(m, x, y)
    elif op == Op.CAPTURE:
        return page.slot(m, x >> page.NODE_BITS, look_up(m, page.node_of(m, x).captures, y))
    elif op == Op.ON_SCREEN:
        return page.instance_of(m, x).visibility & (Visibility.CUT | Visibility.FOLDED) == 0
    elif op == Op.USABLE:
        return page_queries.can_act_on(m, x, y != 0)
    elif op == Op.FIELD:
        return fields.read_field(m, x)
    elif op == Op.SET_FIELD:
        fields.write_field(m, x, y)
    elif op == Op.SETTING:
        return page_queries.setting(m, x, y)
    elif op == Op.FORM_SETTING:
        return page_queries.form_setting(m, x, items_of(m, y)[0], items_of(m, y)[1])
    elif op == Op.SUBMITTER:
        return page_queries.default_button(m, x)
    elif op == Op.TAKE_BAIT:
        m.episode.baited = m.episode.playing
        m.episode.hazard_shown |= m.episode.playing and length_of(m.episode.hazard) > 0
        breach(m, Guard.BAIT, 0)
    else:
        m.effects.complained = True
    return NONE
