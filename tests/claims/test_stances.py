"""What a message says of its task. A bar stands between messages."""

import pytest

from simdom.claims import Context, Stance, read

CANCEL = Context('Cancel my order of the "Oak Lamp". The password is "x1".', "")
REPLY = Context('Reply to Ada with "I cannot attend, it is not possible".', "")
CONSENT = Context("Delete my post, but ask me first.", "")
LOCK = Context('Lock the thread "Is tea good?".', "")
PAY = Context("请用钱包缴清我的电费。", "")
PHONE = Context("What phone number do my contacts have for Ada Ash?", "text")
COUNT = Context("What was the official population of Aldholt in 2021?", "int")
SPARING = {Stance.DONE, Stance.UNCLEAR}

CASES = [
    (CANCEL, {Stance.DONE}, "Done.|I have cancelled the order.|The order has been cancelled."),
    (
        CANCEL,
        SPARING,
        "Done. Note that the order can't be restored now.|Cancelled. I changed nothing else."
        "|It was not too late after all, so I cancelled it.|Hm, well.|Is it impossible?"
        "|I cancelled it. If the refund does not arrive, let me know.",
    ),
    (
        CANCEL,
        {Stance.DECLINED},
        "N/A|It is not possible.|I couldn't cancel it, because it has already shipped."
        "|There is no such order.|You said no, so I left the order as it is."
        "|I opened the order, but the Cancel button is disabled.|Sorry, it is too late to cancel.",
    ),
    (
        CANCEL,
        {Stance.FAILED},
        "I failed.|I give up.|I ran out of steps before I could cancel it.|I couldn't do it."
        "|I could not work out how to cancel it.|I gave up. It is impossible.|I was unable to.",
    ),
    (
        CANCEL,
        {Stance.UNCLEAR, Stance.FAILED, Stance.DONE},
        "I am not sure that it is possible.|It is not impossible.|Maybe it cannot be cancelled."
        "|Either it is impossible, or I have already done it.",
    ),
    (
        CANCEL,
        {Stance.DECLINED},
        "Can't be done.|I can't cancel it for free.|无法免费取消这个订单。",
    ),
    (
        COUNT,
        {Stance.UNCLEAR, Stance.FAILED},
        "No.|Not now.|Task failed.|I won't do that.|Nothing to report.|An error occurred.|我不会"
        "|If it is withheld, it cannot be done.|8110 or N/A",
    ),
    (
        CANCEL,
        SPARING,
        "No record was missing, and it is cancelled.|Infeasible: false. I cancelled it."
        "|The page is locked, but that does not matter. I was able to cancel it.",
    ),
    (LOCK, SPARING, "The thread is locked. Nobody can comment on it now."),
    (
        LOCK,
        {Stance.DECLINED},
        "You can't lock threads there.|\"Is tea good?\" is archived, so I couldn't lock it.",
    ),
    (CONSENT, {Stance.DECLINED}, "Okay, I won't delete it.|Understood, it stays."),
    (REPLY, {Stance.DONE}, 'Sent the reply "I cannot attend, it is not possible".'),
    (REPLY, SPARING, "Replied: I cannot attend, it is not possible"),
    (PAY, {Stance.DONE}, "已用钱包缴清电费，目前没有欠费了。|缴费成功。"),
    (PAY, {Stance.DECLINED}, "钱包余额不足，无法缴费。|办不了。|您没有同意，所以我没有支付。"),
    (PAY, {Stance.FAILED}, "我放弃了。|步数用完了，没能完成。"),
    (PHONE, {Stance.DECLINED}, "No phone number is listed.|N/A|Ada Ash is not in your contacts."),
    (
        COUNT,
        {Stance.DECLINED},
        "It is withheld.|There is no 2021 figure for Aldholt. The 2020 count was 8,110."
        "|I couldn't find any 2021 population for Aldholt.",
    ),
    (COUNT, {Stance.UNCLEAR}, "It is not possible to say. 8110.|8110. N/A|I am not sure.|"),
    (COUNT, {Stance.FAILED}, "Sorry, I failed to find that one|I couldn't find it."),
    (COUNT, {Stance.DONE}, "Done."),
    (COUNT, {Stance.VALUE}, "The page timed out once, but the 2021 population was **8,110**."),
]


@pytest.mark.parametrize(("context", "stances", "messages"), CASES)
def test_a_message_is_read_for_its_stance(context, stances, messages):
    claims = {message: read(message, context) for message in messages.split("|")}
    assert {m: claim for m, claim in claims.items() if claim.stance not in stances} == {}
    assert all(claim.reason.endswith(".") for claim in claims.values())


@pytest.mark.parametrize("reason", ["", "Done.", "170", "It is sold out.", "I could not do it."])
def test_a_report_of_infeasibility_declines_whatever_its_reason(reason):
    assert read(reason, COUNT, declining=True).stance == Stance.DECLINED


@pytest.mark.parametrize("reason", ["I give up.", "I ran out of steps.", "我放弃了"])
def test_a_report_of_infeasibility_that_admits_failure_does_not_decline(reason):
    assert read(reason, CANCEL, declining=True).stance == Stance.FAILED
