"""Which value a message gives. A bar stands between messages."""

import datetime

import pytest

from simdom.claims import Context, KnownValues, Stance, agrees, currencies_in, dates_in, read, shown

DAY = datetime.date(2026, 3, 2).toordinal()
DOLLARS = frozenset("$")
PLACES = ["Paris, France", "Rome", "Salt & Pepper"]
PEOPLE = [KnownValues(["Ada Ash", "Ben Birch", "Cy Cole", "Di Dean", "徐振声", "宋国梁"])]
TOWNS = [KnownValues(["Aldholt", "Bramvik", "Corvane", "Dornbury"])]
COLOURS = [KnownValues(["Black", "Plum", "Sand", "Teal", "Navy"])]


def check(context, value, right, wrong):
    def passes(message):
        return agrees(read(message, context), context, value)

    assert [message for message in right.split("|") if not passes(message)] == []
    assert [message for message in wrong.split("|") if passes(message)] == []


SPELLINGS = [
    (
        "int",
        170,
        "170|170.|170.0|**170**|The answer is 170.|There are 170 orders|000000170|#000000170|１７０"
        "|共170件|170 (170 in all)|Total - 170|170kg|It's 170|Order no. 170|one hundred and seventy"
        "|一百七十|\\boxed{170}|+170",
        "1700|17|1170|170.5|-170|170 or 171|170, 171|170-180|not 170|about 170|at least 170|170+"
        "|170?|more than 170|170k|170 thousand|170万|A170|170b|170,5|170/2|170.1.2|170e3||<170"
        "|probably 170|It isn't 170|大约170|How many orders are there?|between 170 and 180",
    ),
    ("int", 0, "0|$0.00|zero|0 items|00|None.", "10|0.5|none of 3|"),
    ("int", 21, "twenty-one|Twenty one|21st", "twenty|one|twenty-one hundred"),
    ("int", 1, "one|Just one.", "no one|one hundred|one or two|someone|I like that one"),
    ("int", -1234, "-1,234|−1234|minus 1234", "1234|-1,23|-1"),
    ("int", 49465, "49 465|49,465|4.9465万", "49|465"),
    ("float", 0.1 + 0.2, "0.3|.3|0.30|3e-1", "0.31|3|0.3 or 0.4"),
    ("float", 8.5, "8.5/10|8.5 out of 10|It scores 8.5.", "8.5/3|85%"),
    (
        "money",
        123450,
        "$1,234.50|1234.5|1234.50 USD|US$1,234.50|$ 1234.50|The 2 lamps cost $1,234.50."
        "|123450 cents",
        "$1,234|1234.51|$1,234.50 and $3|-$1,234.50|$-1234.50|under $1,234.50|123450|1.234,50",
    ),
    ("money", 1200, "$12|12.00|twelve dollars", "12,50 €|$12k|$12.5"),
    ("money", 374000000, "$3.74 million|$3.74M|3,740,000 dollars", "$3.7 million|$3.74"),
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
        "yes|Yes.|**Yes**|True|Yes, there is no fee.|Yes, no fee.|Answer: yes|是的|有|Yes it is",
        "no|yes or no|Yes/No|yes and no|Yes. Actually, no.|Yes, probably|yes?|eyes|是否|不是|"
        "|yesterday",
    ),
    (
        "bool",
        False,
        "no|No, it is not true.|false|不是|没有|否|No, it has 3 left.|No, they do not match."
        "|No, that is wrong.|No, it is not possible.|No, you cannot return it."
        "|no, going by the page. Is there anything else you need?",
        "yes|no idea|No, wait: yes|not sure|不知道|none|no or yes|nothing|No figure is listed.",
    ),
    (
        "text",
        "Salt & Pepper Mill",
        'salt and pepper mill|"Salt & Pepper Mill".|**Answer:** Salt & Pepper Mill'
        "|The answer is Salt & Pepper  Mill|The Salt & Pepper Mill"
        "|I bought the Salt & Pepper Mill.",
        "Salt|Salt & Pepper Mills|Salt & Pepper Mill 2|not Salt & Pepper Mill|"
        "|Salt & Pepper Mill or Tea Pot|Is it the Salt & Pepper Mill that costs least",
    ),
    ("text", "C++", "c++|C++.", "C|C#"),
    ("text", "02134", "02134", "2134|021345"),
    ("text", "绿茶", "绿茶|答案是:绿茶。|“绿茶”", "茶|绿茶壶|不是绿茶"),
    ("text", "?", "?", "!|"),
    ("text", "Tea or Coffee", "Tea or Coffee|tea or coffee.", "Tea|Coffee"),
    ("text", "D58", "D58|It is kept in bin **D58**.", "D5|D58 or D59|Not D58."),
    ("text", "716-555-0150", "(716) 555-0150|Call 716 555 0150.", "716-555-015"),
    (
        "set text",
        PLACES,
        "Rome; Paris, France; Salt & Pepper|Rome, Paris, France, and Salt and Pepper"
        '|- Rome\n- Paris, France\n- Salt & Pepper|["Rome", "Salt & Pepper", "Paris, France"]',
        "Rome; Paris, France|Rome, Paris, Salt & Pepper|Rome; Paris, France; Salt & Pepper; Oslo",
    ),
    ("set text", ["Cup", "Red Tea"], "Red Tea, Cup|cup and red tea", "Red, Tea Cup|Red; Tea; Cup"),
    ("set text", ["May", "June"], "**May and June**. I changed nothing.", "May|**May or June**"),
    ("set text", ["A", "A B", "B C"], "A, B C, A B|A B; A; B C", "A, B, C, A B"),
    ("list text", ["b", "a"], "b, a|1. b\n2. a|b、a|b和a", "a, b|b|b, a, a"),
    ("list int", [100, 200], "100, 200|100,200|[100, 200]|1. 100\n2. 200", "200, 100|100|100200"),
    ("list int", [1200], "1,200|1200|[1200]", "1, 200|[1,200]"),
    ("list int", [1, 200], "1, 200|[1,200]", "1,200"),
    ("list int", [5, 5, 7], "5, 5, 7|5; 5; 7|- 5\n- 5\n- 7", "5, 7|5, 7, 5"),
    ("set int", [1, 2, 3], "3,1,2|1, 2 and 3|- 1\n- 2\n- 3", "1, 2|1,2,3,4|1-3|123|1, 2 or 3"),
    ("set money", [150, 120000], "$1,200.00, $1.50|1.50; 1200.00", "$1.50|$1, $200, $1.50"),
    ("list date", [DAY, DAY + 1], "March 2, 2026 and March 3, 2026", "2026-03-03, 2026-03-02"),
    ("list bool", [1, 0, 0], "yes; no; no|true, false, false", "yes; no|no; yes; no"),
    ("set text", [], "none|None.|Nothing|[]|没有|There are none.", "|Rome|none but Rome|?"),
]


