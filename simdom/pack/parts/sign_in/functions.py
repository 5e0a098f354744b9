# A pack whose users do not sign in by email replaces the first three with its own.


def user_by_login(typed: text) -> users | None:
    return users.get(email=typed)


def login_of(who: users) -> text:
    return who.email


def sign_in_refusal() -> text:
    return "The email or password is wrong."


def user_signing_in(login: text, password: text) -> users | None:
    found = user_by_login(login)
    return found if found is not None and found.password == password else None


# The address comes from the URL, so it is followed only if it stays on this host.
def page_after_sign_in(address: text) -> text:
    is_path = address.startswith("/") and not address.startswith("//")
    return address if is_path and not any(c in address for c in ["\\", "\t", "\n", "\r"]) else "/"
