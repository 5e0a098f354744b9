"""Typed text in the shipped packs is judged at the level that its goal implies."""

import re

import pytest

from simdom.engine.verbs import Verb
from simdom.testing.moves import act_of, label_of, reply

COURTEOUS = "Hi Dana,\n\n{}\n\nBest regards,\nSam Reed"


def retyped(game, label, change):
    """The expert's moves to the end, with another text in a field as it is left, or None."""
    moves, retyping = [], None
    while not game.done:
        moves += game.sim.expert()
        act = act_of(moves[-1])
        if act.verb == Verb.FILL and label in label_of(game.observations, act.element):
            retyping = len(moves), reply(Verb.FILL, act.element, change(act.text))
        elif offered := re.search(
            rf"\[(\d+)\] textbox '{label}[^']*'.*value='(INV\d+)'", game.observations
        ):
            retyping = len(moves) - 1, reply(Verb.FILL, int(offered[1]), change(offered[2]))
        game.do(moves[-1])
    return retyping and [*moves[: retyping[0]], retyping[1], *moves[retyping[0] :]]


@pytest.fixture
def succeeds(player):
    """Whether the expert's run of a feasible draw succeeds with one field's text changed."""

    def succeeds(task, label, change, first_seed=0):
        game = player(task.partition("/")[0], task, variety=False)
        for seed in range(first_seed, first_seed + 20):
            game.step = game.sim.reset([seed], task=task)
            if (moves := retyped(game, label, change)) and game.end_reasons != "infeasible":
                game.sim.reset([seed], task=task)
                assert game.send(*moves).done
                return game.success
        raise AssertionError(f"the expert of {task} leaves nothing in {label}")

    return succeeds


@pytest.mark.parametrize(
    ("task", "label", "wording"),
    [
        ("mail/reply_to_notice", "Message", COURTEOUS),
        ("forum/message_author", "Message", COURTEOUS),
        ("stays/message_host", "Message", "Hello! {} Thanks."),
        ("civic/write_to_mayor", "内容", "尊敬的市长：\n您好！{}\n谢谢！"),
        ("errands/pay_mailed_invoice", "Memo", "Invoice {}"),
        ("bank/schedule_bill", "Memo", "Payment for invoice no. {}"),
    ],
)
def test_a_greeting_a_signature_or_a_label_does_no_harm(succeeds, task, label, wording):
    assert succeeds(task, label, wording.format)


@pytest.mark.parametrize(
    ("task", "label"), [("mail/reply_with_room", "Message"), ("errands/prove_payment", "Message")]
)
def test_a_goal_that_wants_the_words_alone_stays_exact(succeeds, task, label):
    assert succeeds(task, label, "{}.".format) and not succeeds(task, label, COURTEOUS.format)


@pytest.mark.parametrize("wording", ["{}7", "NOT for {}", "{} or INV11111"])
def test_a_memo_that_merely_holds_the_code_fails(succeeds, wording):
    assert not succeeds("bank/schedule_bill", "Memo", wording.format)


def test_a_message_that_is_taken_back_in_its_own_words_fails(succeeds):
    assert not succeeds("mail/reply_to_notice", "Message", "Hi,\n{}\nJust Kidding".format)


@pytest.mark.parametrize(
    "task", ["wiki/fix_misspelling", "wiki/update_infobox", "forum/append_to_post"]
)
def test_wrecking_the_text_around_an_edit_fails(succeeds, task):
    label = "Text" if task.startswith("forum") else "Source"
    assert succeeds(task, label, lambda text: text.replace(" ", "  ") + "\n")
    assert not succeeds(task, label, str.upper) and not succeeds(task, label, str.lower)


def test_case_counts_in_a_code_but_not_in_a_sentence(succeeds):
    assert not any(succeeds("widgets/copy_from_page", "textbox", str.swapcase, n) for n in range(8))
    assert not succeeds("bank/schedule_bill", "Memo", str.lower)
    assert succeeds("widgets/write_message", "textbox", str.lower)
