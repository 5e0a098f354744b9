def squeezed(typed: text) -> text:
    return " ".join(typed.split())


# Case, spacing and punctuation round a word do not count.
def bare_words(typed: text) -> list[text]:
    return [
        w.strip(".,;:!?\"'")
        for w in typed.lower().replace("’", "'").split()
        if w.strip(".,;:!?\"'")
    ]


def same_words(typed: text, asked: text) -> bool:
    return bare_words(typed) == bare_words(asked)


def digits_in(typed: text) -> text:
    return "".join([typed[i : i + 1] for i in range(len(typed)) if typed[i : i + 1].isdigit()])


def spoken_list(items: list[text]) -> text:
    return "".join(items) if len(items) < 2 else ", ".join(items[:-1]) + " and " + items[-1]


# The matcher: each `gives_...` is one level, and takes what was typed and then what was asked for.
# All other names start with _, so that none can be one of the pack's own.


# A code alone, case and all. In a message, it may end with a full stop.
def gives_code(typed: text, code: text, full_stop: bool = False) -> bool:
    return typed.strip() == code or full_stop and typed.strip() in [code + ".", code + "。"]


# A phone, card or account number, however its digits are grouped.
def gives_digits(typed: text, number: text) -> bool:
    return (
        typed == number
        or matches("[-+.()0-9\\s]*", typed)
        and digits_in(typed) == digits_in(number)
    )


# A name, a title or a text. Spacing and punctuation do not count, nor does case outside a code.
def gives_text(typed: text, asked: text) -> bool:
    if typed == asked or not _could_hold(typed, asked):
        return typed == asked
    return _words_agree(_words_of(_tokens_of(typed)), _words_of(_tokens_of(asked)))


# A code in a memo. Labels such as "Invoice no." may stand round it, as may the words of `names`.
def gives_reference(typed: text, code: text, names: text = "") -> bool:
    if typed == code or code not in typed or not _could_hold(typed, code):
        return typed == code
    _own = _words_of(_tokens_of(names.lower()))
    _typed = _tokens_of(typed)
    _code = _tokens_of(code)
    for _at in range(len(_typed) if _code else 0):
        if _typed[_at : _at + len(_code)] == _code:
            _rest = [_token.lower() for _token in _typed[:_at] + _typed[_at + len(_code) :]]
            return matches(
                _label_pattern(), _joined([_token for _token in _rest if _token not in _own])
            )
    return False


# A text to someone, which may stand among a greeting, thanks and a signature.
def gives_message(typed: text, asked: text) -> bool:
    if typed == asked or not _could_hold(typed, asked):
        return typed == asked
    _typed = _tokens_of(typed)
    _words = _words_of(_typed)
    _asked = _words_of(_tokens_of(asked))
    _places = [_n for _n in range(len(_typed)) if not _is_punctuation(_typed[_n])]
    for _at in range(len(_words) - len(_asked) + 1 if _asked else 0):
        if _words_agree(_words[_at : _at + len(_asked)], _asked):
            _head = _joined(_typed[: _places[_at]])
            _tail = _joined(_typed[_places[_at + len(_asked) - 1] + 1 :])
            _tail = _tail.lstrip("? ") if "?" in asked or "？" in asked else _tail
            if (
                matches(_opening_pattern(), _head)
                and matches(_closing_pattern(), _tail)
                and not _has_doubt(_head + _tail)
            ):
                return True
    return False


# `before` changed to `asked`. What those two share stays as it was, but for spacing and blank lines.
# In the part that changes, punctuation and the case of a word's first letter do not count.
def gives_edit(typed: text, before: text, asked: text) -> bool:
    if typed == asked or typed == before or not _could_hold(typed, asked):
        return typed == asked
    _typed = _tokens_of(typed)
    _before = _tokens_of(before)
    _asked = _tokens_of(asked)
    _head = _shared_start(_before, _asked)
    _tail = _shared_start(list(reversed(_before[_head:])), list(reversed(_asked[_head:])))
    if (
        len(_typed) < _head + _tail
        or _typed[:_head] != _asked[:_head]
        or _typed[len(_typed) - _tail :] != _asked[len(_asked) - _tail :]
    ):
        return False
    return _changed_words(_typed, _head, _tail) == _changed_words(_asked, _head, _tail)


# Spares the work on an empty field, and on a text of any length that a policy may type.
def _could_hold(typed: text, asked: text) -> bool:
    return 0 < len(typed) < 2 * len(asked) + 500


# Words, numbers, Chinese characters, single marks, and "\n" between two lines.
def _tokens_of(typed: text) -> list[text]:
    _tokens: list[text] = []
    for _line in typed.splitlines():
        _marks = [" "] + [_plain_mark(_mark) for _mark in list(_line)] + [" "]
        _found = "".join(
            [
                _spaced_mark(_marks[_n - 1], _marks[_n], _marks[_n + 1])
                for _n in range(1, len(_marks) - 1)
            ]
        ).split()
        _tokens += ["\n"] + _found if _tokens and _found else _found
    return _tokens