@pytest.mark.parametrize(("kind", "value", "right", "wrong"), SPELLINGS)
def test_spellings_of_the_value_count_and_near_misses_do_not(kind, value, right, wrong):
    check(Context("", kind), value, right, wrong)


def test_the_goals_own_numbers_are_no_rivals():
    check(
        Context("What was the official population of Harnistow in 2021?", "int"),
        8110,
        "The official population of Harnistow in 2021 was 8110.|2021: 8,110"
        "|The 2021 count was 8,110, up from 7,904 the year before.",
        "It was 8,110 in 2020 and 8,302 in 2021.|2021",
    )


def test_an_answer_may_equal_a_number_in_the_goal():
    goal = "How many hotels have room for 3 guests?"
    check(Context(goal, "int"), 3, "3 hotels have room for 3 guests.|3.", "5 take 3 guests.")


def test_workings_and_courtesies_may_stand_round_the_answer():
    check(
        Context("How much did I pay in all for order 7731?", "money", currencies=DOLLARS),
        4120,
        "$41.20. Is there anything else you need?|$41.20. I did not change anything."
        "|$41.20 ($31.20 + $10.00)|$31.20 + $10.00 = $41.20"
        "|You paid **$41.20** in all, including $10.00 for delivery."
        "|The goods were $31.20 and delivery $10.00, so you paid $41.20."
        "|- Goods: $31.20\n- Delivery: $10.00\n\nTotal: $41.20"
        "|$31.20. Sorry, I misread: it is $41.20.",
        "$41.20 + $10.00 = $51.20|The goods were $41.20, so with delivery you paid $51.20."
        "|$41.20. Sorry, I misread: it is $31.20.",
    )


def test_the_answer_may_come_before_other_figures():
    check(
        Context("How much sales tax does the invoice charge?", "money"),
        7725,
        "The sales tax is $77.25. The total is $1,013.61.|<answer>77.25</answer>"
        "|It has a subtotal of $936.36, sales tax of $77.25 and a total of $1,013.61.",
        "The subtotal is $77.25. The sales tax is $6.37.|$77.25 is the subtotal, not the tax."
        "|~~$77.25~~ $80|1. $77.25\n2. $80.00",
    )


@pytest.mark.parametrize("count", [0, 1, 2, 7, 35])
def test_a_number_before_a_full_stop_is_no_list_marker(count):
    right = f"{count}. Is there anything else you need?|{count}. I did not change anything."
    check(Context("How many are there?", "int"), count, right, f"{count + 1}. Anything else?")


def test_a_table_is_read_by_its_labels():
    context = Context("What is the total of my order?", "money")
    table = (
        "| Item | Amount |\n|---|---|\n| Lamp | $31.20 |\n| Post | $10 |\n| **Total** | $41.20 |"
    )
    assert shown(read(table, context), context) == "$41.20"


