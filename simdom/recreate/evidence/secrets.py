"""Finding the tokens and passwords in a recording, and keeping them out of everything else."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import escape
from urllib.parse import parse_qsl, quote, quote_plus, unquote_plus, urlsplit

import re2

from simdom.recreate.sources import Exchange, Step

SCRUBBED = "scrubbed"
SHORTEST_TOKEN, SHORTEST_PASSWORD = 8, 4
TOKEN_NAME = re.compile(
    r"csrf|xsrf|token|nonce|secret|authenticity|credential|api.?key|access.?key|sess(ion)?.?(id|key)"
    r"|sectok|viewstate|eventvalidation|samlre|assertion|bearer"
    r"|(^|[^a-z])(sid|sig|signature|auth|jwt|otp|session|authorization)$",
    re.IGNORECASE,
)
PASSWORD_NAME = re.compile(r"passw(or)?d|passphrase|passcode|(^|[^a-z])(pass|pwd?|pin)\d?$", re.I)
_MAYBE_TOKEN_NAME = re.compile(r"key|code|state|ticket|hash", re.IGNORECASE)
_RANDOM = re.compile(r"(?=.*\d)(?=.*[A-Za-z])[\w+/=:.~|-]*[A-Za-z0-9]{16}[\w+/=:.~|-]*", re.ASCII)
_PARAMETER = re.compile(r"(?<=[?&;#])([^=&;#?/]+)=([^&#;]+)")
_KNOWN_FORMS = (
    r"eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}",
    r"\b(?:AKIA|ASIA)[A-Z0-9]{16}\b",
    r"\b(?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|sk_live_|sk-)[\w-]*[A-Za-z0-9]{20}[\w-]*",
)
_LABELLED = re2.compile(
    rb"(?i)(?:token|secret|csrf|xsrf|passw(?:or)?d|(?:api|access|private|secret).?key|session.?id)"
    rb"""(?:["']?\s*[:=]|</(?:th|td|dt|label)>|["']\s+value=)(?:\s|["']|&quot;|<[^<>]*>)*"""
    rb"([a-z0-9][\w+/=~.%-]{8,}[\w=])"
)
_WORDS = re.compile(r"(?:[^\W\d_]{1,15}(?:[\s_:.,!?'-]+|$))+|.*\s.*", re.DOTALL)
_HOLDS_DATA = re.compile("html|json|plain")
_LINK = re.compile(rb"""<(?:a|form)\s[^<>]*?(?:href|action)=["']?([^"'\s<>]+)""", re.IGNORECASE)
_MADE_UP = ("maple-river", "amber-stone", "cedar-cloud", "olive-harbor")


def looks_random(value: str) -> bool:
    return len(value) < 4096 and bool(_RANDOM.fullmatch(value))


def is_token(name: str, value: str) -> bool:
    if TOKEN_NAME.search(name) or PASSWORD_NAME.search(name):
        return len(value) >= SHORTEST_PASSWORD and value.lower() not in ("true", "false")
    return bool(_MAYBE_TOKEN_NAME.search(name)) and looks_random(value)


def _members(value: object, name: str = "") -> Iterator[tuple[str, str]]:
    """The strings in some JSON, at any depth, each with the name of its member."""
    if isinstance(value, str):
        yield name, value
    for key, item in value.items() if isinstance(value, dict) else ():
        yield from _members(item, key)
    for item in value if isinstance(value, list) else ():
        yield from _members(item, name)


class Secrets:
    """Gathers with `note_*`, and after `seal` replaces.

    A secret that is also an ordinary word of the site, as the password `admin` is, cannot be taken
    out of the pages without ruining them. It is only replaced where it was typed.
    """

    def __init__(self, known: Iterable[str], keep_passwords: bool) -> None:
        self._keep_passwords = keep_passwords
        self._tokens = set(known)
        self._random: set[str] = set()  # tokens, unless links use them as the names of rows
        self._password_fields: set[str] = set()
        self._passwords: dict[str, str] = {}
        self._replacements: dict[str, str] = {}
        self._pattern = re2.compile(_KNOWN_FORMS[0])
        self.ordinary_passwords = 0

    def note_field(self, name: str, kind: str, value: str) -> None:
        """A hidden field, a password field or a `meta` of some page."""
        if kind == "password":
            self._password_fields.add(name)
        if kind == "password" or is_token(name, value):
            self._tokens.add(value)
        elif kind == "hidden" and looks_random(value):
            self._random.add(value)

    def _note_labelled(self, body: bytes) -> None:
        """Values that a page, a link, a script or some JSON calls a token, a key or a password."""
        values = (value.decode() for value in _LABELLED.findall(body))
        self._tokens.update(v for v in values if re.search(r"\d", v) and re.search("[A-Za-z]", v))

    def _note_json(self, body: bytes) -> None:
        """A translation may be named `password` too, so words are not taken for secrets."""
        with suppress(ValueError, RecursionError):
            named = (value for name, value in _members(json.loads(body)) if is_token(name, value))
            self._tokens.update(value for value in named if not _WORDS.fullmatch(value))

    def note_steps(self, steps: list[Step]) -> None:
        """What was typed into a password field is a password, whatever a script then calls it."""
        for step in steps:
            if step.is_password and step.verb == "fill" and step.value:
                self._make_up(step.value)
        for markup in {markup for step in steps for markup in (step.before, step.after)}:
            self._note_labelled(markup.encode())

    def is_password(self, name: str) -> bool:
        return name in self._password_fields or bool(PASSWORD_NAME.search(name))

    def seal(self, exchanges: list[Exchange], words: set[str], first_page: str) -> None:
        """`words` are the site's own, as are those that its first page said before any sign-in."""
        said = re.sub(r"(?s)<script.*?</script|<[^>]*>", " ", first_page).lower()
        greeting = set(re.findall(r"(?<![\w-])[a-z]{1,10}(?![\w-])", said))
        bodies = {e.body for e in exchanges if e.body and _HOLDS_DATA.search(e.media_type)}
        for body in bodies:
            self._note_labelled(body)
        for exchange in exchanges:
            self._note_json(exchange.posted)
            if exchange.media_type.endswith("json"):
                self._note_json(exchange.body or b"")
        if self._random:
            links = {link.decode("latin-1") for body in bodies for link in _LINK.findall(body)}
            links |= {e.url for e in exchanges if e.document}
            self._tokens |= self._random - {p for to in links for p in re.split("[/?&=#]", to)}
        typed, doubled = set(), set()
        for exchange in exchanges:
            urls = filter(None, (exchange.url, exchange.location, exchange.referer))
            asked = [pair for url in urls for pair in parse_qsl(urlsplit(url).query)]
            doubled |= {value for name, value in exchange.form if not self.is_password(name)} & {
                value for name, value in exchange.form if self.is_password(name)
            }
            for name, value in (*exchange.form, *asked):
                if value and self.is_password(name):
                    self._make_up(value)
                elif is_token(name, value):
                    self._tokens.add(value)
                elif (name, value) in exchange.form and not looks_random(value):
                    typed.add(value)
        for token in self._tokens - typed - self._passwords.keys():
            is_word = token.isalpha() and token.lower() in words
            is_place = token.startswith(("http://", "https://")) or set(
                token.lower().split("/")
            ) <= words | {""}
            is_long = len(token) >= SHORTEST_TOKEN or (len(token) > 5 and not token.isalpha())
            if is_long and not is_word and not is_place:
                self._replace(token, SCRUBBED)
        for password, made_up in () if self._keep_passwords else self._passwords.items():
            if (
                len(password) < SHORTEST_PASSWORD
                or password in doubled
                or password.lower() in words | greeting
            ):
                self.ordinary_passwords += 1
            else:
                self._replace(password, made_up)
        options = re2.Options()
        options.max_mem, options.longest_match, options.log_errors = 1 << 30, True, False
        choices = [*map(re2.escape, sorted(self._replacements)), *_KNOWN_FORMS]
        self._pattern = re2.compile("|".join(choices), options)

    def _make_up(self, password: str) -> None:
        number = len(self._passwords)
        made_up = f"{_MADE_UP[number % len(_MADE_UP)]}-{number + 41}"
        self._passwords.setdefault(password, password if self._keep_passwords else made_up)

    def _replace(self, secret: str, replacement: str) -> None:
        secret = secret.encode(errors="replace").decode()
        encoded = (quote(secret), quote(secret, safe=""), quote_plus(secret))
        as_markup = (escape(secret, quote=False), escape(secret).replace("&#x27;", "'"))
        in_attribute = secret.replace("&", "&amp;").replace('"', "&quot;")
        for spelling in (secret, *encoded, *as_markup, in_attribute):
            self._replacements[spelling] = replacement

    def occur_in(self, text: str) -> bool:
        return self._pattern.search(text) is not None

    def scrub(self, text: str) -> str:
        return str(
            self._pattern.sub(lambda found: self._replacements.get(found[0], SCRUBBED), text)
        )

    def scrub_url(self, url: str) -> str:
        """Also takes out the values of parameters that are named as tokens are."""
        url = _PARAMETER.sub(self._parameter, url) if "=" in url else url
        return self.scrub(url)

    def _parameter(self, found: re.Match[str]) -> str:
        name, value = unquote_plus(found[1]), unquote_plus(found[2])
        if self.is_password(name) and value in self._passwords:
            return f"{found[1]}={quote_plus(self._passwords[value])}"
        is_secret = is_token(name, value) or value in self._replacements
        return f"{found[1]}={SCRUBBED}" if is_secret else found[0]

    def typed(self, value: str, is_password: bool) -> str:
        """What was typed into a field, as the pack knows it."""
        return self._passwords.get(value, "") if is_password else self.scrub(value)

    def posted(self, name: str, value: str) -> str:
        """A form's value as the pack knows it."""
        if self.is_password(name):
            return self._passwords.get(value, "")
        return SCRUBBED if is_token(name, value) else self.scrub(value)
