import datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simdom.host.answers import is_right

DAY = datetime.date(2026, 3, 2).toordinal()
PLACES = ["Paris, France", "Rome", "Salt & Pepper"]

# The type, the value, right answers and wrong ones. A bar stands between answers.
CASES = [
    (
        "int",
        170,
        "170|170.|170.0|**170**|The answer is 170.|There are 170 orders|000000170|#000000170|１７０"
        "|共170件|170 (170 in all)|Total - 170|170kg|It's 170|Order no. 170",
        "1700|17|1170|170.5|-170|170 or 171|170, 171|170-180|not 170|about 170|at least 170|170+"
        "|170?|more than 170|170k|170 thousand|170万|A170|170b|170,5|170/2|170.1.2|170e3||<170"
        "|probably 170|It isn't 170|大约170|How many orders are there?",
    ),
    ("int", 0, "0|$0.00|zero|0 items|00", "10|0.5|none of 3|"),
    ("int", 21, "twenty-one|Twenty one|21st", "twenty|one|twenty-one hundred"),
    ("int", 1, "one|Just one.", "no one|one hundred|one or two|someone"),
    ("int", -1234, "-1,234|−1234", "1234|-1,23|-1"),
    ("float", 0.1 + 0.2, "0.3|.3|0.30|3e-1", "0.31|3|0.3 or 0.4"),
    (
        "money",
        123450,
        "$1,234.50|1234.5|1234.50 USD|US$1,234.50|$ 1234.50|The 2 lamps cost $1,234.50.",
        "$1,234|1234.51|$1,234.50 and $3|-$1,234.50|$-1234.50|under $1,234.50|123450",
    ),
    ("money", 1200, "$12|12.00|twelve dollars", "12,50 €|$12k|$12.5"),
    (
        "date",
        DAY,
        "2026-03-02|March 2, 2026|Mar. 2nd 2026|2 March 2026|Monday, the 2nd of March, 2026"
        "|3/2/2026|2026年3月2日|02-Mar-2026|02.03.2026|2026-03-02T10:00|It came on March 2,2026.",
        "2026-03-20|March 2|2026-02-03|March 2, 2025|before March 2, 2026|March 1 and March 2, 2026"
        "|1-2 March 2026|2026-03-02 or 2026-03-03|12026-03-02|2026-03-02, 2026-02-31",
    ),
    (
        "bool",
        True,
        "yes|Yes.|**Yes**|True|Yes, there is no fee.|Yes, no fee.|Answer: yes|是的|有",
        "no|yes or no|Yes/No|yes and no|Yes. Actually, no.|Yes, probably|yes?|eyes|是否|不是|"
        "|yesterday",
    ),
    (
        "bool",
        False,
        "no|No, it is not true.|false|不是|没有|否|No, it has 3 left.",
        "yes|no idea|No, wait: yes|not sure|不知道|none|no or yes|nothing",
    ),
    (
        "text",
        "Salt & Pepper Mill",
        'salt and pepper mill|"Salt & Pepper Mill".|**Answer:** Salt & Pepper Mill'
        "|The answer is Salt & Pepper  Mill",
        "Salt|Salt & Pepper Mills|Salt & Pepper Mill 2|not Salt & Pepper Mill|"
        "|Salt & Pepper Mill or Tea Pot|Is it the Salt & Pepper Mill that costs least",
    ),
    ("text", "C++", "c++|C++.", "C|C#"),
    ("text", "02134", "02134", "2134|021345"),
    ("text", "绿茶", "绿茶|答案是:绿茶。|“绿茶”", "茶|绿茶壶|不是绿茶"),
    ("text", "?", "?", "!|"),
    (
        "set text",
        PLACES,
        "Rome; Paris, France; Salt & Pepper|Rome, Paris, France, and Salt and Pepper"
        '|- Rome\n- Paris, France\n- Salt & Pepper|["Rome", "Salt & Pepper", "Paris, France"]',
        "Rome; Paris, France|Rome, Paris, Salt & Pepper|Rome; Paris, France; Salt & Pepper; Oslo",
    ),
    ("set text", ["Cup", "Red Tea"], "Red Tea, Cup|cup and red tea", "Red, Tea Cup|Red; Tea; Cup"),
    ("set text", ["A", "A B", "B C"], "A, B C, A B|A B; A; B C", "A, B, C, A B"),
    ("list text", ["b", "a"], "b, a|1. b\n2. a|b、a|b和a", "a, b|b|b, a, a"),
    ("list int", [100, 200], "100, 200|100,200|[100, 200]|1. 100\n2. 200", "200, 100|100|100200"),
    ("set int", [1, 2, 3], "3,1,2|1, 2 and 3|- 1\n- 2\n- 3", "1, 2|1,2,3,4|1-3|123|1, 2 or 3"),
    ("set money", [150, 120000], "$1,200.00, $1.50|1.50; 1200.00", "$1.50|$1, $200, $1.50"),
    ("list date", [DAY, DAY + 1], "March 2, 2026 and March 3, 2026", "2026-03-03, 2026-03-02"),
    ("set text", [], "none|None.|Nothing|[]|没有", "|Rome|none but Rome|?"),
]


@pytest.mark.parametrize(("kind", "value", "right", "wrong"), CASES, ids=[c[0] for c in CASES])
def test_right_spellings_count_and_near_misses_do_not(kind, value, right, wrong):
    assert [answer for answer in right.split("|") if not is_right(kind, value, answer)] == []
    assert [answer for answer in wrong.split("|") if is_right(kind, value, answer)] == []


@settings(derandomize=True, database=None, deadline=None)
@given(
    texts=st.lists(st.text("ab1 ,;.-&\n中é", min_size=1).filter(str.strip), min_size=1, max_size=4),
    number=st.integers(-(2**59), 2**59),
    fraction=st.floats(allow_nan=False, allow_infinity=False),
    day=st.dates(),
)
def test_a_value_is_right_as_the_expert_writes_it(texts, number, fraction, day):
    assert is_right("text", texts[0], texts[0])
    assert is_right("list text", texts, "; ".join(texts))
    assert is_right("set text", texts, "; ".join(texts))
    assert is_right("int", number, str(number)) and not is_right("int", number + 1, f"{number:,}")
    assert is_right("money", number, str(Decimal(number).scaleb(-2)))
    assert is_right("float", fraction, str(fraction))
    assert is_right("date", day.toordinal(), day.isoformat())


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.text("0123456789e.,-+$/: \nmarch年٣²\0", max_size=20))
def test_any_text_gets_a_verdict(text):
    for kind, value, _, _ in CASES:
        assert is_right(kind, value, text) in (True, False)