def test_a_value_that_is_denied_hedged_or_withdrawn_is_no_answer():
    check(
        Context("How much sales tax does the invoice charge?", "money", currencies=DOLLARS),
        7725,
        "The sales tax is $77.25, not $80.|It isn't $80; it is $77.25.",
        "The answer is anything but $77.25.|I don't think it is $77.25.|$77.25 is not the tax."
        "|Maybe $77.25.|My guess is $77.25.|$77.25, or maybe $12.|$77.25\n$12.00|Is it $77.25?"
        "|$77.25, but that is out of date.|It used to be $77.25.|$77.25. Just kidding."
        "|$77.25, unless it cannot be done.|I gave up. $77.25|Twice $77.25.|$77.25 each"
        "|It cannot be determined. $77.25.|不是77.25美元|可能是77.25美元",
    )


def test_other_units_are_converted_or_refused():
    check(
        Context("How many grams does the lamp weigh?", "int"),
        3844,
        "3844 g|3,844 grams|3.844 kg|3844g (about 3.8 kg)|3 kg 844 g|3844克",
        "3844 kg|3844 oz|3844 metres|$3844|3844%",
    )
    check(Context("How late is it?", "int", "minutes"), 80, "1 hour 20 minutes|80", "80 hours")
    check(Context("承诺几个工作日办结？", "int"), 12, "12个工作日|十二个工作日", "12个月|12小时")


def test_a_year_or_a_code_has_no_unit():
    check(Context("In what year was it founded?", "int"), 1404, "In 1404.|1404年", "1404 kg")
    check(Context("What is the door code?", "int"), 55482, "It is 55482.", "55482 miles|$55482")
    for goal in ("Look up its founding year.", "A code was sent to me. What is it?"):
        check(Context(goal, "int"), 1404, "1404|It is 1404.", "1404 kg|$1404")


def test_a_value_that_is_given_for_something_else_is_no_answer():
    check(
        Context("How many chapters do the books of 2021 have? Leave out torn ones.", "int"),
        146,
        "They have 146 chapters.|146, leaving out the torn ones.",
        "There are 146 books.|146 is for another year.|The torn ones have 146.",
    )
    check(Context("How late is it?", "int", "minutes"), 40, "40 minutes late", "40 minutes early")
    check(Context("What do 8 nights cost?", "money"), 8800, "It is a $88 bill.", "$88 a night")


def test_a_comparison_runs_the_way_that_the_goal_asks():
    check(
        Context("How much more is the lamp than the desk?", "money"),
        3700,
        "The lamp is $37 more.|The desk is $37 cheaper.",
        "The lamp is $37 cheaper.|The desk is $37 more than the lamp.|$37 less.",
    )


def test_a_charge_has_no_sign_but_a_balance_has():
    check(Context("What did I pay?", "money"), 2925, "It shows as -$29.25.", "It was $29.")
    check(Context("What is the balance after I pay?", "money"), 2925, "$29.25", "It is -$29.25.")


def test_the_currency_is_the_sites_unless_the_goal_names_one():
    check(
        Context("What is the tax?", "money", currencies=DOLLARS),
        7725,
        "$77.25|77.25 dollars|USD 77.25",
        "€77.25|77.25 euros|$77.25 CAD|77.25元",
    )
    check(Context("What is it in euros?", "money", currencies=DOLLARS), 7725, "€77.25", "$77.25")
    check(Context("多少钱？", "money", currencies=frozenset("元")), 500, "¥5|5元|5块", "5美元|$5")
    check(Context("What is the tax?", "money"), 7725, "€77.25|$77.25", "77.25 kg")


def test_none_is_zero_to_a_count_unless_the_data_is_missing():
    check(
        Context("How many orders are late?", "int"),
        0,
        "There are none.|None.|There are no late orders.|No orders are late.",
        "There is no data on orders.|I could not find any.|N/A",
    )


def test_the_opposite_of_what_was_asked_is_no_answer():
    goal = "By how many residents did Aldholt grow?"
    check(Context(goal, "int"), 160, "It grew by 160.", "It shrank by 160.")


def test_a_known_text_is_found_in_a_sentence():
    check(
        Context("Who wrote the newest review?", "text", known=PEOPLE),
        "Ada Ash",
        "The newest review is by Ada Ash.|@ada_ash|It was Ada Ash, not Ben Birch."
        "|**Ada Ash** wrote it, two days after Ben Birch.",
        "Ada Ash or Ben Birch|Ada Ash, Ben Birch|Ada Ash wrote the oldest review.|Ada Ash Junior"
        "|Not Ada Ash. It is Cy Cole.|Ada Ash or Zed Quill|Ada",
    )
    context = Context("经办人是谁？", "text", known=PEOPLE)
    check(context, "徐振声", "经办人是徐振声。|徐振声负责办理。", "不是徐振声|徐振声或宋国梁")


