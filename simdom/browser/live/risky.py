"""Links that sign out, destroy or set something, although a GET should do none of these."""

import re
from collections.abc import Callable
from urllib.parse import unquote_plus, urlsplit

_SIGNS_OUT = re.compile(
    r"\b(?:(?:log|sign) ?(?:out|off)|disconnect|(?:end|close|kill) ?(?:session|account)|abmelden"
    r"|ausloggen|d[ée]connexion|d[ée]connecter|cerrar sesión|salir|sair|esci|uitloggen|afmelden"
    r"|wyloguj|выйти|выход)\b|log(?:out|off)\b|signout\b|ログアウト|退出|登出|注销|로그아웃"
)
# `del` is a word of Spanish and Italian, so it counts only on its own.
_DESTROYS = re.compile(
    r"\b(?:do ?(?:delete|remove)|destroy|erase|purge|trash|discard|revoke|unsubscribe|deactivate"
    r"|löschen|entfernen|supprimer|eliminar|borrar|excluir|elimina|verwijderen|usuń|удалить)\b"
    r"|\b(?:delete|remove)(?![ds]\b)|^del$|削除|删除|刪除|삭제"
)
_SETS = re.compile(
    r"(?:set|make|use|mark) (?:as|all|default|primary|read|unread)\b|set ?default|add to\b"
    r"|(?:un)?(?:follow|watch|star|like|subscribe|pin|lock|publish)$|(?:up|down)?vote\b"
    r"|(?:enable|disable|activate|approve|reject|restart|shut ?down)\b"
)
_SIGNS_IN = re.compile(r"(?:log|sign) ?(?:in|on)$")
_LANGUAGE = re.compile(r"\b(?:(?:set|use)?lang(?:uage)?|locale|time ?zone)\b")
LONGEST_LABEL = 4  # words; a longer text is a title, such as "How to remove a stain"


def _words(text: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()
    return " ".join(re.findall(r"[^\W\d_]+", spaced))


def _opening(label: str) -> str:
    words = _words(label).split()
    return " ".join(words if len(words) <= LONGEST_LABEL else words[:2])


def signs_out(label: str) -> bool:
    return bool(_SIGNS_OUT.search(_opening(label)))


def signs_in(label: str) -> bool:
    return bool(_SIGNS_IN.match(_opening(label)))


def sets_language(name: str) -> bool:
    """Whether a field or a parameter of this name would change the wording of every later page."""
    return bool(_LANGUAGE.search(_words(name)))


def is_risky_label(label: str) -> bool:
    return signs_out(label) or bool(_DESTROYS.search(_opening(label)))


def is_setting_label(label: str) -> bool:
    return bool(_SETS.match(_opening(label)))


def is_risky_url(url: str, is_risky: Callable[[str], bool] = is_risky_label) -> bool:
    parts = urlsplit(url)
    return any(map(is_risky, re.split(r"[/?&=;.]", unquote_plus(f"{parts.path}?{parts.query}"))))