def _plain_mark(mark: text) -> text:
    return (
        mark
        if mark <= "~"
        else {
            "，": ",",
            "、": ",",
            "。": ".",
            "…": ".",
            "；": ";",
            "：": ":",
            "！": "!",
            "？": "?",
            "（": "(",
            "）": ")",
            "～": "~",
            "“": '"',
            "”": '"',
            "「": '"',
            "」": '"',
            "‘": "'",
            "’": "'",
            "–": "-",
            "\u00a0": " ",
            "\u3000": " ",
        }.get(mark, mark)
    )


# A mark stays in its word in "don't", "a@b.example", "1,200", "10:30", "-5" and ".5".
def _spaced_mark(left: text, mark: text, right: text) -> text:
    if _is_in_word(mark) or mark in "-.'@" and _is_in_word(left) and _is_in_word(right):
        return mark
    if "0" <= right <= "9" and (
        mark in ",:" and "0" <= left <= "9" or mark in "-." and left in " ($"
    ):
        return mark
    return " " + mark + " "


def _is_in_word(mark: text) -> bool:
    return (
        "a" <= mark <= "z"
        or "A" <= mark <= "Z"
        or "0" <= mark <= "9"
        or mark == "_"
        or "À" <= mark < "\u2000"
    )


def _is_punctuation(token: text) -> bool:
    return token in [",", ".", ";", ":", "!", "?", '"', "'", "(", ")", "-", "—", "\n"]


def _words_of(tokens: list[text]) -> list[text]:
    return [_without_commas(_token) for _token in tokens if not _is_punctuation(_token)]


def _without_commas(word: text) -> text:
    return (
        word.replace(",", "")
        if "," in word and matches("-?[0-9]{1,3}(,[0-9]{3})+([.][0-9]+)?", word)
        else word
    )


def _words_agree(typed: list[text], asked: list[text]) -> bool:
    return len(typed) == len(asked) and all(
        _own == _word or _own.lower() == _word.lower() and not _is_code(_word)
        for _own, _word in zip(typed, asked)
    )


def _is_code(word: text) -> bool:
    return matches("(?=.*[A-Z])(?=.*[0-9]).{5,}", word)


def _shared_start(left: list[text], right: list[text]) -> int:
    return next(
        (_n for _n in range(min(len(left), len(right))) if left[_n] != right[_n]),
        min(len(left), len(right)),
    )


def _changed_words(tokens: list[text], head: int, tail: int) -> list[text]:
    return [_word[:1].lower() + _word[1:] for _word in _words_of(tokens[head : len(tokens) - tail])]


# As the patterns below read it: a space after each token but a Chinese character.
def _joined(tokens: list[text]) -> text:
    return "".join([_token if "一" <= _token <= "鿿" else _token + " " for _token in tokens])


def _label_pattern() -> text:
    return (
        "(?:(?:invoice|inv|bill|ref|reference|order|account|booking|confirmation|trace)(?: "
        "[.])?(?: no| nr)? "
        "|(?:number|num|id|code|memo|re|payment|pay|paying|paid|settlement|in "
        "full|for|of|to|from|the|my|your|our|is|thanks|thank you) "
        "|发票|账单|订单|单|编号|号码|号|备注|支付|付款|缴费|[-—,.:;!#()\"'\n] )*"
    )


def _gap_pattern() -> text:
    return "(?:[-—,.:;!()\"'~\n🙂😊👍🙏] )"


def _capitalised_pattern() -> text:
    return "(?:[A-ZÀ-ÞĀ-ɏ][-'.A-Za-zÀ-ɏ]* )"


# A person or a firm. A name is the one open place in a courtesy, so `_has_doubt` reads it too.
def _name_pattern() -> text:
    _word = _capitalised_pattern()
    return (
        "(?:(?:the )?(?:(?:Mr|Mrs|Ms|Mx|Dr) [.] )?"
        + _word
        + "(?:(?:& |and |of |de |van )?"
        + _word
        + "){0,3}(?:team |support |staff )?"
        "|(?:@ |u / )[-\\w]+ |(?:市民)?"
        "[王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡余杜叶程苏魏吕丁任沈姚卢姜崔钟谭陆汪范金石廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔向汤]"
        "[一-鿿]{1,2}(?:敬上|谨上)?)"
    )


# A name in small letters, which is taken only straight after a greeting or a sign-off.
def _handle_pattern() -> text:
    return "(?:[a-z][-a-z_]*[0-9]{0,4} |[A-Z][a-z]+(?:_?[A-Za-z]+)?_?[0-9]{0,4} )"


def _sign_off_pattern() -> text:
    return (
        "(?i:(?:(?:many |with )?thanks|thank you|thx)(?: a lot| so much| very much| "
        "again| in advance| kindly)*"
        "(?: for (?:(?:your|the) (?:quick |kind "
        ")?(?:help|time|attention|assistance|patience|understanding|consideration|support"
        "|message|mail|email|note|notice|reply|update|information|question)|letting "
        "(?:me|us) know|getting in touch|reaching out|writing|asking))? "
        "|(?:with )?(?:(?:very )?best |kind |kindest |warm |warmest )?(?:regards|wishes) "
        "|(?:all the )?best "
        "|(?:yours )?(?:sincerely|truly|faithfully) (?:yours "
        ")?|(?:yours|warmly|kindly|respectfully|cordially|cheers|(?:with )?love|take "
        "care|bye|from) "
        "|(?:非常|十分|衷心)?(?:谢谢|感谢|多谢)(?:您|你们?|大家)?(?:的(?:帮助|支持|关注|回复|来信|理解|时间))?|此致|敬礼|祝好|顺祝商祺"
        "|祝(?:您|你)?(?:工作顺利|生活愉快|身体健康|一切顺利))"
    )