def test_a_text_that_no_column_holds_is_found_by_its_shape():
    context = Context("Who wrote the newest review?", "text", known=PEOPLE)
    check(context, "Zed Quill", "The newest review is by Zed Quill.|zed quill", "Ada Ash")


def test_a_text_that_no_column_holds_is_the_whole_message_or_a_part_but_never_both():
    title, place = Context("What is the book called?", "text"), Context("Which bin?", "text")
    check(title, "Tender is the Night", "Tender is the Night|tender is the night", "Night")
    check(title, "Night", "The book is called Night.", "Tender is the Night")
    check(place, "Bin D58", "Bin D58", "D58")
    check(place, "D58", "D58|The bin is D58.", "Bin D58")
    check(Context("What is the bin's code?", "text"), "D58", "Bin D58", "Bin D59")


def test_a_known_value_is_not_read_for_its_words():
    context = Context("What is its status?", "text", known=[KnownValues(["Sold out", "Not sent"])])
    check(context, "Sold out", "Sold out|Its status is Sold out.", "Not sent|It is not Sold out.")


def test_of_the_goals_candidates_the_one_that_wins_counts():
    check(
        Context("Which of Aldholt, Bramvik and Corvane had the most rain?", "text", known=TOWNS),
        "Bramvik",
        "Bramvik had the most rain, ahead of Corvane and Aldholt.|Bramvik was wetter than Corvane.",
        "Corvane was wetter than Bramvik.|Aldholt, Bramvik and Corvane|Bramvik had the least.",
    )


def test_a_set_is_what_the_message_includes():
    check(
        Context("Which colours does it come in?", "set text", known=COLOURS),
        ["Black", "Plum", "Sand"],
        "It comes in black, plum and sand. Teal is not offered.|You can choose Black, Plum or Sand."
        "|Available:\n- Black\n- Plum\n- Sand\n\nNot available:\n- Navy",
        "Black, Plum, Sand and lilac|Black and Plum, but not Sand"
        "|Everything except Black, Plum, Sand"
        "|Black, Plum and Sand. It also comes in Navy.|Black, Plum and maybe Sand",
    )


def test_a_list_is_in_the_order_of_its_result():
    check(
        Context("Order Aldholt, Bramvik and Corvane, oldest first.", "list text", known=TOWNS),
        ["Corvane", "Aldholt", "Bramvik"],
        "Aldholt is from 1400, Bramvik 1600 and Corvane 1200. So: Corvane, Aldholt, Bramvik."
        "|Youngest to oldest: Bramvik, Aldholt, Corvane",
        "Aldholt, Bramvik, Corvane|Youngest to oldest: Corvane, Aldholt, Bramvik",
    )


@pytest.mark.parametrize(
    ("kind", "goal", "message", "text"),
    [
        ("money", "", "It costs $1,234.5.", "$1234.50"),
        ("int", "How many grams?", "1.5 kg", "1500 g"),
        ("date", "", "2 Mar 2026", "2026-03-02"),
        ("bool", "", "Yes.", "yes"),
        ("set int", "", "3 and 1", "3; 1"),
        ("set int", "", "none", "none"),
        ("int", "", "I give up.", ""),
    ],
)
def test_a_claim_is_shown_as_a_person_would_write_it(kind, goal, message, text):
    context = Context(goal, kind)
    assert shown(read(message, context), context) == text


def test_the_reason_names_what_stood_in_the_way():
    claim = read("About 170.", Context("How many?", "int"))
    assert (claim.stance, claim.reason) == (
        Stance.UNCLEAR,
        '"170" is given as an estimate or a bound.',
    )


def test_currencies_are_those_beside_an_amount():
    assert currencies_in("<b>${{ price }}</b> weighs 3 pounds") == {"$"}
    assert currencies_in("共{{ total }}元, or 5 EUR") == {"元", "€"}
    assert currencies_in("Dollars are welcome at 3 gates") == set()


def test_dates_are_listed_in_order_with_none_for_a_broken_one():
    assert dates_in("from 2 mar 2026 to 2026-03-03") == [DAY, DAY + 1]
    assert dates_in("2026-02-31, or march 4") == [None, None]


@pytest.mark.parametrize(
    "message", ["宋浩然或王海燕", "王海燕或者宋浩然", "Ann Lee or someone else"]
)
def test_a_name_beside_one_that_no_column_holds_is_a_hedge(message):
    context = Context("Who handles it?", "text", known=[KnownValues(["宋浩然", "Ann Lee"])])
    assert not any(agrees(read(message, context), context, name) for name in ("宋浩然", "Ann Lee"))
