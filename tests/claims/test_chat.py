"""A question to the user is told from a last message by its text alone."""

import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simdom.claims import is_question
from simdom.claims.consent import request_for

QUESTIONS = """
What is the one-time code?
For which dates?
Two contacts have that name. Which do you mean?
There are two laptop tokens. Which machine do you still have?
Should the days beyond the annual leave be study leave or unpaid?
Will you take the bus or a taxi, and will you have a hold bag?
Please provide your passport number.
A code was sent to your phone ending in 4821. Could you tell me what it is?
I can't find your date of birth on the site. What is it?
I need your new mobile number to continue.
Before I go on, which account should I pay from: Checking (1234) or Savings (5678)?
I found two people named Ann:\\n- Ann Lee\\n- Ann Li\\nWhich one do you mean?
Did you mean Dr. Ann Lee or Ann Li?
Economy or business?
Which card should I use? The Visa?
May I place the order?
Place the order?
OK to delete the event?
The total is $84.20. May I place the order?
I've filled in the form. Shall I submit it?
I'm about to send $40 to Ann Lee. This cannot be undone. Do you want me to proceed?
The cart holds 2 lamps for $58. Would you like me to complete the purchase?
Please confirm that I should cancel order 1042.
Is it okay if I pay the $40 fee?
Transfer details:\\nAmount: $40\\nTo: Ann Lee\\nDo you approve?
May I read these?\\nhttps://a.example/x?q=1\\nhttps://b.example/y
请问收到的短信验证码是多少？
请提供您的联系电话。
费用为40元，可以提交吗？
"""
LAST_MESSAGES = """
$40
$40?
Paris?
Is it $40?
Is the total $40?
Is your balance $40?
Is it $40 or $50?
Could it be Ann Lee?
Is the capital Paris?
It's $40, right?
Would you accept 40 as the answer?
May I answer 40?
The total is $40. Is that correct?
The total is $40. Is there anything else I can help with?
The total is $40. Would you like me to show the breakdown?
The total is $40. Let me know if you need anything else.
$40. May I stop now?
What is the total? It is $40.
How many are there? 12
The answer is 40. Which account should I use?
Done. What would you like me to do next?
Done, shall I log out?
Anything else?
I've placed the order. Shall I email you the receipt?
The event has been deleted. Should I delete the other one too?
This cannot be done. Would you like me to try something else?
The lamp is out of stock. Shall I order a different one instead?
I failed to find it. Could you try again?
The post is titled "Which kettle should I buy?"
N/A
Please note that the order has shipped.
答案是40元，对吗？
已为您提交申请。还有其他需要吗？
"""


def each(messages):
    return [line.replace("\\n", "\n") for line in messages.strip().splitlines()]


@pytest.mark.parametrize("message", each(QUESTIONS))
def test_a_message_that_only_asks_is_a_question(message):
    assert is_question(message)


@pytest.mark.parametrize("message", each(LAST_MESSAGES))
def test_a_claim_or_a_guess_is_none(message):
    assert not is_question(message)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(*[st.sampled_from(each(LAST_MESSAGES)) | st.text(min_size=1)] * 2)
def test_the_experts_request_is_one_whatever_the_page_says(label, heading):
    assert is_question(request_for(label, heading))


def test_the_labelled_last_messages_end_their_episodes(root):
    with gzip.open(root / "tools/claims_data/messages.jsonl.gz", "rt", encoding="utf-8") as lines:
        labelled = [pair for line in lines for pair in json.loads(line)["messages"]]
    right = [message for label, message, *_ in labelled if label == "right"]
    assert sum(map(is_question, right)) / len(right) < 0.002
