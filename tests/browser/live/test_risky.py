import pytest

from simdom.browser.live.risky import is_risky_label, is_risky_url

RISKY = """/logout /accounts/sign_out /Account/LogOff /doku.php?do=logout /items/3/delete/
    /deleteItem.do /deleteuser.php?id=1 /wiki?action=delete /post.php?action=trash /x?del=4
    /userlogout /%6Cogout /unsubscribe?u=1"""
HARMLESS = """/ /blog/outdoors /catalog/outlet /deleted-scenes /models /historia-del-arte /delivery
    /how-to-remove-a-red-wine-stain /signup /login"""


@pytest.mark.parametrize("path", RISKY.split() + HARMLESS.split())
def test_an_address_is_judged_by_its_words(path):
    assert is_risky_url(f"https://remove.example{path}") == (path in RISKY.split())


def test_a_label_is_risky_and_a_title_is_not():
    labels = [
        "Log out",
        "Sign Out (ann)",
        "Delete this page and all its history",
        "Abmelden",
        "退出登录",
    ]
    assert all(map(is_risky_label, labels))
    assert not any(map(is_risky_label, ["Why we remove old accounts", "Log in", "Costa del Sol"]))
