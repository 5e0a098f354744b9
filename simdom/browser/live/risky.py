"""Links that sign out or destroy something, although a GET should do neither."""

import re
from urllib.parse import unquote_plus, urlsplit

_WORDS = re.compile(
    r"\b(?:(?:log|sign) ?(?:out|off)|(?:do ?)?(?:delete|remove)|del|destroy|erase|purge|trash"
    r"|discard|revoke|unsubscribe|deactivate|disconnect|(?:end|close|kill) ?(?:session|account)"
    r"|abmelden|ausloggen|löschen|entfernen|d[ée]connexion|d[ée]connecter|supprimer|cerrar sesión"
    r"|salir|eliminar|borrar|sair|excluir|esci|elimina|uitloggen|afmelden|verwijderen|wyloguj|usuń"
    r"|выйти|выход|удалить)\b|ログアウト|削除|退出|登出|注销|删除|刪除|로그아웃|삭제"
)
_STEMS = re.compile(r"\b(?:delete|remove)(?![ds]\b)|log(?:out|off)\b|signout\b")
LONGEST_LABEL = 4  # words; a longer text is a title, such as "How to remove a stain"


def _words(text: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()
    return " ".join(re.findall(r"[^\W\d_]+", spaced))


def _is_risky(text: str) -> bool:
    """`del` is a word of Spanish and Italian, so it counts only on its own."""
    words = _words(text)
    found = any(word != "del" for word in _WORDS.findall(words)) or words == "del"
    return found or bool(_STEMS.search(words))


def is_risky_url(url: str) -> bool:
    parts = urlsplit(url)
    pieces = re.split(r"[/?&=;.]", unquote_plus(f"{parts.path}?{parts.query}"))
    return any(map(is_risky_label, pieces))


def is_risky_label(label: str) -> bool:
    words = _words(label).split()
    return _is_risky(label if len(words) <= LONGEST_LABEL else " ".join(words[:2]))