def _pleasantry_pattern() -> text:
    return (
        "(?:"
        + _sign_off_pattern()
        + "(?i:and )?|(?i:please |much appreciated |i (?:really )?appreciate (?:it|your "
        "(?:help|time)) "
        "|(?:i )?hope (?:(?:you are|you're|all is) (?:doing )?well|this (?:email |mail "
        "|message )?finds you well|(?:this|that) helps) "
        "|(?:please )?let me know if (?:you have any (?:further |other )?questions|you "
        "need anything(?: else| further)?) "
        "|(?:i )?look(?:ing)? forward to (?:hearing from you|your (?:reply|response)) "
        "|(?:talk|speak|see you) soon "
        "|have a (?:nice|good|great|lovely|wonderful) (?:day|week|weekend) )"
        "|麻烦(?:您|你)?了|辛苦(?:您|你)?了|打扰了|拜托了?|盼复|期待(?:您的|你的)?(?:回复|答复))"
    )


def _opening_pattern() -> text:
    _gap = _gap_pattern()
    _name = _name_pattern()
    _greeting = "(?i:(?:hi|hello|hey|hiya|dear|greetings|good (?:morning|afternoon|evening|day)) )"
    _anyone = (
        "(?i:(?:sir (?:or|/) madam|(?:customer|support|mod) (?:service|support|team)(?: team)?) )"
    )
    _title = "(?:先生|女士|市长|同志|老师|领导|经理|工作人员|各位|大家)"
    return (
        "(?:"
        + _name
        + "[,:] \n |(?:@ |u / )[-\\w]+ )?(?:"
        + _gap
        + "|"
        + _pleasantry_pattern()
        + "|"
        + _greeting
        + "|(?i:to whom it may concern )"
        "|"
        + _greeting
        + "(?:(?:, )?"
        + _name
        + "|"
        + _handle_pattern()
        + "|"
        + _anyone
        + ")"
        + _gap
        + "|"
        + _sign_off_pattern()
        + "(?:, )?"
        + _name
        + _gap
        + "|(?:尊敬的|亲爱的)[一-鿿]{1,8}"
        + _gap
        + "|[一-鿿]{0,3}"
        + _title
        + "好?|"
        + _name
        + "?(?:您好|你们?好|早上好|上午好|下午好|晚上好))*"
    )


def _closing_pattern() -> text:
    _gap = _gap_pattern()
    _name = _name_pattern()
    _signed = (
        _gap
        + "(?:"
        + _sign_off_pattern()
        + "(?i:and )?)+"
        + _gap
        + "*(?:"
        + _name
        + "|"
        + _handle_pattern()
        + ")(?:"
        + _gap
        + "+"
        + _name
        + "){0,2}"
    )
    return (
        "(?:"
        + _gap
        + "|"
        + _pleasantry_pattern()
        + "|"
        + _signed
        + ")*(?:[-—\n] "
        + _name
        + _gap
        + "*)?"
    )


# Whether a word that passed for a name denies, hedges, commands, or gives another day or number.
def _has_doubt(courtesies: text) -> bool:
    return matches(
        "(?s).*(?:\\b(?:no|not|nope|nah|never|nevermind|none|nothing|nobody|neither|nor|cannot"
        "|\\w+n't|dont|wont|yes|or|but|except|unless|if|instead|rather"
        "|maybe|perhaps|possibly|probably|actually|however|otherwise|although|only|just|also"
        "|plus|more|less|kidding|joke|joking|jk|lol|sike|psych"
        "|false|untrue|wrong|incorrect|fake|lie|lies|lying|mistake|correction|opposite|oops"
        "|sorry|wait|ignored?|disregard|forget|scratch|void|invalid"
        "|cancel\\w*|declin\\w*|den(?:y|ied)|refus\\w*|reject\\w*|retract\\w*|withdraw\\w*|stop"
        "|undo|delete|remove|change|make|send|pay|call|use|buy|go"
        "|it|this is|that "
        "is|spam|scam|junk|test|lorem|idiot|stupid|(?:mon|tues|wednes|thurs|fri|satur|sun|to"
        "|yester)day|tomorrow|tonight|noon|midnight"
        "|next|later|january|february|march|july|september|october|november|december|zero|one"
        "|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
        "|twenty|hundred|thousand)\\b|[不别勿没无非否假错或改除撤未但]|取消|作废|[今明后昨]天|周[一二三四五六日末]|星期).*",
        courtesies.lower()
        .replace("sir or madam", "")
        .replace("know if you", "")
        .replace("whom it", "")
        .replace("appreciate it", "")
        .replace("非常", ""),
    )
