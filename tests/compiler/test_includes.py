INCLUDE = '<template s-include="again.html"></template>'


def test_recurring_inside_a_modal_dialog_never_indents_backwards(make_pack, player):
    """The dialog's lines start again from the root, far above the include that holds it."""
    inner = f'<template s-if="n < 50" s-let="n = n + 1">{INCLUDE}</template>'
    pages = {
        "pages/home.html": '<ul s-let="n = 0"><li>' + "<ul><li>" * 40 + INCLUDE,
        "pages/again.html": f"<dialog s-modal open><h2>Level {{{{ n }}}}</h2>{inner}</dialog>",
    }
    game = player(make_pack(pages))
    assert game.faults == "" and game.observations.count("heading 'Level ") == 51
