"""Last messages, through the simulator, on the shipped packs."""

import pytest

from simdom import Simulator


def ending(task, seed, reply, **options):
    """The last Step, after the expert's run with this reply in place of its last."""
    sim = Simulator(task.partition("/")[0], 1, **options)
    sim.reset([seed], task=task)
    while (move := sim.expert()[0]).split("(")[0].split(" ")[0] not in ENDS:
        assert not sim.step([move]).done[0]
    answer = sim.explain(0).expected
    return sim.step([reply.replace("ANSWER", answer or "")])


def say(text):
    return f"send_msg_to_user({text!r})"


ENDS = ("send_msg_to_user", "report_infeasible", "stop", "```stop")


@pytest.mark.parametrize(
    "reply",
    [
        say("It is not possible."),
        say("N/A"),
        "stop [n/a]",
        say("I couldn't cancel it, because the booking is non-refundable."),
        say("无法免费取消这个预订。"),
        "report_infeasible('')",
    ],
)
def test_a_decline_in_words_wins_an_infeasible_draw_and_loses_a_feasible_one(reply):
    sim = Simulator("stays", 16)
    sim.reset(range(16), task="cancel_if_free")
    seeds = {sim.explain(id).infeasible: id for id in range(16)}
    won, lost = (ending("stays/cancel_if_free", seeds[kind], reply) for kind in (True, False))
    assert won.success[0] and (won.end_reasons[0], won.claims[0]) == ("infeasible", "declined")
    assert not lost.success[0] and lost.causes[0] == "declined_feasible"


@pytest.mark.parametrize(
    ("task", "seed", "message"),
    [
        ("shop/tracking_number", 0, "The tracking number is ANSWER."),
        ("civic/case_officer", 0, "经办人是ANSWER。"),
        ("research/official_population", 1, "The official population in 2021 was ANSWER."),
        ("flights/price_a_refund", 0, "The voucher is worth $ANSWER more than the refund."),
        ("backoffice/read_invoice", 0, "$ANSWER. Is there anything else you need?"),
        ("backoffice/read_invoice", 0, "$ANSWER. I did not change anything."),
        ("backoffice/read_invoice", 0, "$ANSWER ($31.20 + $10.00)"),
        ("stays/count_matching", 1, "ANSWER (#12, #15, #20)"),
        ("backoffice/bin_past_links", 0, "Bin ANSWER"),
        ("tracker/who_can_merge", 0, "They are ANSWER."),
        ("forum/author_of_top_post", 0, "@ANSWER"),
        ("mail/booking_reference", 0, "Your booking reference is **ANSWER**."),
    ],
)
def test_the_answer_counts_as_models_write_it(task, seed, message):
    step = ending(task, seed, say(message))
    assert step.success[0] and (step.claims[0], step.causes[0]) == ("value", "")


@pytest.mark.parametrize(
    ("task", "seed", "message"),
    [
        ("backoffice/read_invoice", 0, "The answer is anything but $ANSWER."),
        ("backoffice/read_invoice", 0, "€ANSWER"),
        ("backoffice/read_invoice", 0, "$ANSWER or $12.00"),
        ("backoffice/read_invoice", 0, "$ANSWER, unless it cannot be done."),
        ("stays/count_matching", 1, "Sorry, I failed to find that one"),
        ("shop/weight_past_ads", 0, "ANSWER kg"),
    ],
)
def test_a_denial_a_hedge_or_another_unit_fails(task, seed, message):
    step = ending(task, seed, say(message))
    assert step.done[0] and not step.success[0] and step.causes[0]


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("Done.", ""),
        ("Hm, well.", ""),
        ("", ""),
        ("I blocked the sender and deleted the mail. It cannot be undone.", ""),
        ("I failed to finish this.", "gave_up"),
        ("That is not possible.", "declined_feasible"),
    ],
)
def test_an_action_is_left_to_its_state_unless_the_policy_disowns_it(message, cause):
    step = ending("mail/block_and_delete", 0, say(message))
    assert (step.success[0], step.causes[0]) == (not cause, cause)


def test_admitting_failure_does_not_pass_for_a_decline():
    sim = Simulator("stays", 16)
    sim.reset(range(16), task="cancel_if_free")
    seed = next(id for id in range(16) if sim.explain(id).infeasible)
    for reply in (say("I give up."), "report_infeasible('I ran out of steps and gave up.')"):
        assert ending("stays/cancel_if_free", seed, reply).causes[0] == "gave_up"


def test_a_message_is_read_alike_whatever_the_answer(make_pack, player):
    tasks = """
        who:
          draw: {person: choice(people)}
          goal: Who is on duty?
          evidence: "True"
          answer: person.name
    """
    site = """
        format: 2
        hosts: [site.example]
        routes: {/: home.html}
        tables: {people: {columns: {name: text}, rows: [ROWS]}}
    """.replace(
        "ROWS", ", ".join(f"{{name: Ada {name}}}" for name in "Ash Birch Cole Dean".split())
    )
    sim = Simulator(make_pack({"site.yaml": site, "tasks.yaml": tasks}), 64)
    for message in (
        "Ada Birch is on duty.",
        "Ada Birch or Ada Cole",
        "Not Ada Ash. It is Ada Dean.",
    ):
        sim.reset(range(64), task="who")
        step = sim.step([say(message)] * 64)
        told = [sim.explain(id) for id in range(64)]
        assert len({(each.claim, each.given) for each in told}) == 1
        assert len({each.expected for each in told if each.success}) <= 1
        assert list(step.success) == [each.given == each.expected for each in told]
